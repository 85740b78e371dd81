//! A whole game: the preview, picks and their timers, turns and scores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::computer::{Computer, Sighting};
use super::deal::Setup;
use super::options::{Company, Pace, Picker};
use super::scores::Scores;
use super::sets::Face;
use crate::base::game::{Game, Kind, Millis, Origin, Outcome, Score, Summary};
use crate::base::grid::{Point, Pos, Size};
use crate::games::matching::{Edition, Par, Stopwatch, Tally};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Start,
    /// Also ends an untimed preview.
    Pick(Pos),
    /// The pointer moved. Only a replay cares.
    Point(Point),
    Pause,
    Wait,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    PreviewBegan,
    PlayBegan,
    Picked(Picker, Pos),
    /// A first pick was left alone for too long.
    TurnedBack,
    /// Face up, a first pick was picked again.
    Unpicked,
    /// Untimed and in company, a click has turned a miss back for the next player.
    HandedOver,
    Matched,
    Missed,
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Idle,
    Preview,
    Playing,
    Over,
}

/// What can be seen at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Down,
    Up(Face),
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Picks {
    None,
    One(Pos),
    Two([Pos; 2]),
    /// Untimed, the two stay up until the next pick.
    Judged([Pos; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Unseen,
    Seen,
    Matched,
}

/// What a pair cost a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trouble {
    /// The misses that it was part of.
    pub misses: u32,
    /// 1 for each miss, and 2 more for a slip that began with it.
    pub weight: u32,
}

#[derive(Clone, Debug)]
pub struct Pairs {
    setup: Setup,
    stage: Stage,
    places: Vec<Place>,
    picks: Picks,
    /// When the stage or the picks last changed. The one timer counts from here, so none can
    /// outlive the pick that started it.
    since: Millis,
    scores: Scores,
    computer: Option<Computer>,
    tally: Tally,
    paused: bool,
    helped: bool,
    /// The first player's, by key.
    trouble: BTreeMap<u8, Trouble>,
    stopwatch: Stopwatch,
}

impl Pairs {
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn par(&self) -> Par {
        let options = self.setup.options();
        Par::new(options.pairs(), options.preview > 0 || options.face_up)
    }

    pub fn tile(&self, at: Pos) -> Tile {
        if self.is_picked(at) || self.stage == Stage::Preview {
            Tile::Up(self.face(at))
        } else if self.is_matched(at) {
            Tile::Gone
        } else if self.is_face_up() && self.stage == Stage::Playing {
            Tile::Up(self.face(at))
        } else {
            Tile::Down
        }
    }

    pub fn is_picked(&self, at: Pos) -> bool {
        match self.picks {
            Picks::None => false,
            Picks::One(first) => first == at,
            Picks::Two(both) | Picks::Judged(both) => both.contains(&at),
        }
    }

    pub fn is_face_up(&self) -> bool {
        self.setup.options().face_up
    }

    /// Face up, a tile of a miss can be picked again at once.
    fn can_be_picked(&self, at: Pos) -> bool {
        let is_of_miss =
            matches!(self.picks, Picks::Two(both) | Picks::Judged(both) if !self.is_pair(both));
        !self.is_matched(at) && (!self.is_picked(at) || self.is_face_up() && is_of_miss)
    }

    /// Face up, whoever knew the words would otherwise clear the board in one turn.
    fn earns_a_turn(&self, both: [Pos; 2]) -> bool {
        self.is_pair(both) && !self.is_face_up()
    }

    pub fn is_matched(&self, at: Pos) -> bool {
        self.places[self.size().index(at)] == Place::Matched
    }

    /// The face of a tile whose pair has been found, which is no secret any more.
    pub fn matched_face(&self, at: Pos) -> Option<Face> {
        self.is_matched(at).then(|| self.face(at))
    }

    pub fn pairs_left(&self) -> u32 {
        self.setup.options().pairs() as u32 - self.scores.total()
    }

    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// The first player's trouble with the pair of this key, if they found or missed it.
    pub fn trouble(&self, key: u8) -> Option<Trouble> {
        let (_, pile) = self.scores.piles().next()?;
        let was_found = pile.iter().any(|face| face.key() == key);
        let trouble = self.trouble.get(&key).copied();
        trouble.or(was_found.then(Trouble::default))
    }

    /// None for a game played alone.
    fn named_scores(&self) -> Vec<Score> {
        let scores = self.scores.all().filter(|_| self.scores.has_company());
        scores
            .map(|(player, pairs)| Score {
                who: self.setup.contestant(player),
                pairs,
                player: self.setup.player_id(player),
            })
            .collect()
    }

    fn is_computers_turn(&self) -> bool {
        self.scores.player() == Picker::Computer
    }

    fn pace(&self) -> Pace {
        self.setup.options().pace
    }

    fn face(&self, at: Pos) -> Face {
        self.setup.faces()[self.size().index(at)]
    }

    fn sighting(&self, at: Pos) -> Sighting {
        let key = self.face(at).key();
        Sighting { at, key }
    }

    fn is_pair(&self, [first, second]: [Pos; 2]) -> bool {
        first != second && self.face(first).key() == self.face(second).key()
    }

    /// Whose turn it is once the picks that are up have been judged.
    fn next_to_pick(&self) -> Picker {
        match self.picks {
            Picks::Two(both) if !self.earns_a_turn(both) => self.scores.next_player(),
            _ => self.scores.player(),
        }
    }

    /// How long things stay as they are, if not until the next pick.
    fn delay(&self) -> Option<Millis> {
        let options = self.setup.options();
        let delays = options.pace.delays();
        match (self.stage, self.picks) {
            (Stage::Idle | Stage::Over, _) => None,
            (Stage::Preview, _) => delays.and(Some(Millis::from(options.preview) * 1000)),
            _ if self.is_computers_turn() => Some(options.pace.computer_step()),
            // In company a first pick stays up, or waiting would be a free look at any tile.
            (_, Picks::One(_)) if !self.scores.has_company() && !options.face_up => {
                Some(delays?.alone)
            }
            (_, Picks::Two(_)) => Some(delays?.judge),
            _ => None,
        }
    }

    fn time_out(&mut self, now: Millis, events: &mut Vec<Event>) {
        self.since = now;
        match (self.stage, self.picks) {
            (Stage::Preview, _) => self.begin_play(now, events),
            (_, Picks::Two(both)) => self.judge(now, both, events),
            _ if self.is_computers_turn() => self.let_computer_pick(now, events),
            _ => {
                self.picks = Picks::None;
                events.push(Event::TurnedBack);
            }
        }
    }

    fn start(&mut self, now: Millis, events: &mut Vec<Event>) {
        if self.is_face_up() {
            for at in self.size().positions() {
                self.show(at, Computer::glimpse);
            }
        }
        if self.is_face_up() || self.setup.options().preview == 0 {
            return self.begin_play(now, events);
        }
        self.stage = Stage::Preview;
        self.since = now;
        if self.setup.edition == Edition::First {
            for at in self.size().positions() {
                self.show(at, Computer::glimpse);
            }
        }
        events.push(Event::PreviewBegan);
    }

    fn begin_play(&mut self, now: Millis, events: &mut Vec<Event>) {
        self.stage = Stage::Playing;
        self.stopwatch.start(now);
        events.push(Event::PlayBegan);
    }

    fn show(&mut self, at: Pos, look: fn(&mut Computer, Sighting)) {
        let place = self.size().index(at);
        let sighting = self.sighting(at);
        self.places[place] = Place::Seen;
        if let Some(computer) = &mut self.computer {
            look(computer, sighting);
        }
    }

    fn let_person_pick(&mut self, now: Millis, at: Pos, events: &mut Vec<Event>) {
        if self.next_to_pick() == Picker::Computer || !self.size().contains(at) {
            return;
        }
        if self.is_between_people() {
            if let Picks::Judged(_) = self.picks {
                self.picks = Picks::None;
                events.push(Event::HandedOver);
            }
        } else if self.is_face_up() && self.picks == Picks::One(at) {
            self.picks = Picks::None;
            events.push(Event::Unpicked);
        } else if self.can_be_picked(at) {
            if let Picks::Two(both) = self.picks {
                self.judge(now, both, events);
            }
            self.pick(now, at, events);
        }
    }

    /// Whether one person's miss is still up, and another's turn follows.
    fn is_between_people(&self) -> bool {
        let has_others = self.scores.has_company() && self.computer.is_none();
        let is_miss_up =
            matches!(self.picks, Picks::Two(both) | Picks::Judged(both) if !self.is_pair(both));
        self.setup.edition != Edition::First && has_others && is_miss_up
    }

    fn let_computer_pick(&mut self, now: Millis, events: &mut Vec<Event>) {
        let first = match self.picks {
            Picks::One(first) => Some(self.sighting(first)),
            _ => {
                self.picks = Picks::None;
                None
            }
        };
        let places = self.size().positions();
        let free: Vec<_> = places.filter(|&at| self.can_be_picked(at)).collect();
        if let Some(computer) = &mut self.computer {
            let at = computer.pick(&free, first);
            self.pick(now, at, events);
        }
    }

    fn pick(&mut self, now: Millis, at: Pos, events: &mut Vec<Event>) {
        self.since = now;
        events.push(Event::Picked(self.scores.player(), at));
        let Picks::One(first) = self.picks else {
            self.picks = Picks::One(at);
            return self.show(at, Computer::see);
        };
        self.tally.count_move();
        if !self.is_computers_turn() && !self.is_pair([first, at]) {
            self.count_miss(first, at);
        }
        self.show(at, Computer::see);
        self.picks = Picks::Two([first, at]);
        if self.pace() == Pace::Untimed {
            self.judge(now, [first, at], events);
        }
    }

    fn count_miss(&mut self, first: Pos, second: Pos) {
        let mut places = std::iter::zip(self.size().positions(), &self.places);
        let is_slip = places.any(|(at, &place)| place == Place::Seen && self.is_pair([first, at]));
        if is_slip {
            self.tally.count_slip(first);
        }
        if self.scores.player() != Picker::Person(0) {
            return;
        }
        for (at, weight) in [(first, if is_slip { 3 } else { 1 }), (second, 1)] {
            let trouble = self.trouble.entry(self.face(at).key()).or_default();
            trouble.misses += 1;
            trouble.weight += weight;
        }
    }

    fn judge(&mut self, now: Millis, both: [Pos; 2], events: &mut Vec<Event>) {
        if self.is_pair(both) {
            for place in both.map(|at| self.size().index(at)) {
                self.places[place] = Place::Matched;
            }
            self.scores.count_pair(self.face(both[0]));
            events.push(Event::Matched);
        } else {
            events.push(Event::Missed);
        }
        if !self.earns_a_turn(both) {
            self.scores.pass_turn();
        }
        if let Some(computer) = &mut self.computer {
            computer.let_a_move_pass();
        }
        self.picks = Picks::None;
        if self.pairs_left() == 0 {
            self.stage = Stage::Over;
            self.stopwatch.stop(now);
            events.push(Event::Finished);
        } else if self.pace() == Pace::Untimed {
            self.picks = Picks::Judged(both);
        }
    }
}

impl Game for Pairs {
    type Setup = Setup;
    type Input = Input;
    type Event = Event;

    const KIND: Kind = Kind::Pairs;
    const PAUSE: Input = Input::Pause;
    const WAIT: Input = Input::Wait;
    const HELP: Input = Input::Help;

    fn new(setup: &Setup) -> Self {
        let options = setup.options();
        Self {
            setup: setup.clone(),
            stage: Stage::Idle,
            places: vec![Place::Unseen; options.size.cells()],
            picks: Picks::None,
            since: 0,
            scores: Scores::new(options.company, setup.first_turn),
            computer: match options.company {
                Company::Computer(strength) => Some(Computer::new(strength, setup.seed)),
                _ => None,
            },
            tally: Tally::default(),
            paused: false,
            helped: false,
            trouble: BTreeMap::new(),
            stopwatch: Stopwatch::default(),
        }
    }

    fn play(&mut self, now: Millis, input: &Input) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(due) = self.deadline().filter(|&due| due <= now) {
            self.time_out(due, &mut events);
        }
        self.helped |= *input == Input::Help && self.outcome().is_none();
        self.paused |=
            *input == Input::Pause && self.elapsed(now).is_some() && self.outcome().is_none();
        match (self.stage, *input) {
            (Stage::Idle, Input::Start) => self.start(now, &mut events),
            (Stage::Preview, Input::Pick(_)) if self.pace() == Pace::Untimed => {
                self.begin_play(now, &mut events);
            }
            (Stage::Playing, Input::Pick(at)) => self.let_person_pick(now, at, &mut events),
            _ => {}
        }
        events
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.since.saturating_add(self.delay()?))
    }

    fn size(&self) -> Size {
        self.setup.options().size
    }

    fn has_begun(&self) -> bool {
        self.stage != Stage::Idle
    }

    fn has_been_played(&self) -> bool {
        self.tally.moves() > 0 || !matches!(self.picks, Picks::None)
    }

    /// For the first player, whose records the game goes into. A draw is won.
    fn outcome(&self) -> Option<Outcome> {
        (self.stage == Stage::Over).then(|| match &self.scores.leaders()[..] {
            [Picker::Person(0), ..] => Outcome::Won,
            [Picker::Person(_), ..] if self.setup.edition == Edition::First => Outcome::Won,
            _ => Outcome::Lost,
        })
    }

    fn origin(&self) -> Origin {
        self.setup.origin
    }

    fn is_helped(&self) -> bool {
        self.helped
    }

    fn elapsed(&self, now: Millis) -> Option<Millis> {
        self.stopwatch.elapsed(now)
    }

    fn summary(&self, now: Millis) -> Summary {
        Summary {
            category: self.setup.category(),
            origin: self.setup.origin,
            outcome: self.outcome().unwrap_or(Outcome::Abandoned),
            assisted: self.is_assisted(),
            time: self.elapsed(now).unwrap_or(0),
            moves: self.tally.moves(),
            scores: self.named_scores(),
            bbbv: None,
            slips: Some(self.tally.slips().len() as u32),
            paused: self.paused,
            no_flags: false,
        }
    }

    fn pointer(input: &Input) -> Option<Point> {
        match *input {
            Input::Pick(at) => Some(Point::centre_of(at)),
            Input::Point(point) => Some(point),
            Input::Start | Input::Pause | Input::Wait | Input::Help => None,
        }
    }

    fn as_given(setup: &Setup) -> Setup {
        let mut setup = setup.clone();
        setup.origin = Origin::Given;
        setup
    }
}

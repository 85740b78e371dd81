//! The table, which never blocks a flip, and the referee, who only watches.

use serde::{Deserialize, Serialize};

use super::deal::{Card, Setup};
use crate::base::game::{Game, Kind, Millis, Origin, Outcome, Summary};
use crate::base::grid::{Point, Pos, Size};
use crate::games::matching::{Edition, Par, Stopwatch, Tally};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Flip(Pos),
    TurnOver,
    /// The pointer moved. Only a replay cares.
    Point(Point),
    Pause,
    Wait,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Flipped,
    TurnedOver,
    PlayBegan,
    Matched,
    Missed,
    /// The game has just stopped being clean.
    Spoiled,
    /// A press left every card up. If the referee never started, there is no outcome to record.
    AllUp,
}

#[derive(Clone, Debug)]
pub struct Cards {
    setup: Setup,
    is_up: Vec<bool>,
    /// For each rank, whether the last press on one of its two cards left both up, in play.
    is_found: Vec<bool>,
    /// Which cards a miss counts as having been seen.
    is_seen: Vec<bool>,
    is_clean: bool,
    tally: Tally,
    paused: bool,
    helped: bool,
    stopwatch: Stopwatch,
}

impl Cards {
    /// A clean game never has more unmatched cards up than this.
    pub const MOST_UNMATCHED: usize = 2;

    /// The card at a place, if it is face up.
    pub fn card(&self, at: Pos) -> Option<Card> {
        let place = self.size().index(at);
        self.is_up[place].then(|| self.setup.cards()[place])
    }

    pub fn is_refereed(&self) -> bool {
        self.stopwatch.has_started()
    }

    pub fn is_clean(&self) -> bool {
        self.is_clean
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// The cards are dealt face up, which is a preview.
    pub fn par(&self) -> Par {
        Par::new(self.setup.size().pairs(), true)
    }

    pub fn pairs_left(&self) -> u32 {
        let matched = self.size().positions().filter(|&at| self.is_matched(at));
        (self.setup.size().pairs() - matched.count() / 2) as u32
    }

    /// Whether a card is up with its partner, and a press made that pair. Turn Over makes none.
    pub fn is_matched(&self, at: Pos) -> bool {
        self.is_up_with_partner(at) && self.is_found[self.rank_index(at)]
    }

    /// The cards that are up while their partner is down.
    pub fn unmatched(&self) -> Vec<Pos> {
        let is_unmatched = |&at: &Pos| self.card(at).is_some() && !self.is_up_with_partner(at);
        self.size().positions().filter(is_unmatched).collect()
    }

    /// Only in play: before that, the referee sees no pairs.
    fn is_up_with_partner(&self, at: Pos) -> bool {
        let mut others = self.size().positions().filter(|&other| other != at);
        let card = self.card(at);
        self.is_refereed() && card.is_some() && others.any(|other| self.card(other) == card)
    }

    fn rank_index(&self, at: Pos) -> usize {
        usize::from(self.setup.cards()[self.size().index(at)].rank) - 1
    }

    fn flip(&mut self, now: Millis, at: Pos) -> Vec<Event> {
        let place = self.size().index(at);
        self.is_up[place] ^= true;
        let mut events = vec![Event::Flipped];
        if self.is_refereed() {
            self.watch_flip(at, &mut events);
        }
        if !self.is_up.contains(&false) {
            if self.is_refereed() {
                self.stopwatch.stop(now);
            }
            events.push(Event::AllUp);
        }
        events
    }

    fn watch_flip(&mut self, at: Pos, events: &mut Vec<Event>) {
        let unmatched = self.unmatched();
        let place = self.size().index(at);
        self.is_seen[place] = true;
        let rank = self.rank_index(at);
        self.is_found[rank] = self.is_up_with_partner(at);
        if self.is_matched(at) {
            self.tally.count_move();
            events.push(Event::Matched);
        } else if let [a, b] = unmatched[..] {
            self.tally.count_move();
            if unmatched.contains(&at) {
                let first = if a == at { b } else { a };
                if self.has_seen_partner_of(first) {
                    self.tally.count_slip(first);
                }
                events.push(Event::Missed);
            }
        }
        if unmatched.len() > Self::MOST_UNMATCHED {
            events.extend(self.spoil());
        }
    }

    fn has_seen_partner_of(&self, at: Pos) -> bool {
        let cards = self.setup.cards();
        let own = self.size().index(at);
        (0..cards.len())
            .any(|other| other != own && cards[other] == cards[own] && self.is_seen[other])
    }

    fn turn_over(&mut self, now: Millis) -> Vec<Event> {
        for is_up in &mut self.is_up {
            *is_up ^= true;
        }
        let mut events = vec![Event::TurnedOver];
        if self.is_refereed() {
            events.extend(self.spoil());
        } else if !self.is_up.contains(&true) {
            self.stopwatch.start(now);
            events.push(Event::PlayBegan);
        }
        events
    }

    fn spoil(&mut self) -> Option<Event> {
        std::mem::take(&mut self.is_clean).then_some(Event::Spoiled)
    }
}

impl Game for Cards {
    type Setup = Setup;
    type Input = Input;
    type Event = Event;

    const KIND: Kind = Kind::Cards;
    const PAUSE: Input = Input::Pause;
    const WAIT: Input = Input::Wait;
    const HELP: Input = Input::Help;

    fn new(setup: &Setup) -> Self {
        Self {
            setup: setup.clone(),
            is_up: vec![true; setup.cards().len()],
            is_found: vec![false; setup.size().pairs()],
            is_seen: vec![setup.edition == Edition::First; setup.cards().len()],
            is_clean: true,
            tally: Tally::default(),
            paused: false,
            helped: false,
            stopwatch: Stopwatch::default(),
        }
    }

    /// A finished game takes no more input. Its table looks as it did at the deal, so playing on
    /// is a new game of [`Game::as_given`].
    fn play(&mut self, now: Millis, input: &Input) -> Vec<Event> {
        self.helped |= *input == Input::Help && self.outcome().is_none();
        self.paused |=
            *input == Input::Pause && self.elapsed(now).is_some() && self.outcome().is_none();
        match *input {
            _ if self.outcome().is_some() => Vec::new(),
            Input::Flip(at) if self.size().contains(at) => self.flip(now, at),
            Input::TurnOver => self.turn_over(now),
            _ => Vec::new(),
        }
    }

    fn size(&self) -> Size {
        self.setup.size().get()
    }

    fn has_begun(&self) -> bool {
        self.is_refereed() || self.is_up.contains(&false)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.stopwatch.has_stopped().then_some(Outcome::Won)
    }

    fn origin(&self) -> Origin {
        self.setup.origin
    }

    fn is_helped(&self) -> bool {
        self.helped || !self.is_clean
    }

    fn elapsed(&self, now: Millis) -> Option<Millis> {
        self.stopwatch.elapsed(now)
    }

    fn summary(&self, now: Millis) -> Summary {
        Summary {
            category: self.setup.size().to_string(),
            origin: self.setup.origin,
            outcome: self.outcome().unwrap_or(Outcome::Abandoned),
            assisted: self.is_assisted(),
            time: self.elapsed(now).unwrap_or(0),
            moves: self.tally.moves(),
            bbbv: None,
            slips: Some(self.tally.slips().len() as u32),
            paused: self.paused,
            no_flags: false,
            scores: Vec::new(),
        }
    }

    fn pointer(input: &Input) -> Option<Point> {
        match *input {
            Input::Flip(at) => Some(Point::centre_of(at)),
            Input::Point(point) => Some(point),
            Input::TurnOver | Input::Pause | Input::Wait | Input::Help => None,
        }
    }

    fn as_given(setup: &Setup) -> Setup {
        let mut setup = setup.clone();
        setup.origin = Origin::Given;
        setup
    }
}

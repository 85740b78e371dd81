//! The sentences of a proof.

use super::slide::{Letter, Mark, Voice, sentences};
use crate::games::mines::solver::{Bound, Group, Named, Pattern, Reason, Shown, Step, Verdict};
use crate::i18n::{tr, trn};

pub(super) type Lettered<'a> = (Letter, &'a Group);

pub(super) fn mark((letter, group): Lettered) -> Mark {
    Mark::Group(letter, group.bound, group.mines as u8)
}

impl Pattern {
    pub fn name(self) -> String {
        let corner = |numbers| tr!("{numbers} corner", numbers = numbers);
        match self {
            Self::OneOne | Self::OneTwo | Self::OneTwoOne | Self::OneTwoTwoOne => self.id().into(),
            Self::Hole => tr!("Hole"),
            Self::Triangle => tr!("Triangle"),
            Self::OneThreeOneCorner => corner("1-3-1"),
            Self::TwoTwoTwoCorner => corner("2-2-2"),
            Self::Chain => tr!("Chain"),
            Self::WhatIf => tr!("What if?"),
            Self::MineCount => tr!("Mine count"),
        }
    }
}

pub(super) fn pattern(named: &Named) -> String {
    let row = |of: fn(&Shown) -> u8| {
        let numbers: Vec<String> = named.numbers.iter().map(|it| of(it).to_string()).collect();
        numbers.join("-")
    };
    let name = named.pattern.name();
    let shown = row(|it| it.value);
    let reduced = row(|it| it.needs);
    let has_numbers = !matches!(named.pattern, Pattern::Hole | Pattern::Triangle);
    match (shown == reduced, name.contains(&reduced)) {
        (is_plain, is_as_named) if !has_numbers || (is_plain && is_as_named) => {
            tr!("Pattern: {name}.", name = name)
        }
        (true, _) => tr!(
            "Pattern: this {numbers} works like a {name}.",
            numbers = shown,
            name = name,
        ),
        (false, true) => tr!(
            "Pattern: without its known mines, this {numbers} is a {name}.",
            numbers = shown,
            name = name,
        ),
        (false, false) => tr!(
            "Pattern: without its known mines, this {numbers} is a {reduced}, which works like a {name}.",
            numbers = shown,
            reduced = reduced,
            name = name,
        ),
    }
}

pub(super) fn still_supposing(text: String) -> String {
    // Translators: {text} is a sentence that holds only within a "What if...?".
    tr!("Still supposing: {text}", text = text)
}

/// The names of some groups, and their mines together.
fn together(given: &[Lettered], voice: &Voice) -> (String, usize) {
    let letters: Vec<Letter> = given.iter().map(|it| it.0).collect();
    (
        voice.groups(&letters),
        given.iter().map(|it| it.1.mines).sum(),
    )
}

/// Why a group holds what it does.
pub(super) fn group(new @ (letter, group): Lettered, given: &[Lettered], voice: &Voice) -> String {
    let number = voice.number(group.number);
    let name = voice.groups(&[letter]);
    let mines = group.mines;
    let (groups, got) = together(given, voice);
    let is_reduced = group.number.needs < group.number.value;
    let text = match (group.bound, given.is_empty(), is_reduced) {
        (Bound::Exactly, true, false) => trn!(
            "The {number} needs a mine in {group}.",
            "The {number} needs {n} mines in {group}.",
            mines,
            number = number,
            group = name,
        ),
        (Bound::Exactly, true, true) => trn!(
            "The {number} needs one more mine, in {group}.",
            "The {number} needs {n} more mines, in {group}.",
            mines,
            number = number,
            group = name,
        ),
        (Bound::AtLeast, true, _) => trn!(
            "The {number} still needs {needs} and has room for only {room} elsewhere, so {group} holds at least one mine.",
            "The {number} still needs {needs} and has room for only {room} elsewhere, so {group} holds at least {n} mines.",
            mines,
            needs = group.number.needs,
            room = usize::from(group.number.needs) - mines,
            number = number,
            group = name,
        ),
        (Bound::AtMost, true, false) => trn!(
            "The {number} allows at most one mine in {group}.",
            "The {number} allows at most {n} mines in {group}.",
            mines,
            number = number,
            group = name,
        ),
        (Bound::AtMost, true, true) => trn!(
            "The {number} needs only one more mine, so {group} holds at most one.",
            "The {number} needs only {n} more mines, so {group} holds at most {n}.",
            mines,
            number = number,
            group = name,
        ),
        (Bound::Exactly, false, _) => trn!(
            "The {number} gets {got} from {groups}, which leaves exactly one mine for {group}.",
            "The {number} gets {got} from {groups}, which leaves exactly {n} mines for {group}.",
            mines,
            number = number,
            group = name,
            got = got,
            groups = groups,
        ),
        (Bound::AtMost, false, _) => trn!(
            "The {number} gets at least {got} from {groups}, which leaves at most one mine for {group}.",
            "The {number} gets at least {got} from {groups}, which leaves at most {n} mines for {group}.",
            mines,
            number = number,
            group = name,
            got = got,
            groups = groups,
        ),
        (Bound::AtLeast, false, _) => trn!(
            "The {number} gets at most {got} from {groups}, so it needs at least one mine in {group}.",
            "The {number} gets at most {got} from {groups}, so it needs at least {n} mines in {group}.",
            mines,
            number = number,
            group = name,
            got = got,
            groups = groups,
        ),
    };
    sentences([text, voice.legend(mark(new), &group.cells)])
}

/// `depth` counts the suppositions in force after the step.
pub(super) fn conclusion(step: &Step, given: &[Lettered], depth: usize, voice: &Voice) -> String {
    let (groups, got) = together(given, voice);
    let is_safe = step.verdict == Verdict::Safe;
    let count_of_groups = || match (given.is_empty(), is_safe) {
        (true, _) => String::new(),
        (false, true) => trn!(
            "The numbers need at least one mine in {groups}.",
            "The numbers need at least {n} mines in {groups}.",
            got,
            groups = groups,
        ),
        (false, false) => trn!(
            "The numbers allow at most one mine in {groups}.",
            "The numbers allow at most {n} mines in {groups}.",
            got,
            groups = groups,
        ),
    };
    let text = match step.reason {
        Reason::Number(number) if depth > 0 => would_follow(number, is_safe, given, voice),
        Reason::Number(number) if is_safe => satisfied(number, given, voice),
        Reason::Number(number) => short_of_cells(number, step.cells.len(), given, voice),
        Reason::Total { left: 0 } => {
            tr!("The mine total decides this: every mine is found, so all other cells are safe.")
        }
        Reason::Total { left } => sentences([
            trn!(
                "The mine total decides this: one mine is left.",
                "The mine total decides this: {n} mines are left.",
                left,
            ),
            count_of_groups(),
            match (given.is_empty(), is_safe) {
                (_, true) => tr!("One more would be too many, so every other cell is safe."),
                (true, _) => tr!("Just as many covered cells are left, so they are all mines."),
                (false, _) => tr!("That is too few, so every other cell is a mine."),
            },
        ]),
        Reason::Suppose => match (is_safe, depth) {
            (true, _) if voice.by_ear => tr!("What if one cell were safe?"),
            (false, 1) if voice.by_ear => tr!("What if one cell were a mine?"),
            (true, _) => tr!("What if the cell with the dashed tick were safe?"),
            (false, 1) => tr!("What if the dashed cell were a mine?"),
            (false, _) => tr!("And what if one more cell were a mine?"),
        },
        Reason::Overfull(number) => tr!(
            "Then the {number} would touch too many mines.",
            number = voice.number(number),
        ),
        Reason::Starved(number) => tr!(
            "Then the {number} could not get enough mines.",
            number = voice.number(number),
        ),
        Reason::TooManyInAll { needed, left } => sentences([
            count_of_groups(),
            trn!(
                "With the marked mines that makes {needed}. That is too many: the mine total leaves only {n} mine.",
                "With the marked mines that makes {needed}. That is too many: the mine total leaves only {n} mines.",
                left,
                needed = needed,
            ),
        ]),
        Reason::TooFewInAll { room, left } => sentences([
            count_of_groups(),
            trn!(
                "In all there would be room for only {room}. That is too few: the mine total leaves {n} mine.",
                "In all there would be room for only {room}. That is too few: the mine total leaves {n} mines.",
                left,
                room = room,
            ),
        ]),
        Reason::Refuted if is_safe => tr!("So that cell cannot be a mine: it is safe."),
        Reason::Refuted => tr!("So that cell cannot be safe: it is a mine."),
        Reason::EveryWay => tr!(
            "This proof is too long to show. Every layout that fits the outlined numbers and the mine total agrees on the marked cell."
        ),
    };
    // The other sentences are in the conditional, or their slide begins with these words.
    let sounds_certain = matches!(step.reason, Reason::Total { .. } | Reason::Refuted);
    if depth > 0 && sounds_certain && given.is_empty() {
        still_supposing(text)
    } else {
        text
    }
}

/// What a number decides while something is only supposed.
fn would_follow(shown: Shown, is_safe: bool, given: &[Lettered], voice: &Voice) -> String {
    let number = voice.number(shown);
    let (groups, got) = together(given, voice);
    match (given.is_empty(), is_safe) {
        (true, true) => tr!(
            "Then the {number} would have all its mines, so its other cells would be safe.",
            number = number,
        ),
        (true, false) => tr!(
            "Then the {number} would need a mine in every cell that it has left.",
            number = number,
        ),
        (false, true) => tr!(
            "Then the {number} would get all that it needs from {groups}, so its other cells would be safe.",
            number = number,
            groups = groups,
        ),
        (false, false) => tr!(
            "Then the {number} would get at most {got} from {groups}, so its other cells would be mines.",
            number = number,
            got = got,
            groups = groups,
        ),
    }
}

fn satisfied(shown: Shown, given: &[Lettered], voice: &Voice) -> String {
    let number = voice.number(shown);
    let (groups, got) = together(given, voice);
    match (shown.value, got) {
        (0, _) => tr!("An empty cell touches no mines, so all its neighbours are safe."),
        (value, 0) => trn!(
            "The {number} already touches its mine, so its other neighbours are safe.",
            "The {number} already touches its {n} mines, so its other neighbours are safe.",
            value,
            number = number,
        ),
        _ if given.iter().any(|it| !it.1.rests_on.is_empty()) => trn!(
            "The mine in {groups} is all that the {number} needs, so its other cells are safe.",
            "The {n} mines in {groups} are all that the {number} needs, so its other cells are safe.",
            got,
            number = number,
            groups = groups,
        ),
        _ => trn!(
            "That mine also touches the {number}, which needs no more, so its other cells are safe.",
            "Those {n} mines also touch the {number}, which needs no more, so its other cells are safe.",
            got,
            number = number,
        ),
    }
}

fn short_of_cells(shown: Shown, cells: usize, given: &[Lettered], voice: &Voice) -> String {
    let number = voice.number(shown);
    let (groups, got) = together(given, voice);
    match (given.is_empty(), usize::from(shown.value) == cells) {
        (true, true) => trn!(
            "The {number} has only one cell for its mine, so that cell is a mine.",
            "The {number} has only {n} cells for its mines, so they are all mines.",
            cells,
            number = number,
        ),
        (true, false) => trn!(
            "The {number} needs one more mine and has only one cell left, so that cell is a mine.",
            "The {number} needs {n} more mines and has only {n} cells left, so they are all mines.",
            cells,
            number = number,
        ),
        (false, _) => trn!(
            "The {number} still needs {needs} and gets at most {got} from {groups}, so its other cell is a mine.",
            "The {number} still needs {needs} and gets at most {got} from {groups}, so its {n} other cells are mines.",
            cells,
            number = number,
            needs = shown.needs,
            got = got,
            groups = groups,
        ),
    }
}

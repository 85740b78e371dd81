//! The level button's choices: each size, start and grade, with a line that says what it is.

use gtk::accessible::Property;
use gtk::prelude::*;
use strum::IntoEnumIterator;

use crate::games::mines::rules::{BoardSpec, Grade, Level, Start};
use crate::gui::kit::actions::{Action, actions};
use crate::gui::kit::builder::layout;
use crate::i18n::tr;

actions! {
    pub enum LevelAction {
        Beginner "level::beginner" ["<Alt>1"];
        Classic "level::classic" ["<Alt>2"];
        Intermediate "level::intermediate" ["<Alt>3"];
        Expert "level::expert" ["<Alt>4"];
        Custom "level::custom" ["<Alt>5"];
        NoGuess "start::no-guess" ["<Alt>6"];
        Opening "start::opening" ["<Alt>7"];
        Safe "start::safe" ["<Alt>8"];
        AnyGrade "grade::any" ["<Shift>F5"];
        Easy "grade::easy" ["<Shift>F6"];
        Medium "grade::medium" ["<Shift>F7"];
        Hard "grade::hard" ["<Shift>F8"];
        Evil "grade::evil" ["<Shift>F9"];
        Strict "strict" ["<Alt>9"] Tick;
    }
}

impl LevelAction {
    pub fn of_size(level: Option<Level>) -> Self {
        match level {
            Some(Level::Beginner) => Self::Beginner,
            Some(Level::Classic) => Self::Classic,
            Some(Level::Intermediate) => Self::Intermediate,
            Some(Level::Expert) => Self::Expert,
            None => Self::Custom,
        }
    }

    pub fn of_start(start: Start) -> Self {
        match start {
            Start::NoGuess => Self::NoGuess,
            Start::Opening => Self::Opening,
            Start::Safe => Self::Safe,
        }
    }

    pub fn of_grade(grade: Option<Grade>) -> Self {
        match grade {
            None => Self::AnyGrade,
            Some(Grade::Easy) => Self::Easy,
            Some(Grade::Medium) => Self::Medium,
            Some(Grade::Hard) => Self::Hard,
            Some(Grade::Evil) => Self::Evil,
        }
    }

    /// The board with this choice made. `None` for a custom size, which has to be asked for.
    pub fn applied_to(self, now: BoardSpec) -> Option<BoardSpec> {
        let starting = |start| BoardSpec { start, ..now }.graded(now.grade);
        let graded = |grade| starting(Start::NoGuess).graded(Some(grade));
        let at = |level: Level| now.resized(level.board(now.start));
        Some(match self {
            Self::Beginner => at(Level::Beginner),
            Self::Classic => at(Level::Classic),
            Self::Intermediate => at(Level::Intermediate),
            Self::Expert => at(Level::Expert),
            Self::Custom => return None,
            Self::NoGuess => starting(Start::NoGuess),
            Self::Opening => starting(Start::Opening),
            Self::Safe => starting(Start::Safe),
            Self::AnyGrade => now.graded(None),
            Self::Easy => graded(Grade::Easy),
            Self::Medium => graded(Grade::Medium),
            Self::Hard => graded(Grade::Hard),
            Self::Evil => graded(Grade::Evil),
            Self::Strict => BoardSpec {
                strict: !now.strict,
                ..now
            },
        })
    }
}

layout! {
    struct LevelsLayout = "mines-levels" {
        popover: gtk::Popover,
        scroller: gtk::ScrolledWindow,
        columns: gtk::Box,
        sizes: gtk::Box,
        starts: gtk::Box,
        grades: gtk::Box,
        rules: gtk::Box,
    }
}

layout! {
    struct ChoiceLayout = "choice" {
        choice: gtk::CheckButton,
        name: gtk::Label,
        line: gtk::Label,
    }
}

/// Gives the button its choices, which are built when it is first pressed.
pub fn attach(button: &gtk::MenuButton) {
    let built = std::cell::OnceCell::new();
    button.set_create_popup_func(move |button| {
        let ui = built.get_or_init(|| {
            let ui = build();
            button.set_popover(Some(&ui.popover));
            ui
        });
        fit(ui, button);
    });
}

fn build() -> LevelsLayout {
    let ui = LevelsLayout::load();
    for level in Level::iter() {
        let figures = level.board(Start::Safe).dimensions();
        add(
            &ui.sizes,
            LevelAction::of_size(Some(level)),
            &level.name(),
            &figures,
        );
    }
    add(
        &ui.sizes,
        LevelAction::Custom,
        &tr!("Custom…"),
        &tr!("Any size up to 255 × 255"),
    );
    for start in Start::iter() {
        let line = match start {
            Start::NoGuess => tr!("Logic alone can finish the board"),
            Start::Opening => tr!("The first click opens an area; later you may have to guess"),
            Start::Safe => tr!("Only the first cell is sure to be safe"),
        };
        add(
            &ui.starts,
            LevelAction::of_start(start),
            &start.name(),
            &line,
        );
    }
    add(
        &ui.grades,
        LevelAction::AnyGrade,
        &tr!("Any Grade"),
        &tr!("As the mines happen to fall"),
    );
    for grade in Grade::iter() {
        let line = match grade {
            Grade::Easy => tr!("One number at a time is enough"),
            Grade::Medium => tr!("You must compare two numbers"),
            Grade::Hard => tr!("You must follow a chain of numbers"),
            Grade::Evil => tr!("Three chains or more"),
        };
        add(
            &ui.grades,
            LevelAction::of_grade(Some(grade)),
            &grade.name(),
            &line,
        );
    }
    let strict = tr!("A guess loses whenever a certain move exists");
    add(&ui.rules, LevelAction::Strict, &tr!("Strict"), &strict);
    ui
}

fn add(group: &gtk::Box, action: LevelAction, name: &str, line: &str) {
    let ui = ChoiceLayout::load();
    ui.name.set_text(name);
    ui.line.set_text(line);
    ui.choice
        .update_property(&[Property::Label(name), Property::Description(line)]);
    ui.choice
        .set_detailed_action_name(&format!("win.{}", action.entry().name));
    group.append(&ui.choice);
}

/// Keeps the choices within the window: side by side if there is room, or else in a list that scrolls.
fn fit(ui: &LevelsLayout, button: &gtk::MenuButton) {
    const MARGIN: i32 = 24;
    let Some(window) = button.root() else {
        return;
    };
    ui.columns.set_orientation(gtk::Orientation::Horizontal);
    let mut columns = std::iter::successors(ui.columns.first_child(), WidgetExt::next_sibling);
    let column = columns
        .next()
        .map_or(0, |it| it.measure(gtk::Orientation::Horizontal, -1).1);
    if 3 * column + MARGIN > window.width() {
        ui.columns.set_orientation(gtk::Orientation::Vertical);
    }
    let bottom = button.translate_coordinates(&window, 0.0, button.height().into());
    let room = window.height() - bottom.map_or(0, |(_, y)| y as i32) - MARGIN;
    ui.scroller.set_max_content_height(room.max(200));
}

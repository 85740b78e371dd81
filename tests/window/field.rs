//! A Minesweeper board in the window, written and read as a picture.
//!
//! A layout has `*` for a mine and `.` for none. What the player sees has `#` covered, `F` flag,
//! `?` question mark, `0` to `8`, `*` mine, `X` exploded mine and `W` wrong flag.

use std::ops::Deref;
use std::rc::Rc;

use crate::harness::{App, Button, Desktop, Picture, Point, Rect, Widget};

/// Column and row, from 0.
pub type At = (i32, i32);

pub const YARD: &str = "
    . . . * . . .
    . . . . . . .
    . . . * . * .
    . . . . . . .
    * . . * . . .";

/// [`YARD`] after a click in its top left corner.
pub const YARD_OPENED: &str = "
    0 0 1 # # # #
    0 0 2 # # # #
    0 0 1 # # # #
    1 1 2 # # # #
    # # # # # # #";

const SIGNS: [(char, &str); 7] = [
    ('#', "covered"),
    ('F', "flag"),
    ('?', "question mark"),
    ('0', "empty"),
    ('*', "mine"),
    ('X', "exploded mine"),
    ('W', "wrong flag"),
];

fn rows(picture: &str) -> Vec<String> {
    let lines = picture.trim().lines();
    lines.map(|line| line.replace(' ', "")).collect()
}

pub fn cells_marked(picture: &str, sign: char) -> Vec<At> {
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(rows(picture)) {
        cells.extend(row.match_indices(sign).map(|(x, _)| (x as i32, y)));
    }
    cells
}

/// The Tatham game ID of a layout, with no first cell.
pub fn id(layout: &str) -> String {
    let rows = rows(layout);
    let digit = |cells: &[u8]| {
        let bits = cells
            .iter()
            .zip([8, 4, 2, 1])
            .filter(|(cell, _)| **cell == b'*');
        format!("{:x}", bits.map(|(_, bit)| bit).sum::<u8>())
    };
    let hex: String = rows.concat().as_bytes().chunks(4).map(digit).collect();
    format!("{}x{}:u{hex}", rows[0].len(), rows.len())
}

/// The pattern for a cell's accessible name.
pub fn cell((x, y): At, what: &str) -> String {
    format!("Row {}, column {}: {what}", y + 1, x + 1)
}

/// Where a cell is and what it shows, if the widget is one.
pub fn read_cell(widget: &Widget) -> Option<(At, char)> {
    let (row, rest) = widget.name.strip_prefix("Row ")?.split_once(", column ")?;
    let (column, rest) = rest.split_once(": ")?;
    let what = rest.split(", ").next()?;
    let named = SIGNS.iter().find(|(_, name)| *name == what);
    let digit = what.parse().ok().filter(|sign| ('1'..='8').contains(sign));
    let at = (
        column.parse::<i32>().ok()? - 1,
        row.parse::<i32>().ok()? - 1,
    );
    Some((at, named.map(|(sign, _)| *sign).or(digit)?))
}

/// A desktop whose settings file has these lines.
pub fn desktop_with(settings: &str) -> Rc<Desktop> {
    let desktop = Desktop::new();
    desktop.write("config/facedown/settings.conf", settings);
    desktop
}

pub struct Field(pub App);

impl Deref for Field {
    type Target = App;

    fn deref(&self) -> &App {
        &self.0
    }
}

impl Field {
    pub fn of(layout: &str) -> Self {
        Self::on(&Desktop::new(), layout)
    }

    pub fn on(desktop: &Rc<Desktop>, layout: &str) -> Self {
        Self(desktop.launch(&["mines", "--board", &id(layout)]))
    }

    /// A new game, from the options of the `mines` command.
    pub fn dealt(options: &str) -> Self {
        let words: Vec<&str> = ["mines"].into_iter().chain(options.split(' ')).collect();
        Self(App::start(&words))
    }

    /// A game under way, at [`YARD_OPENED`].
    pub fn yard() -> Self {
        Self::yard_on(&Desktop::new())
    }

    pub fn yard_on(desktop: &Rc<Desktop>) -> Self {
        let field = Self::on(desktop, YARD);
        field.open((0, 0));
        field.expect(YARD_OPENED);
        field
    }

    /// The cells of the newest window that has a board, in reading order.
    pub fn cells(&self) -> Vec<(At, char)> {
        let widgets = self.widgets();
        let mut cells = widgets.iter().filter(|w| read_cell(w).is_some()).peekable();
        let Some(&first) = cells.peek() else {
            return Vec::new();
        };
        let board = cells.filter(|cell| cell.shares_window_with(first));
        let mut cells: Vec<_> = board.filter_map(read_cell).collect();
        cells.sort_by_key(|&((x, y), _)| (y, x));
        cells
    }

    pub fn seen(&self) -> String {
        let cells = self.cells();
        let rows = cells.chunk_by(|(a, _), (b, _)| a.1 == b.1);
        let rows = rows.map(|row| row.iter().map(|(_, sign)| sign).collect::<String>());
        rows.collect::<Vec<_>>().join("\n")
    }

    /// Waits until the board shows this picture.
    #[track_caller]
    pub fn expect(&self, picture: &str) {
        let wanted = rows(picture).join("\n");
        self.wait_until(&format!("the board\n{wanted}\n"), || self.seen() == wanted);
    }

    /// Waits until one cell has this name, such as `flag`.
    #[track_caller]
    pub fn shows(&self, at: At, what: &str) {
        self.find(&cell(at, what));
    }

    #[track_caller]
    pub fn area(&self, at: At) -> Rect {
        self.locate(&cell(at, "*"))
    }

    #[track_caller]
    pub fn centre(&self, at: At) -> Point {
        self.area(at).centre()
    }

    #[track_caller]
    pub fn pixels(&self, at: At) -> Picture {
        self.still_picture();
        self.picture(&cell(at, "*"))
    }

    #[track_caller]
    /// The window, once nothing moves in it.
    pub fn still_picture(&self) -> Picture {
        let look = || {
            self.settle();
            self.desktop.display.capture(self.window_place())
        };
        self.wait_for("the board to stand still", || {
            let before = look();
            Some(look()).filter(|now| *now == before)
        })
    }

    pub fn open(&self, at: At) {
        self.click(&cell(at, "*"));
    }

    #[track_caller]
    pub fn mark(&self, at: At) {
        self.click_with(Button::Right, &cell(at, "*"));
    }

    #[track_caller]
    pub fn point(&self, at: At) {
        self.point_at(self.centre(at));
    }

    /// Opens every safe cell of a layout that is still covered, but for some.
    pub fn clear(&self, layout: &str, but: &[At]) {
        for at in cells_marked(layout, '.') {
            if !but.contains(&at) && self.has(&cell(at, "covered")) {
                self.open(at);
            }
        }
    }

    /// Escape over the dialog that ends a game, which must say this.
    #[track_caller]
    pub fn dismiss(&self, words: &str) {
        self.glimpse_dialog(words);
        self.key("Escape");
        self.no_dialog();
    }
}

//! The tiles or cards of a memory game, as a player who has seen them all knows them.

use crate::harness::{App, Button, Point, Widget};

pub struct Table<'a> {
    app: &'a App,
    cells: Vec<Widget>,
    centres: Vec<Point>,
    /// Row by row.
    pub faces: Vec<String>,
}

/// What a cell's name says is there, without the place and any announcement.
fn what(name: &str) -> String {
    let (_, rest) = name.split_once(": ").expect("a cell's name");
    rest.split(", ").next().unwrap_or_default().to_owned()
}

impl<'a> Table<'a> {
    /// Waits until every cell shows its face.
    pub fn read(app: &'a App) -> Self {
        let cells = app.wait_for("every face to show", || {
            let cells = app.all("Row *, column *");
            let is_up = |cell: &Widget| !["face down", "matched"].contains(&&*what(&cell.name));
            (!cells.is_empty() && cells.iter().all(is_up)).then_some(cells)
        });
        app.place(&cells[0]);
        let centre = |cell| app.place_now(cell).expect("a cell on the screen").centre();
        Self {
            app,
            centres: cells.iter().map(centre).collect(),
            faces: cells.iter().map(|cell| what(&cell.name)).collect(),
            cells,
        }
    }

    pub fn shows(&self) -> Vec<String> {
        let names = self.cells.iter().map(|cell| self.app.name_of(cell));
        names.map(|name| what(&name)).collect()
    }

    #[track_caller]
    pub fn wait_until_all_are(&self, state: &str) {
        self.app.wait_until(&format!("all to be {state}"), || {
            self.shows().iter().all(|shown| shown == state)
        });
    }

    /// The places of each two equal faces, in the order of the first.
    pub fn pairs(&self) -> Vec<[usize; 2]> {
        let count = self.faces.len();
        let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
        all.filter(|&[a, b]| self.faces[a] == self.faces[b])
            .collect()
    }

    /// The first place, and one that does not match it.
    pub fn miss(&self) -> [usize; 2] {
        [0, self.pairs()[1][0]]
    }

    /// Clicks the places as fast as a pointer can.
    pub fn click(&self, places: &[usize]) {
        for &place in places {
            self.app
                .desktop
                .display
                .click(Button::Left, self.centres[place]);
        }
        self.app.sync();
    }

    pub fn click_all_pairs(&self) {
        self.click(self.pairs().as_flattened());
    }

    pub fn press(&self, place: usize, key: &str) {
        self.walk_to(place);
        self.app.key(key);
    }

    /// Goes to a place with the arrow keys, from the first.
    pub fn walk_to(&self, place: usize) {
        let in_first_row = |cell: &&Widget| cell.name.starts_with("Row 1,");
        let columns = self.cells.iter().filter(in_first_row).count();
        let down = "Down ".repeat(place / columns);
        let right = "Right ".repeat(place % columns);
        self.app.key(format!("ctrl+Home {down}{right}").trim_end());
    }

    pub fn has_not_moved(&self) -> bool {
        let centres = self.cells.iter().map(|cell| self.app.place(cell).centre());
        centres.eq(self.centres.iter().copied())
    }

    /// Fails if any name or description in the window holds a face, or if two backs differ.
    pub fn assert_gives_nothing_away(&self) {
        for widget in self.app.widgets() {
            let said = format!("{} {}", widget.name, widget.description);
            // Whole words only: "Card Table" holds no "Car".
            let holds = |face: &String| {
                format!(" {} ", said.replace(',', " ")).contains(&format!(" {face} "))
            };
            assert!(!self.faces.iter().any(holds), "{said}");
        }
        let middle = |&(x, y): &Point| {
            let width = 30;
            let height = 30;
            let area = crate::harness::Rect {
                x: x - 15,
                y: y - 15,
                width,
                height,
            };
            self.app.desktop.display.capture(area)
        };
        self.app.wait_until("all backs to look alike", || {
            let backs: Vec<_> = self.centres.iter().map(middle).collect();
            backs.iter().all(|back| *back == backs[0])
        });
    }
}

/// The finished games, as `facedown records --json` gives them.
pub fn recorded(app: &App) -> Vec<serde_json::Value> {
    let output = app.desktop.facedown(&["records", "--json"]).output();
    let lines = String::from_utf8(output.expect("the command runs").stdout).unwrap();
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

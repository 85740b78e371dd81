//! The sidebar's list: under each game its boards, and under each board the ways it was played.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::prelude::*;

use super::themes::wrapping;
use super::{make_one_tab_stop, set_name};
use crate::base::game::Kind;
use crate::games::Category;
use crate::i18n::{list, tr};

/// What a row of the sidebar stands for.
#[derive(Clone, PartialEq, Eq)]
pub enum Subject {
    Puzzles,
    Level(Category),
}

impl Subject {
    fn kind(&self) -> Kind {
        match self {
            Self::Puzzles => Kind::Mines,
            Self::Level(level) => level.kind,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Puzzles => tr!("Puzzle Progress"),
            Self::Level(level) => level.name(),
        }
    }

    /// The board that it is listed under, if any, and the text of its own row.
    fn board_and_text(&self) -> (Option<String>, String) {
        match self {
            Self::Puzzles => (None, self.name()),
            Self::Level(level) => match level.title() {
                (board, Some(details)) => (Some(board), details),
                (board, None) => (None, board),
            },
        }
    }

    fn row(&self) -> gtk::ListBoxRow {
        let (board, text) = self.board_and_text();
        let class = if board.is_some() { "variant" } else { "board" };
        let row = gtk::ListBoxRow::builder()
            .child(&wrapping(&text, &[class]))
            .build();
        set_name(&row, &list([self.kind().name(), self.name()]));
        row
    }

    /// The headings above its row: those that the row `before` is not under too.
    fn header(&self, before: Option<&Self>) -> Option<gtk::Box> {
        let is_new_game = before.is_none_or(|it| it.kind() != self.kind());
        let board = self.board_and_text().0;
        let is_new_board = is_new_game || before.is_some_and(|it| it.board_and_text().0 != board);
        let header = gtk::Box::new(gtk::Orientation::Vertical, 0);
        if is_new_game {
            header.append(&wrapping(&self.kind().name(), &["game"]));
        }
        if let Some(board) = board.filter(|_| is_new_board) {
            header.append(&wrapping(&board, &["board"]));
        }
        header.first_child().map(|_| header)
    }
}

pub struct Levels {
    list: gtk::ListBox,
    shown: RefCell<Vec<Subject>>,
    /// While the rows are made anew, a change of the selection is not the player's.
    is_filling: Rc<Cell<bool>>,
}

impl Levels {
    pub fn new(list: &gtk::ListBox) -> Self {
        make_one_tab_stop(list);
        Self {
            list: list.clone(),
            shown: RefCell::default(),
            is_filling: Rc::default(),
        }
    }

    /// Lists these levels, and `chosen` too, even if it has no games.
    pub fn show(&self, mut levels: Vec<Category>, chosen: &Subject) {
        let mut chosen = chosen.clone();
        if let Subject::Level(level) = &mut chosen {
            // The one that is listed has its deck's present name.
            match levels
                .iter()
                .find(|it| (it.kind, &it.key) == (level.kind, &level.key))
            {
                Some(listed) => *level = listed.clone(),
                None => levels.push(level.clone()),
            }
        }
        levels.sort_by_cached_key(Category::order);
        let mut subjects = vec![Subject::Puzzles];
        subjects.extend(levels.into_iter().map(Subject::Level));
        if self.shown.replace(subjects.clone()) == subjects {
            return;
        }
        self.is_filling.set(true);
        while let Some(row) = self.list.row_at_index(0) {
            self.list.remove(&row);
        }
        let listed = subjects.clone();
        self.list.set_header_func(move |row, before| {
            let subject = |row: &gtk::ListBoxRow| listed.get(row.index() as usize);
            row.set_header(
                subject(row)
                    .and_then(|it| it.header(before.and_then(subject)))
                    .as_ref(),
            );
        });
        for subject in &subjects {
            let row = subject.row();
            self.list.append(&row);
            if *subject == chosen {
                self.list.select_row(Some(&row));
            }
        }
        self.is_filling.set(false);
    }

    pub fn chosen(&self) -> Option<Subject> {
        let index = self.list.selected_row()?.index();
        self.shown.borrow().get(index as usize).cloned()
    }

    pub fn connect_chosen(&self, chosen: impl Fn() + 'static) {
        let is_filling = self.is_filling.clone();
        self.list.connect_row_selected(move |_, _| {
            if !is_filling.get() {
                chosen();
            }
        });
    }

    /// Brings the chosen level into view, once the list has been laid out.
    pub fn reveal(&self) {
        self.list.add_tick_callback(|list, _| {
            if let Some((row, view)) = list.selected_row().zip(list.adjustment()) {
                if row.height() == 0 || view.page_size() == 0.0 {
                    return glib::ControlFlow::Continue;
                }
                // With a glimpse of the next level below it.
                let top = row.allocation().y();
                let height = row.height();
                // Unlike `clamp_page`, this also ends a glide towards where the row was before.
                let bottom = f64::from(top + 2 * height);
                view.set_value((bottom - view.page_size()).min((top - height).into()));
            }
            glib::ControlFlow::Break
        });
    }

    pub fn focus(&self) {
        if let Some(row) = self.list.selected_row() {
            row.grab_focus();
        }
    }
}

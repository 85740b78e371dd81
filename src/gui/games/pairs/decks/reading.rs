//! A file's pairs as they are read, with the controls that change the reading.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use gtk::prelude::*;

use super::choice::Choice;
use super::pair_list::{PairList, Row};
use super::play_bar::{self, PlayLayout};
use super::{DecksTab, on_click, show_as_editable};
use crate::games::pairs::formats::{DeckProblem, Error, List, Reason, tidy};
use crate::games::pairs::text::decks::{encodings, separator_name};
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::gui::kit::task::{Task, attempt, off_thread};
use crate::gui::session::activity::Frames;
use crate::gui::session::shell::Shell;
use crate::i18n::{tr, trn};
use crate::play::decks::Draft;

const SEPARATORS: [&str; 11] = [
    "\t", ",", ";", "|", " - ", " – ", " = ", "---", ":", " ", "\n",
];
/// The place of the filter that lists the rows left out.
const LEFT_OUT: usize = 1;

layout! {
    struct ReadingLayout = "decks-reading" {
        controls: gtk::Widget,
        folder: gtk::Button,
        notes: gtk::Widget,
        remarks: gtk::Label,
        centre: gtk::Box,
        name: gtk::Entry,
        front: gtk::DropDown,
        back: gtk::DropDown,
        separator_field: gtk::Widget,
        separator: gtk::DropDown,
        other: gtk::Entry,
        encoding_field: gtk::Widget,
        encoding: gtk::DropDown,
        heading: gtk::CheckButton,
    }
}

pub struct ReadingPage {
    shell: Rc<Shell>,
    tab: Weak<DecksTab>,
    ui: ReadingLayout,
    columns: [Rc<Choice<usize>>; 2],
    /// `None` stands for the one that is typed.
    separator: Rc<Choice<Option<String>>>,
    encoding: Rc<Choice<String>>,
    pairs: PairList,
    bar: PlayLayout,
    draft: RefCell<Option<Draft>>,
    /// What is shown.
    list: RefCell<Option<Arc<List>>>,
    /// Whether the choices have changed since.
    is_stale: Cell<bool>,
    work: Task,
    choosing: Task,
}

impl ReadingPage {
    pub fn new(shell: &Rc<Shell>, tab: Weak<DecksTab>) -> Rc<Self> {
        let ui = ReadingLayout::load();
        let page = Rc::new(Self {
            shell: shell.clone(),
            tab,
            columns: [Choice::new(&ui.front), Choice::new(&ui.back)],
            separator: Choice::new(&ui.separator),
            encoding: Choice::new(&ui.encoding),
            pairs: PairList::new(2, false),
            bar: play_bar::build(&shell.settings),
            ui,
            draft: RefCell::default(),
            list: RefCell::default(),
            is_stale: Cell::default(),
            work: Task::default(),
            choosing: Task::default(),
        });
        page.ui.centre.append(page.pairs.widget());
        page.ui.centre.append(&page.bar.bar);
        show_as_editable(&page.ui.name);
        page.connect();
        page
    }

    fn connect(self: &Rc<Self>) {
        let page = self;
        let ui = &self.ui;
        for (side, choice) in self.columns.iter().enumerate() {
            choice.connect(page, move |page, column| page.choose_column(side, column));
        }
        self.separator.connect(page, |page, separator| {
            page.ui.other.set_visible(separator.is_none());
            if separator.is_none() {
                page.ui.other.grab_focus();
            }
            page.choose_separator(separator.unwrap_or_else(|| page.ui.other.text().into()));
        });
        ui.other.connect_changed(glib::clone!(
            #[weak]
            page,
            move |entry| page.choose_separator(entry.text().into())
        ));
        self.encoding.connect(page, |page, name| {
            page.change(|draft| draft.choices.encoding = Some(name));
        });
        ui.heading.connect_toggled(glib::clone!(
            #[weak]
            page,
            move |check| {
                let heading = Some(check.is_active());
                let shown = page.list.borrow().as_ref().map(|it| it.reading.heading);
                if shown.is_some_and(|shown| shown != heading || page.is_stale.get()) {
                    page.change(|draft| draft.choices.heading = heading);
                }
            }
        ));
        for entry in [&ui.name, &ui.other] {
            entry.connect_activate(glib::clone!(
                #[weak]
                page,
                move |_| page.play()
            ));
        }
        self.pairs.filtered.add(page, |page, ()| page.show_rows());
        on_click(&ui.folder, page, Self::choose_folder);
        on_click(&self.bar.play, page, |page| page.play());
    }

    pub fn frames(&self) -> Frames {
        Frames::new(&self.ui.controls, &self.ui.notes, &self.ui.centre)
    }

    pub fn show(self: &Rc<Self>, draft: Draft) {
        self.clear();
        let ui = &self.ui;
        ui.name.set_text(&draft.about.name);
        ui.separator_field.set_visible(!draft.source.is_workbook());
        for widget in [
            ui.other.upcast_ref(),
            ui.folder.upcast_ref(),
            &ui.encoding_field,
        ] {
            widget.set_visible(false);
        }
        self.pairs.reset_filter();
        self.draft.replace(Some(draft));
        self.bar.play.set_sensitive(true);
        self.focus();
        self.change(|_| {});
    }

    /// Lets go of the source, which may be large.
    pub fn clear(&self) {
        self.work.cancel();
        self.draft.take();
        self.list.take();
        self.pairs.name_filters(&[]);
        self.pairs.show_message("");
    }

    pub fn focus(&self) {
        if !self.bar.play.grab_focus() {
            self.ui
                .separator
                .child_focus(gtk::DirectionType::TabForward);
        }
    }

    /// Choosing the other side's column swaps the two.
    fn choose_column(self: &Rc<Self>, side: usize, column: usize) {
        let shown = self
            .list
            .borrow()
            .as_ref()
            .and_then(|it| it.reading.columns);
        self.change(|draft| {
            let mut columns = draft.choices.columns.or(shown).unwrap_or([0, 1]);
            if columns[1 - side] == column {
                columns.reverse();
            }
            columns[side] = column;
            draft.choices.columns = Some(columns);
        });
    }

    fn choose_separator(self: &Rc<Self>, separator: String) {
        if !separator.is_empty() {
            self.change(|draft| {
                draft.choices.separator = Some(separator);
                draft.choices.columns = None;
            });
        }
    }

    /// A sandbox shows only the file that was chosen, and not the pictures beside it.
    fn choose_folder(self: &Rc<Self>) {
        let chooser = gtk::FileChooserNative::new(
            Some(&tr!("Choose the Folder of the Pictures")),
            Some(&self.shell.window),
            gtk::FileChooserAction::SelectFolder,
            None,
            None,
        );
        let folder = dialogs::choose(chooser, self.shell.settings.clone());
        self.choosing.run(self, folder, |page, folder| {
            if folder.is_some() {
                page.change(|draft| draft.media.folder = folder);
            }
        });
    }

    /// Changes the draft, and reads it anew.
    fn change(self: &Rc<Self>, change: impl FnOnce(&mut Draft)) {
        let Some(mut draft) = self.draft.take() else {
            return;
        };
        change(&mut draft);
        self.draft.replace(Some(draft.clone()));
        self.is_stale.set(true);
        let read = off_thread((), move |()| {
            let list = draft.read()?;
            let playable = list.check_playable();
            Ok::<_, Error>((list, playable))
        });
        self.work.run(self, read, |page, read| {
            page.is_stale.set(false);
            match read {
                Ok(Ok((list, playable))) => page.show_list(list, playable.err()),
                Ok(Err(error)) => page.show_failure(&error.problem),
                Err(crash) => page.pairs.show_message(&crash.to_string()),
            }
        });
    }

    fn show_list(&self, list: List, refusal: Option<Error>) {
        let ui = &self.ui;
        let list = Arc::new(list);
        self.list.replace(Some(list.clone()));
        let reading = &list.reading;
        let name = |(column, text): (usize, &String)| {
            (
                column,
                tr!("{name}: {value}", name = column + 1, value = text),
            )
        };
        for (choice, column) in self.columns.iter().zip(reading.columns.unwrap_or([0, 1])) {
            choice.show(
                list.column_names.iter().enumerate().map(name).collect(),
                &column,
            );
        }
        self.show_separator(reading.separator.clone());
        self.show_encoding(reading.encoding.as_ref());
        ui.heading.set_active(list.heading_line.is_some());

        let lacks_pictures = list.faults().any(|it| it.reason == Reason::PictureMissing);
        if lacks_pictures {
            ui.folder.set_visible(true);
        }
        let lead = match (&refusal, lacks_pictures) {
            (_, true) => tr!("Some pictures were not found. Choose the folder that they are in."),
            (Some(refusal), _) => refusal.problem.to_string(),
            (None, _) => tr!("Are these the right pairs? If not, change how the list is read."),
        };
        let first_fault = list.faults().next().map(ToString::to_string);
        let remarks: Vec<_> = [lead]
            .into_iter()
            .chain(first_fault)
            .chain(list.remarks())
            .collect();
        ui.remarks.set_text(&remarks.join("\n"));

        let mut filters = vec![trn!("{n} pair", "{n} pairs", list.deck.pairs.len())];
        if list.left_out.is_empty() {
            self.pairs.reset_filter();
        } else {
            // Translators: {count} is a number of rows in a file.
            filters.push(tr!("Left out: {count}", count = list.left_out.len()));
        }
        self.pairs.name_filters(&filters);
        self.show_rows();
        self.set_playable(refusal.is_none(), true);
    }

    fn show_failure(&self, problem: &DeckProblem) {
        self.list.take();
        let choices = self.draft.borrow().as_ref().map(|it| it.choices.clone());
        let choices = choices.unwrap_or_default();
        self.show_separator(choices.separator.or(Some(",".into())));
        self.show_encoding(choices.encoding.as_ref());
        self.ui
            .remarks
            .set_text(&tr!("This list cannot be read as pairs."));
        self.pairs.name_filters(&[]);
        self.pairs.show_message(&problem.to_string());
        self.set_playable(false, false);
    }

    fn set_playable(&self, is_playable: bool, has_columns: bool) {
        let ui = &self.ui;
        let had_focus = self.bar.play.is_focus();
        self.bar.play.set_sensitive(is_playable);
        ui.front.set_sensitive(has_columns);
        ui.back.set_sensitive(has_columns);
        ui.heading.set_sensitive(has_columns);
        if had_focus && !is_playable {
            self.focus();
        }
    }

    fn show_separator(&self, separator: Option<String>) {
        if self.ui.other.get_visible() {
            return;
        }
        let unusual = separator.as_deref().filter(|it| !SEPARATORS.contains(it));
        let offered = SEPARATORS.into_iter().chain(unusual);
        let entries = offered.map(|it| (Some(it.to_owned()), separator_name(it)));
        // Translators: a separator that the player types.
        self.separator
            .show(entries.chain([(None, tr!("Other…"))]).collect(), &separator);
    }

    fn show_encoding(&self, encoding: Option<&String>) {
        let Some(encoding) = encoding else {
            return;
        };
        let entry = |(name, usage): (&str, String)| (name.to_owned(), format!("{usage} ({name})"));
        let mut entries: Vec<_> = encodings().into_iter().map(entry).collect();
        if entries.iter().all(|(name, _)| name != encoding) {
            entries.push((encoding.clone(), encoding.clone()));
        }
        self.encoding.show(entries, encoding);
        self.ui.encoding_field.set_visible(true);
    }

    fn show_rows(&self) {
        let Some(list) = self.list.borrow().clone() else {
            return;
        };
        if self.pairs.filter() == LEFT_OUT {
            self.pairs.show(list.left_out.len(), move |place| Row {
                texts: [list.left_out[place].to_string(), String::new()],
                ..Row::default()
            });
        } else {
            self.pairs.show(list.deck.pairs.len(), move |place| {
                Row::of(&list.deck.pairs[place], &list.deck.languages)
            });
        }
    }

    /// Only the reading that is shown can be played, and only once.
    fn play(&self) {
        let list = self.list.borrow().clone();
        let draft = self.draft.borrow().clone();
        let (Some(list), Some(mut draft), Some(tab)) = (list, draft, self.tab.upgrade()) else {
            return;
        };
        if !self.bar.play.is_sensitive() || self.is_stale.replace(true) {
            return;
        }
        let name = tidy(&self.ui.name.text());
        if !name.is_empty() {
            draft.about.name = name;
        }
        let store = self.shell.store.clone();
        let kept = attempt((), move |()| draft.keep(&store, &list));
        self.work.run(&tab, kept, |tab, kept| {
            tab.reading.is_stale.set(false);
            match kept {
                Ok(id) => tab.play(id),
                Err(cause) => tab.report(&cause),
            }
        });
    }
}

//! The list of the course's stages, each with its tick or its star.

use gtk::accessible::Property;
use gtk::prelude::*;

use crate::games::mines::trainer::Stage;
use crate::gui::kit::builder::{layout, set_class};
use crate::i18n::{list, tr};
use crate::play::training::StageState;

layout! {
    struct StagesLayout = "mines-stages" {
        popover: gtk::Popover,
        list: gtk::ListBox,
    }
}

struct StageRow {
    row: gtk::ListBoxRow,
    disc: gtk::Label,
    state: gtk::Label,
}

pub struct StageList {
    list: gtk::ListBox,
    /// In the order of [`Stage::ALL`].
    rows: Vec<StageRow>,
}

impl StageList {
    /// It opens from `button`.
    pub fn new(button: &gtk::MenuButton) -> Self {
        let StagesLayout { popover, list } = StagesLayout::load();
        button.set_popover(Some(&popover));
        popover.connect_map(glib::clone!(
            #[weak]
            list,
            move |_| {
                if let Some(row) = list.selected_row() {
                    row.grab_focus();
                }
            }
        ));
        list.connect_row_activated(glib::clone!(
            #[weak]
            popover,
            move |_, _| popover.popdown()
        ));
        let rows: Vec<StageRow> = Stage::ALL.into_iter().map(StageRow::new).collect();
        for row in &rows {
            list.append(&row.row);
        }
        Self { list, rows }
    }

    pub fn connect_chosen(&self, choose: impl Fn(Stage) + 'static) {
        self.list
            .connect_row_activated(move |_, row| choose(Stage::ALL[row.index() as usize]));
    }

    pub fn show(&self, current: Stage, state_of: impl Fn(Stage) -> StageState) {
        for (stage, row) in Stage::ALL.into_iter().zip(&self.rows) {
            row.show(stage, state_of(stage));
            if stage == current {
                self.list.select_row(Some(&row.row));
            }
        }
    }
}

impl StageRow {
    fn new(stage: Stage) -> Self {
        let label = || gtk::Label::builder().accessible_role(gtk::AccessibleRole::Presentation);
        let disc = label()
            .css_classes(["disc"])
            .valign(gtk::Align::Center)
            .build();
        let title = label()
            .label(stage.title())
            .xalign(0.0)
            .hexpand(true)
            .build();
        let state = label().css_classes(["caption", "dim-label"]).build();
        let line = gtk::Box::new(gtk::Orientation::Horizontal, 10);
        for part in [&disc, &title, &state] {
            line.append(part);
        }
        let row = gtk::ListBoxRow::builder().child(&line).build();
        Self { row, disc, state }
    }

    fn show(&self, stage: Stage, state: StageState) {
        let (sign, word) = match state {
            StageState::Open => (stage.number().to_string(), None),
            // Translators: This and the next describe a stage of the Minesweeper course.
            StageState::Done => ("✓".into(), Some(tr!("done"))),
            StageState::Mastered => ("★".into(), Some(tr!("mastered"))),
        };
        self.disc.set_text(&sign);
        set_class(&self.disc, "done", state == StageState::Done);
        set_class(&self.disc, "mastered", state == StageState::Mastered);
        self.state.set_text(word.as_deref().unwrap_or_default());
        let name = format!("{}. {}", stage.number(), stage.title());
        self.row
            .update_property(&[Property::Label(&list([name].into_iter().chain(word)))]);
    }
}

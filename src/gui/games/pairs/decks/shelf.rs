//! The list of decks, each with the player's progress.

use std::rc::{Rc, Weak};

use gtk::accessible::Property;
use gtk::prelude::*;

use super::DecksTab;
use crate::games::pairs::rules::Set;
use crate::gui::games::pairs::pictures;
use crate::gui::kit::art;
use crate::gui::kit::builder::{children, layout, set_class};
use crate::gui::session::activity::Frames;
use crate::i18n::{list, tr, trn};
use crate::play::decks::Wanted;
use crate::store::{DeckCounts, StoredDeck};

layout! {
    struct ShelfLayout = "decks-shelf" {
        controls: gtk::Widget,
        open: gtk::Button,
        notes: gtk::Widget,
        centre: gtk::Widget,
        empty: gtk::Widget,
        emblem: gtk::Image,
        scroller: gtk::Widget,
        cards: gtk::Box,
    }
}

layout! {
    struct CardLayout = "decks-card" {
        card: gtk::Button,
        name: gtk::Label,
        known: gtk::ProgressBar,
        counts: gtk::Label,
    }
}

pub struct Shelf {
    ui: ShelfLayout,
    tab: Weak<DecksTab>,
}

/// The pairs, and how many are known, missed and not yet seen.
pub fn count_names(counts: DeckCounts) -> [String; 4] {
    let DeckCounts {
        pairs,
        known,
        missed,
    } = counts;
    [
        trn!("{n} pair", "{n} pairs", pairs),
        // Translators: {count} is a number of pairs in a deck.
        tr!("Known: {count}", count = known),
        // Translators: {count} is a number of pairs in a deck.
        tr!("Missed: {count}", count = missed),
        // Translators: {count} is a number of pairs in a deck.
        tr!("Not seen: {count}", count = pairs - known - missed),
    ]
}

impl Shelf {
    pub fn new(tab: Weak<DecksTab>) -> Rc<Self> {
        let ui = ShelfLayout::load();
        let emblem = art::paintable(pictures::emblem(Set::Deck));
        ui.emblem.set_paintable(Some(&emblem));
        Rc::new(Self { ui, tab })
    }

    pub fn frames(&self) -> Frames {
        Frames::new(&self.ui.controls, &self.ui.notes, &self.ui.centre)
    }

    pub fn show(&self, decks: &[(StoredDeck, DeckCounts)]) {
        let ui = &self.ui;
        for old in children(&ui.cards).collect::<Vec<_>>() {
            ui.cards.remove(&old);
        }
        for (deck, counts) in decks {
            ui.cards.append(&self.card(deck, *counts));
        }
        ui.empty.set_visible(decks.is_empty());
        ui.scroller.set_visible(!decks.is_empty());
        set_class(&ui.open, "suggested-action", decks.is_empty());
        let first = ui.cards.first_child();
        first.as_ref().unwrap_or(ui.open.upcast_ref()).grab_focus();
    }

    fn card(&self, deck: &StoredDeck, counts: DeckCounts) -> gtk::Button {
        let ui = CardLayout::load();
        let names = count_names(counts);
        ui.name.set_text(&deck.name);
        ui.known
            .set_fraction(counts.known as f64 / counts.pairs.max(1) as f64);
        ui.counts.set_text(&names.join("  ·  "));
        let spoken = list([deck.name.clone()].into_iter().chain(names));
        ui.card.update_property(&[Property::Label(&spoken)]);
        let tab = self.tab.clone();
        let id = deck.id.clone();
        ui.card.connect_clicked(move |_| {
            if let Some(tab) = tab.upgrade() {
                tab.open(Wanted::Kept(id.clone()), false);
            }
        });
        ui.card
    }
}

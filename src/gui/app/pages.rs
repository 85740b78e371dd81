//! The page of each game.

use std::rc::Rc;

use crate::base::game::Kind;
use crate::gui::games::cards::CardsPage;
use crate::gui::games::mines::MinesPage;
use crate::gui::games::pairs::PairsPage;
use crate::gui::session::page::Page;
use crate::gui::session::shell::Shell;

pub fn build(kind: Kind, shell: &Rc<Shell>) -> Rc<dyn Page> {
    match kind {
        Kind::Mines => MinesPage::new(shell),
        Kind::Pairs => PairsPage::new(shell),
        Kind::Cards => CardsPage::new(shell),
    }
}

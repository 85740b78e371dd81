//! The page of each game.

use std::rc::Rc;

use super::cards::CardsPage;
use super::mines::MinesPage;
use super::pairs::PairsPage;
use super::session::Page;
use super::shell::Shell;
use crate::game::Kind;

pub fn build(kind: Kind, shell: &Rc<Shell>) -> Rc<dyn Page> {
    match kind {
        Kind::Mines => MinesPage::new(shell),
        Kind::Pairs => PairsPage::new(shell),
        Kind::Cards => CardsPage::new(shell),
    }
}

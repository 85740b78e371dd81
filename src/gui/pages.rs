//! The page of each game.

use std::rc::Rc;

use super::mines::MinesPage;
use super::session::Page;
use super::shell::Shell;
use crate::game::Kind;

pub fn build(kind: Kind, shell: &Rc<Shell>) -> Rc<dyn Page> {
    match kind {
        Kind::Mines | Kind::Pairs | Kind::Cards => MinesPage::new(shell),
    }
}

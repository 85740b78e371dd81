//! The dialog for a board of the player's own size.

use gtk::prelude::*;

use crate::base::grid::Size;
use crate::games::mines::rules::{BoardSpec, Start};
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::i18n::tr;

layout! {
    struct CustomLayout = "mines-custom" {
        window: gtk::Window,
        columns: gtk::Entry,
        rows: gtk::Entry,
        mines: gtk::Entry,
        play: gtk::Button,
    }
}

pub fn present(
    parent: &gtk::ApplicationWindow,
    now: BoardSpec,
    chosen: impl Fn(BoardSpec) + 'static,
) {
    let ui = CustomLayout::load();
    let window = ui.window;
    let entries = [ui.columns, ui.rows, ui.mines];
    for (entry, value) in
        entries
            .iter()
            .zip([now.size.columns().into(), now.size.rows().into(), now.mines])
    {
        entry.set_text(&u16::to_string(&value));
    }
    ui.play.connect_clicked(glib::clone!(
        #[weak]
        window,
        move |_| match read(
            entries
                .each_ref()
                .map(|entry| entry.text())
                .each_ref()
                .map(|it| it.as_str()),
            now.start
        ) {
            Ok(board) => {
                window.close();
                chosen(board);
            }
            Err(cause) => dialogs::error(&window, &tr!("This board is impossible"), &cause),
        }
    ));
    dialogs::present(&window, parent);
}

fn read([columns, rows, mines]: [&str; 3], start: Start) -> Result<BoardSpec, String> {
    let side = |text: &str| {
        text.trim().parse().map_err(|_| {
            let least = BoardSpec::LEAST_SIDE;
            let most = Size::MOST;
            tr!(
                "Columns and rows must be whole numbers from {least} to {most}, not “{text}”.",
                least = least,
                most = most,
                text = text
            )
        })
    };
    let board = |mines| {
        BoardSpec::new(side(columns)?, side(rows)?, mines, start).map_err(|bad| bad.to_string())
    };
    let most = board(1)?.size.cells() - 1;
    let bad_mines = |_| {
        tr!(
            "Mines must be a whole number from 1 to {most}, not “{text}”.",
            most = most,
            text = mines
        )
    };
    board(mines.trim().parse().map_err(bad_mines)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mistake_is_named_with_its_range() {
        assert_eq!(
            read([" 30 ", "16", "99 "], Start::Safe),
            Ok(crate::games::mines::rules::Level::Expert.board(Start::Safe))
        );
        for (texts, words) in [
            (["ten", "9", "10"], "from 2 to 255, not “ten”"),
            (["9", "256", "10"], "from 2 to 255"),
            (["9", "9", "-1"], "from 1 to 80, not “-1”"),
            (["9", "9", "81"], "from 1 to 80"),
            (["9", "9", "0"], "from 1 to 80"),
        ] {
            let cause = read(texts, Start::Safe).unwrap_err();
            assert!(cause.contains(words), "{cause}");
        }
    }
}

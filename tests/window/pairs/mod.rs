//! Animal Pairs in the window.

mod decks;
mod modes;
pub mod photos;
mod play;
pub mod table;

use std::rc::Rc;

use crate::harness::{App, Desktop, Test};
use decks::*;
use modes::*;
use photos::*;
use play::*;
use table::Table;

pub const TESTS: &[Test] = tests![
    one_click_starts_a_game_that_the_mouse_can_finish,
    untimed_a_game_can_be_played_by_ear,
    a_lone_pick_turns_back_and_a_tile_never_matches_itself,
    quick_clicks_never_leave_three_tiles_up,
    a_timer_of_the_last_game_leaves_the_next_alone,
    face_down_tiles_give_nothing_away,
    a_game_can_be_restarted_or_left_during_the_preview,
    a_slower_game_never_replaces_the_record,
    the_rules_give_the_numbers_of_the_game_in_hand,
    the_options_deal_another_game_and_are_kept,
    sums_go_with_their_results,
    two_players_take_turns,
    the_computer_takes_its_turn_in_plain_sight,
    the_computer_gives_the_cursor_back,
    the_daily_game_is_the_same_for_everyone_and_counts_once,
    photos_are_dealt_named_and_drawn,
    a_folder_can_be_chosen_in_the_options,
    too_few_photos_offer_a_smaller_board,
    a_saved_game_says_that_its_photos_are_gone,
    a_deck_is_played_and_remembered_and_its_missed_pairs_come_back,
    a_dropped_deck_gets_the_board_that_it_fills_or_a_message,
    the_reading_is_put_right_on_the_page_and_remembered,
    pictures_that_are_not_beside_the_file_are_taken_from_a_chosen_folder,
    a_pasted_list_is_played_face_up,
    a_deck_is_mended_renamed_and_deleted_in_its_tab,
    pictures_go_with_their_words_and_the_end_gives_stars,
];

/// A player for whom nothing is timed, so that a busy machine cannot outrun the test.
fn untimed_desktop(options: &str) -> Rc<Desktop> {
    desktop_with(&format!("untimed = true\npairs-options = {options}"))
}

fn desktop_with(settings: &str) -> Rc<Desktop> {
    let desktop = Desktop::new();
    desktop.write("config/facedown/settings.conf", settings);
    desktop
}

/// Presses Start Game, learns the tiles from the preview and sees it end.
fn start(app: &App) -> Table<'_> {
    let _stopped = app.stop_clock();
    app.click("Start Game");
    learn(app)
}

pub fn learn(app: &App) -> Table<'_> {
    let table = Table::read(app);
    if app.has("*then press Space*") {
        app.key("space");
    } else {
        app.advance_until("the preview to end", || table.shows() != table.faces);
    }
    table.wait_until_all_are("face down");
    table
}

//! The minus and plus in the entries for rows and columns, for those who have no keyboard.

use gtk::EntryIconPosition;
use gtk::prelude::*;

use crate::games::cards::rules::{Dimension, TableSize};

/// Steps skip the sizes that cannot be dealt. From such a size, a step goes to the first table.
pub fn connect(rows: &gtk::Entry, columns: &gtk::Entry) {
    for (entry, dimension) in [(rows, Dimension::Rows), (columns, Dimension::Columns)] {
        entry.connect_icon_press(glib::clone!(
            #[weak]
            rows,
            #[weak]
            columns,
            move |_, icon| {
                let by = if icon == EntryIconPosition::Primary {
                    -1
                } else {
                    1
                };
                let size = match TableSize::parse(&rows.text(), &columns.text()) {
                    Ok(typed) => typed.step(dimension, by).unwrap_or(typed),
                    Err(_) => TableSize::FIRST,
                };
                rows.set_text(&size.get().rows().to_string());
                columns.set_text(&size.get().columns().to_string());
            }
        ));
    }
}

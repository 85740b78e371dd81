//! The `Caption: value` lines of the left frame.
//!
//! Each is an inscription, the label whose size does not follow its text. An ordinary label would
//! lay the whole window out again at every click.

use std::cell::Cell;

use gtk::pango;
use gtk::prelude::*;

/// From the start of a caption to the end of its value, in pixels.
const WIDTH: i32 = 180;
const LEAST_GAP: i32 = 8;
const CAPTION_SCALE: f64 = 0.84;

/// Shows one line for each text in a box, with the values bold and in a column.
pub fn show(container: &gtk::Box, texts: &[String]) {
    let mut child = container.first_child();
    for text in texts {
        let line = child
            .and_downcast::<gtk::Inscription>()
            .unwrap_or_else(|| add_line(container));
        child = line.next_sibling();
        // Chinese has a wide colon and no space after it.
        let text = text.replace('：', "： ");
        if line.text().is_none_or(|shown| shown != text) {
            line.set_text(Some(&text));
            line.set_attributes(Some(&justify(&line, &text)));
            line.update_property(&[gtk::accessible::Property::Label(&text)]);
        }
    }
    while let Some(spare) = child {
        child = spare.next_sibling();
        container.remove(&spare);
    }
}

fn add_line(container: &gtk::Box) -> gtk::Inscription {
    let line = gtk::Inscription::builder().width_request(WIDTH).build();
    // Its font is settled only after its first frame.
    line.connect_map(|line| {
        let is_first = Cell::new(true);
        line.add_tick_callback(move |line, _| {
            line.set_attributes(line.text().map(|text| justify(line, &text)).as_ref());
            is_first.take().into()
        });
    });
    container.append(&line);
    line
}

/// Widens the space after the colon until the line is full. A line that is too long shrinks.
fn justify(line: &gtk::Inscription, text: &str) -> pango::AttrList {
    let colon = text
        .rfind(": ")
        .map(|at| at + 1)
        .or_else(|| Some(text.rfind("： ")? + '：'.len_utf8()));
    let space = colon.unwrap_or(text.len()) as u32;
    let attributes = |shrink: f64, gap: i32| {
        let gap = pango::Rectangle::new(0, 0, gap * pango::SCALE, 0);
        let parts: [(pango::Attribute, _); 4] = [
            (
                pango::AttrFloat::new_scale(CAPTION_SCALE * shrink).into(),
                0..space,
            ),
            (pango::AttrShape::new(&gap, &gap).into(), space..space + 1),
            (
                pango::AttrFloat::new_scale(shrink).into(),
                space + 1..u32::MAX,
            ),
            (
                pango::AttrInt::new_weight(pango::Weight::Bold).into(),
                space + 1..u32::MAX,
            ),
        ];
        let list = pango::AttrList::new();
        for (mut attribute, bytes) in parts {
            attribute.set_start_index(bytes.start);
            attribute.set_end_index(bytes.end);
            list.insert(attribute);
        }
        list
    };
    let width = |shrink| {
        let layout = line.create_pango_layout(Some(text));
        layout.set_attributes(Some(&attributes(shrink, 0)));
        layout.pixel_size().0
    };
    match width(1.0) {
        natural if natural <= WIDTH - LEAST_GAP => attributes(1.0, WIDTH - natural - 1),
        natural => {
            let shrink = f64::from(WIDTH - LEAST_GAP) / f64::from(natural);
            attributes(shrink, (WIDTH - width(shrink) - 1).max(0))
        }
    }
}

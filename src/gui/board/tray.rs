//! The tray that a board's cells lie in.

use gtk::gsk;
use gtk::prelude::*;

use super::brush::{Area, named_colour};
use super::geometry::Geometry;
use crate::gui::kit::appearance;

/// The width of the tray's rim, and the room between that and the cells.
const RIM: i32 = 5;
const PADDING: i32 = 2;
/// How far the tray reaches beyond the cells.
pub const BORDER: i32 = RIM + PADDING;

pub fn draw_tray(snapshot: &gtk::Snapshot, widget: &gtk::Widget, Geometry { x, y }: Geometry) {
    let cells = Area {
        x: x.edge(0).into(),
        y: y.edge(0).into(),
        width: x.length().into(),
        height: y.length().into(),
    };
    let floor = cells.inset((-PADDING).into());
    let outline = floor.inset((-RIM).into()).rect();
    let radius = if appearance::is_classic() { 0.0 } else { 12.0 };
    snapshot.append_color(&named_colour(widget, "tray"), &floor.rect());
    snapshot.append_border(
        &gsk::RoundedRect::from_rect(outline, radius),
        &[RIM as f32; 4],
        &[named_colour(widget, "tray_rim"); 4],
    );
}

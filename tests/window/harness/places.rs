//! Where the widgets are on the screen, which GTK 4 does not simply tell.

use glib::prelude::*;

use super::bus::{Object, text};
use super::widgets::PROPERTIES;
use super::{App, Point, Rect, Widget};

/// These may share a name with the control that they belong to.
const NOT_CONTROLS: [&str; 3] = ["label", "heading", "tab panel"];

/// More room than this beside a widget's children is not padding: they just do not fill it.
const MOST_PADDING: i32 = 32;

impl App {
    /// Where a widget is on the screen, once it has been laid out.
    #[track_caller]
    pub fn place(&self, widget: &Widget) -> Rect {
        self.wait_for(&format!("{:?} to be laid out", widget.name), || {
            self.steady_place(widget)
        })
    }

    fn steady_place(&self, widget: &Widget) -> Option<Rect> {
        let before = self.place_now(widget);
        self.settle();
        self.place_now(widget).filter(|&now| Some(now) == before)
    }

    /// Where a widget is on the screen, for a caller who knows that nothing is moving.
    pub fn place_now(&self, widget: &Widget) -> Option<Rect> {
        let within = self.extents(&widget.object)?;
        let (x, y) = self.origin(widget.window())?;
        let (left, top) = self.lost_padding(widget);
        (within.width > 0 && within.height > 0).then_some(Rect {
            x: x + (left + within.x) * self.scale,
            y: y + (top + within.y) * self.scale,
            width: within.width * self.scale,
            height: within.height * self.scale,
        })
    }

    /// GTK 4 tells positions only within a window, so find the X window that looks like this one.
    fn origin(&self, window: &Object) -> Option<Point> {
        let display = &self.desktop.display;
        let inner = self.extents(window)?;
        let width = inner.width * self.scale;
        let height = inner.height * self.scale;
        let places = self.windows().into_iter().filter_map(|w| display.place(w));
        let outer = places
            .rev()
            .min_by_key(|outer| outer.width.abs_diff(width) + outer.height.abs_diff(height))?;
        Some((
            outer.x + (outer.width - width) / 2 - inner.x * self.scale,
            outer.y + (outer.height - height) / 2 - inner.y * self.scale,
        ))
    }

    /// Where the widget of this name is on the screen: a control, rather than its caption.
    #[track_caller]
    pub fn locate(&self, pattern: &str) -> Rect {
        self.wait_for(&format!("a widget named {pattern:?} on the screen"), || {
            let named = self.all(pattern);
            let is_control = |widget: &&Widget| !NOT_CONTROLS.contains(&&*self.role(widget));
            self.steady_place(named.iter().find(is_control).or(named.first())?)
        })
    }

    /// Relative to their window, in GTK's units.
    fn extents_of(&self, objects: &[&Object]) -> Vec<Option<Rect>> {
        let interface = "org.a11y.atspi.Component";
        let in_window = (1u32,).to_variant();
        let bus = &self.desktop.bus;
        let answers = bus.call_each(objects, interface, "GetExtents", Some(&in_window));
        let read = |answer: Option<glib::Variant>| {
            let ((x, y, width, height),) = answer?.get()?;
            Some(Rect {
                x,
                y,
                width,
                height,
            })
        };
        answers.into_iter().map(read).collect()
    }

    /// For where there is no X server to say where the window is.
    pub fn extents_in_window(&self, widget: &Widget) -> Rect {
        self.extents(&widget.object).unwrap_or_default()
    }

    pub(super) fn extents(&self, object: &Object) -> Option<Rect> {
        self.extents_of(&[object]).remove(0)
    }

    /// Later GTKs than 4.8 leave the padding of a widget's ancestors out of its position.
    fn lost_padding(&self, widget: &Widget) -> Point {
        let property = ("org.a11y.atspi.Application", "Version").to_variant();
        let version = self
            .desktop
            .bus
            .call(self.application(), PROPERTIES, "Get", Some(&property));
        let version = version.and_then(|answer| answer.child_value(0).as_variant());
        if version.is_some_and(|version| text(&version).starts_with("4.8.")) {
            return (0, 0);
        }
        let paddings = widget.ancestors.iter().filter_map(|it| self.padding(it));
        paddings.fold((0, 0), |(x, y), (left, top)| (x + left, y + top))
    }

    /// Padding shows as children that seem to lie off centre, by as much as it is wide.
    fn padding(&self, parent: &Object) -> Option<Point> {
        let children = Object::list(&self.ask(parent, "GetChildren")?);
        let family: Vec<_> = [parent].into_iter().chain(&children).collect();
        let mut areas = self.extents_of(&family).into_iter();
        let outer = areas.next()??;
        let shown = areas
            .flatten()
            .filter(|area| area.width > 0 && area.height > 0);
        let inner = shown.reduce(Rect::union).filter(|&it| outer.contains(it))?;
        let shift = |outer: i32, inner: i32, start: i32| {
            Some((outer - inner) / 2 - start).filter(|shift| (0..=MOST_PADDING).contains(shift))
        };
        let left = shift(outer.width, inner.width, inner.x - outer.x);
        let top = shift(outer.height, inner.height, inner.y - outer.y);
        // More room below than beside is more likely a short list in a tall box.
        let top = match (left, top) {
            (Some(left), Some(top)) if top > left => Some(left / 2),
            _ => top,
        };
        Some((left.or(top)?, top.or(left)?))
    }
}

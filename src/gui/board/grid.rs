//! The scrollable widget of a board. Only the cells in view have a button, in one box a row.

use std::cell::{self, OnceCell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gdk, graphene, gsk};

use super::Style;
use super::canvas::Canvas;
use super::celebration::Celebration;
use super::cell::Cell;
use super::countdown::Countdown;
use super::geometry::Geometry;
use super::tray::draw_tray;
use crate::base::grid::{Pos, Size};
use crate::gui::kit::builder::set_class;
use crate::gui::kit::screen::{SCALE, scale_of};
use crate::gui::kit::task::{self, Task};
use crate::play::preferences::CellSize;

/// The board that a grid belongs to. A GObject cannot be generic, so the looks are kept there.
pub trait GridOwner {
    /// The canvas is blank: every cell in view needs its picture again.
    fn refill(&self);

    /// The one widget of a sparse board now stands for another cell.
    fn rename_cursor_cell(&self);

    /// Assistive technology has clicked a cell.
    fn activate(&self, at: Pos);
}

pub(super) mod imp {
    use super::*;

    #[derive(glib::Properties)]
    #[properties(wrapper_type = super::Grid)]
    pub struct Grid {
        #[property(get, set = Self::set_hadjustment, override_interface = gtk::Scrollable, nullable)]
        hadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(get, set = Self::set_vadjustment, override_interface = gtk::Scrollable, nullable)]
        vadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(get, set, override_interface = gtk::Scrollable)]
        hscroll_policy: cell::Cell<gtk::ScrollablePolicy>,
        #[property(get, set, override_interface = gtk::Scrollable)]
        vscroll_policy: cell::Cell<gtk::ScrollablePolicy>,

        pub owner: OnceCell<Weak<dyn GridOwner>>,
        pub style: cell::Cell<Style>,
        pub size: cell::Cell<Size>,
        pub cell_size: cell::Cell<CellSize>,
        pub geometry: cell::Cell<Geometry>,
        pub cursor: cell::Cell<Pos>,
        /// The cursor was asked for before there was room to show it.
        pub seeks_cursor: cell::Cell<bool>,
        pub arranging: cell::Cell<bool>,
        pub animating: cell::Cell<bool>,
        pub has_been_drawn: cell::Cell<bool>,
        first_frame: Task,
        pub focusing: Task,
        pub rows: RefCell<Vec<(gtk::Box, Vec<Cell>)>>,
        pub canvas: RefCell<Canvas>,
        pub celebrations: RefCell<Vec<Celebration>>,
        pub countdown: cell::Cell<Option<Countdown>>,
        pub backdrop: RefCell<Option<gdk::Paintable>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Grid {
        const NAME: &'static str = "FacedownGrid";
        type Type = super::Grid;
        type ParentType = gtk::Widget;
        type Interfaces = (gtk::Scrollable,);

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("board");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn new() -> Self {
            let size = Size::of(1, 1);
            Self {
                hadjustment: RefCell::default(),
                vadjustment: RefCell::default(),
                hscroll_policy: gtk::ScrollablePolicy::Minimum.into(),
                vscroll_policy: gtk::ScrollablePolicy::Minimum.into(),
                owner: OnceCell::new(),
                style: Style::default().into(),
                size: size.into(),
                cell_size: CellSize::Automatic.into(),
                geometry: Geometry::new(size, (1, 1), (0, 0), (0, 0)).into(),
                cursor: Pos::default().into(),
                seeks_cursor: false.into(),
                arranging: false.into(),
                animating: false.into(),
                has_been_drawn: false.into(),
                first_frame: Task::default(),
                focusing: Task::default(),
                rows: RefCell::default(),
                canvas: RefCell::default(),
                celebrations: RefCell::default(),
                countdown: cell::Cell::default(),
                backdrop: RefCell::default(),
            }
        }
    }

    impl Grid {
        fn set_hadjustment(&self, adjustment: Option<gtk::Adjustment>) {
            self.hadjustment.replace(self.watched(adjustment));
        }

        fn set_vadjustment(&self, adjustment: Option<gtk::Adjustment>) {
            self.vadjustment.replace(self.watched(adjustment));
        }

        fn watched(&self, adjustment: Option<gtk::Adjustment>) -> Option<gtk::Adjustment> {
            let grid = self.obj();
            adjustment.as_ref()?.connect_value_changed(glib::clone!(
                #[weak]
                grid,
                move |_| grid.rearrange()
            ));
            adjustment
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Grid {
        fn constructed(&self) {
            self.parent_constructed();
            let grid = &*self.obj();
            self.first_frame.run(grid, task::drawn(grid), |grid, ()| {
                grid.imp().has_been_drawn.set(true);
                grid.rearrange();
            });
        }

        fn dispose(&self) {
            for (row, _) in self.rows.take() {
                row.unparent();
            }
        }
    }

    impl WidgetImpl for Grid {
        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let style = self.style.get();
            let size = self.size.get();
            let (width, height) = style.cell(style.cell_width(self.cell_size.get(), size, (1, 1)));
            let least = match orientation {
                gtk::Orientation::Horizontal => width * i32::from(size.columns()),
                _ => height * i32::from(size.rows()),
            };
            (least, least, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            let grid = self.obj();
            grid.arrange((width, height));
            if self.seeks_cursor.take() {
                grid.reveal(self.cursor.get());
            }
            let Geometry { x, y } = self.geometry.get();
            let (columns, lines) = grid.with_widgets();
            let width = x.cell * columns.len() as i32;
            let rows: Vec<gtk::Box> = self
                .rows
                .borrow()
                .iter()
                .map(|(row, _)| row.clone())
                .collect();
            for (row, index) in rows.iter().zip(lines) {
                row.measure(gtk::Orientation::Horizontal, -1);
                row.size_allocate(
                    &gtk::Allocation::new(x.edge(columns.start), y.edge(index), width, y.cell),
                    -1,
                );
            }
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let grid = self.obj();
            let view @ Geometry { x, y } = self.geometry.get();
            let now = glib::monotonic_time();
            if self.style.get().has_tray {
                draw_tray(snapshot, grid.upcast_ref(), view);
            }
            if let Some(backdrop) = self.backdrop.borrow().as_ref() {
                let width = x.length() as f32;
                let height = y.length() as f32;
                snapshot.save();
                snapshot.translate(&graphene::Point::new(x.edge(0) as f32, y.edge(0) as f32));
                let bounds = graphene::Rect::new(0.0, 0.0, width, height);
                snapshot.push_rounded_clip(&gsk::RoundedRect::from_rect(bounds, 12.0));
                backdrop.snapshot(snapshot, width.into(), height.into());
                snapshot.pop();
                snapshot.restore();
            }
            snapshot.save();
            snapshot.translate(&graphene::Point::new(
                x.edge(x.window().start) as f32,
                y.edge(y.window().start) as f32,
            ));
            let nodes = self.canvas.borrow_mut().nodes(now);
            snapshot.append_node(gsk::ContainerNode::new(&nodes));
            snapshot.restore();
            self.parent_snapshot(snapshot);
            if let Some(countdown) = self.countdown.get() {
                countdown.draw(snapshot, grid.upcast_ref(), view, now);
            }
            for celebration in self.celebrations.borrow().iter() {
                celebration.draw(snapshot, grid.upcast_ref(), view, now);
            }
        }

        // The whole board is one Tab stop.
        fn focus(&self, _: gtk::DirectionType) -> bool {
            self.obj().remove_css_class("pointer");
            !self.obj().holds_focus() && self.grab_focus()
        }

        fn grab_focus(&self) -> bool {
            self.obj()
                .cell(self.cursor.get())
                .is_some_and(|cell| cell.grab_focus())
        }
    }

    impl ScrollableImpl for Grid {}
}

glib::wrapper! {
    pub struct Grid(ObjectSubclass<imp::Grid>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl Grid {
    fn owner(&self) -> Option<Rc<dyn GridOwner>> {
        self.imp().owner.get()?.upgrade()
    }

    pub fn geometry(&self) -> Geometry {
        self.imp().geometry.get()
    }

    /// Whether only the cursor's cell has a widget. A large board's first frame waits for no more.
    pub fn is_sparse(&self) -> bool {
        let geometry = self.geometry();
        let is_large = geometry.x.window().len() * geometry.y.window().len() > 300;
        geometry.is_sparse() || is_large && !self.imp().has_been_drawn.get()
    }

    /// The columns and rows that have a widget.
    fn with_widgets(&self) -> (Range<i32>, Range<i32>) {
        let Geometry { x, y } = self.geometry();
        let cursor = self.imp().cursor.get();
        let only = |index: u8| index.into()..i32::from(index) + 1;
        if self.is_sparse() {
            (only(cursor.x), only(cursor.y))
        } else {
            (x.window(), y.window())
        }
    }

    pub fn cell(&self, at: Pos) -> Option<Cell> {
        let (columns, lines) = self.with_widgets();
        let place =
            |among: Range<i32>, index: u8| usize::try_from(i32::from(index) - among.start).ok();
        let rows = self.imp().rows.borrow();
        rows.get(place(lines, at.y)?)?
            .1
            .get(place(columns, at.x)?)
            .cloned()
    }

    /// On a sparse board, takes the one widget to the cursor.
    pub fn follow_cursor(&self) {
        if self.is_sparse()
            && let Some(owner) = self.owner()
        {
            owner.rename_cursor_cell();
        }
    }

    pub fn holds_focus(&self) -> bool {
        self.root()
            .and_then(|root| root.focus())
            .is_some_and(|focus| focus.is_ancestor(self))
    }

    /// Brings the widgets up to date at once, and their places at the next frame.
    pub fn rearrange(&self) {
        if !self.imp().arranging.get() {
            let Geometry { x, y } = self.geometry();
            self.arrange((x.viewport, y.viewport));
            self.queue_allocate();
        }
    }

    /// Paints the pictures again whenever the screen's scale changes.
    pub fn follow_scale(&self) {
        fn rescale(grid: &Grid) {
            if grid.imp().canvas.borrow().scale != scale_of(grid) {
                grid.blank();
            }
        }
        self.connect_scale_factor_notify(rescale);
        self.connect_realize(|grid| {
            rescale(grid);
            if let Some(surface) = grid.native().and_then(|window| window.surface()) {
                let changed = glib::clone!(
                    #[weak]
                    grid,
                    move |_: &_, _: &_| rescale(&grid)
                );
                surface.connect_notify_local(Some(SCALE), changed);
            }
        });
    }

    /// Clears the pictures, so that all are painted again.
    pub fn blank(&self) {
        let Geometry { x, y } = self.geometry();
        let canvas = Canvas::new(
            x.window().len(),
            y.window().len(),
            (x.cell, y.cell),
            scale_of(self),
        );
        self.imp().canvas.replace(canvas);
        self.queue_draw();
        if let Some(owner) = self.owner() {
            owner.refill();
        }
    }

    /// Redraws in every frame until nothing moves any more.
    pub fn animate(&self) {
        if !self.imp().animating.replace(true) {
            self.add_tick_callback(|grid, _| {
                let now = glib::monotonic_time();
                let cells_move = grid.imp().canvas.borrow_mut().advance(now);
                let mut celebrations = grid.imp().celebrations.borrow_mut();
                celebrations.retain(|it| !it.is_over(now));
                let counts_down = grid
                    .imp()
                    .countdown
                    .get()
                    .is_some_and(|it| !it.is_over(now));
                let moving = cells_move || counts_down || !celebrations.is_empty();
                grid.imp().animating.set(moving);
                grid.queue_draw();
                moving.into()
            });
        }
    }

    fn arrange(&self, viewport: (i32, i32)) {
        let imp = self.imp();
        let style = imp.style.get();
        let size = imp.size.get();
        let cell = style.cell(style.cell_width(imp.cell_size.get(), size, viewport));
        let scroll = |adjustment: Option<gtk::Adjustment>| {
            adjustment.map_or(0, |it| it.value().round() as i32)
        };
        let new = Geometry::new(
            size,
            cell,
            viewport,
            (scroll(self.hadjustment()), scroll(self.vadjustment())),
        );
        let had_focus = self.holds_focus();
        let old = imp.geometry.replace(new);

        imp.arranging.set(true);
        for (adjustment, axis) in [(self.hadjustment(), new.x), (self.vadjustment(), new.y)] {
            let page = f64::from(axis.viewport);
            let length = f64::from(axis.length());
            if let Some(adjustment) = adjustment {
                let scroll = axis.scroll().into();
                let step = axis.cell.into();
                adjustment.configure(scroll, 0.0, length.max(page), step, page * 0.9, page);
            }
        }
        imp.arranging.set(false);

        if viewport != (old.x.viewport, old.y.viewport) {
            imp.seeks_cursor.set(true);
        }
        let shape = |it: Geometry| (it.x.window(), it.y.window(), it.x.cell);
        let (columns, lines) = self.with_widgets();
        let widgets: usize = imp.rows.borrow().iter().map(|(_, cells)| cells.len()).sum();
        if shape(old) != shape(new) || widgets != columns.len() * lines.len() {
            self.fit_rows(columns.len(), lines.len());
            set_class(self, "sparse", new.is_sparse());
            self.blank();
        }
        if !imp.seeks_cursor.get() {
            imp.cursor.set(new.nearest_in_view(imp.cursor.get()));
        }
        self.follow_cursor();
        if had_focus && let Some(cell) = self.cell(new.nearest_in_view(imp.cursor.get())) {
            cell.grab_focus();
        }
    }

    fn fit_rows(&self, columns: usize, count: usize) {
        let mut rows = self.imp().rows.take();
        // The first cell always stays, so the focus is safe there while others go.
        if (rows.len() > count || rows.first().is_some_and(|(_, cells)| cells.len() > columns))
            && self.holds_focus()
        {
            rows[0].1[0].grab_focus();
        }
        for (row, _) in rows.drain(count.min(rows.len())..) {
            row.unparent();
        }
        rows.resize_with(count, || {
            let row = gtk::Box::builder()
                .homogeneous(true)
                .can_target(false)
                .build();
            // A board reads the same in every language.
            row.set_direction(gtk::TextDirection::Ltr);
            row.set_parent(self);
            (row, Vec::new())
        });
        for (y, (row, cells)) in rows.iter_mut().enumerate() {
            for cell in cells.drain(columns.min(cells.len())..) {
                row.remove(&cell);
            }
            for x in cells.len()..columns {
                let cell = self.new_cell(x as i32, y as i32);
                row.append(&cell);
                cells.push(cell);
            }
        }
        self.imp().rows.replace(rows);
    }

    fn new_cell(&self, column: i32, row: i32) -> Cell {
        let cell = Cell::new(self.imp().style.get().role);
        cell.connect_clicked(glib::clone!(
            #[weak(rename_to = grid)]
            self,
            move |_| {
                let (columns, lines) = grid.with_widgets();
                let at = Pos::new((columns.start + column) as u8, (lines.start + row) as u8);
                if let Some(owner) = grid.owner() {
                    owner.activate(at);
                }
            }
        ));
        cell
    }
}

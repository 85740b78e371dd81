//! A paintable that renders its picture anew for each size.

use std::cell::{Cell, OnceCell, RefCell};

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gdk, graphene};

use super::render::Job;
use super::{CARD_ASPECT, Picture, Source, cache};
use crate::gui::kit::screen::scale_of;
use crate::gui::kit::task::{Task, off_thread};

/// The longer side of the rough backdrop that stands in until the real one is ready.
const SKETCH_SIDE: i32 = 160;

glib::wrapper! {
    pub struct Artwork(ObjectSubclass<State>) @implements gdk::Paintable, gtk::SymbolicPaintable;
}

impl Artwork {
    pub fn new(source: Source) -> Self {
        let artwork: Self = glib::Object::new();
        artwork.imp().source.get_or_init(|| source);
        artwork
    }
}

#[derive(Default)]
pub struct State {
    source: OnceCell<Source>,
    shown: RefCell<Option<(Job, gdk::Texture)>>,
    rendering: Cell<bool>,
    render: Task,
}

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &'static str = "FacedownArtwork";
    type Type = Artwork;
    type Interfaces = (gdk::Paintable, gtk::SymbolicPaintable);
}

impl ObjectImpl for State {}

impl PaintableImpl for State {
    fn flags(&self) -> gdk::PaintableFlags {
        gdk::PaintableFlags::SIZE
    }

    fn intrinsic_aspect_ratio(&self) -> f64 {
        match self.source() {
            Source::Picture(Picture::Card { .. } | Picture::CardBack) => CARD_ASPECT,
            source if source.is_backdrop() => 0.0,
            _ => 1.0,
        }
    }

    fn snapshot(&self, snapshot: &gdk::Snapshot, width: f64, height: f64) {
        self.draw(self.source(), snapshot, width, height);
    }
}

impl SymbolicPaintableImpl for State {
    fn snapshot_symbolic(
        &self,
        snapshot: &gdk::Snapshot,
        width: f64,
        height: f64,
        colours: &[gdk::RGBA],
    ) {
        let mut source = self.source();
        if let (Source::Symbol { rgba, .. }, Some(text)) = (&mut source, colours.first()) {
            *rgba = [text.red(), text.green(), text.blue(), text.alpha()]
                .map(|part| (part * 255.0).round() as u8);
        }
        self.draw(source, snapshot, width, height);
    }
}

impl State {
    fn source(&self) -> Source {
        *self.source.get().expect("set by Artwork::new")
    }

    fn draw(&self, source: Source, snapshot: &gdk::Snapshot, width: f64, height: f64) {
        let scale = densest_scale();
        let width = (width * scale).round();
        let height = (height * scale).round();
        let texture = self.texture(Job::new(source, width as i32, height as i32));
        let bounds = graphene::Rect::new(0.0, 0.0, (width / scale) as f32, (height / scale) as f32);
        snapshot.append_texture(&texture, &bounds);
    }

    fn texture(&self, job: Job) -> gdk::Texture {
        let shown = self.shown.borrow().clone();
        match shown {
            Some((done, texture)) if done == job => texture,
            // Rendering a backdrop takes longer than a frame, so the previous one is stretched
            // meanwhile.
            _ if job.source.is_backdrop() => {
                self.render_later(job);
                shown.map_or_else(|| self.render_now(sketch(job)), |(_, texture)| texture)
            }
            _ => self.render_now(job),
        }
    }

    fn render_now(&self, job: Job) -> gdk::Texture {
        let texture = gdk::Texture::for_pixbuf(&cache::get_or_render(job));
        self.shown.replace(Some((job, texture.clone())));
        texture
    }

    /// Only one render runs at a time. If the size has changed meanwhile, the next redraw starts
    /// another.
    fn render_later(&self, job: Job) {
        if self.rendering.replace(true) {
            return;
        }
        let pixels = off_thread((), move |()| job.render());
        self.render
            .run(&*self.obj(), pixels, move |artwork, pixels| {
                if let Ok(pixels) = pixels {
                    let texture = gdk::Texture::for_pixbuf(&job.wrap(pixels));
                    artwork.imp().shown.replace(Some((job, texture)));
                    artwork.imp().rendering.set(false);
                    artwork.invalidate_contents();
                }
            });
    }
}

fn sketch(job: Job) -> Job {
    let shrink = |side| side * SKETCH_SIDE / job.width.max(job.height);
    Job::new(job.source, shrink(job.width), shrink(job.height))
}

/// A snapshot does not expose its scale factor, so this is the largest among the program's windows.
fn densest_scale() -> f64 {
    let windows = gtk::Window::list_toplevels();
    let shown = windows.iter().filter(|window| window.is_realized());
    shown.map(scale_of).fold(1.0, f64::max)
}

//! The least that a GTK 4 program can be: one button, and one patch that a press recolours.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

/// The argument that makes the benchmark's own binary show this window.
pub const ARGUMENT: &str = "--bare-window";

pub fn run() {
    gtk::init().expect("a display");
    let patch = gtk::DrawingArea::builder()
        .content_width(96)
        .content_height(96)
        .halign(gtk::Align::Center)
        .valign(gtk::Align::Center)
        .build();
    let is_red = Rc::new(Cell::new(false));
    let press = gtk::GestureClick::builder().button(0).build();
    let shown = is_red.clone();
    patch.set_draw_func(move |_, cr, _, _| {
        cr.set_source_rgb(shown.get().into(), 0.0, 0.5);
        cr.paint().expect("cairo paints");
    });
    press.connect_pressed(move |press, _, _, _| {
        is_red.set(!is_red.get());
        press.widget().expect("the patch").queue_draw();
    });
    patch.add_controller(press);
    let content = gtk::CenterBox::new();
    let button = gtk::Button::builder()
        .label("Button")
        .valign(gtk::Align::Start)
        .build();
    content.set_start_widget(Some(&button));
    content.set_center_widget(Some(&patch));
    let window = gtk::Window::builder()
        .child(&content)
        .maximized(true)
        .build();
    window.present();
    glib::MainLoop::new(None, false).run();
}

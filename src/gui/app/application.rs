//! Starting GTK, and hearing from later launches.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use gtk::gio;
use gtk::prelude::*;

use super::window::Window;
use crate::cli;
use crate::i18n::{self, tr};
use crate::play::Launch;

pub const ID: &str = "io.github.facedown.Facedown";

/// Runs until the window closes. If one is open already, that gets the arguments instead.
pub fn run(launch: Launch) -> Result<(), String> {
    prefer_cairo();
    glib::set_prgname(Some("facedown"));
    glib::set_application_name("Facedown");
    gtk::init().map_err(|_| {
        tr!("There is no display to open the window on. Check DISPLAY or WAYLAND_DISPLAY.")
    })?;

    let flags = gio::ApplicationFlags::HANDLES_COMMAND_LINE | gio::ApplicationFlags::HANDLES_OPEN;
    let application = gtk::Application::builder()
        .application_id(ID)
        .flags(flags)
        .build();
    let window = Rc::new(OnceCell::new());
    let show = glib::clone!(
        #[strong]
        window,
        move |application: &gtk::Application, launch| window
            .get_or_init(|| Window::new(application))
            .launch(launch)
    );

    application.connect_startup(|_| {
        gtk::Window::set_default_icon_name(ID);
        let direction = if i18n::is_right_to_left() {
            gtk::TextDirection::Rtl
        } else {
            gtk::TextDirection::Ltr
        };
        gtk::Widget::set_default_direction(direction);
    });
    let first = Cell::new(Some(launch));
    application.connect_command_line(glib::clone!(
        #[strong]
        show,
        move |application, line| {
            let handed_over =
                || cli::handed_over(line.arguments(), &line.cwd().unwrap_or_default());
            show(application, first.take().unwrap_or_else(handed_over));
            glib::ExitCode::SUCCESS
        }
    ));
    // This is how macOS hands over a file.
    application.connect_open(move |application, files, _| {
        show(
            application,
            files
                .first()
                .and_then(gio::File::path)
                .map_or(Launch::Last, |path| Launch::Open(path.into())),
        );
    });
    application.connect_shutdown(move |_| _ = window.get().inspect(|window| window.put_away()));

    let arguments: Vec<String> = std::env::args_os()
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    match application.run_with_args(&arguments) {
        glib::ExitCode::SUCCESS => Ok(()),
        _ => Err(tr!("The window could not be opened.")),
    }
}

/// The boards are flat pictures with small changes, which cairo draws as fast as a GPU would.
/// Without a GPU it is several times faster than software OpenGL, and needs half the memory.
fn prefer_cairo() {
    if std::env::var_os("GSK_RENDERER").is_some() {
        return;
    }
    // GTK would load the OpenGL driver even if it then drew with cairo.
    let no_gl = if gtk::minor_version() >= 16 {
        ("GDK_DISABLE", "gl,vulkan")
    } else {
        ("GDK_DEBUG", "gl-disable")
    };
    for (variable, value) in [("GSK_RENDERER", "cairo"), no_gl] {
        if std::env::var_os(variable).is_none() {
            // No other thread has been started yet, so none can be reading the environment.
            glib::setenv(variable, value, true).ok();
        }
    }
}

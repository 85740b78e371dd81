//! Starting GTK, handing a launch to the window that is open already, and ending.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use glib::ExitCode;
use gtk::gio;
use gtk::prelude::*;

use super::gpu::has_gpu;
use super::window::Window;
use crate::i18n::{self, tr};
use crate::play::Launch;
use crate::store::PlayerName;

pub const ID: &str = "io.github.facedown.Facedown";

/// The option of a second launch that holds its request.
const REQUEST: &str = "request";
/// The window's answer to a request that it cannot carry out. After any other failure it is quitting.
const REFUSED: ExitCode = ExitCode::new(2);
const ATTEMPTS: u32 = 50;
const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(100);

/// macOS's application menu and Dock call the first of each pair; the second is the window's own.
const APPLICATION_ACTIONS: [(&str, &str); 2] =
    [("about", "win.about"), ("preferences", "win.preferences")];

/// Reads the request of a second launch.
type Parser = fn(&[u8]) -> Option<LaunchFor>;
/// A launch, and the player whom it names.
type LaunchFor = (Launch, Option<PlayerName>);

/// Shows `launch`, and runs until the window closes. If one is open already, that gets `request`
/// instead, from which its `parse` makes the same launch.
pub fn run(launch: LaunchFor, request: Vec<u8>, parse: Parser) -> Result<(), String> {
    use_cairo_without_gpu();
    glib::set_prgname(Some("facedown"));
    glib::set_application_name("Facedown");
    gtk::init().map_err(|_| {
        tr!("There is no display to open the window on. Check DISPLAY or WAYLAND_DISPLAY.")
    })?;
    #[cfg(target_os = "macos")]
    super::macos::find_gtk_translations();

    let mut failure = tr!("The window could not be opened.");
    // A process that is quitting keeps its name for a moment after it has stopped answering.
    for _ in 0..ATTEMPTS {
        let application = new_application();
        match application.register(gio::Cancellable::NONE) {
            Ok(()) if !application.is_remote() => {
                drop(request);
                return serve(&application, launch, parse);
            }
            Ok(()) => match hand_over(&application, &request) {
                ExitCode::SUCCESS => return Ok(()),
                REFUSED => break,
                _ => {}
            },
            Err(error) if error.matches(gio::IOErrorEnum::TimedOut) => {
                failure = format!("{failure} {error}");
                break;
            }
            Err(_) => {}
        }
        std::thread::sleep(BETWEEN_ATTEMPTS);
    }
    Err(failure)
}

fn new_application() -> gtk::Application {
    let flags = gio::ApplicationFlags::HANDLES_COMMAND_LINE | gio::ApplicationFlags::HANDLES_OPEN;
    let application = gtk::Application::new(Some(ID), flags);
    // The end of a desktop session then takes the usual way out, and so does Quit in macOS's Dock.
    application
        .set_register_session(cfg!(any(target_os = "macos", windows)) || has_session_manager());
    application.connect_startup(|_| {
        let direction = if i18n::is_right_to_left() {
            gtk::TextDirection::Rtl
        } else {
            gtk::TextDirection::Ltr
        };
        gtk::Widget::set_default_direction(direction);
    });
    application
}

/// Without one GTK would turn to the portal, and complain if that knows no sessions. Such desktops
/// end theirs with a signal.
fn has_session_manager() -> bool {
    let Ok(bus) = gio::bus_get_sync(gio::BusType::Session, gio::Cancellable::NONE) else {
        return false;
    };
    ["org.gnome.SessionManager", "org.xfce.SessionManager"]
        .into_iter()
        .any(|name| {
            let answer = bus.call_sync(
                Some("org.freedesktop.DBus"),
                "/org/freedesktop/DBus",
                "org.freedesktop.DBus",
                "NameHasOwner",
                Some(&(name,).into()),
                None,
                gio::DBusCallFlags::NONE,
                1000,
                gio::Cancellable::NONE,
            );
            answer.is_ok_and(|answer| answer.get() == Some((true,)))
        })
}

fn hand_over(application: &gtk::Application, request: &[u8]) -> ExitCode {
    let request = glib::Variant::array_from_fixed_array(request);
    application.connect_handle_local_options(move |_, options| {
        options.insert_value(REQUEST, &request);
        ControlFlow::Continue(())
    });
    application.run_with_args(&["facedown"])
}

/// Runs as the process that has the window.
fn serve(application: &gtk::Application, launch: LaunchFor, parse: Parser) -> Result<(), String> {
    let window = Rc::new(OnceCell::new());
    let show = glib::clone!(
        #[strong]
        window,
        move |application: &gtk::Application, (launch, player)| {
            let is_quitting = window.get().is_some() && application.windows().is_empty();
            if is_quitting {
                return ExitCode::FAILURE;
            }
            let window = window.get_or_init(|| Window::new(application));
            window.play_as(player);
            window.launch(launch);
            ExitCode::SUCCESS
        }
    );

    let first = Cell::new(Some(launch));
    application.connect_command_line(glib::clone!(
        #[strong]
        show,
        move |application, line| {
            let launch = first.take().or_else(|| {
                let request = line.options_dict().lookup_value(REQUEST, None)?;
                parse(request.fixed_array().ok()?)
            });
            launch.map_or(REFUSED, |launch| show(application, launch))
        }
    ));
    // This is how macOS hands over a file.
    application.connect_open(move |application, files, _| {
        let path = files.first().and_then(gio::File::path);
        show(
            application,
            (
                path.map_or(Launch::Last, |path| Launch::Open(path.into())),
                None,
            ),
        );
    });
    application.add_action_entries(APPLICATION_ACTIONS.map(|(name, own)| {
        gio::ActionEntry::builder(name)
            .activate(move |application, _, _| activate_in_window(application, own))
            .build()
    }));
    let on_quit = window.clone();
    application.add_action_entries([gio::ActionEntry::builder("quit")
        .activate(move |application, _, _| quit_at_once(application, on_quit.get()))
        .build()]);
    #[cfg(unix)]
    quit_on_signals(application);
    // Every other way out comes through here.
    let saved = Rc::new(Cell::new(None));
    let on_shutdown = saved.clone();
    application.connect_shutdown(move |_| on_shutdown.set(window.get().map(|it| it.put_away())));
    application.run_with_args(&["facedown"]);
    saved.take().unwrap_or(Ok(()))
}

/// macOS activates `app.quit` for the Dock, the application menu and a logout. If the action
/// returns, GTK cancels the logout, so it returns only when something could not be saved.
fn quit_at_once(application: &gtk::Application, window: Option<&Rc<Window>>) {
    if window.is_none_or(|window| window.put_away().is_ok()) {
        std::process::exit(0);
    }
    // Closing tries again, and then warns of the loss.
    for window in application.windows() {
        window.present();
        window.close();
    }
}

#[cfg(unix)]
fn quit_on_signals(application: &gtk::Application) {
    // POSIX fixes these numbers.
    const SIGHUP: i32 = 1;
    const SIGINT: i32 = 2;
    const SIGTERM: i32 = 15;
    const IGNORE: usize = 1;
    unsafe extern "C" {
        fn signal(number: i32, handler: usize) -> usize;
    }
    // SAFETY: ignoring a signal installs no code.
    let is_under_nohup = unsafe { signal(SIGHUP, IGNORE) } == IGNORE;
    let hang_up = (!is_under_nohup).then_some(SIGHUP);
    for number in [SIGTERM, SIGINT].into_iter().chain(hang_up) {
        let application = application.clone();
        // Only once, so that a second signal ends a process that is stuck.
        glib::unix_signal_add_local_once(number, move || application.quit());
    }
}

fn activate_in_window(application: &gtk::Application, action: &str) {
    if let Some(window) = application.active_window() {
        // It may be minimised, and each of these actions opens a dialog over it.
        window.present();
        if WidgetExt::activate_action(&window, action, None).is_err() {
            glib::g_critical!("facedown", "The window has no action {action}");
        }
    }
}

/// Without a GPU, cairo is several times faster than software OpenGL, and needs half the memory.
fn use_cairo_without_gpu() {
    if std::env::var_os("GSK_RENDERER").is_some() || has_gpu() {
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

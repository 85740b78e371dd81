//! A running program: its life, its health and its windows.

use std::cell::{OnceCell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::rc::Rc;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;
use x11rb::protocol::xproto::Window;

use super::bus::Object;
use super::process::Process;
use super::{Desktop, Picture, Rect, Stopped, TEST_NAME, poll, wait_for};

const COMPLAINTS: [&str; 4] = ["panicked at", "CRITICAL **", "WARNING **", "ERROR **"];

/// GTK says these of any program.
const GTK_S_OWN: [&str; 3] = [
    // In 4.8, if a second button joins the press that closes a menu.
    "Broken accounting of active state",
    // In 4.8, when Orca asks where a widget is.
    "Screen coordinates not supported",
    // Where a test has taken the bus away.
    "Unable to acquire session bus",
];

/// GTK has begun a frame that is due by this time after the event that asked for it.
const FRAME: Duration = Duration::from_millis(20);

/// Tells the window manager that a request is the user's own.
const FROM_TASK_BAR: u32 = 2;

pub struct App {
    process: RefCell<Process>,
    pub desktop: Rc<Desktop>,
    application: OnceCell<Object>,
    stderr: NamedTempFile,
    meant_to_end: bool,
    may_complain: bool,
    /// Screen pixels to one of GTK's.
    pub(super) scale: i32,
}

impl App {
    /// Starts the game on a new desktop and waits for its window.
    #[track_caller]
    pub fn start(arguments: &[&str]) -> Self {
        Desktop::new().launch(arguments)
    }

    #[track_caller]
    pub fn run(desktop: &Rc<Desktop>, command: Command) -> Self {
        desktop.bus.listen();
        let app = Self::spawn(desktop, command);
        app.wait_until("the window", || !app.windows().is_empty());
        app.settle();
        // GTK sends events only for the widgets that have been asked about.
        app.widgets();
        app.forget_heard();
        app
    }

    /// Starts a program and waits for nothing.
    pub fn spawn(desktop: &Rc<Desktop>, mut command: Command) -> Self {
        let stderr = NamedTempFile::new().expect("a temporary file");
        command.stderr(stderr.reopen().expect("the temporary file opens"));
        let scale = command
            .get_envs()
            .find(|(name, _)| *name == "GDK_SCALE")
            .and_then(|(_, value)| value?.to_str()?.parse().ok());
        Self {
            process: RefCell::new(Process::start(&mut command)),
            desktop: desktop.clone(),
            application: OnceCell::new(),
            stderr,
            meant_to_end: false,
            may_complain: false,
            scale: scale.unwrap_or(1),
        }
    }

    /// For programs that are not ours.
    #[allow(dead_code, reason = "only the benchmark runs other programs")]
    pub fn allowing_complaints(mut self, allowed: bool) -> Self {
        self.may_complain = allowed;
        self
    }

    /// A clean exit at any moment is then no failure.
    pub fn may_quit(mut self) -> Self {
        self.meant_to_end = true;
        self
    }

    pub fn id(&self) -> u32 {
        self.process.borrow().id()
    }

    /// The user and system time of all threads, which Linux counts in hundredths of a second.
    #[allow(dead_code, reason = "only the benchmarks time anything")]
    pub fn cpu_time(&self) -> Duration {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.id())).expect("it runs");
        let (_, fields) = stat.rsplit_once(')').expect("a name in brackets");
        let ticks = fields.split_whitespace().skip(11).take(2);
        Duration::from_millis(10) * ticks.map(|n| n.parse::<u32>().expect("a count")).sum()
    }

    pub fn stderr(&self) -> String {
        let bytes = std::fs::read(self.stderr.path()).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub(super) fn application(&self) -> &Object {
        self.application.get_or_init(|| {
            self.wait_for("the program to appear on the AT-SPI bus", || {
                self.desktop.bus.application_of(self.id())
            })
        })
    }

    pub fn ended(&self) -> Option<ExitStatus> {
        self.process.borrow_mut().ended()
    }

    /// `kill -9`. The desktop and its home folder remain for the next launch.
    pub fn kill(self) -> Rc<Desktop> {
        self.desktop.clone()
    }

    /// Closes the main window as its close button does, and waits for a clean exit.
    #[track_caller]
    pub fn close(self) -> Rc<Desktop> {
        self.ask_to_close();
        self.exits()
    }

    pub fn ask_to_close(&self) {
        let request = [0, FROM_TASK_BAR, 0, 0, 0];
        self.desktop
            .display
            .ask_manager(self.main_window(), "_NET_CLOSE_WINDOW", request);
    }

    /// Waits for a clean exit.
    #[track_caller]
    pub fn exits(mut self) -> Rc<Desktop> {
        let status = wait_for("the program to exit", || self.ended());
        self.meant_to_end = true;
        assert!(status.success(), "the program ended with {status}");
        self.desktop.clone()
    }

    #[track_caller]
    pub fn check_health(&self) {
        let ended = self
            .ended()
            .filter(|status| !(self.meant_to_end && status.success()));
        let stderr = self.stderr();
        let mut lines = stderr
            .lines()
            .filter(|line| !GTK_S_OWN.iter().any(|it| line.contains(it)));
        let complains = lines.any(|line| COMPLAINTS.iter().any(|word| line.contains(word)));
        assert!(
            self.may_complain || !complains,
            "the program complained:\n{stderr}"
        );
        if let Some(status) = ended {
            panic!("the program ended with {status}:\n{stderr}");
        }
    }

    /// Asks until there is an answer. Fails at once if the program complains or dies.
    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
        wait_for(what, || {
            self.desktop.bus.deliver();
            self.check_health();
            ask()
        })
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        self.wait_for(what, || holds().then_some(()));
    }

    /// Until the answer is dropped, only [`Self::advance`] moves the game's time.
    pub fn stop_clock(&self) -> Stopped {
        self.desktop.clock.stop()
    }

    /// Moves the time on at once, and waits until the timers that this makes due have run.
    pub fn advance(&self, time: Duration) {
        self.sync();
        self.desktop.clock.skip(time);
        self.sync();
        self.wait_for_sleep();
    }

    /// Moves the time on in steps until something holds.
    #[track_caller]
    pub fn advance_until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        self.wait_until(what, || {
            self.advance(Duration::from_millis(250));
            holds()
        });
    }

    /// Waits until no thread has work, and every answer has been shown. What has not happened by
    /// then will not happen without a timer or more input.
    #[track_caller]
    pub fn wait_until_idle(&self) {
        // Threads are read one by one, so one look can miss work that is being handed over.
        for _ in 0..3 {
            self.settle();
            self.wait_until("every thread to sleep", || self.process.borrow().is_idle());
        }
    }

    /// Waits in real time, for what the clock does not govern: key repeat, or a worker's timeout.
    pub fn let_pass(&self, time: Duration) {
        let start = Instant::now();
        self.wait_until("time to pass", || start.elapsed() >= time);
        self.sync();
    }

    /// Waits until the program has handled every event sent so far, or has ended.
    pub fn sync(&self) {
        let display = &self.desktop.display;
        let mut pinged = None;
        wait_for("the program to answer: it hangs", || {
            self.desktop.bus.deliver();
            if pinged.is_some() && display.ping_was_answered() || self.ended().is_some() {
                return Some(());
            }
            let window = self.windows().first().copied();
            if window != pinged {
                pinged = window.inspect(|&window| display.ping(window));
            }
            None
        });
    }

    /// Waits until those events are drawn too, and the top window has the keyboard.
    pub fn settle(&self) {
        self.sync();
        self.wait_for_keyboard();
        std::thread::sleep(FRAME);
        self.wait_for_sleep();
    }

    fn wait_for_sleep(&self) {
        poll(|| (self.ended().is_some() || self.process.borrow().is_asleep()).then_some(()));
        self.sync();
    }

    pub(super) fn wait_for_keyboard(&self) {
        let display = &self.desktop.display;
        wait_for("the top window to get the keyboard", || {
            if self.ended().is_some() {
                return Some(());
            }
            let windows = self.windows();
            let top = *windows.last()?;
            if windows.len() != self.roots().len() {
                return None;
            }
            (!display.is_mapped(top) || self.has_keyboard(top)).then_some(())
        });
    }

    /// If the window does not have it, this asks for it.
    pub fn has_keyboard(&self, window: Window) -> bool {
        let display = &self.desktop.display;
        let has = display.active_window() == Some(window);
        if !has {
            display.ask_manager(window, "_NET_ACTIVE_WINDOW", [FROM_TASK_BAR, 0, 0, 0, 0]);
        }
        has
    }

    /// Bottom first.
    pub fn windows(&self) -> Vec<Window> {
        self.desktop.display.windows_of(self.id())
    }

    pub fn main_window(&self) -> Window {
        self.wait_for("the window", || self.windows().first().copied())
    }

    pub fn window_place(&self) -> Rect {
        let place = self.desktop.display.place(self.main_window());
        place.expect("the window is open")
    }

    /// Asks the top window for a size as a drag of the corner does, in the screen's top left.
    /// Gives what it took, since it may refuse.
    pub fn resize(&self, width: u32, height: u32) -> Rect {
        const PLACE_AND_SIZE: u32 = 0xf00 | (FROM_TASK_BAR << 12);
        let display = &self.desktop.display;
        let window = self.wait_for("a window", || self.windows().pop());
        let place = || display.place(window).expect("the window is open");
        // The move shows when the manager has acted, even if the size stays.
        let x = u32::from(place().x < 8) * 16;
        let request = [PLACE_AND_SIZE, x, 0, width, height];
        display.ask_manager(window, "_NET_MOVERESIZE_WINDOW", request);
        self.wait_until("the window to move", || (place().x < 8) == (x == 0));
        self.settle();
        place()
    }

    pub fn minimise(&self) {
        const ICONIC: u32 = 3;
        let display = &self.desktop.display;
        let window = self.main_window();
        display.ask_manager(window, "WM_CHANGE_STATE", [ICONIC, 0, 0, 0, 0]);
        self.wait_until("the window to be minimised", || !display.is_mapped(window));
        self.sync();
    }

    pub fn restore(&self) {
        let display = &self.desktop.display;
        let window = self.main_window();
        display.ask_manager(window, "_NET_ACTIVE_WINDOW", [FROM_TASK_BAR, 0, 0, 0, 0]);
        self.wait_until("the window to be back", || display.is_mapped(window));
        self.settle();
    }

    /// The part of the screen that the program's windows cover.
    pub fn screenshot(&self) -> Picture {
        self.settle();
        let display = &self.desktop.display;
        let places = self.windows().into_iter().filter_map(|w| display.place(w));
        display.capture(places.reduce(Rect::union).expect("a window is open"))
    }

    fn leave_evidence(&self) -> std::io::Result<()> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("window")
            .join(TEST_NAME.get().replace("::", "-"));
        std::fs::create_dir_all(&folder)?;
        eprintln!("{} left {}", TEST_NAME.get(), folder.display());
        std::fs::write(folder.join("stderr.txt"), self.stderr())?;
        self.desktop
            .display
            .capture_all()
            .save(folder.join("screen.png"));
        if self.application.get().is_some() {
            let heard = self.heard().join("\n");
            let tree = format!("{}\nHeard:\n{heard}\n", self.describe());
            std::fs::write(folder.join("tree.txt"), tree)?;
        }
        Ok(())
    }
}

impl Drop for App {
    fn drop(&mut self) {
        let failed = std::thread::panicking();
        let health = (!failed).then(|| catch_unwind(AssertUnwindSafe(|| self.check_health())));
        if !matches!(health, Some(Ok(()))) {
            // The first failure is the one to report, whatever happens here.
            let _ = catch_unwind(AssertUnwindSafe(|| self.leave_evidence()));
        }
        self.process.borrow_mut().kill();
        if let Some(Err(failure)) = health {
            std::panic::resume_unwind(failure);
        }
    }
}

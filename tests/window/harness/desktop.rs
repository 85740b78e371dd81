//! A display, a window manager, a bus and a home folder that nothing else uses.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;

use tempfile::TempDir;

use super::bus::Bus;
use super::clock::Clock;
use super::display::Display;
use super::process::{self, Process};
use super::{App, wait_for};

/// Without the usual mouse bindings, which freeze the pointer at each press and reorder events.
const OPENBOX: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>no</animateIconify></theme>
  <desktops><number>1</number></desktops>
  <keyboard/>
  <mouse/>
  <applications>RULES</applications>
</openbox_config>"#;

const FILL_SCREEN: &str =
    r#"<application type="normal"><decor>no</decor><maximized>yes</maximized></application>"#;

/// One bus is both the session's and AT-SPI's. It starts no services.
const BUS: &str = r#"<busconfig>
  <type>session</type>
  <listen>unix:path=SOCKET</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
  <limit name="max_replies_per_connection">100000</limit>
  <limit name="auth_timeout">240000</limit>
</busconfig>"#;

const AT_SPI_FOLDERS: [&str; 3] = ["/usr/libexec", "/usr/lib", "/usr/lib/at-spi2-core"];

const FOLDERS: [(&str, &str); 5] = [
    ("HOME", ""),
    ("XDG_DATA_HOME", "data"),
    ("XDG_CONFIG_HOME", "config"),
    ("XDG_CACHE_HOME", "cache"),
    ("XDG_RUNTIME_DIR", "run"),
];

type Variables = BTreeMap<String, OsString>;

pub struct Desktop {
    pub display: Display,
    pub bus: Bus,
    pub clock: Rc<Clock>,
    /// For the next launch.
    seed: Cell<Option<u64>>,
    variables: RefCell<Variables>,
    /// In the order in which they must end.
    _servers: [Process; 4],
    home: TempDir,
}

impl Desktop {
    pub fn new() -> Rc<Self> {
        Self::with_screen(1400, 900)
    }

    pub fn with_screen(width: u32, height: u32) -> Rc<Self> {
        Self::start(width, height, "")
    }

    /// A desktop on which every main window has the size of the screen.
    pub fn maximising(width: u32, height: u32) -> Rc<Self> {
        Self::start(width, height, FILL_SCREEN)
    }

    fn start(width: u32, height: u32, window_rules: &str) -> Rc<Self> {
        let manners = OPENBOX.replace("RULES", window_rules);
        let home = tempfile::tempdir().expect("a temporary folder");
        let mut variables = Variables::from([
            ("LANG".into(), "C.UTF-8".into()),
            // There is no dconf here, in which GTK's file chooser would keep its settings.
            ("GSETTINGS_BACKEND".into(), "memory".into()),
        ]);
        for (name, folder) in FOLDERS {
            let folder = home.path().join(folder);
            std::fs::create_dir_all(&folder).expect("a folder in the home");
            variables.insert(name.into(), folder.into());
        }
        let run = home.path().join("run");

        // The game must be in the zone in which `Clock::set_date` reads a date.
        variables.extend(std::env::var_os("TZ").map(|zone| ("TZ".into(), zone)));
        let clock = Clock::new(run.join("clock"));

        let mut xvfb = server("Xvfb", &variables);
        clock.attach(&mut xvfb);
        let mut xvfb = Process::start(
            xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-r"])
                .args(["-screen", "0", &format!("{width}x{height}x24")]),
        );
        let rules = BUS.replace("SOCKET", &run.join("bus").to_string_lossy());
        let mut daemon = Process::start(
            server("dbus-daemon", &variables)
                .args(["--nofork", "--print-address", "--config-file"])
                .arg(write(run.join("bus.conf"), rules)),
        );
        let address = daemon.first_line("dbus-daemon");
        let screen = format!(":{}", xvfb.first_line("Xvfb"));
        variables.insert("DISPLAY".into(), (&screen).into());
        variables.insert("DBUS_SESSION_BUS_ADDRESS".into(), (&address).into());
        variables.insert("AT_SPI_BUS_ADDRESS".into(), (&address).into());

        // Openbox can miss a window that appears while it starts; it runs this command afterwards.
        let ready = run.join("openbox-ready");
        let openbox = Process::start(
            server("openbox", &variables)
                .args(["--sm-disable", "--startup"])
                .arg(format!("touch '{}'", ready.display()))
                .arg("--config-file")
                .arg(write(run.join("openbox.xml"), manners)),
        );
        let registry = at_spi_program("at-spi2-registryd");
        let registry = Process::start(&mut server(&registry, &variables));
        wait_for("openbox", || ready.exists().then_some(()));

        let display = Display::connect(&screen);
        display.move_pointer((0, 0));

        Rc::new(Self {
            display,
            bus: Bus::connect(&address),
            clock,
            seed: Cell::new(None),
            variables: RefCell::new(variables),
            _servers: [registry, openbox, daemon, xvfb],
            home,
        })
    }

    /// Holds `data`, `config` and `cache`, the XDG folders.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Writes a file under the home folder and returns its whole path.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> String {
        let path = write(self.home().join(path), content);
        path.to_string_lossy().into_owned()
    }

    /// Sets an environment variable for the programs started from now on.
    pub fn set_variable(&self, name: &str, value: impl AsRef<OsStr>) {
        let mut variables = self.variables.borrow_mut();
        variables.insert(name.into(), value.as_ref().into());
    }

    /// From now on, the games that are dealt without `--seed` are the same in every run of the test.
    pub fn seed_deals(&self, seed: u32) {
        self.seed.set(Some(u64::from(seed) << 32));
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = process::command(program);
        command.envs(&*self.variables.borrow());
        command.current_dir(self.home()).stdin(Stdio::null());
        command
    }

    /// The game's binary, ready to run on this desktop.
    pub fn facedown(&self, arguments: &[&str]) -> Command {
        let binary = std::env::var_os("FACEDOWN_BINARY");
        let mut command = self.command(binary.unwrap_or(env!("CARGO_BIN_EXE_facedown").into()));
        if let Some(libraries) = std::env::var_os("FACEDOWN_GTK_LIBRARIES") {
            command.env("GSETTINGS_SCHEMA_DIR", self.schemas_of(libraries.as_ref()));
            command.env("LD_LIBRARY_PATH", libraries);
        }
        self.clock.attach(&mut command);
        if let Some(seed) = self.seed.get() {
            command.env("TEST_SEED", seed.to_string());
            // No two launches may draw the same numbers, since records take their IDs from them.
            self.seed.set(Some(seed + (1 << 20)));
        }
        command.args(arguments);
        command
    }

    /// GTK's file chooser aborts on an older GTK's settings schemas, and conda compiles none.
    fn schemas_of(&self, libraries: &Path) -> PathBuf {
        let folder = self.home().join("run");
        if !folder.join("gschemas.compiled").exists() {
            let mut compile = self.command("glib-compile-schemas");
            compile.arg("--targetdir").arg(&folder);
            compile.arg(libraries.join("../share/glib-2.0/schemas"));
            let compiled = compile.status().is_ok_and(|status| status.success());
            assert!(compiled, "{compile:?} failed");
        }
        folder
    }

    /// Starts the game and waits for its window.
    #[track_caller]
    pub fn launch(self: &Rc<Self>, arguments: &[&str]) -> App {
        App::run(self, self.facedown(arguments))
    }
}

pub(super) fn at_spi_program(name: &str) -> String {
    let paths = AT_SPI_FOLDERS.map(|folder| format!("{folder}/{name}"));
    let found = paths.into_iter().find(|path| Path::new(path).exists());
    found.expect("at-spi2-core is installed")
}

fn server(program: &str, variables: &Variables) -> Command {
    let mut command = process::command(program);
    command.envs(variables).stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

fn write(path: PathBuf, content: impl AsRef<[u8]>) -> PathBuf {
    std::fs::create_dir_all(path.parent().expect("a file in a folder")).expect("a new folder");
    std::fs::write(&path, content).expect("the home folder is writable");
    path
}

//! Child processes that never outlive the test, even if the test itself is killed.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

pub struct Process(Child);

/// A command with an empty environment but for `PATH`, which ends when this thread does.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("setpriv");
    command.args(["--pdeathsig", "TERM"]);
    // As a desktop starts it, even if the tests run under nohup.
    command.args(["env", "--default-signal=HUP"]).arg(program);
    command.env_clear();
    command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command
}

fn sleeps(thread: &Path) -> bool {
    let stat = std::fs::read_to_string(thread.join("stat")).unwrap_or_default();
    stat.rsplit_once(") ")
        .is_some_and(|(_, fields)| fields.starts_with('S'))
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let child = command.spawn();
        Self(child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// The first line of a piped stdout, by which a server says that it is ready.
    pub fn first_line(&mut self, server: &str) -> String {
        let stdout = self.0.stdout.as_mut().expect("stdout is piped");
        let mut line = String::new();
        let read = BufReader::new(stdout).read_line(&mut line);
        assert!(
            read.is_ok_and(|bytes| bytes > 0),
            "{server} did not start: is it installed?"
        );
        line.trim().to_owned()
    }

    pub fn ended(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().expect("the process is our child")
    }

    /// Whether the main thread has nothing to do.
    pub fn is_asleep(&self) -> bool {
        sleeps(format!("/proc/{}", self.id()).as_ref())
    }

    /// Whether no thread has anything to do.
    pub fn is_idle(&self) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.id()));
        threads.is_ok_and(|threads| threads.flatten().all(|thread| sleeps(&thread.path())))
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        // Either fails only if the process has already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Process {
    /// Asks first, so that a server removes its socket.
    fn drop(&mut self) {
        if self.ended().is_none() {
            let ask = format!("kill {}", self.id());
            let _ = Command::new("sh").args(["-c", &ask]).status();
            super::poll(|| self.ended());
            self.kill();
        }
    }
}

/// Compiles `NAME.c` of this folder, for preloading.
pub fn build_library(name: &str) -> std::path::PathBuf {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let built = folder.join(format!("{name}-{}.so", std::process::id()));
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "-O1", "-o"]).arg(&built);
    compile.arg(format!(
        "{}/tests/window/harness/{name}.c",
        env!("CARGO_MANIFEST_DIR")
    ));
    let compiled = compile.status().is_ok_and(|status| status.success());
    assert!(compiled, "{compile:?} failed");
    // Renamed, since another run of the tests may be loading it.
    let library = folder.join(format!("{name}.so"));
    std::fs::rename(built, &library).expect("the library was built");
    library
}

//! How a command fails.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(Debug)]
pub enum Failure {
    /// The arguments make no sense: exit 2.
    Usage(String),
    /// A file, a position or the machine is at fault: exit 1.
    Input(String),
    /// Some items of a batch failed, and each has been reported: exit 1.
    Batch,
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub fn report(self) -> ExitCode {
        match &self {
            // A closed pipe, as with `| head`, is no failure.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => complain(error),
            Self::Usage(message) | Self::Input(message) => {
                complain(message);
                super::platform::show_if_no_stderr(message);
            }
            Self::Batch => {}
        }
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub fn complain(message: impl Display) {
    // Unlike `eprintln!`, this does not panic when stderr is closed.
    let _ = writeln!(io::stderr(), "facedown: {message}");
}

/// Runs `work` on every item, reporting the bad ones and going on.
pub fn for_each<T>(
    items: &[T],
    mut work: impl FnMut(&T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut result = Ok(());
    for item in items {
        match work(item) {
            Err(Failure::Input(message)) => {
                complain(message);
                result = Err(Failure::Batch);
            }
            other => other?,
        }
    }
    result
}

//! A command line with all that another process needs to carry it out: what a second launch sends
//! to the window that is open already.

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;

use super::{Arguments, Command, Failure, platform};
use crate::play::Launch;

/// Opens the window, or hands this process's command line to the open one.
pub fn open_window(launch: Launch) -> Result<(), Failure> {
    let folder = std::env::current_dir().unwrap_or_default();
    let request = serde_json::to_vec(&(platform::arguments(), folder.as_os_str()));
    let request = request.map_err(Failure::input)?;
    #[cfg(feature = "gui")]
    return crate::gui::run(launch, request, parse).map_err(Failure::Input);
    #[cfg(not(feature = "gui"))]
    {
        drop((launch, request));
        Err(Failure::Input(crate::i18n::tr!(
            "This build has no window. Build it with the gui feature to play."
        )))
    }
}

/// The sender has checked its arguments, and told the player of any mistake.
fn parse(request: &[u8]) -> Option<Launch> {
    let (arguments, folder): (Vec<OsString>, OsString) = serde_json::from_slice(request).ok()?;
    match Arguments::try_parse_from(arguments).ok()?.command {
        Some(Command::Play(command)) => command.launch(Path::new(&folder)).ok(),
        _ => Some(Launch::Last),
    }
}

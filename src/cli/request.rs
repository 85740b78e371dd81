//! A command line with all that another process needs to carry it out: what a second launch sends
//! to the window that is open already.

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;

use super::{Arguments, Command, Failure, platform};
use crate::games::mines::formats;
use crate::play::Launch;
use crate::store::PlayerName;

/// Opens the window, or hands this process's command line to the open one. `file` is the content
/// of the file that it names, if that was read: no other process can read this one's `/dev/stdin`.
pub fn open_window(
    launch: Launch,
    player: Option<PlayerName>,
    file: Vec<u8>,
) -> Result<(), Failure> {
    let folder = std::env::current_dir().unwrap_or_default();
    let request = serde_json::to_vec(&(platform::arguments(), folder.as_os_str()));
    let mut request = request.map_err(Failure::input)?;
    request.push(b'\n');
    request.extend(file);
    #[cfg(feature = "gui")]
    return crate::gui::run((launch, player), request, parse).map_err(Failure::Input);
    #[cfg(not(feature = "gui"))]
    {
        drop((launch, player, request));
        Err(Failure::Input(crate::i18n::tr!(
            "This build has no window. Build it with the gui feature to play."
        )))
    }
}

/// Parses a second launch's request. The sender has reported any error, so here it is just `None`.
fn parse(request: &[u8]) -> Option<(Launch, Option<PlayerName>)> {
    let mut parts = request.splitn(2, |&byte| byte == b'\n');
    let line = parts.next()?;
    let file = parts.next()?;
    let (arguments, folder): (Vec<OsString>, OsString) = serde_json::from_slice(line).ok()?;
    let Arguments { command, player } = Arguments::try_parse_from(arguments).ok()?;
    let Some(Command::Play(command)) = command else {
        return Some((Launch::Last, player));
    };
    match command.launch(Path::new(&folder)).ok()? {
        Launch::Open(path) if !file.is_empty() => {
            let loaded = formats::parse_file(path.as_ref(), file).ok()?;
            Some((Launch::Loaded(Box::new(loaded)), player))
        }
        launch => Some((launch, player)),
    }
}

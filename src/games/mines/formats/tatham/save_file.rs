//! The saved games of Tatham's Mines: lines of `KEY:length:value`. Only the board is read.

use crate::games::mines::formats::text::{Lines, TextLine, printable};
use crate::games::mines::formats::{Cause, Loaded, Parsed};

pub fn recognises(bytes: &[u8]) -> bool {
    let mut lines = Lines::head(bytes);
    lines
        .next()
        .is_some_and(|line| line.text.to_ascii_uppercase().starts_with("SAVEFILE:"))
}

pub fn read(bytes: &[u8]) -> Parsed<Loaded> {
    let mut lines = Lines::new(bytes);
    let mut parameters = None;
    loop {
        let line = lines.expect()?;
        let (key, rest) = line.text.split_once(':').ok_or_else(|| line.unexpected())?;
        let value = || value(&line, rest);
        match key.trim().to_ascii_uppercase().as_str() {
            "GAME" if !value()?.eq_ignore_ascii_case("Mines") => {
                return Err(line.fault(Cause::Rules(printable(value()?, 40))));
            }
            // `PARAMS` are for the next game, and `CPARAMS` for this one.
            "PARAMS" if parameters.is_none() => parameters = Some(value()?.to_owned()),
            "CPARAMS" => parameters = Some(value()?.to_owned()),
            "DESC" => {
                let parameters = parameters.ok_or(line.fault(Cause::Missing("PARAMS")))?;
                let id = format!("{parameters}:{}", value()?);
                return super::parse(&id).map_err(|fault| line.fault(fault.cause));
            }
            _ => {}
        }
    }
}

/// Reads `length:value`.
fn value<'a>(line: &TextLine, rest: &'a str) -> Parsed<&'a str> {
    let (length, value) = rest.split_once(':').ok_or_else(|| line.unexpected())?;
    Cause::unless_length(value.len(), line.number(length)?).map_err(|cause| line.fault(cause))?;
    Ok(value)
}

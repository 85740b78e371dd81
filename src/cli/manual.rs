//! What the command line says about itself: translated help, man pages and shell completions.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::StyledStr;
use clap::{CommandFactory, FromArgMatches};
use clap_complete::Shell;

use super::{Arguments, Failure, platform};
use crate::i18n::{tr, translate};

#[derive(clap::Subcommand)]
pub enum Command {
    // Writes the man pages and shell completions into a folder, for packagers.
    #[command(hide = true)]
    WriteManual { folder: PathBuf },
    // Prints the sentences of `--help` as a JSON list, for the translation template.
    #[command(hide = true)]
    HelpTexts,
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::WriteManual { folder } => write_manual(&folder)
                .map_err(|error| Failure::input(format!("{}: {error}", folder.display()))),
            Self::HelpTexts => Ok(writeln!(
                io::stdout(),
                "{}",
                serde_json::json!(help_texts())
            )?),
        }
    }
}

/// Parses the process's arguments, or exits with help in the player's language.
pub(super) fn parse() -> Arguments {
    let command = reword(built(Arguments::command()), &mut |text| {
        translate(text).into_owned()
    });
    let matches = with_headings(command).try_get_matches_from(platform::arguments());
    let arguments = matches.and_then(|matches| Arguments::from_arg_matches(&matches));
    arguments.unwrap_or_else(|error| {
        platform::show_if_no_stderr(&error.to_string());
        error.exit()
    })
}

/// The command tree, built so that it has clap's own `help`, `--help` and `--version`.
fn built(mut command: clap::Command) -> clap::Command {
    command.build();
    command
}

/// The command tree without hidden commands, which clap_complete would offer too.
fn without_hidden_commands() -> clap::Command {
    let all = Arguments::command();
    clap::Command::new(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .about(all.get_about().cloned().unwrap_or_default())
        .args(all.get_arguments())
        .subcommands(
            all.get_subcommands()
                .filter(|command| !command.is_hide_set()),
        )
}

fn reword(mut command: clap::Command, word: &mut dyn FnMut(&str) -> String) -> clap::Command {
    let mut new = |old: Option<&StyledStr>| old.map(|text| word(&text.to_string()));
    if let Some(text) = new(command.get_about()) {
        command = command.about(text);
    }
    if let Some(text) = new(command.get_long_about()) {
        command = command.long_about(text);
    }
    command = command.mut_args(|mut argument| {
        if argument.is_hide_set() {
            return argument;
        }
        if let Some(text) = new(argument.get_help()) {
            argument = argument.help(text);
        }
        if let Some(text) = new(argument.get_long_help()) {
            argument = argument.long_help(text);
        }
        argument
    });
    command.mut_subcommands(|command| reword(command, word))
}

fn with_headings(command: clap::Command) -> clap::Command {
    // clap needs `&'static str` headings.
    let heading = |text: String| &*text.leak();
    let style = *command.get_styles().get_usage();
    // Translators: This and the next three are headings in `facedown --help`.
    let usage = tr!("Usage:");
    let commands = heading(tr!("Commands"));
    let arguments = heading(tr!("Arguments"));
    let options = heading(tr!("Options"));
    command
        .help_template(format!(
            "{{about-with-newline}}\n{style}{usage}{style:#} {{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .subcommand_help_heading(commands)
        .mut_args(|argument| {
            let heading = if argument.is_positional() { arguments } else { options };
            argument.help_heading(heading)
        })
        .mut_subcommands(with_headings)
}

fn help_texts() -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    reword(built(without_hidden_commands()), &mut |text| {
        texts.insert(text.to_owned());
        text.to_owned()
    });
    texts
}

fn write_manual(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        let name = env!("CARGO_PKG_NAME");
        clap_complete::generate_to(shell, &mut without_hidden_commands(), name, folder)?;
    }
    let game = built(without_hidden_commands().disable_help_subcommand(true));
    for command in game.get_subcommands().chain([&game]) {
        // Section 6 is for games.
        let page = clap_mangen::Man::new(command.clone()).section("6");
        page.source(concat!("Facedown ", env!("CARGO_PKG_VERSION")))
            .generate_to(folder)?;
    }
    Ok(())
}

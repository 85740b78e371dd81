//! The commands that open the window.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::board_args::{BoardArgs, parse_size};
use super::request::open_window;
use super::{Failure, deck};
use crate::base::game::Kind;
use crate::games::cards::rules::TableSize;
use crate::games::mines::formats::{self};
use crate::games::mines::rules::BoardSpec;
use crate::games::pairs::formats::is_named_as_deck;
use crate::games::pairs::rules::Options;
use crate::i18n::tr;
use crate::play::Launch;
use crate::play::decks::Wanted;
use crate::store::PlayerName;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play Minesweeper
    Mines {
        #[command(flatten)]
        spec: BoardArgs,
        /// Deal the same game every time
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Play the board with this game ID
        #[arg(long, value_name = "ID", conflicts_with_all = ["level", "size", "mines", "start", "grade", "seed"])]
        board: Option<String>,
        /// Lose by opening an unproven cell while a proven one exists
        #[arg(long)]
        strict: bool,
    },
    /// Solve Minesweeper puzzles at your level
    Train,
    /// Play Animal Pairs
    Pairs {
        /// Columns x rows, from 2x2 to 8x8
        #[arg(long, value_name = "WxH", value_parser = parse_size)]
        size: Option<(u64, u64)>,
        /// Play with the photos in this folder
        #[arg(long, value_name = "FOLDER")]
        pictures: Option<PathBuf>,
        /// Play the pairs in this file, or the stored deck of this name
        #[arg(long, value_name = "FILE", conflicts_with = "pictures")]
        deck: Option<PathBuf>,
        #[command(flatten)]
        reading: deck::ReadingArgs,
        /// Print the deck's pairs as they are read, and do not play
        #[arg(long, requires = "deck")]
        list: bool,
        /// Deal the same game every time
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Play Card Table
    Cards {
        /// Rows of cards
        #[arg(
            long,
            value_name = "R",
            requires = "columns",
            allow_negative_numbers = true
        )]
        rows: Option<String>,
        /// Columns of cards
        #[arg(
            long,
            value_name = "C",
            requires = "rows",
            allow_negative_numbers = true
        )]
        columns: Option<String>,
        /// Deal the same game every time
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Open a layout, a position or a replay
    Open {
        /// A file, a game ID or a link that holds one
        #[arg(value_name = "FILE|ID", required_unless_present = "from_desktop")]
        what: Option<OsString>,
        // A file manager shows nobody our stderr, so a bad file gets a dialog instead.
        #[arg(long, hide = true)]
        from_desktop: bool,
    },
}

impl Command {
    pub fn run(self, player: Option<PlayerName>) -> Result<(), Failure> {
        let has_terminal = !matches!(
            self,
            Self::Open {
                from_desktop: true,
                ..
            }
        );
        let only_lists = matches!(self, Self::Pairs { list: true, .. });
        let mut file = Vec::new();
        let mut launch = match self.launch(&std::env::current_dir().unwrap_or_default())? {
            Launch::Open(what) if has_terminal => {
                let path = Path::new(&what);
                let loaded = if path.exists() {
                    file = formats::read_file(path).map_err(Failure::input)?;
                    formats::parse_file(path, &file)
                } else {
                    formats::load_file_or_id(&what)
                };
                Launch::Loaded(Box::new(loaded.map_err(Failure::input)?))
            }
            launch => launch,
        };
        if has_terminal
            && let Launch::Deck {
                wanted:
                    Wanted::File {
                        path,
                        name,
                        choices,
                        source,
                    },
                size,
                ..
            } = &mut launch
        {
            let checked = deck::load(path, name.as_deref(), choices, *size)?;
            if only_lists {
                return deck::list(&checked);
            }
            if let deck::Checked::File(read, _) = checked {
                *source = Some(Box::new(read));
            }
        }
        open_window(launch, player, file)
    }

    /// Checks the options. Paths count from `folder`.
    pub(super) fn launch(self, folder: &Path) -> Result<Launch, Failure> {
        Ok(match self {
            Self::Mines {
                board: Some(id),
                strict,
                ..
            } => {
                let loaded = Box::new(formats::parse_id(&id).map_err(Failure::input)?);
                if strict {
                    Launch::Strict(loaded)
                } else {
                    Launch::Loaded(loaded)
                }
            }
            Self::Mines {
                spec,
                seed: None,
                strict: false,
                ..
            } if spec == BoardArgs::default() => Launch::Show(Kind::Mines),
            Self::Mines {
                spec, seed, strict, ..
            } => Launch::Mines {
                board: BoardSpec {
                    strict,
                    ..spec.spec()?
                },
                seed,
            },
            Self::Pairs {
                size: None,
                pictures: None,
                deck: None,
                seed: None,
                ..
            } => Launch::Show(Kind::Pairs),
            Self::Pairs {
                size,
                pictures,
                deck,
                reading,
                seed,
                ..
            } => {
                let size = size.map(|(columns, rows)| Options::check_size(columns, rows));
                let size = size.transpose().map_err(Failure::usage)?;
                let pictures = pictures.map(|pictures| existing_folder(folder.join(pictures)));
                match deck {
                    // This also runs on the window's thread, so it must not look in the store.
                    Some(given) => Launch::Deck {
                        wanted: Wanted::File {
                            path: folder.join(&given),
                            name: given.to_str().map(str::to_owned),
                            choices: reading.into(),
                            source: None,
                        },
                        size,
                        seed,
                    },
                    None => Launch::Pairs {
                        size,
                        pictures: pictures.transpose()?,
                        deck: None,
                        seed,
                    },
                }
            }
            Self::Cards {
                rows: None,
                seed: None,
                ..
            } => Launch::Show(Kind::Cards),
            Self::Cards {
                rows,
                columns,
                seed,
            } => {
                let size = rows
                    .zip(columns)
                    .map(|(rows, columns)| TableSize::parse(&rows, &columns));
                Launch::Cards {
                    size: size.transpose().map_err(Failure::usage)?,
                    seed,
                }
            }
            Self::Train => Launch::Train(None),
            Self::Open { what: None, .. } => Launch::Last,
            Self::Open {
                what: Some(what), ..
            } => {
                let file = folder.join(&what);
                if !file.exists() {
                    Launch::Open(what)
                } else if is_named_as_deck(&file) {
                    Launch::deck_file(file)
                } else {
                    Launch::Open(file.into())
                }
            }
        })
    }
}

fn existing_folder(path: PathBuf) -> Result<PathBuf, Failure> {
    if path.is_dir() {
        Ok(path)
    } else {
        Err(Failure::Input(tr!(
            "{path} is not a folder.",
            path = path.display()
        )))
    }
}

//! `saltus ugi`: the Universal Game Interface.

use std::io;

use crate::engine::{GameKind, Settings};
use crate::protocol::serve_ugi;
use anyhow::{Result, bail};

use super::UsageError;
use super::book::BookFlag;
use super::flags::EngineFlags;
use super::position::GameFlags;

/// Be an engine for a UGI program such as cutegames, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus ugi phutball --size 19x19
  saltus ugi pegs --file game.toml
  printf 'position startpos moves 11-15\\ngo depth 8\\n' | saltus ugi checkers")]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    options: OptionFlags,
}

/// What an engine plays with. The options of a protocol start with these values.
#[derive(clap::Args)]
pub struct OptionFlags {
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    book: BookFlag,
}

impl OptionFlags {
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = self.engine.settings();
        settings.book = self.book.book()?;
        Ok(settings)
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        match &self.game.file {
            Some(_) if self.game.kind != GameKind::Pegs => {
                bail!(UsageError("--file is for pegs: positions come by `position fen`".into()))
            }
            Some(path) if path == "-" => {
                bail!(UsageError("standard input carries the protocol, so name a file".into()))
            }
            _ => {}
        }
        let (variant, settings) = (self.game.variant()?, self.options.settings()?);
        Ok(serve_ugi(variant, settings, io::stdin().lock(), io::stdout())?)
    }
}

//! `saltus ugi`: the Universal Game Interface.

use std::io;

use anyhow::{Result, bail};
use saltus::engine::GameKind;
use saltus::protocol::Server;

use super::UsageError;
use super::position::GameFlags;
use super::settings::SettingsFlags;

/// Be an engine for a UGI program such as cutegames, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus ugi phutball --size 19x19
  saltus ugi pegs --file examples/pegs/small.toml
  printf 'position startpos moves 11-15\\ngo depth 8\\n' | saltus ugi checkers")]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    engine: SettingsFlags,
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
        let (variant, settings) = (self.game.variant()?, self.engine.settings()?);
        Ok(Server::Ugi(variant).run(settings, io::stdin().lock(), io::stdout())?)
    }
}

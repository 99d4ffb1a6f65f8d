//! `saltus ugi` and `saltus hub`: the engine protocols.

use std::io;

use anyhow::{Result, bail};
use saltus::engine::GameKind;
use saltus::protocol::{Server, Watchdog};

use super::UsageError;
use super::flags::PlayerFlags;
use super::position::GameFlags;

/// Starts the process that ends outside engines if this one is killed, where that takes one.
pub fn watchdog() -> Result<Option<Watchdog>> {
    let mut command = super::itself()?;
    command.arg("watchdog");
    Ok(cfg!(unix).then(|| Watchdog::start(command)).transpose()?)
}

/// Be an engine for a UGI program such as cutegames, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus ugi phutball --size 19x19
  saltus ugi pegs --file examples/pegs/small.toml
  printf 'position startpos moves 11-15\\ngo depth 8\\n' | saltus ugi checkers")]
pub struct UgiArgs {
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    engine: PlayerFlags,
}

impl UgiArgs {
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
        let (variant, settings) =
            (self.game.variant()?, self.engine.settings(Some(self.game.kind))?);
        Ok(Server::Ugi(variant).run(settings, io::stdin().lock(), io::stdout())?)
    }
}

/// Be a checkers engine for a Hub program such as pydraughts, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus hub --hash 256
  printf 'pos moves=\"11-15\"\\nlevel depth=8\\ngo think\\n' | saltus hub")]
pub struct HubArgs {
    #[command(flatten)]
    engine: PlayerFlags,
}

impl HubArgs {
    pub fn run(self) -> Result<()> {
        Ok(Server::Hub.run(
            self.engine.settings(Some(GameKind::Checkers))?,
            io::stdin().lock(),
            io::stdout(),
        )?)
    }
}

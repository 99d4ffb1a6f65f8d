//! `saltus hub`: the Hub protocol.

use std::io;

use anyhow::Result;
use saltus::protocol::Server;

use super::settings::SettingsFlags;

/// Be a checkers engine for a Hub program such as pydraughts, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus hub --hash 256
  printf 'pos moves=\"11-15\"\\nlevel depth=8\\ngo think\\n' | saltus hub")]
pub struct Args {
    #[command(flatten)]
    engine: SettingsFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        Ok(Server::Hub.run(self.engine.settings()?, io::stdin().lock(), io::stdout())?)
    }
}

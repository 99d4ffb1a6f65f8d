//! `saltus serve`: the board in the browser.

use crate::engine::{Board, Endgames, Engine, Settings, Variant};
use crate::web::Server;
use anyhow::{Context, Result};
use serde_json::json;

use super::settings::SettingsFlags;
use super::{output, progress};

/// Play and study on a board in the browser
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  saltus serve\n  saltus serve --port 8080 --threads 4 --hash 256"
)]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 7258)]
    port: u16,
    #[command(flatten)]
    engine: SettingsFlags,
    /// Print the address as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let settings = with_open_tables(self.engine.settings()?)?;
        let server = Server::bind(self.port, settings).with_context(|| {
            format!("cannot listen on port {} (choose another with --port)", self.port)
        })?;
        let control = progress::interruptible();
        let url = format!("http://{}/", server.address());
        if self.json {
            output::json(&json!({ "url": url }))?;
        } else {
            output::line(format!("The board is at {url}\nPress Ctrl-C to stop."))?;
        }
        server.run(&control).context("the server failed")
    }
}

/// Each search has a new engine, and none of them should open or build tables on a game clock.
/// Bad tables or too much memory are also better refused here than at every search.
fn with_open_tables(mut settings: Settings) -> Result<Settings> {
    let (mut engine, board) = (Engine::new(settings.clone())?, Board::start(&Variant::Checkers)?);
    progress::watch("preparing", |control| engine.prepare(&board, control))?;
    if let Some(tables) = engine.tables() {
        settings.endgames = Endgames::Open(tables.clone());
    }
    Ok(settings)
}

//! `saltus serve`: the board in the browser.

mod guard;
mod routes;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::{Context, Result};
use saltus::engine::{Board, Endgames, Engine, Settings, Variant};
use saltus::page::Page;
use saltus::runtime::Control;
use serde_json::json;

use super::flags::PlayerFlags;
use super::{output, progress};

/// How often the server looks whether it has been stopped.
const STOP_POLL: Duration = Duration::from_millis(100);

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
    engine: PlayerFlags,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let settings = with_open_tables(self.engine.settings(None)?)?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).with_context(|| {
            format!("cannot listen on port {} (choose another with --port)", self.port)
        })?;
        let control = progress::interruptible();
        let url = format!("http://{}/", listener.local_addr()?);
        if json {
            output::json(&json!({ "url": url }))?;
        } else {
            output::line(format!("The board is at {url}\nPress Ctrl-C to stop."))?;
        }
        serve(listener, Page::new(settings), &control).context("the server failed")
    }
}

/// Serves until `control` is stopped, and then ends every search.
fn serve(listener: TcpListener, page: Page, control: &Control) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let router = routes::router(page).layer(axum::middleware::from_fn(guard::guard));
    let mut builder = tokio::runtime::Builder::new_current_thread();
    // The searches, and as many threads again for quick answers.
    builder.enable_all().max_blocking_threads(2 * routes::MAX_SEARCHES).build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        tokio::spawn(axum::serve(listener, router).into_future());
        while !control.is_stopped() {
            tokio::time::sleep(STOP_POLL).await;
        }
        Ok(())
    })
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

//! The browser board.
//!
//! The page knows no rules, and the server keeps no games: each request carries a start and its
//! moves. The routes are the page's own, and may change in any release.

mod analysis;
mod assets;
mod editor;
mod entry;
mod files;
mod game;
mod guard;
mod pegs;
mod picture;
mod puzzle;
mod refusal;
mod routes;
mod sat;
mod work;

#[cfg(any(test, fuzzing))]
pub(crate) use {routes::QUICK, sat::read as read_formula};

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use crate::engine::Settings;
use crate::game::Control;

/// How often the server looks whether it has been stopped.
const STOP_POLL: Duration = Duration::from_millis(100);
/// The searches, and as many threads again for quick answers.
const WORKERS: usize = 2 * work::MAX_SEARCHES;

/// Serves the board to browsers on this machine only.
#[derive(Debug)]
pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
    settings: Settings,
}

impl Server {
    /// Listens on a port of 127.0.0.1, or on any free one for 0. Each search starts from
    /// `settings`, and the page chooses its level and its number of lines.
    pub fn bind(port: u16, settings: Settings) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, settings })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `control` is stopped, and then ends every search.
    pub fn run(self, control: &Control) -> io::Result<()> {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        builder.enable_all().max_blocking_threads(WORKERS).build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::spawn(axum::serve(listener, routes::router(self.settings)).into_future());
            while !control.is_stopped() {
                tokio::time::sleep(STOP_POLL).await;
            }
            Ok(())
        })
    }
}

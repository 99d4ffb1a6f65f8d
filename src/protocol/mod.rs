//! The engine protocols UGI and Hub, at both ends, and the engine's end of CheckerBoard's.
//!
//! ```
//! use saltus::engine::{Settings, Variant};
//! use saltus::protocol::Server;
//!
//! let (script, mut said) = ("position fen B:W18:B14\ngo depth 1\n", Vec::new());
//! Server::Ugi(Variant::Checkers).run(Settings::default(), script.as_bytes(), &mut said)?;
//! assert!(said.ends_with(b"bestmove 14x23\n"));
//! # Ok::<(), saltus::protocol::Error>(())
//! ```

mod against;
mod checkerboard;
pub(crate) mod client;
mod hub;
mod lines;
mod server;

pub use against::{CompareError, Comparison, Difference};
pub use checkerboard::{CheckerBoard, CommandError};
pub use client::{Log, OutsideEngine, Protocol, Watchdog};
pub use server::{Error, Server};

//! UGI, Hub and CheckerBoard.

mod checkerboard;
#[cfg(unix)]
mod client;
mod hub;
mod peer;
mod ugi;

//! Matches.

mod library;
mod openings;
mod play;
#[cfg(unix)]
mod referee;
mod report;
mod shards;
mod statistics;
mod storage;
mod workspace;

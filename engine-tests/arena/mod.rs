//! Matches.

#[cfg(unix)]
mod debugging;
mod ladder;
mod library;
mod openings;
mod play;
mod ratings;
#[cfg(unix)]
mod referee;
mod report;
mod shards;
mod statistics;
mod storage;
mod workspace;

//! Tests of the library and the command, as their users see them.

mod support;

mod annotate;
mod arena;
mod board;
mod checkers;
mod commands;
mod endgame;
mod find;
#[cfg(unix)]
mod fuzz;
mod layout;
mod learning;
#[cfg(unix)]
mod long_jobs;
#[cfg(unix)]
mod manual;
mod memory;
mod openings;
mod outputs;
mod pegs;
mod phutball;
mod pictures;
mod play;
mod plumbing;
mod problems;
mod protocol;
mod record;
mod search;
mod settings;
mod solver;
mod text;
mod theorem1;
mod theorem2;
mod training;
#[cfg(feature = "serve")]
mod web;

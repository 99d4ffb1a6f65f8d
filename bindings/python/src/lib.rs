//! The native half of the Python package. It converts types, and the library does the work.

// A keyword in Python is an argument here.
#![expect(clippy::too_many_arguments)]

mod arena;
mod board;
// The command's own source, compiled here as it is in the binary: against the public API.
#[path = "../../../src/cli/mod.rs"]
mod cli;
mod convert;
mod engine;
mod failure;
mod job;
mod learning;
mod legal_moves;
mod records;
mod solve;
mod study;
mod tables;
mod theorems;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arena::{openings, play_match, serve_ugi},
        board::Board,
        engine::{Analysis, Engine},
        learning::{BatchEnv, self_play},
        legal_moves::LegalMoves,
        records::{Reader, blank_record, record_result, record_start, record_text},
        solve::{count_jumps, perft, solve, solve_pebbles, verify},
        study::{find_games, review},
        tables::Tables,
        theorems::{Reduction, jump_graph, reduce_pebbles, reduce_sat, win_in_one},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Is the `saltus` command, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>, itself: Vec<OsString>) -> u8 {
        let status = py.detach(|| crate::cli::run(arguments, itself));
        // Only a Rust `main` does this by itself.
        let _ = std::io::stdout().flush();
        status
    }
}

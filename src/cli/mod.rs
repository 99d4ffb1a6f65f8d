//! Arguments, printing and exit codes. Each command has a file with its `Args` and its `run`.

mod destination;
mod flags;
mod input;
mod output;
mod position;
mod problems;
mod progress;
mod signals;

mod annotate;
mod bench;
mod best;
mod book;
mod completions;
mod endgame;
mod jump_graph;
mod jumps;
mod ladder;
mod matches;
mod merge;
mod moves;
mod openings;
mod pdn;
mod perft;
mod play;
mod protocols;
mod reduce_pebbles;
mod reduce_sat;
#[cfg(feature = "serve")]
mod serve;
mod show;
mod solve_checkers;
mod solve_pegs;
mod solve_phutball;
mod train;
mod verify;
mod win_in_one;

use std::ffi::OsString;
use std::process;
use std::sync::OnceLock;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use saltus::engine::SettingError;
use saltus::store::{WriteError, WriteFault};

/// An engine for games of jumps: Phutball, English checkers and the k-peg game.
#[derive(Parser)]
#[command(
    name = "saltus",
    version,
    after_help = "Example:\n  saltus best phutball --moves \"h11 h9\""
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Best(best::Args),
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    Play(play::Args),
    Annotate(annotate::Args),
    Moves(moves::Args),
    Show(show::Args),
    Perft(perft::Args),
    Jumps(jumps::Args),
    /// Find the exact result of a game
    #[command(
        subcommand,
        after_help = "Example:\n  saltus solve pegs --file examples/pegs/tower.toml"
    )]
    Solve(Solve),
    Verify(verify::Args),
    #[command(subcommand)]
    Endgame(endgame::Command),
    WinInOne(win_in_one::Args),
    /// Turn one problem into another, as the source papers do
    #[command(
        subcommand,
        after_help = "Example:\n  saltus reduce sat examples/sat/paper.cnf --solve"
    )]
    Reduce(Reduce),
    JumpGraph(jump_graph::Args),
    Match(matches::Args),
    Ladder(ladder::Args),
    Merge(merge::Args),
    Openings(openings::Args),
    #[command(subcommand)]
    Pdn(pdn::Command),
    Ugi(protocols::UgiArgs),
    Hub(protocols::HubArgs),
    Train(train::Args),
    Book(book::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

#[derive(Subcommand)]
enum Solve {
    Phutball(solve_phutball::Args),
    Checkers(solve_checkers::Args),
    Pegs(solve_pegs::Args),
    Pebbles(solve_pegs::PebbleArgs),
}

#[derive(Subcommand)]
enum Reduce {
    Sat(reduce_sat::Args),
    Pebbles(reduce_pebbles::Args),
}

impl Command {
    fn run(self, json: bool) -> anyhow::Result<()> {
        match self {
            Self::Solve(Solve::Phutball(args)) => args.run(json),
            Self::Verify(args) => args.run(json),
            Self::Best(args) => args.run(json),
            #[cfg(feature = "serve")]
            Self::Serve(args) => args.run(json),
            Self::Play(args) => args.run(),
            Self::Annotate(args) => args.run(json),
            Self::Endgame(args) => args.run(json),
            Self::Moves(args) => args.run(json),
            Self::Show(args) => args.run(json),
            Self::Perft(args) => args.run(json),
            Self::Jumps(args) => args.run(json),
            Self::Match(args) => args.run(json),
            Self::Ladder(args) => args.run(json),
            Self::Merge(args) => args.run(json),
            Self::Openings(args) => args.run(json),
            Self::Pdn(args) => args.run(json),
            Self::Ugi(args) => args.run(),
            Self::Hub(args) => args.run(),
            Self::JumpGraph(args) => args.run(json),
            Self::Train(args) => args.run(json),
            Self::Book(args) => args.run(json),
            Self::Bench(args) => args.run(json),
            Self::Completions(args) => args.run(flags::offer_json(Cli::command())),
            Self::Solve(Solve::Checkers(args)) => args.run(json),
            Self::Solve(Solve::Pegs(args)) => args.run(json),
            Self::Solve(Solve::Pebbles(args)) => args.run(json),
            Self::WinInOne(args) => args.run(json),
            Self::Reduce(Reduce::Sat(args)) => args.run(json),
            Self::Reduce(Reduce::Pebbles(args)) => args.run(json),
        }
    }
}

/// Flags that are each well formed but make no sense together. Exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

/// The program and the first arguments that start this command again.
static ITSELF: OnceLock<Vec<OsString>> = OnceLock::new();

/// Obeys the arguments that follow the command's name, and returns the exit status. The Python
/// package compiles this module too, and there the program is not the command `itself`.
pub fn run(arguments: Vec<OsString>, itself: Vec<OsString>) -> u8 {
    // Only saltus runs this, so it is kept out of the help and the completions.
    if arguments == ["watchdog"] {
        saltus::protocol::Watchdog::watch(std::io::stdin().lock());
        return 0;
    }
    ITSELF.get_or_init(|| itself);
    signals::install();
    let command = flags::tolerate_shared(flags::offer_json(Cli::command()));
    let matches = command.get_matches_from([OsString::from("saltus")].into_iter().chain(arguments));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = match cli.command.run(flags::asks_for_json(&matches)) {
        Ok(()) => 0,
        // Whoever closed the pipe has read all that they wanted.
        Err(error) if error.is::<output::Closed>() => 0,
        Err(error) => {
            output::note(format!("error: {error:#}"));
            let fault = error.downcast_ref().map(|error: &WriteError| &error.fault);
            let is_misnamed = matches!(fault, Some(WriteFault::Dash | WriteFault::Twice));
            let is_refused = matches!(error.downcast_ref(), Some(SettingError::Value { .. }));
            if is_misnamed || is_refused || error.is::<UsageError>() { 2 } else { 1 }
        }
    };
    signals::exit_status().unwrap_or(status)
}

/// A second process of this command.
fn itself() -> std::io::Result<process::Command> {
    let words = ITSELF.get().and_then(|words| words.split_first());
    let (program, arguments) =
        words.ok_or_else(|| std::io::Error::other("saltus cannot find its own file"))?;
    let mut command = process::Command::new(program);
    command.args(arguments);
    Ok(command)
}

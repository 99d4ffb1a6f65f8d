//! `saltus play`: a game in the terminal.

mod advice;
mod console;
mod picture;
mod players;
mod scorebook;
mod session;

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, ensure};

use super::UsageError;
use super::flags::{OverwriteFlag, PlayerFlags, SearchFlags};
use super::position::PositionFlags;
use players::{Players, SideChoice};
use saltus::engine::{Engine, Level};
use scorebook::Scorebook;
use session::PlaySession;

/// Play a game in the terminal; with no limit, the engine thinks for one second a move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus play phutball --size 11x9 --level 2
  saltus play checkers --side white --time 5s
  saltus play checkers --file examples/checkers/games.pdn --ply 4
  saltus play pegs --file examples/pegs/tower.toml --side both")]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    /// Your side; `both` is for two people, and `none` to watch [default: the side to move]
    #[arg(long, ignore_case = true)]
    side: Option<SideChoice>,
    /// How well the engine plays a board game, from 0 (at random) to 6, such as 1.4 [default: 6]
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    engine: PlayerFlags,
    /// Decides the errors of a level below 6 [default: 0 with --depth or --nodes, else random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the game to this new file after every move
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteFlag,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let file = self.position.game.file.as_deref();
        ensure!(
            file.is_none_or(|file| file != "-"),
            UsageError("`play` reads your moves from standard input: give --file a path".into())
        );
        let (board, loaded) = self.position.board_and_record()?;
        let resumed = loaded.as_ref().filter(|record| players::are_named_in(&board, record));
        let players = Players::new(&board, self.side, self.level, resumed)?;
        let mut scorebook = Scorebook::new(&board, loaded.zip(file));
        if let Some(path) = self.save {
            let inputs = file.into_iter().chain(self.engine.engine.weights.path());
            scorebook.follow(path, self.overwrite.outputs(inputs))?;
        }
        let limits = self.search.limits();
        let mut settings = self.engine.settings(Some(board.variant().kind()))?;
        let is_timed = Level::FULL.limits_or_usual(limits).time.is_some();
        settings.seed = self.seed.unwrap_or_else(|| if is_timed { fresh_seed() } else { 0 });
        PlaySession::new(board, players, scorebook, Engine::new(settings)?, limits).run()
    }
}

/// Keeps a weak level from playing the same game every time.
fn fresh_seed() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64)
}

//! The one place where a game is chosen at run time. A [`Board`] holds any game, and
//! an [`Engine`] finds its best move.
//!
//! ```
//! use saltus::engine::{Board, Engine, Settings, Variant};
//! use saltus::game::{Control, Limits};
//!
//! let mut board = Board::new(&Variant::Checkers, "W:WK18,K32:BK1")?;
//! board.play("18-14")?;
//! let mut engine = Engine::new(Settings::default())?;
//! let report = engine.search(&board, Limits::depth(8), &Control::default(), |_| ())?;
//! assert!(matches!(report.best_move(), Some("1-5" | "1-6")));
//! # Ok::<(), saltus::engine::Error>(())
//! ```

mod bench;
mod board;
mod checkers_play;
mod counting;
mod endgames;
mod evaluation;
mod level;
pub mod load;
#[cfg(test)]
mod minimax;
mod moves;
mod named_settings;
mod peg_game;
pub(crate) mod playable;
mod position;
mod recorded;
mod report;
mod settings;
mod solve;
mod state;
mod suggestions;
mod variant;

pub use crate::game::{Setting, SettingError, Values};
pub use bench::bench;
pub use board::Board;
pub use endgames::Endgames;
pub use evaluation::Evaluation;
pub use level::{Level, UnknownLevel};
pub use moves::Move;
pub use peg_game::PegGame;
pub use position::{Piece, Position};
pub use report::{Report, Variation};
pub use settings::Settings;
pub use solve::Solution;
pub use variant::{GameKind, UnknownGame, Variant};

use crate::checkers::Network;
use crate::checkers::endgame::{self, Guide, Tables};
use crate::game::{History, NotationError};
use crate::phutball::{Model, Phutball, Player};
use crate::runtime::{Control, Limits};
use crate::search::{Searchable, Searcher};
use crate::{OutOfMemory, pegs};
use playable::Playable;
use state::{Live, State};

/// Why the engine has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A position or a move was refused.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// A setting was refused.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The transposition table could not be allocated.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// A peg game could not be solved.
    #[error(transparent)]
    Pegs(#[from] pegs::Error),
    /// The endgame tables were refused.
    #[error(transparent)]
    Endgames(#[from] endgame::Error),
}

/// Finds the best move on any [`Board`].
pub struct Engine {
    settings: Settings,
    model: Model,
    network: Network,
    searcher: Searcher,
    tables: Option<Tables>,
    guide: Guide,
}

impl Engine {
    /// An engine with an empty table. A setting outside its range is taken as the nearest inside.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let mut engine = Self {
            settings: Settings { hash_mb: 0, ..Settings::default() },
            model: Model::default(),
            network: Network::default(),
            searcher: Searcher::new(0)?,
            tables: None,
            guide: Guide::default(),
        };
        engine.configure(settings)?;
        Ok(engine)
    }

    /// Changes one setting [by name](Settings::set), as [`Engine::configure`] does.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let mut settings = self.settings.clone();
        settings.set(name, value)?;
        self.configure(settings)
    }

    /// Changes the settings between two searches. A refusal changes nothing. What the engine has
    /// learnt is kept, unless the table's size, the level, the weights or the endgames change.
    pub fn configure(&mut self, mut settings: Settings) -> Result<(), Error> {
        settings.threads = settings.threads.clamp(1, Settings::MAX_THREADS);
        settings.multipv = settings.multipv.clamp(1, Settings::MAX_MULTIPV);
        let old = &self.settings;
        let tables = match &settings.endgames {
            same if *same == old.endgames => self.tables.clone(),
            Endgames::Folder(folder) => Some(Tables::open(folder)?),
            Endgames::Open(tables) => Some(tables.clone()),
            Endgames::None | Endgames::Automatic => None,
        };
        if settings.hash_mb != old.hash_mb {
            self.searcher = Searcher::new(settings.hash_mb)?;
        } else if (settings.level, &settings.endgames, &settings.model, &settings.network)
            != (old.level, &old.endgames, &old.model, &old.network)
        {
            self.new_game();
        }
        let choices = settings.level.handicap().map_or(1, |handicap| handicap.choices);
        self.searcher.set_lines(settings.multipv.max(choices));
        self.searcher.set_threads(settings.threads);
        self.model = settings.model.clone().unwrap_or_default();
        self.network = settings.network.clone().unwrap_or_default();
        (self.settings, self.tables) = (settings, tables);
        Ok(())
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Forgets earlier searches, so that a game does not depend on those before it.
    pub fn new_game(&mut self) {
        self.searcher.clear();
        self.guide = Guide::default();
    }

    /// Does the slow work that must not happen on a game clock: solving a peg game, or building
    /// the small endgame tables of checkers.
    pub fn prepare(&mut self, board: &Board, control: &Control) -> Result<(), Error> {
        if let State::Pegs(live, game) = &board.state {
            game.solution(live.history.position(), &self.settings, control)?;
        }
        board.checkers().map_or(Ok(()), |_| self.open_cache(None, control))
    }

    /// [`Engine::prepare`] for a game in which each move has these `limits`, which may rule out
    /// tables. They do not limit this work.
    pub fn prepare_for(
        &mut self,
        board: &Board,
        limits: Limits,
        control: &Control,
    ) -> Result<(), Error> {
        let is_needed = board.checkers().is_none() || self.may_use_tables(limits);
        if is_needed && board.outcome().is_none() { self.prepare(board, control) } else { Ok(()) }
    }

    /// Thinks until a limit is reached, the result is proven or `control` is stopped, and calls
    /// `on_depth` as each depth is finished. A peg game is solved, whatever the limits.
    pub fn search(
        &mut self,
        board: &Board,
        limits: Limits,
        control: &Control,
        mut on_depth: impl FnMut(&Report),
    ) -> Result<Report, Error> {
        self.dispatch(board, limits, peg_game::LONGEST_LINE, control, &mut on_depth)
    }

    /// [`Engine::search`] for a move in a game. Against the clock it plays from the book, and
    /// spends little time when there is only one move.
    pub fn choose(
        &mut self,
        board: &Board,
        mut limits: Limits,
        control: &Control,
        mut on_depth: impl FnMut(&Report),
    ) -> Result<Report, Error> {
        if (limits.time.is_some() || limits.clock.is_some())
            && let Some(report) = self.book_report(board)
        {
            on_depth(&report);
            return Ok(report);
        }
        if board.checkers().is_some_and(|game| game.position().only_capture().is_some()) {
            limits = limits.for_only_move();
        }
        self.dispatch(board, limits, peg_game::LINE_IN_PLAY, control, &mut on_depth)
    }

    fn dispatch(
        &mut self,
        board: &Board,
        limits: Limits,
        peg_plies: usize,
        control: &Control,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Result<Report, Error> {
        Ok(match &board.state {
            State::Phutball(live) => self.think_phutball(live, limits, control, on_depth),
            State::LargePhutball(live) => self.think_phutball(live, limits, control, on_depth),
            State::Checkers(live) => {
                self.think_checkers(&live.history, limits, control, on_depth)?
            }
            State::Pegs(live, game) => {
                let report = game.report(&live.history, &self.settings, peg_plies, control)?;
                on_depth(&report);
                report
            }
        })
    }

    fn think_phutball<const WORDS: usize>(
        &mut self,
        live: &Live<Phutball<WORDS>>,
        limits: Limits,
        control: &Control,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        let player = Player { rules: Phutball::clone(&live.game), model: self.model.clone() };
        self.think(&player.rules, &player, &live.history, limits, control, on_depth)
    }

    fn think<G: Playable>(
        &mut self,
        game: &G,
        player: &impl Searchable<G>,
        history: &History<G>,
        limits: Limits,
        control: &Control,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        let Settings { level, seed, multipv, .. } = self.settings;
        let depths = [limits.depth, level.handicap().map(|handicap| handicap.depth)];
        let limits = Limits { depth: depths.into_iter().flatten().min(), ..limits };
        let report = |findings: &_| {
            let mut report = Report::of_search(game, history.position(), findings);
            if let Some(handicap) = level.handicap() {
                handicap.choose(&mut report, seed ^ game.key(history.position()));
            }
            report.variations.truncate(multipv);
            report
        };
        let mut announce = |findings: &_| on_depth(&report(findings));
        report(&self.searcher.run(game, player, history, limits, control, &mut announce))
    }
}

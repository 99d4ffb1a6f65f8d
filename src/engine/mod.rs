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

mod agent;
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
pub use agent::Agent;
pub use bench::{bench, bench_with};
pub use board::Board;
pub use endgames::Endgames;
pub use evaluation::Evaluation;
pub use level::{Level, UnknownLevel};
pub use moves::Move;
pub use peg_game::PegGame;
pub use position::{Piece, Position};
pub use report::{Report, Variation};
pub use settings::Settings;
pub use solve::CheckersSolution;
pub use variant::{GameKind, UnknownGame, Variant};

use crate::checkers::endgame::{self, Guide, Tables};
use crate::game::{History, NotationError};
use crate::phutball::{Phutball, Player, Weights};
use crate::runtime::{Control, Limits};
use crate::search::{Root, Searchable, Searcher};
use crate::{OutOfMemory, pegs};
use level::Strength;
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
    /// An [`Agent`] did not answer.
    #[error("the agent gave no move")]
    Agent,
}

/// Finds the best move on any [`Board`].
pub struct Engine {
    settings: Settings,
    searcher: Searcher,
    tables: Option<Tables>,
    guide: Guide,
    /// During [`Engine::search_among`], the only moves that may be played.
    root_moves: Vec<Move>,
}

impl Engine {
    /// An engine with an empty table. A setting outside its range is taken as the nearest inside.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let mut engine = Self {
            settings: Settings { hash_mb: 0, ..Settings::default() },
            searcher: Searcher::new(0)?,
            tables: None,
            guide: Guide::default(),
            root_moves: Vec::new(),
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
        self.searcher.set_threads(settings.threads);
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
        if let (State::Pegs(live, game), None) = (&board.state, &self.settings.agent) {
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

    /// [`Engine::search`] as though only these `moves` were legal, or all if none is given. A loss
    /// or a draw is then proven only of them.
    pub fn search_among(
        &mut self,
        board: &Board,
        moves: &[Move],
        limits: Limits,
        control: &Control,
        on_depth: impl FnMut(&Report),
    ) -> Result<Report, Error> {
        self.root_moves = board.distinct(moves)?;
        let report = self.search(board, limits, control, on_depth);
        self.root_moves.clear();
        report
    }

    /// [`Engine::search`] for a move in a game. Against the clock it plays from the book where
    /// that has searched more than it could, and spends little time when there is only one move.
    pub fn choose(
        &mut self,
        board: &Board,
        mut limits: Limits,
        control: &Control,
        mut on_depth: impl FnMut(&Report),
    ) -> Result<Report, Error> {
        if self.settings.agent.is_none()
            && let Some(report) = self.book_report(board, limits)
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
        if let Some(agent) = self.settings.agent.as_ref().filter(|_| board.outcome().is_none()) {
            return agent.report(board);
        }
        Ok(match &board.state {
            State::Phutball(live) => self.think_phutball(live, limits, control, on_depth),
            State::LargePhutball(live) => self.think_phutball(live, limits, control, on_depth),
            State::Checkers(live) => {
                self.think_checkers(&live.history, limits, control, on_depth)?
            }
            State::Pegs(live, game) => {
                let only = self.root_moves(&*live.game, &live.history);
                let report =
                    game.report(&live.history, &only, &self.settings, peg_plies, control)?;
                on_depth(&report);
                report
            }
        })
    }

    fn root_moves<G: Playable>(&self, game: &G, history: &History<G>) -> Vec<G::Move> {
        self.root_moves.iter().filter_map(|mv| game.legal(history.position(), &mv.action)).collect()
    }

    fn think_phutball<const WORDS: usize>(
        &mut self,
        live: &Live<Phutball<WORDS>>,
        limits: Limits,
        control: &Control,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        let (rules, model) = (Phutball::clone(&live.game), self.settings.model.clone());
        let player = match self.settings.level {
            Level::FULL => Player::new(rules, model.unwrap_or_default()),
            _ => Player::steady(rules, model.unwrap_or_else(Weights::of_levels)),
        };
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
        let (root, only) = (history.position(), self.root_moves(game, history));
        let seed = seed ^ game.key(root);
        // A position that comes round again gets a new roll, or a random mover would repeat itself.
        let roll = seed.wrapping_add(history.earlier().len() as u64);
        let handicap = match level.strength(game.typed_position(root).kind(), roll) {
            Strength::Random if history.outcome(game).is_none() => {
                let moves = match only.is_empty() {
                    true => level::shuffled(game.moves(root), roll),
                    false => level::shuffled(only.into_iter(), roll),
                };
                let line =
                    |mv| Variation::new(Evaluation::Estimate(0), vec![game.typed_move(root, mv)]);
                let report = Report::new(moves.iter().take(multipv).map(line).collect(), 0);
                on_depth(&report);
                return report;
            }
            Strength::Handicapped(handicap) => Some(handicap),
            Strength::Random | Strength::Full => None,
        };
        self.searcher.set_lines(handicap.map_or(1, |it| it.choices).max(multipv));
        let depths = [limits.depth, handicap.map(|handicap| handicap.depth)];
        let limits = Limits { depth: depths.into_iter().flatten().min(), ..limits };
        let report = |findings: &_| {
            let mut report = Report::of_search(game, root, findings);
            if let Some(handicap) = handicap {
                handicap.choose(&mut report, seed);
            }
            report.variations.truncate(multipv);
            report
        };
        let mut announce = |findings: &_| on_depth(&report(findings));
        let root = Root { history, only: &only };
        report(&self.searcher.run(game, player, root, limits, control, &mut announce))
    }
}

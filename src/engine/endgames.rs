//! Checkers endgame tables: which ones an engine has, and when it builds them.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::checkers_play::variation;
use super::state::State;
use super::{Board, Engine, Error, Variation};
use crate::checkers::endgame::{self, Guide, Tables, Wdl};
use crate::checkers::{Checkers, Move};
use crate::game::{Game, History, Outcome};
use crate::runtime::{Budget, Control, Instant, Limits};

/// A single timed search of more pieces than this has too little use for tables to build them.
const PIECES_WORTH_A_BUILD: u32 = 8;

/// The work to check the distances in a list of moves.
const NODES_TO_LIST: u64 = 20_000;

/// Which checkers endgame tables an [`Engine`] uses. It is read from `none`, `auto` or a path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Endgames {
    /// No tables, and no files are touched.
    #[default]
    None,
    /// Those of the user's cache folder or of `SALTUS_CACHE`, where [`Engine::prepare`] builds the
    /// small ones. A search that is limited by depth or nodes does without, to be reproducible.
    Automatic,
    /// Those of this folder.
    Folder(PathBuf),
    /// Tables that are open already, which saves each new engine from checking their files.
    Open(Tables),
}

impl FromStr for Endgames {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match &*text.trim().to_lowercase() {
            "none" | "" | "<empty>" => Self::None,
            "auto" => Self::Automatic,
            _ => Self::Folder(text.into()),
        })
    }
}

impl fmt::Display for Endgames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.pad("none"),
            Self::Automatic => f.pad("auto"),
            Self::Folder(folder) => folder.display().fmt(f),
            Self::Open(tables) => write!(f, "{}-piece", tables.pieces()),
        }
    }
}

impl Board {
    /// Every legal move, best first, if this is a game of checkers that goes on and that `tables`
    /// cover. A distance is given only where it holds under repetition and the 80-ply rule, and a
    /// move is a draw if one of those ends the game with it, or with the best reply.
    pub fn table_moves(&self, tables: &Tables) -> Option<Vec<Variation>> {
        let (mut history, control) = (self.checkers()?.clone(), Control::default());
        let mut meter = Budget::new(&control, Limits::nodes(NODES_TO_LIST)).meter(u64::MAX);
        let mut choices =
            Guide::default().advise(tables, &history, &[], usize::MAX, &mut meter)?.choices;
        for choice in &mut choices {
            if result_in_play(tables, &mut history, choice.line[0], 1)? == Wdl::Draw {
                (choice.result, choice.plies) = (Wdl::Draw, None);
                choice.line.truncate(1);
            }
        }
        choices.sort_by_key(|choice| Reverse(choice.result));
        Some(choices.iter().map(|choice| variation(history.position(), choice)).collect())
    }

    pub(super) fn checkers(&self) -> Option<&History<Checkers>> {
        if let State::Checkers(live) = &self.state { Some(&live.history) } else { None }
    }
}

/// What a move is worth to its player, heeding any draw by rule within so many more `plies`.
fn result_in_play(
    tables: &Tables,
    history: &mut History<Checkers>,
    mv: Move,
    plies: u32,
) -> Option<Wdl> {
    history.play(&Checkers, &mv);
    let position = *history.position();
    let result = match history.outcome(&Checkers) {
        Some(Outcome::Draw) => Some(Wdl::Draw),
        None if plies > 0 => Checkers.moves(&position).try_fold(Wdl::Loss, |best, reply| {
            Some(best.max(result_in_play(tables, history, reply, plies - 1)?))
        }),
        _ => tables.result(&position),
    };
    history.undo(&Checkers);
    result.map(Wdl::reversed)
}

impl Engine {
    /// The endgame tables that are open.
    pub fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    /// The tables for a search within `limits`.
    pub(super) fn tables_within(&self, limits: Limits) -> Option<Tables> {
        self.tables.clone().filter(|_| self.may_use_tables(limits))
    }

    pub(super) fn may_use_tables(&self, limits: Limits) -> bool {
        self.settings.endgames != Endgames::Automatic
            || limits.depth.is_none() && limits.nodes.is_none()
    }

    /// [`Engine::prepare`] for a single search. Building tables takes up to three quarters of a
    /// time limit, and the limits that are left for the search are returned.
    pub fn prepare_within(
        &mut self,
        board: &Board,
        limits: Limits,
        control: &Control,
    ) -> Result<Limits, Error> {
        let Some(history) = board.checkers() else {
            return self.prepare(board, control).map(|()| limits);
        };
        if self.settings.endgames != Endgames::Automatic || !self.may_use_tables(limits) {
            return Ok(limits);
        }
        let started = Instant::now();
        let is_worth_it = history.position().piece_count() <= PIECES_WORTH_A_BUILD;
        let time = if is_worth_it { limits.for_building_tables() } else { Some(Duration::ZERO) };
        self.open_cache(time, control)?;
        Ok(limits.less(started.elapsed(), 0))
    }

    /// Opens the cache, and builds what it lacks for at most `time`. The next call goes on with it.
    pub(super) fn open_cache(
        &mut self,
        time: Option<Duration>,
        control: &Control,
    ) -> Result<(), Error> {
        if self.settings.endgames != Endgames::Automatic || self.tables.is_some() {
            return Ok(());
        }
        self.tables = Tables::from_cache()?;
        if self.tables.is_none() && time != Some(Duration::ZERO) {
            let control = control.within(time.unwrap_or(Duration::MAX));
            self.tables = match Tables::fill_cache(&control) {
                Err(endgame::Error::Stopped) => None,
                built => Some(built?),
            };
        }
        Ok(())
    }
}

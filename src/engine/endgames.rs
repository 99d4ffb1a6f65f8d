//! Checkers endgame tables: which ones an engine has, and when it builds them.

use std::convert::Infallible;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::checkers_play::variation;
use super::state::State;
use super::{Board, Engine, Error, Variation};
use crate::checkers::Checkers;
use crate::checkers::endgame::{self, Tables};
use crate::game::History;
use crate::runtime::{Control, Instant, Limits};

/// A single timed search of more pieces than this has too little use for tables to build them.
const PIECES_WORTH_A_BUILD: u32 = 8;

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
    /// Every legal move, best first, if this is a checkers position that `tables` cover. Their
    /// values ignore the 80-ply rule and earlier play.
    pub fn table_moves(&self, tables: &Tables) -> Option<Vec<Variation>> {
        let root = self.checkers()?.position();
        Some(tables.choices(root)?.iter().map(|choice| variation(root, choice)).collect())
    }

    pub(super) fn checkers(&self) -> Option<&History<Checkers>> {
        if let State::Checkers(live) = &self.state { Some(&live.history) } else { None }
    }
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

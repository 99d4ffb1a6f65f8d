//! What a match is to be.

use std::time::Duration;

use super::entrant::Backend;
use super::manifest::Listing;
use super::{
    Adjudication, Deck, Design, Entrant, Error, Ladder, Manifest, Placement, Sprt, Standings,
};
use crate::engine::{Board, GameKind, Variant};
use crate::game::Side;
use crate::openings::Opening;
use crate::protocol::{Log, Protocol, Watchdog};
use crate::runtime::{Shard, memory};

/// The default cap on a game of Phutball, which can go on for ever without repeating.
const PHUTBALL_MAX_PLIES: u32 = 1000;
const MAX_CONCURRENCY: usize = 256;

/// A match between two engines, or a round robin or a gauntlet of up to 64.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Chooses the openings.
    pub seed: u64,
    /// How many games are played at once, from 1 to 256.
    pub concurrency: usize,
    /// A test that ends a match of two engines as soon as it is decided.
    pub sprt: Option<Sprt>,
    pub(crate) variant: Variant,
    /// The engines.
    pub entrants: Vec<Entrant>,
    /// Which of them meet.
    pub design: Design,
    /// The games between each two engines that meet, or the most in all when one is being rated.
    pub games: u32,
    /// The openings.
    pub deck: Deck,
    /// When games are ended early.
    pub adjudication: Adjudication,
    /// The part of the match to play.
    pub shard: Shard,
    /// How far an engine may overstep: by default not at all on a clock, and by a second on a
    /// fixed time for each move.
    pub margin: Option<Duration>,
    /// How long an outside engine may stay silent: by default ten seconds when it starts, and a
    /// minute over a move that no time limits.
    pub timeout: Option<Duration>,
    /// Ends the outside engines even if this process is killed.
    pub watchdog: Option<Watchdog>,
    /// Takes every line to and from the engines.
    pub log: Option<Log>,
}

impl Plan {
    /// So many `games` between each two engines, whose names must differ, one game at a time.
    ///
    /// Each opening is played with both colours. They come from the [usual deck](Deck::usual).
    /// A game of Phutball is drawn at 1,000 plies.
    pub fn new(variant: Variant, entrants: Vec<Entrant>, games: u32) -> Self {
        let max_plies = (variant.kind() == GameKind::Phutball).then_some(PHUTBALL_MAX_PLIES);
        Self {
            deck: Deck::usual(&variant),
            variant,
            entrants,
            design: Design::RoundRobin,
            games,
            seed: 1,
            adjudication: Adjudication { max_plies, ..Adjudication::default() },
            sprt: None,
            shard: Shard::WHOLE,
            concurrency: 1,
            margin: None,
            timeout: None,
            watchdog: None,
            log: None,
        }
    }

    /// Finds an engine's place on the [nearest ladder](Ladder::nearest), to within `precision` Elo,
    /// in at most so many `games`.
    pub fn rate(
        variant: Variant,
        engine: Entrant,
        precision: f64,
        games: u32,
    ) -> Result<Self, Error> {
        let ladder = Ladder::nearest(&variant)?;
        let rungs = ladder.rungs.iter().filter(|rung| rung.rating.elo.is_some());
        let entrants = [engine].into_iter().chain(rungs.map(|rung| Entrant::rung(rung.level)));
        let design = Design::Rate(Placement::new(&ladder, precision));
        Ok(Self { design, ..Self::new(variant, entrants.collect(), games) })
    }

    /// Starts the games from these boards instead, in this order and again when they run out.
    /// Each must be of the match's game, and leave a game to play.
    pub fn set_openings(&mut self, boards: &[Board]) -> Result<(), Error> {
        let rules = self.variant.to_string();
        let opening = |(number, board): (u64, &Board)| match board.variant().to_string() {
            own if own != rules => Err(format!("opening {number} is of {own}, not {rules}")),
            _ if board.outcome().is_some() => Err(format!("opening {number} ends the game")),
            _ => Ok(Opening::of(number.to_string(), board)),
        };
        let openings = (1..).zip(boards).map(opening).collect::<Result<Vec<_>, _>>();
        if boards.is_empty() {
            return Err(Error::Plan("there is no opening".to_owned()));
        }
        self.deck = Deck::new("given", openings.map_err(Error::Plan)?).unshuffled();
        Ok(())
    }

    /// The standings before any game, if the plan is sound.
    pub fn blank_standings(&self) -> Result<Standings, Error> {
        let refuse = |flaw: &str| Err(Error::Plan(flaw.to_owned()));
        let mut clocks = self.entrants.iter().filter_map(|entrant| entrant.limits.clock);
        if clocks.any(|clock| clock.moves_to_go.is_some()) {
            return refuse("a match's clock is for the whole game, with no `moves_to_go`");
        }
        if !(1..=MAX_CONCURRENCY).contains(&self.concurrency) {
            return refuse(&format!("from 1 to {MAX_CONCURRENCY} games are played at once"));
        }
        let speaks_hub = |entrant: &Entrant| matches!(&entrant.backend, Backend::Outside(it) if it.protocol == Protocol::Hub);
        if self.variant.kind() != GameKind::Checkers && self.entrants.iter().any(speaks_hub) {
            return refuse("Hub is for checkers only");
        }
        let manifest = self.manifest()?;
        manifest.flaw().map_or_else(|| Ok(Standings::new(manifest)), |flaw| refuse(&flaw))
    }

    /// Each game begins by clearing its tables, so all their pages must be there to be had.
    pub(super) fn check_memory(&self) -> Result<(), Error> {
        let table = |entrant: &Entrant| match &entrant.backend {
            Backend::BuiltIn(settings) => settings.hash_mb as u128,
            Backend::Outside(_) => 0,
        };
        let mut tables: Vec<u128> = self.entrants.iter().map(table).collect();
        tables.sort_unstable();
        let pairings = tables.len() * tables.len().saturating_sub(1) / 2;
        let at_once = self.concurrency.min(pairings.saturating_mul(self.games as usize));
        let needed = tables.iter().rev().take(2).sum::<u128>() * at_once as u128;
        if needed <= u128::from(memory::available() >> 20) {
            return Ok(());
        }
        Err(Error::Plan(format!(
            "{needed} MB of hash, for all the engines that play at once, does not fit in memory"
        )))
    }

    fn manifest(&self) -> Result<Manifest, Error> {
        let start = Board::start(&self.variant)?;
        let listing = |entrant: &Entrant| Listing {
            name: entrant.name.clone(),
            setup: entrant.setup.clone(),
            limits: entrant.limits_in_words(),
            replays: entrant.replays,
        };
        let mut design = self.design.clone();
        if let Design::Rate(placement) = &mut design {
            placement.searches = self.shard.count;
        }
        Ok(Manifest {
            format: if design == Design::RoundRobin { 1 } else { Manifest::FORMAT },
            design,
            saltus: env!("CARGO_PKG_VERSION").to_owned(),
            rules: self.variant.to_string(),
            sides: [Side::First, Side::Second].map(|side| start.side_name(side).to_owned()),
            engines: self.entrants.iter().map(listing).collect(),
            games: self.games,
            seed: self.seed,
            openings: self.deck.to_string(),
            adjudication: self.adjudication,
            margin_seconds: self.margin.map(|margin| margin.as_secs_f64()),
            timeout_seconds: self.timeout.map(|timeout| timeout.as_secs_f64()),
            sprt: self.sprt,
            shard: self.shard,
        })
    }
}

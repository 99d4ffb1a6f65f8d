//! The state of a match, from the games finished so far.

use std::collections::{BTreeMap, HashMap};

use super::schedule::Schedule;
use super::{Design, Ending, GameResult, Hypothesis, Manifest, Place, Rating, Score, SearchStats};
use crate::game::Side;
use crate::runtime::Shard;

/// An SPRT gives up after this many repeats in a row, or as many as there are other games.
pub(super) const FEWEST_REPEATS_TO_GIVE_UP: u64 = 100;

/// Whose score a game is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Scorer {
    Engine(usize),
    Pairing(usize),
}

/// How one engine has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// What it is called.
    pub name: String,
    /// Against all the others.
    pub score: Score,
    /// Its time and nodes.
    pub stats: SearchStats,
    /// The losses that were forfeits: by an illegal move, a crash, a hang, a flood or on time.
    pub forfeits: u64,
    /// The forfeits that were set aside by playing again.
    pub replayed: u64,
}

/// The totals of a match. They do not depend on the order in which its games finished.
#[derive(Clone, Debug)]
pub struct Standings {
    /// What match this is.
    pub manifest: Manifest,
    pub(super) schedule: Schedule,
    pub(super) results: BTreeMap<u64, GameResult>,
    /// For each pair with one game counted, the half-points that its two engines took from it.
    half_pairs: HashMap<u64, [usize; 2]>,
    engines: Vec<Standing>,
    pub(super) pairings: Vec<Score>,
    /// The score of the side that moves first from the start, whoever played it.
    pub first_side: Score,
    /// How many games ended in each way.
    pub endings: BTreeMap<Ending, u64>,
    plies: u64,
    /// The sides from which each fingerprint has been played.
    seen: HashMap<(Scorer, u64), [bool; 2]>,
    /// Whether repeated games can be told, which they cannot from results with no fingerprints.
    pub knows_moves: bool,
    /// The first engine's repeats since its last new game.
    repeats_in_a_row: u64,
    /// The hypothesis that the SPRT has accepted.
    pub decision: Option<Hypothesis>,
    /// Whether the SPRT has ended, with a decision or for want of new games.
    pub(super) is_test_over: bool,
}

impl Standings {
    pub(super) fn new(manifest: Manifest) -> Self {
        let schedule = Schedule::new(&manifest);
        let names = manifest.engines.iter().map(|engine| engine.name.clone());
        Self {
            results: BTreeMap::new(),
            half_pairs: HashMap::new(),
            engines: names.map(|name| Standing { name, ..Standing::default() }).collect(),
            pairings: vec![Score::default(); schedule.pairings.len()],
            first_side: Score::default(),
            endings: BTreeMap::new(),
            plies: 0,
            seen: HashMap::new(),
            knows_moves: true,
            repeats_in_a_row: 0,
            decision: None,
            is_test_over: false,
            manifest,
            schedule,
        }
    }

    /// Takes in a game, or says why it does not belong.
    pub(super) fn add(&mut self, result: GameResult) -> Result<(), String> {
        let game = result.game;
        if let Some((chosen, rung)) = self.schedule.chosen.as_mut().zip(result.rung) {
            chosen.entry(game.saturating_sub(1) / 2).or_insert(rung);
        }
        let fixture = self.schedule.fixture(game);
        if fixture.is_none_or(|it| self.schedule.chosen.as_ref().map(|_| it.pairing) != result.rung)
        {
            return Err(format!("game {game} is not in the schedule"));
        }
        if !result.termination.is_coherent() {
            return Err(format!("the ending of game {game} contradicts its result"));
        }
        self.knows_moves &= result.fingerprint.is_some();
        if self.results.insert(game, result).is_some() {
            return Err(format!("game {game} is there twice"));
        }
        let Some(test) = self.manifest.sprt.filter(|_| self.manifest.shard == Shard::WHOLE) else {
            self.count(game);
            return Ok(());
        };
        // A test takes the games in the order of the schedule: short games finish first, and it
        // must stop at the same pair however the match was run.
        while !self.is_test_over && self.results.contains_key(&(self.games() + 1)) {
            let repeats = self.engines[0].score.repeats;
            self.count(self.games() + 1);
            let score = &self.engines[0].score;
            self.repeats_in_a_row =
                if score.repeats > repeats { self.repeats_in_a_row + 1 } else { 0 };
            if score.games().is_multiple_of(2) {
                // A pair that is all repeats decides nothing.
                self.decision =
                    test.accepted_at(test.llr_of(score)).filter(|_| self.repeats_in_a_row < 2);
                let patience = FEWEST_REPEATS_TO_GIVE_UP.max(score.games() - score.repeats);
                self.is_test_over = self.decision.is_some() || self.repeats_in_a_row >= patience;
            }
        }
        Ok(())
    }

    fn count(&mut self, game: u64) {
        let result = &self.results[&game];
        let Some(fixture) = self.schedule.fixture(game) else { return };
        let (pair, rivals) = (game.div_ceil(2), self.schedule.pairings[fixture.pairing]);
        let sides =
            rivals.map(|e| if e == fixture.engines[0] { Side::First } else { Side::Second });
        let halves = sides.map(|side| result.termination.half_points(side));
        let earlier = self.half_pairs.remove(&pair);
        if earlier.is_none() {
            self.half_pairs.insert(pair, halves);
        }
        let mut add = |score: &mut Score, scorer, rival: usize| {
            score.add(halves[rival], earlier.map(|earlier| earlier[rival]));
            let mut unknown = [false; 2];
            let seen = result.fingerprint.map(|game| self.seen.entry((scorer, game)).or_default());
            let seen = seen.unwrap_or(&mut unknown);
            score.distinct_games += u64::from(*seen == [false; 2]);
            score.repeats += u64::from(std::mem::replace(&mut seen[sides[rival] as usize], true));
        };
        for (rival, side) in sides.into_iter().enumerate() {
            let standing = &mut self.engines[rivals[rival]];
            add(&mut standing.score, Scorer::Engine(rivals[rival]), rival);
            standing.stats.add(result.stats[side as usize]);
            standing.forfeits += u64::from(result.termination.offender() == Some(side));
            let replayed =
                result.replayed.iter().filter(|termination| termination.offender() == Some(side));
            standing.replayed += replayed.count() as u64;
        }
        add(&mut self.pairings[fixture.pairing], Scorer::Pairing(fixture.pairing), 0);
        self.first_side.add(result.termination.half_points(Side::First), None);
        *self.endings.entry(result.termination.ending).or_default() += 1;
        self.plies += u64::from(result.plies);
    }

    /// The finished games in order, without any that ran on past the end of an SPRT.
    pub fn results(&self) -> impl Iterator<Item = &GameResult> {
        let last = if self.is_test_over { self.games() } else { u64::MAX };
        self.results.range(..=last).map(|(_, result)| result)
    }

    /// The names of the engines that play the first side and the second in a game.
    pub fn players(&self, game: u64) -> Option<[&str; 2]> {
        Some(self.schedule.fixture(game)?.engines.map(|engine| &*self.engines[engine].name))
    }

    /// How many games are counted.
    pub fn games(&self) -> u64 {
        self.first_side.games()
    }

    /// How many games there are to be, unless an SPRT or a rating ends it sooner.
    pub fn scheduled(&self) -> u64 {
        self.schedule.len()
    }

    /// Whether nothing is left to play.
    pub fn is_complete(&self) -> bool {
        self.is_test_over
            || self.games() == self.scheduled()
            || self.schedule.chosen.is_some() && self.first_missing().is_none()
    }

    /// Each engine's rating from one fit of all the games, in the order of the plan. Their mean is
    /// 0, leaving out those that have only a bound. When an engine is being rated, level 0 is at 0.
    pub fn ratings(&self) -> Vec<Rating> {
        if let Design::Rate(placement) = &self.manifest.design {
            let exact = |&(_, elo): &(f64, f64)| Rating {
                elo: Some(elo),
                interval: (Some(elo), Some(elo)),
            };
            let own = placement.place(&self.pairings).rating;
            return [own].into_iter().chain(placement.levels.iter().map(exact)).collect();
        }
        let scores = self.schedule.pairings.iter().copied().zip(self.pairings.iter().copied());
        Rating::fit(self.engines.len(), &Vec::from_iter(scores)).unwrap_or_default()
    }

    /// The first engine's place on the ladder, if it is being rated.
    pub fn place(&self) -> Option<Place> {
        let Design::Rate(placement) = &self.manifest.design else { return None };
        Some(placement.place(&self.pairings))
    }

    /// Whether an engine has a part in the report. A level that was never chosen has none.
    pub fn takes_part(&self, engine: usize) -> bool {
        self.schedule.chosen.is_none() || engine == 0 || self.engines[engine].score.games() > 0
    }

    /// Each engine's totals, in the order of the plan.
    pub fn engines(&self) -> &[Standing] {
        &self.engines
    }

    /// Each two engines that meet, and the score of the former against the latter.
    pub fn pairings(&self) -> impl Iterator<Item = ([&str; 2], &Score)> {
        let names = |pairing: &[usize; 2]| pairing.map(|e| &*self.manifest.engines[e].name);
        let pairings = self.schedule.pairings.iter().zip(&self.pairings);
        pairings.filter(|(it, _)| self.takes_part(it[1])).map(move |(it, score)| (names(it), score))
    }

    /// The mean length of a game, its opening included.
    pub fn mean_plies(&self) -> f64 {
        self.plies as f64 / self.games().max(1) as f64
    }
}

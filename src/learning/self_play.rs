//! The engine against itself, as examples to learn from.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::player::Player;
use super::{Environment, Error};
use crate::engine::{self, Settings};
use crate::runtime::{Control, Limits, MAX_THREADS, hash};
use crate::search::STACK_BYTES;

/// Games for each thread between two additions to the samples.
const ROUND: usize = 16;

/// How to play. Unless time is a limit, the same plan gives the same samples on any threads.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// How many games.
    pub games: usize,
    /// The engine of both sides.
    pub settings: Settings,
    /// For each move. With none, the full level searches 20,000 positions.
    pub limits: Limits,
    /// So that games differ, level 1 makes this many moves first. They give no samples.
    pub opening_plies: usize,
    /// Decides those moves, and the errors of a weak level.
    pub seed: u64,
    /// How many games are played at once.
    pub concurrency: usize,
}

/// A sample for each action that the engine took, with the entries of each field end to end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Samples {
    /// The planes, for the side that acted.
    pub positions: Vec<i8>,
    /// Which actions were legal.
    pub masks: Vec<bool>,
    /// The action.
    pub moves: Vec<i64>,
    /// The [score](crate::engine::Evaluation::score) of the move that it is part of.
    pub scores: Vec<i32>,
    /// 1 if that side went on to win, -1 if it lost, or else 0.
    pub results: Vec<i8>,
    /// Whether the game was cut short, so that its 0 is no draw.
    pub truncated: Vec<bool>,
    /// The game, from 0.
    pub games: Vec<i64>,
}

impl SelfPlay {
    /// Plays the games from the start of `game`. The progress of `control` counts them.
    pub fn play(&self, game: &Environment, control: &Control) -> Result<Samples, Error> {
        let threads = self.concurrency.clamp(1, MAX_THREADS);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        let pool = pool.build().map_err(|error| Error::Threads(error.to_string()))?;
        let mut all = Samples::default();
        control.begin(Some(self.games as u64));
        for first in (0..self.games).step_by(ROUND * threads) {
            let round = (first..self.games).into_par_iter().take(ROUND * threads);
            let round = round.map(|number| self.play_one(game.clone(), number, control));
            for samples in pool.install(|| round.collect::<Result<Vec<_>, _>>())? {
                all.append(samples)?;
            }
        }
        Ok(all)
    }

    fn play_one(
        &self,
        mut game: Environment,
        number: usize,
        control: &Control,
    ) -> Result<Samples, Error> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(hash::mix(self.seed) ^ number as u64);
        let mut beginner = Settings { hash_mb: 0, ..Settings::default() };
        beginner.set("level", "1").map_err(engine::Error::from)?;
        let mut player = Player::new(beginner, Limits::default())?;
        game.restart();
        while !game.is_over() && game.board().played().len() < self.opening_plies {
            player.play(&mut game, random.random(), control)?;
        }
        player = Player::new(self.settings.clone(), self.limits)?;
        let (mut samples, mut sides) = (Samples::default(), Vec::new());
        while !game.is_over() {
            let (actions, worth) = player.choose(&mut game, random.random(), control)?;
            for action in actions {
                game.observe(game.side_to_move(), &mut samples.positions);
                game.mask(&mut samples.masks);
                samples.moves.push(action as i64);
                samples.scores.push(worth.score());
                sides.push(game.side_to_move());
                game.act(action)?;
            }
        }
        control.advance(1);
        Ok(Samples {
            results: sides.iter().map(|&side| game.reward(side)).collect(),
            truncated: vec![game.outcome().is_none(); sides.len()],
            games: vec![number as i64; sides.len()],
            ..samples
        })
    }
}

impl Samples {
    fn append(&mut self, more: Self) -> Result<(), Error> {
        fn join<T>(all: &mut Vec<T>, more: Vec<T>) -> Result<(), Error> {
            all.try_reserve(more.len()).or(Err(Error::TooManyGames))?;
            all.extend(more);
            Ok(())
        }
        join(&mut self.positions, more.positions)?;
        join(&mut self.masks, more.masks)?;
        join(&mut self.moves, more.moves)?;
        join(&mut self.scores, more.scores)?;
        join(&mut self.results, more.results)?;
        join(&mut self.truncated, more.truncated)?;
        join(&mut self.games, more.games)
    }
}

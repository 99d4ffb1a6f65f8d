//! Many games that each take one action in a call.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::player::Player;
use super::{Environment, Error};
use crate::engine::{GameKind, Settings};
use crate::game::{ActionSet, Side};
use crate::runtime::{Control, Limits, usable_memory};

/// How a [`Batch`] is played.
#[derive(Clone, Debug, Default)]
pub struct BatchOptions {
    /// Whether a game that ends starts again in the same step. If not, its actions are ignored.
    pub restarts: bool,
    /// The engine that answers each of the agent's moves. With none, the agent plays both sides.
    pub opponent: Option<(Settings, Limits)>,
    /// The agent's side against an opponent. By default it is drawn for each game.
    pub side: Option<Side>,
}

/// What a step has led to. Each field but the last has an entry for every game, end to end.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The planes, for the side that acts next.
    pub observations: Vec<i8>,
    /// Which actions are legal.
    pub masks: Vec<bool>,
    /// Who acts next: 0 for the first side, 1 for the second.
    pub sides: Vec<i8>,
    /// For the side that has just acted: 1 if it has now won, -1 if it has lost, or else 0.
    pub rewards: Vec<f32>,
    /// Whether the rules have ended the game.
    pub terminated: Vec<bool>,
    /// Whether the cap on its length has.
    pub truncated: Vec<bool>,
    /// The last planes of each game that has just ended, for the side that acted.
    pub final_observations: Vec<i8>,
}

/// Many copies of one [`Environment`]. The same seed and actions give the same games.
pub struct Batch {
    games: Vec<Environment>,
    opponent: Option<Player>,
    side: Option<Side>,
    restarts: bool,
    random: Xoshiro256PlusPlus,
    needs_reset: bool,
}

impl Batch {
    /// So many games, which need a [reset](Batch::reset) before the first step.
    pub fn new(mut game: Environment, games: usize, options: BatchOptions) -> Result<Self, Error> {
        // A game of Phutball keeps every position, since any of them may come back.
        let is_phutball = game.board().variant().kind() == GameKind::Phutball;
        let bytes: u64 = if is_phutball { 256 << 10 } else { 16 << 10 };
        if games > 1 && bytes.saturating_mul(games as u64) > usable_memory() {
            return Err(Error::TooManyGames);
        }
        game.restart();
        let BatchOptions { restarts, opponent, side } = options;
        let opponent =
            opponent.map(|(settings, limits)| Player::new(settings, limits)).transpose()?;
        let random = Xoshiro256PlusPlus::seed_from_u64(0);
        Ok(Self { games: vec![game; games], opponent, side, restarts, random, needs_reset: true })
    }

    /// The games as they stand.
    pub fn games(&mut self) -> &mut [Environment] {
        &mut self.games
    }

    /// Starts every game again. With no `seed`, the random numbers go on from where they were.
    pub fn reset(&mut self, seed: Option<u64>, control: &Control) -> Result<Step, Error> {
        if let Some(seed) = seed {
            self.random = Xoshiro256PlusPlus::seed_from_u64(seed);
        }
        self.opponent.iter_mut().for_each(|opponent| opponent.engine.new_game());
        self.each_game(|batch, index, step| {
            step.rewards.push(0.0);
            step.terminated.push(false);
            step.truncated.push(false);
            batch.restart(index, control)
        })
    }

    /// Takes one action in each game, and has any opponent answer. If an action is refused, no
    /// game changes.
    pub fn step(&mut self, actions: &[i64], control: &Control) -> Result<Step, Error> {
        self.check(actions)?;
        self.each_game(|batch, index, step| {
            let game = &mut batch.games[index];
            let (actor, was_over) = (game.side_to_move(), game.is_over());
            if !was_over {
                game.act_unchecked(actions[index] as usize);
            }
            if let Some(opponent) = batch.opponent.as_mut().filter(|_| game.side_to_move() != actor)
            {
                opponent.play(game, batch.random.random(), control)?;
            }
            let has_ended = game.is_over() && !was_over;
            step.rewards.push(if has_ended { game.reward(actor).into() } else { 0.0 });
            step.terminated.push(game.outcome().is_some());
            step.truncated.push(game.is_over() && game.outcome().is_none());
            if has_ended {
                game.observe(actor, &mut step.final_observations);
            }
            if has_ended && batch.restarts { batch.restart(index, control) } else { Ok(()) }
        })
    }

    /// A legal action for each game, all equally likely, or 0 for a game that is over.
    pub fn sample(&mut self) -> Vec<i64> {
        let sample = |game: &Environment| {
            let draw = |legal: &ActionSet| legal.nth(self.random.random_range(0..legal.len()));
            game.legal().and_then(draw).unwrap_or(0) as i64
        };
        self.games.iter().map(sample).collect()
    }

    fn check(&self, actions: &[i64]) -> Result<(), Error> {
        if self.needs_reset {
            return Err(Error::NeedsReset);
        }
        if actions.len() != self.games.len() {
            return Err(Error::ActionCount { games: self.games.len(), actions: actions.len() });
        }
        let refused = self.games.iter().zip(actions).position(|(game, &action)| {
            game.legal()
                .is_some_and(|legal| !usize::try_from(action).is_ok_and(|it| legal.contains(it)))
        });
        let refusal = |at| Error::IllegalAction {
            action: actions[at],
            game: (actions.len() > 1).then_some(at),
        };
        refused.map(refusal).map_or(Ok(()), Err)
    }

    /// Has `play` change each game, and then observes it.
    fn each_game(
        &mut self,
        mut play: impl FnMut(&mut Self, usize, &mut Step) -> Result<(), Error>,
    ) -> Result<Step, Error> {
        let (mut step, games) = (Step::default(), self.games.len());
        if let Some(shape) = self.games.first().map(Environment::shape) {
            step.observations.reserve(games * shape.values());
            step.masks.reserve(games * shape.actions);
        }
        self.needs_reset = true;
        for index in 0..games {
            self.games.get(index + 2).inspect(|soon| soon.prefetch());
            play(self, index, &mut step)?;
            let game = &self.games[index];
            game.observe(game.side_to_move(), &mut step.observations);
            game.mask(&mut step.masks);
            step.sides.push(game.side_to_move() as i8);
        }
        self.needs_reset = false;
        Ok(step)
    }

    fn restart(&mut self, index: usize, control: &Control) -> Result<(), Error> {
        let game = &mut self.games[index];
        game.restart();
        if let Some(opponent) = &mut self.opponent
            && self.side.map_or_else(|| self.random.random(), |side| side != game.side_to_move())
        {
            opponent.play(game, self.random.random(), control)?;
        }
        if game.is_over() { Err(Error::OverAtStart) } else { Ok(()) }
    }
}

//! Fast, varied games, and what each of their positions turned out to be worth.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::sample::{Sample, squash};
use crate::checkers::{Checkers, Move, Player, Position};
use crate::game::{Game, History, Outcome};
use crate::runtime::Limits;
use crate::search::ScoredLine;
use crate::train::learner::TrainingGame;

/// What a result keeps of its worth for each ply that it lies ahead. Without this all won
/// positions would look alike, and the engine would not know how to make progress.
const DISCOUNT: f32 = 0.996;

/// How much of a position's target comes from later in the game, rather than from its own search.
const LAMBDA: f32 = 0.7;

/// The search asks mostly about positions that follow a poor move, so the net has to see some.
/// This often a random move starts a short side line.
const SIDE_LINES: f64 = 0.08;
const SIDE_LINE_PLIES: usize = 5;

/// How often the game itself takes a random move that does not plainly lose.
const EXPLORATION: f64 = 0.08;
const PLAINLY_WON: i32 = 70;

/// A game that is decided, has few pieces, or in which only kings move, teaches little more with
/// each ply. It is broken off with this chance.
const IMPATIENCE: f64 = 0.1;

/// A position of a line, and whether the line went on with the best move.
type Step = (Sample, bool);

impl TrainingGame<'_, Player> {
    pub(super) fn game(&mut self) -> Vec<Sample> {
        let mut history = self.opening();
        let (mut samples, mut steps) = (Vec::new(), Vec::new());
        // Play is decided mostly on a full board, so only some games go on to the ending.
        let few_pieces = self.random.random_range(7..=17);
        while let Some(line) = self.think(&history, self.nodes) {
            if self.random.random_bool(SIDE_LINES) {
                self.side_line(&history, &mut samples);
            }
            let explores = self.random.random_bool(EXPLORATION);
            let detour = explores.then(|| self.after_sound_move(&history)).flatten();
            steps.push((sample(&history, &line), detour.is_none()));
            match detour {
                Some(detour) => history = detour,
                None => history.play(&Checkers, &line.moves[0]),
            }
            let is_dull = line.score.value().abs() > PLAINLY_WON
                || history.earlier().len() > 2
                || history.position().piece_count() <= few_pieces;
            if is_dull && self.random.random_bool(IMPATIENCE) {
                break;
            }
        }
        self.settle(steps, &history, &mut samples);
        samples
    }

    /// Mostly the start with a few men fewer, and sometimes pieces strewn at random.
    fn opening(&mut self) -> History<Checkers> {
        if self.random.random_bool(0.1) {
            return History::new(Position::strewn(self.random));
        }
        let missing = [0, 0, 1, 1, 1, 2, 3, 4][self.random.random_range(0..8)];
        let mut history = History::new(Position::thinned(missing, self.random));
        for _ in 0..self.random.random_range(2..=12) {
            history = self.after_sound_move(&history).unwrap_or(history);
        }
        history
    }

    fn side_line(&mut self, from: &History<Checkers>, samples: &mut Vec<Sample>) {
        let Some(mut history) = self.after_random_move(from) else { return };
        let mut steps = Vec::new();
        while steps.len() < SIDE_LINE_PLIES
            && let Some(line) = self.think(&history, self.nodes)
        {
            steps.push((sample(&history, &line), true));
            history.play(&Checkers, &line.moves[0]);
        }
        self.settle(steps, &history, samples);
    }

    /// Blends into each step what came after it, and keeps those that a search would evaluate.
    fn settle(&self, steps: Vec<Step>, end: &History<Checkers>, samples: &mut Vec<Sample>) {
        let mut later = end.outcome(&Checkers).map(|end| -f32::from(end != Outcome::Draw));
        for (mut sample, followed) in steps.into_iter().rev() {
            let is_forced = sample.position.must_capture();
            if let Some(later) = later.filter(|_| followed) {
                let weight = if is_forced { 1.0 } else { LAMBDA };
                sample.target += weight * (-DISCOUNT * later - sample.target);
            }
            later = Some(sample.target);
            samples.extend((!is_forced).then_some(sample));
        }
    }

    /// The best line, unless the game is over.
    fn think(&mut self, history: &History<Checkers>, nodes: u64) -> Option<ScoredLine<Move>> {
        let is_only_move = history.position().only_capture().is_some();
        let limits = Limits::nodes(if is_only_move { nodes / 8 } else { nodes });
        let mut found =
            self.searcher.run(&Checkers, self.player, history, limits, self.control, &mut |_| ());
        found.lines.pop().filter(|line| !line.moves.is_empty() && !self.control.is_stopped())
    }

    fn after_random_move(&mut self, history: &History<Checkers>) -> Option<History<Checkers>> {
        let mv = Checkers.moves(history.position()).choose(self.random)?;
        let mut after = history.clone();
        after.play(&Checkers, &mv);
        Some(after)
    }

    fn after_sound_move(&mut self, history: &History<Checkers>) -> Option<History<Checkers>> {
        let after = self.after_random_move(history)?;
        let reply = self.think(&after, 60)?;
        (reply.score.value() < PLAINLY_WON).then_some(after)
    }
}

fn sample(history: &History<Checkers>, line: &ScoredLine<Move>) -> Sample {
    let plies = line.score.win_in().map_or(line.moves.len(), |plies| plies.unsigned_abs() as usize);
    // `powi` may round differently from one machine to the next.
    let target = (0..plies).fold(squash(line.score.value() as f32).0, |value, _| value * DISCOUNT);
    Sample { position: *history.position(), target }
}

//! Plays a peg game from its solved table.

use std::fmt;
use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;

use super::playable::Playable;
use super::{Evaluation, Report, Settings, Variation};
use crate::game::{Game, History, Outcome};
use crate::pegs::{Error, Move, Pegs, Position, Solution, SolveOptions, Value};
use crate::perft::Countable;
use crate::runtime::{Control, Instant};

/// The most of a line that is written out, since a game may last a billion plies.
pub(super) const LONGEST_LINE: usize = 1000;
/// The same in play, where a line is written at every move.
pub(super) const LINE_IN_PLAY: usize = 16;

/// How often an engine that waits for another's solve looks at its control.
const POLL: Duration = Duration::from_millis(1);

/// A k-peg game. Clones share its solution, so it is solved only once.
#[derive(Clone)]
pub struct PegGame {
    rules: Pegs,
    solved: Arc<Mutex<Option<Arc<Solution>>>>,
}

impl Countable for Pegs {}

impl PegGame {
    /// A game that is solved when a move is first asked for.
    pub fn new(rules: Pegs) -> Self {
        Self { rules, solved: Arc::default() }
    }

    /// The rules.
    pub fn rules(&self) -> &Pegs {
        &self.rules
    }

    /// A solution that covers `position`, or none if `control` was stopped first.
    pub(super) fn solution(
        &self,
        position: &Position,
        settings: &Settings,
        control: &Control,
    ) -> Result<Option<Arc<Solution>>, Error> {
        let mut solved = loop {
            match self.solved.try_lock() {
                Ok(solved) => break solved,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) if control.is_stopped() => return Ok(None),
                Err(TryLockError::WouldBlock) => std::thread::sleep(POLL),
            }
        };
        if solved.as_ref().is_none_or(|solution| solution.value(position).is_none()) {
            let memory = settings
                .solver_mb
                .map_or(u64::MAX, |mb| (mb.max(1) as u64).saturating_mul(1 << 20));
            let options =
                SolveOptions { threads: settings.threads, memory, ..SolveOptions::default() };
            match Solution::solve(&self.rules, position, &options, control) {
                Err(_) if control.is_stopped() => return Ok(None),
                solution => *solved = Some(Arc::new(solution?)),
            }
        }
        Ok(solved.clone())
    }

    pub(super) fn report(
        &self,
        history: &History<Pegs>,
        only: &[Move],
        settings: &Settings,
        longest_line: usize,
        control: &Control,
    ) -> Result<Report, Error> {
        let (started, root) = (Instant::now(), history.position());
        let (mut variations, mut nodes, mut exact) = (Vec::new(), 0, true);
        if let Some(outcome) = history.outcome(&self.rules) {
            let end = if outcome == Outcome::Draw { Evaluation::Draw } else { Evaluation::Loss(0) };
            variations.push(Variation::new(end, Vec::new()));
        } else if let Some(solution) = self.solution(root, settings, control)? {
            let mut choices = self.choices(&solution, history);
            choices.retain(|choice| only.is_empty() || only.contains(&choice.mv));
            // The winner hurries and the loser delays. A score tells only so many distances apart.
            choices.sort_by_key(|choice| (-choice.value.score(), choice.value.win_in()));
            exact = choices.iter().all(|choice| choice.proven);
            variations.extend(choices.iter().take(settings.multipv).map(|choice| {
                let mut line = vec![choice.mv];
                if !choice.repeats {
                    let after = self.rules.play(root, &choice.mv);
                    line.extend(solution.line_within(&after, longest_line - 1));
                }
                // With a better defence perhaps hidden among the unproven moves, a loss is open too.
                let is_open = !choice.proven || !exact && choice.value.score() <= 0;
                let value = if is_open { choice.value.unproven() } else { choice.value };
                Variation::new(value, self.rules.typed_line(root, &line))
            }));
            nodes = solution.states();
        }
        if variations.is_empty() {
            let any: Vec<Move> =
                only.iter().copied().chain(self.rules.moves(root)).take(1).collect();
            variations
                .push(Variation::new(Evaluation::Estimate(0), self.rules.typed_line(root, &any)));
            exact = false;
        }
        let Variation { win_in, moves, .. } = &variations[0];
        let plies = win_in.map_or(moves.len() as u32, |plies| plies.unsigned_abs() as u32);
        let depth = if exact { plies } else { 0 };
        Ok(Report { nodes, elapsed: started.elapsed(), exact, ..Report::new(variations, depth) })
    }

    /// The table knows nothing of repetition. The winner's distance falls with every ply, so its
    /// value still holds if no position that the game has seen twice is nearer to the end.
    fn choices(&self, solution: &Solution, history: &History<Pegs>) -> Vec<ValuedMove> {
        let nearest = history.seen_twice().filter_map(|at| solution.value(at)?.plies()).min();
        let root = history.position();
        let choices = self.rules.moves(root).filter_map(|mv| {
            let after = self.rules.play(root, &mv);
            let repeats = history.is_seen_twice(&self.rules, &after);
            let for_opponent = if repeats { Value::Draw } else { solution.value(&after)? };
            let proven = for_opponent.plies().zip(nearest).is_none_or(|(own, other)| own <= other);
            let value = match for_opponent {
                Value::Win(plies) => Evaluation::Loss(plies + 1),
                Value::Loss(plies) => Evaluation::Win(plies + 1),
                Value::Draw => Evaluation::Draw,
            };
            Some(ValuedMove { mv, value, repeats, proven })
        });
        choices.collect()
    }
}

/// A move, with its value for the player who makes it.
struct ValuedMove {
    mv: Move,
    value: Evaluation,
    /// Whether it draws at once by repetition.
    repeats: bool,
    proven: bool,
}

impl fmt::Debug for PegGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}

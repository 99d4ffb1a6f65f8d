//! Iterative deepening: what is searched at the root, in what order, and when to stop.

use super::negamax::{Window, Worker};
use super::{Findings, MoveKey, Score, ScoredLine, Searchable};
use crate::game::Game;

/// A search that has got this far can afford one exhaustive look for a short win. With the threats
/// that quiescence follows, its depth covers every Phutball win in five plies.
const NODES_BEFORE_SWEEP: u64 = 150_000;
const SWEEP_DEPTH: i32 = 3;

/// Proving that a long win is the shortest can cost a million times more than finding it.
const LEAST_NODES_TO_SETTLE: u64 = 1_000_000;

/// Once a known result is in sight, so much more depth may still find a nearer way to it.
const DEPTH_TO_SPARE: u32 = 8;

type OnDepth<'a, M> = &'a mut dyn FnMut(&Findings<M>);

impl<G: Game, P: Searchable<G>> Worker<'_, G, P> {
    /// The main thread's search, for the best `wanted` lines.
    pub(super) fn deepen(
        mut self,
        root: &G::Position,
        wanted: usize,
        on_depth: OnDepth<G::Move>,
    ) -> Findings<G::Move> {
        let shared = self.counter.shared;
        let (mut findings, has_choice) = self.first_impression(root);
        let mut sweep_is_due = wanted == 1;
        for depth in 1..=shared.max_depth() {
            self.improve(root, depth, wanted, &mut findings.lines);
            if self.counter.is_expired {
                break;
            }
            findings.depth = depth;
            findings.exact = findings.lines[0].score == Score::win(1);
            findings.unchecked &= !findings.exact;
            if self.counter.nodes >= NODES_BEFORE_SWEEP && std::mem::take(&mut sweep_is_due) {
                self.sweep(root, &mut findings.lines[0]);
            }
            self.announce(&mut findings, on_depth);
            if findings.lines.iter().all(|line| line.score.is_proven()) {
                if wanted == 1 {
                    self.settle_distance(root, &mut findings, on_depth);
                }
                break;
            }
            let is_decided = |line: &ScoredLine<_>| {
                line.score.plies_to_decision().is_some_and(|plies| depth > plies + DEPTH_TO_SPARE)
            };
            if findings.lines.iter().all(is_decided) {
                break;
            }
            // On a clock, the time that an only move saves can be spent on a later one.
            if !shared.has_time_for_another_depth() || shared.limits.clock.is_some() && !has_choice
            {
                break;
            }
        }
        findings
    }

    /// A helper thread's search.
    pub(super) fn assist(mut self, root: &G::Position) {
        let mut lines = Vec::new();
        for depth in 1..=self.counter.shared.max_depth() {
            self.improve(root, depth, 1, &mut lines);
            if self.counter.is_expired {
                break;
            }
        }
    }

    /// Searches one depth. If it is cut short, the lines that it did not reach stay as they were.
    fn improve(
        &mut self,
        root: &G::Position,
        depth: u32,
        wanted: usize,
        lines: &mut Vec<ScoredLine<G::Move>>,
    ) {
        let mut stale = std::mem::take(lines);
        self.excluded.clear();
        while lines.len() < wanted {
            let Some(line) = self.aspire(root, depth, stale.first()) else { break };
            stale.retain(|old| old.moves.first() != line.moves.first());
            self.excluded.push(line.moves[0].clone());
            lines.push(line);
        }
        self.excluded.clear();
        lines.sort_by_key(|line| -line.score);
        lines.append(&mut stale);
        lines.truncate(wanted);
    }

    /// The best line that is not excluded, looked for first near the score of `previous`.
    fn aspire(
        &mut self,
        root: &G::Position,
        depth: u32,
        previous: Option<&ScoredLine<G::Move>>,
    ) -> Option<ScoredLine<G::Move>> {
        self.root_move = previous.map_or(MoveKey::NONE, |line| self.first_move_key(line));
        let mut margin = self.player.habits().aspiration;
        let mut window = match previous.filter(|line| depth > 3 && !line.score.counts_plies()) {
            Some(line) => Window { alpha: line.score.plus(-margin), beta: line.score.plus(margin) },
            None => Window::full(),
        };
        let mut best = None;
        loop {
            let score = self.search_root(root, depth as i32, window);
            if let Some(line) = self.root_line(depth) {
                self.root_move = self.first_move_key(&line);
                best = Some(line);
            }
            margin *= 3;
            if self.counter.is_expired || score == -Score::INFINITE {
                // The moves not yet searched might avoid a loss, so it is not proven.
                return best.filter(|line| !line.score.is_loss());
            } else if score <= window.alpha {
                window.alpha =
                    if score.counts_plies() { -Score::INFINITE } else { score.plus(-margin) };
            } else if score >= window.beta {
                window.beta =
                    if score.counts_plies() { Score::INFINITE } else { score.plus(margin) };
            } else {
                return best;
            }
        }
    }

    /// Replaces `best` if there is a short win that begins with a move too unlikely to have been
    /// searched. On a board too crowded for that, it gives up after as much work as came before.
    fn sweep(&mut self, root: &G::Position, best: &mut ScoredLine<G::Move>) {
        if best.score.is_proven() {
            return;
        }
        self.set_exhaustive(true);
        self.counter.ration(Some(self.counter.nodes));
        let wins_only = Window { alpha: Score::UNPROVEN_AT_MOST, ..Window::full() };
        self.search_root(root, SWEEP_DEPTH, wins_only);
        if let Some(win) = self.root_line(best.depth) {
            *best = win;
        }
        self.counter.ration(None);
        self.set_exhaustive(false);
    }

    /// The selective search may prove a slower win than the fastest. This looks for a faster one
    /// with nothing pruned, one depth at a time, until none can exist or that costs too much.
    fn settle_distance(
        &mut self,
        root: &G::Position,
        findings: &mut Findings<G::Move>,
        on_depth: OnDepth<G::Move>,
    ) {
        let shared = self.counter.shared;
        self.set_exhaustive(true);
        self.counter.ration(Some(LEAST_NODES_TO_SETTLE.max(4 * self.counter.nodes)));
        for depth in 1.. {
            let known = findings.lines[0].score;
            findings.exact = depth >= known.plies_to_end();
            if findings.exact || depth > shared.max_depth() || !shared.has_time_for_another_depth()
            {
                return;
            }
            self.root_move = self.first_move_key(&findings.lines[0]);
            let window = match known.is_loss() {
                true => Window { beta: known, ..Window::full() },
                false => Window { alpha: known, ..Window::full() },
            };
            let score = self.search_root(root, depth as i32, window);
            if self.counter.is_expired {
                return;
            }
            let Some(mut line) = self.root_line(findings.depth) else { continue };
            if score < window.beta || line.moves.first() != findings.lines[0].moves.first() {
                // Failing high, the loser has found a defence that lasts at least as long.
                line.score = score.min(window.beta);
                findings.lines[0] = line;
                self.announce(findings, on_depth);
            }
        }
    }

    fn root_line(&self, depth: u32) -> Option<ScoredLine<G::Move>> {
        let moves = self.variations[0].clone();
        (!moves.is_empty()).then_some(ScoredLine { score: self.root_score, moves, depth })
    }

    fn first_move_key(&self, line: &ScoredLine<G::Move>) -> MoveKey {
        line.moves.first().map_or(MoveKey::NONE, |mv| self.player.move_key(mv))
    }

    fn announce(&self, findings: &mut Findings<G::Move>, on_depth: OnDepth<G::Move>) {
        self.counter.publish();
        findings.nodes = self.counter.shared.nodes();
        findings.elapsed = self.counter.shared.budget.elapsed();
        on_depth(findings);
    }
}

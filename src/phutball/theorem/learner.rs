//! Draws the consequences of choices, and learns a clause from each dead end.
//!
//! This is the conflict-driven clause learning of SAT solvers, with one rule built in: no two legs
//! of a jump take the same man.

use std::cmp::Reverse;

use super::activity::Activity;
use super::clauses::{ClauseId, Clauses, Literal, PERMANENT, Watch};
use super::network::{LegId, LegNetwork};

/// Why a literal holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    Choice,
    /// It is the first literal of this clause, and the others are false.
    Clause(ClauseId),
    /// This leg is used, and takes one of the same men.
    Rival(LegId),
}

/// A clause that every winning jump obeys and the present choices break.
pub(super) type Conflict = Vec<Literal>;

pub(super) struct ClauseLearner<'a> {
    /// Without one, the legs are a formula's variables, and have no rivals.
    network: Option<&'a LegNetwork>,
    pub(super) clauses: Clauses,
    activity: Activity,
    /// Indexed by literal.
    holds: Vec<bool>,
    /// For each settled leg, how many choices had been made, and why it was settled.
    origins: Vec<(u32, Reason)>,
    /// Whether each leg was used when it was last settled.
    was_used: Vec<bool>,
    seen: Vec<bool>,
    /// The literals that hold, oldest first.
    trail: Vec<Literal>,
    /// The length of the trail before each choice.
    choices: Vec<usize>,
    propagated: usize,
    /// Whether the clauses are known to contradict each other, so that no jump wins.
    pub(super) refuted: bool,
    /// The work that has not been charged for yet.
    pub(super) steps: usize,
}

impl<'a> ClauseLearner<'a> {
    pub(super) fn new(network: &'a LegNetwork) -> Self {
        Self::of_legs(network.leg_ids().len(), Some(network))
    }

    /// A plain SAT solver, whose [`Self::most_active`] goes on until every variable is settled.
    pub(super) fn of_variables(count: u32) -> Self {
        let mut learner = Self::of_legs(count as usize, None);
        for variable in 0..count {
            learner.activity.bump(variable);
            learner.activity.offer(variable);
        }
        learner
    }

    fn of_legs(legs: usize, network: Option<&'a LegNetwork>) -> Self {
        Self {
            network,
            clauses: Clauses::new(legs),
            activity: Activity::new(legs),
            holds: vec![false; 2 * legs],
            origins: vec![(0, Reason::Choice); legs],
            was_used: vec![false; legs],
            seen: vec![false; legs],
            trail: Vec::new(),
            choices: Vec::new(),
            propagated: 0,
            refuted: false,
            steps: 0,
        }
    }

    /// The number of choices in force.
    pub(super) fn depth(&self) -> usize {
        self.choices.len()
    }

    pub(super) fn is_ruled_out(&self, leg: LegId) -> bool {
        self.holds(Literal::avoids(leg))
    }

    pub(super) fn is_required(&self, leg: LegId) -> bool {
        self.holds(Literal::uses(leg))
    }

    pub(super) fn is_settled(&self, leg: LegId) -> bool {
        self.is_required(leg) || self.is_ruled_out(leg)
    }

    /// The required legs, oldest first.
    pub(super) fn required(&self) -> impl Iterator<Item = LegId> {
        self.trail.iter().filter(|literal| literal.is_use()).map(|literal| literal.leg())
    }

    /// Whether `leg` is ruled out whatever the choices.
    pub(super) fn is_useless(&self, leg: LegId) -> bool {
        self.is_ruled_out(leg) && self.level(Literal::uses(leg)) == 0
    }

    /// Adds a clause for good. Nothing may have been propagated yet.
    pub(super) fn require(&mut self, clause: &[Literal]) {
        match *clause {
            [] => self.refuted = true,
            [only] if self.holds(!only) => self.refuted = true,
            [only] => self.settle(only, Reason::Choice),
            _ => _ = self.clauses.add(clause, PERMANENT),
        }
    }

    /// Assumes a literal that is not false. It counts as a choice even if it already holds.
    pub(super) fn choose(&mut self, literal: Literal) {
        self.choices.push(self.trail.len());
        self.settle(literal, Reason::Choice);
    }

    /// The open leg that has caused most trouble of late, the way that it was last settled.
    pub(super) fn most_active(&mut self) -> Option<Literal> {
        loop {
            let uses = Literal::uses(self.activity.pop()?);
            if !self.is_settled(uses.leg()) {
                return Some(if self.was_used[uses.leg() as usize] { uses } else { !uses });
            }
        }
    }

    pub(super) fn most_active_of(&self, legs: &[LegId]) -> Option<LegId> {
        let score = |leg: &LegId| self.activity.score(*leg);
        legs.iter().copied().max_by(|a, b| score(a).total_cmp(&score(b)))
    }

    /// Takes back all but the first `depth` choices.
    pub(super) fn backtrack(&mut self, depth: usize) {
        let Some(&kept) = self.choices.get(depth) else { return };
        for literal in self.trail.drain(kept..) {
            self.holds[literal.index()] = false;
            self.was_used[literal.leg() as usize] = literal.is_use();
            self.activity.offer(literal.leg());
        }
        self.choices.truncate(depth);
        self.propagated = kept;
    }

    /// Settles all that follows from the choices.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            if literal.is_use() {
                self.rule_out_rivals(literal.leg())?;
            }
            let mut watches = std::mem::take(&mut self.clauses.watches[(!literal).index()]);
            self.steps += 1 + watches.len();
            let mut broken = None;
            watches.retain_mut(|watch| {
                self.holds(watch.witness)
                    || broken.is_some()
                    || self.visit(watch, !literal, &mut broken)
            });
            self.clauses.watches[(!literal).index()] = watches;
            if let Some(id) = broken {
                let clause = &mut self.clauses.all[id as usize];
                clause.in_use = true;
                return Err(clause.literals.to_vec());
            }
        }
        Ok(())
    }

    /// Learns why `conflict` arose, and jumps back past every choice that played no part in it.
    pub(super) fn learn(&mut self, conflict: &[Literal]) {
        let depth = conflict.iter().map(|&literal| self.level(literal)).max().unwrap_or(0);
        self.backtrack(depth);
        if depth == 0 {
            self.refuted = true;
            return;
        }
        let mut lesson = self.explain(conflict);
        let glue = self.order_and_grade(&mut lesson);
        self.backtrack(lesson.get(1).map_or(0, |&literal| self.level(literal)));
        let reason = match lesson.len() {
            1 => Reason::Choice,
            _ => Reason::Clause(self.clauses.add(&lesson, glue)),
        };
        self.settle(lesson[0], reason);
        self.activity.decay();
        self.clauses.forget(|id, first| {
            self.holds[first.index()] && self.origins[first.leg() as usize].1 == Reason::Clause(id)
        });
    }

    /// Like [`ClauseLearner::learn`], for a conflict that is not among the clauses yet.
    pub(super) fn learn_new(&mut self, mut conflict: Conflict) {
        conflict.retain(|&literal| self.level(literal) > 0);
        let glue = self.order_and_grade(&mut conflict);
        // With one literal of the last level, the lesson is this very clause.
        if conflict.len() > 1 && self.level(conflict[0]) == self.level(conflict[1]) {
            self.clauses.add(&conflict, glue.max(3));
        }
        self.learn(&conflict);
    }

    fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    fn level(&self, literal: Literal) -> usize {
        self.origins[literal.leg() as usize].0 as usize
    }

    fn settle(&mut self, literal: Literal, reason: Reason) {
        if !std::mem::replace(&mut self.holds[literal.index()], true) {
            self.origins[literal.leg() as usize] = (self.depth() as u32, reason);
            self.trail.push(literal);
        }
    }

    fn rule_out_rivals(&mut self, leg: LegId) -> Result<(), Conflict> {
        let Some(network) = self.network else { return Ok(()) };
        for &man in network.takes(leg) {
            let rivals = network.taking.at(man);
            self.steps += rivals.len();
            for &rival in rivals.iter().filter(|&&rival| rival != leg) {
                if self.holds(Literal::uses(rival)) {
                    return Err(vec![Literal::avoids(leg), Literal::avoids(rival)]);
                }
                self.settle(Literal::avoids(rival), Reason::Rival(leg));
            }
        }
        Ok(())
    }

    /// Reads a clause whose watched literal `failed` has turned false. Returns whether the watch stays.
    fn visit(&mut self, watch: &mut Watch, failed: Literal, broken: &mut Option<ClauseId>) -> bool {
        let literals = &mut self.clauses.all[watch.clause as usize].literals;
        if literals[0] == failed {
            literals.swap(0, 1);
        }
        watch.witness = literals[0];
        if self.holds[watch.witness.index()] {
            return true;
        }
        if let Some(open) = (2..literals.len()).find(|&at| !self.holds[(!literals[at]).index()]) {
            literals.swap(1, open);
            self.clauses.watches[literals[1].index()].push(*watch);
            return false;
        }
        if self.holds(!watch.witness) {
            *broken = Some(watch.clause);
        } else {
            self.settle(watch.witness, Reason::Clause(watch.clause));
        }
        true
    }

    /// The false literals that forced the leg of `literal` to be settled, or none for a choice.
    fn causes(&self, literal: Literal) -> Option<impl Iterator<Item = Literal>> {
        let (rest, rival) = match self.origins[literal.leg() as usize].1 {
            Reason::Choice => return None,
            Reason::Clause(id) => (&self.clauses.all[id as usize].literals[1..], None),
            Reason::Rival(leg) => (&[][..], Some(Literal::avoids(leg))),
        };
        Some(rest.iter().copied().chain(rival))
    }

    /// Replaces literals by their causes until only one of the last choice's level is left.
    fn explain(&mut self, conflict: &[Literal]) -> Vec<Literal> {
        let mut lesson = Vec::new();
        let mut causes = conflict.to_vec();
        let (mut open, mut at) = (0, self.trail.len());
        let pivot = loop {
            self.steps += causes.len();
            for cause in causes.drain(..) {
                let level = self.level(cause);
                if level > 0 && !std::mem::replace(&mut self.seen[cause.leg() as usize], true) {
                    self.activity.bump(cause.leg());
                    if level == self.depth() { open += 1 } else { lesson.push(cause) }
                }
            }
            at -= 1;
            while !std::mem::take(&mut self.seen[self.trail[at].leg() as usize]) {
                at -= 1;
            }
            open -= 1;
            let literal = self.trail[at];
            if open == 0 {
                break !literal;
            }
            if let Reason::Clause(id) = self.origins[literal.leg() as usize].1 {
                self.clauses.all[id as usize].in_use = true;
            }
            causes.extend(self.causes(literal).into_iter().flatten());
        };
        self.shorten(&mut lesson);
        lesson.push(pivot);
        lesson
    }

    /// Drops the literals that the others imply. They are all marked as seen, and end up unmarked.
    fn shorten(&mut self, lesson: &mut Vec<Literal>) {
        let level_bit = |level: usize| 1u64 << (level % 64);
        let levels = lesson.iter().fold(0, |set, &literal| set | level_bit(self.level(literal)));
        let mut seen = std::mem::take(&mut self.seen);
        let mut marked = lesson.clone();
        lesson.retain(|&literal| {
            let known = marked.len();
            let (mut next, mut done) = (Some(literal), known);
            while let Some(literal) = next {
                let possible = levels & level_bit(self.level(literal)) != 0;
                let Some(causes) = self.causes(literal).filter(|_| possible) else {
                    marked.drain(known..).for_each(|literal| seen[literal.leg() as usize] = false);
                    return true;
                };
                marked.extend(causes.filter(|&cause| {
                    self.level(cause) > 0
                        && !std::mem::replace(&mut seen[cause.leg() as usize], true)
                }));
                next = marked.get(done).copied();
                done += 1;
            }
            false
        });
        marked.iter().for_each(|literal| seen[literal.leg() as usize] = false);
        self.seen = seen;
    }

    /// Sorts a false clause by level, latest first, and counts its levels.
    fn order_and_grade(&self, clause: &mut [Literal]) -> u32 {
        clause.sort_by_key(|&literal| Reverse(self.level(literal)));
        clause.chunk_by(|&a, &b| self.level(a) == self.level(b)).count() as u32
    }
}

//! Chooses the method for a question, keeps to the limits, and words the answer.

use std::time::Duration;

use super::campaign::Campaign;
use super::checkpoint;
use super::deduce::{Gap, Theory};
use super::export::{Proof, action};
use super::library::Citation;
use super::pitch::{Play, State, Turn};
use super::question::Question;
use super::search::Prover;
use super::tablebase::Tablebase;
use super::{Error, Progress, Solution, SolveOptions, Verdict};
use crate::game::{Notation, Outcome, Side};
use crate::phutball::theorem;
use crate::retrograde::{Value, best_move};
use crate::runtime::{Budget, Instant, Stop};

/// A table of up to this many positions takes about a second, and is made at once. 7x3 has 31
/// million.
const QUICK_TABLE: u64 = 1 << 26;

/// A larger one is made when the search has had this many rounds.
const ROUNDS_BEFORE_TABLE: u64 = 9;

pub(super) struct Run<'a, const W: usize> {
    pub(super) question: Question<W>,
    pub(super) options: &'a SolveOptions,
    pub(super) budget: Budget<'a>,
    pub(super) report: &'a mut (dyn FnMut(Progress) + Send),
}

impl<const W: usize> Run<'_, W> {
    pub(super) fn solve(mut self) -> Result<Solution, Error> {
        let Question { game, position, outcome, .. } = &self.question;
        match *outcome {
            Some(Outcome::Draw) => return Ok(Solution::bare(Verdict::Draw, 0)),
            Some(Outcome::Win(winner)) => {
                return Ok(Solution { plies: Some(0), ..Solution::bare(self.verdict(winner), 0) });
            }
            None => {}
        }
        // This is exact however crowded the board is, which the search's glance is not.
        let setup = game.setup(position);
        let theorem::Decision { verdict, nodes } =
            theorem::decide(&setup, game.options, self.budget);
        match verdict {
            theorem::Verdict::Win(jump) => {
                let (plies, best_move) = (Some(1), Some(jump.to_string()));
                let proof = Some(Proof::of_jump(setup, game.options, jump.landings()));
                return Ok(Solution { verdict: Verdict::Win, plies, best_move, nodes, proof });
            }
            theorem::Verdict::Unknown(stop) => return Ok(stopped(stop, nodes)),
            theorem::Verdict::NoWinningJump => {}
        }
        let solution = match self.table_positions() {
            Some(..=QUICK_TABLE) => Solution::bare(Verdict::Undecided, 0),
            _ => self.by_search()?,
        };
        Ok(match (solution.verdict, self.table_positions()) {
            (Verdict::Undecided, Some(positions)) => self
                .by_table(solution.nodes + positions)
                .unwrap_or_else(|stop| stopped(stop, solution.nodes)),
            _ => solution,
        })
    }

    fn verdict(&self, winner: Side) -> Verdict {
        if winner == self.question.position.side { Verdict::Win } else { Verdict::Loss }
    }

    /// The size of the board's table, if the limits allow one.
    fn table_positions(&self) -> Option<u64> {
        let (positions, bytes) = Tablebase::<W>::needs(self.question.game.size)?;
        (positions <= self.budget.nodes && bytes <= self.budget.bytes).then_some(positions)
    }

    fn by_table(&mut self, nodes: u64) -> Result<Solution, Stop> {
        let mut table = Tablebase::new(&self.question, &self.budget)?;
        let Question { game, position, .. } = &self.question;
        let (value, mover) = (table.value(position), position.side);
        let best_move = best_move(game, position, |next| Some(table.value(next)));
        let best_move = best_move.map(|mv| game.write_move(position, &mv));
        let winner = match value {
            Value::Win(_) => Some(mover),
            Value::Loss(_) => Some(mover.opponent()),
            Value::Draw => None,
        };
        let mut proof = None;
        if let Some(winner) = winner.filter(|_| self.options.wants_proof) {
            // A proof knows nothing of history, and needs a table that is symmetric.
            if !std::mem::take(&mut self.question.drawn).is_empty() {
                drop(table);
                table = Tablebase::new(&self.question, &self.budget)?;
            }
            let theory = Theory::new(&self.question, winner);
            let cited = transcribe(&table, &theory, &theory.root, &self.budget)
                .and_then(|()| theory.conclusion());
            proof = cited.map(|cited| {
                Proof::new(theory, self.question.game.setup(&self.question.position), cited)
            });
        }
        let verdict = winner.map_or(Verdict::Draw, |winner| self.verdict(winner));
        Ok(Solution { verdict, plies: value.plies(), best_move, nodes, proof })
    }

    fn by_search(&mut self) -> Result<Solution, Error> {
        let (subject, path) = (self.question.subject(), self.options.checkpoint.as_deref());
        let mut campaign = Campaign::new(&self.question, self.options.seed);
        let save =
            |campaign: &_| path.map_or(Ok(()), |path| checkpoint::save(campaign, &subject, path));
        if let Some(path) = path
            && let Some(stop) = checkpoint::resume(&mut campaign, &subject, path, &self.budget)?
        {
            return Ok(stopped(stop, campaign.schedule.nodes));
        }
        let resumed = campaign.schedule.nodes;
        let (mut saved, mut saving) = (Instant::now(), Duration::ZERO);
        let unproved = loop {
            let schedule = campaign.schedule;
            let is_table_due =
                schedule.round >= ROUNDS_BEFORE_TABLE && self.table_positions().is_some();
            if campaign.is_over() || is_table_due {
                break Verdict::Undecided;
            }
            (self.report)(Progress {
                nodes: schedule.nodes,
                resumed_nodes: resumed,
                lemmas: campaign.lemmas(),
                round: schedule.round,
                attacker: schedule.attacker(),
                is_practising: schedule.is_practice(),
            });
            // A large checkpoint is saved less often, so that it takes at most a tenth of the time.
            if saved.elapsed() >= self.options.checkpoint_interval.max(10 * saving) {
                let started = Instant::now();
                save(&campaign)?;
                (saved, saving) = (Instant::now(), started.elapsed());
            }
            let left = self.budget.nodes.saturating_sub(schedule.nodes - resumed);
            let allowed =
                self.budget.check().and(if left == 0 { Err(Stop::Nodes) } else { Ok(()) });
            if let Err(stop) = allowed.and_then(|()| campaign.advance(left, &self.budget)) {
                break Verdict::Stopped(stop);
            }
        };
        let (last_save, nodes) = (save(&campaign), campaign.schedule.nodes);
        let concluded = |prover: Prover<W>| Some((prover.theory.conclusion()?, prover));
        match campaign.provers.into_iter().find_map(concluded) {
            // A proof in hand makes the checkpoint needless, so a full disk must not cost it.
            Some((cited, prover)) => self.by_lemmas(prover, cited, nodes),
            None => last_save.map(|()| Solution::bare(unproved, nodes)),
        }
    }

    fn by_lemmas(&self, prover: Prover<W>, cited: Citation, nodes: u64) -> Result<Solution, Error> {
        let Question { game, position, .. } = &self.question;
        prover.graph.shrink_to(0);
        let (play, mirrored) = match prover.theory.root.turn {
            Turn::Attacker => (prover.theory.library.play(cited), cited.mirrored),
            Turn::Defender => (toughest_defence(&prover), false),
        };
        let text = action(&prover.theory.pitch, play).text(game.size, mirrored);
        let best_move = Some(game.write_move(position, &game.parse_move(position, &text)?));
        let proof = Proof::new(prover.theory, game.setup(position), cited);
        // No jump scores now, so nothing is quicker than these.
        let plies = Some(proof.longest_line()).filter(|&plies| plies <= 3);
        let verdict = self.verdict(proof.winner());
        Ok(Solution { verdict, plies, best_move, nodes, proof: Some(proof) })
    }
}

fn stopped(stop: Stop, nodes: u64) -> Solution {
    Solution::bare(Verdict::Stopped(stop), nodes)
}

/// The defence whose refutation looks costliest.
fn toughest_defence<const W: usize>(prover: &Prover<W>) -> Play {
    let Theory { pitch, root, .. } = &prover.theory;
    let (judge, (jumps, _)) = (prover.estimator.after(pitch, root), pitch.jumps(root, 500));
    let costs = pitch.plays(&jumps, pitch.vacant(root)).map(|play| (play, judge.cost(play)));
    costs.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Play::PASS, |(play, _)| play)
}

/// Turns the table's quickest win from `state` into lemmas.
fn transcribe<const W: usize>(
    table: &Tablebase<W>,
    theory: &Theory<W>,
    state: &State<W>,
    budget: &Budget,
) -> Option<()> {
    let pitch = &theory.pitch;
    let state = &pitch.canonical(state);
    budget.check().ok()?;
    if theory.library.covers(pitch, state, &mut 0) {
        return Some(());
    }
    let value = |at: &State<W>| table.value_of(at.men, at.ball, pitch.side(at.turn));
    if state.turn == Turn::Attacker {
        let wanted = Value::Loss(value(state).plies()?.checked_sub(1)?);
        let jumps = pitch.jumps(state, usize::MAX).0.into_iter().map(|jump| jump.play);
        let mut plays = jumps.chain(pitch.vacant(state).cells().map(Play::place));
        let play = plays.find(|&play| value(&pitch.play(state, play)) == wanted)?;
        let next = pitch.play(state, play);
        if pitch.scorer(next.ball).is_none() {
            transcribe(table, theory, &next, budget)?;
        }
        return theory.attack(state, play).map(drop);
    }
    loop {
        let open = match theory.defend(state) {
            Ok(_) => return Some(()),
            Err(Gap::Open(plays)) => plays,
            Err(Gap::Hopeless) => return None,
        };
        open.iter()
            .try_for_each(|&play| transcribe(table, theory, &pitch.play(state, play), budget))?;
    }
}

//! Chooses the method for a question, keeps to the limits, and words the answer.

use std::time::Duration;

use super::campaign::Campaign;
use super::checkpoint::SolveCheckpoint;
use super::deduce::{Gap, Theory};
use super::export::Proof;
use super::pitch::{Play, ProverPosition, Turn};
use super::question::PosedProblem;
use super::search::Prover;
use super::shards::ProofShards;
use super::split::Split;
use super::tablebase::Tablebase;
use super::{Error, Progress, Solution, SolveOptions, Verdict};
use crate::game::{Notation, Outcome, Side};
use crate::phutball::theorem;
use crate::retrograde::{Value, best_move};
use crate::runtime::{Budget, Instant, Shard, Stop};

/// A table of up to this many positions takes about a second, and is made at once. 7x3 has 31
/// million.
const QUICK_TABLE: u64 = 1 << 26;

/// A larger one is made when the search has had this many rounds.
const ROUNDS_BEFORE_TABLE: u64 = 10;

/// What part a run has in a proof.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Whole,
    Shard(Shard),
    Merge(&'a ProofShards),
}

pub(super) struct Run<'a, const W: usize> {
    pub(super) question: PosedProblem<W>,
    pub(super) role: Role<'a>,
    pub(super) options: &'a SolveOptions,
    pub(super) budget: Budget<'a>,
    pub(super) report: &'a mut (dyn FnMut(Progress) + Send),
}

impl<'a, const W: usize> Run<'a, W> {
    pub(super) fn solve(mut self) -> Result<Solution, Error> {
        if let Role::Shard(_) = self.role {
            return self.by_search();
        }
        let PosedProblem { game, position, outcome, .. } = &self.question;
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
                let proof = Proof::of_jump(setup, game.options, jump.landings()).ok();
                return Ok(Solution {
                    plies,
                    best_move,
                    proof,
                    ..Solution::bare(Verdict::Win, nodes)
                });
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
        Tablebase::<W>::positions_within(self.question.game.size, &self.budget)
    }

    fn by_table(&mut self, nodes: u64) -> Result<Solution, Stop> {
        let mut table = Tablebase::new(&self.question, &self.budget)?;
        let PosedProblem { game, position, .. } = &self.question;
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
            proof = transcribe(&table, &theory, &theory.root, &self.budget)
                .and_then(|()| theory.proof(&self.question).ok()?);
        }
        let verdict = winner.map_or(Verdict::Draw, |winner| self.verdict(winner));
        Ok(Solution { plies: value.plies(), best_move, proof, ..Solution::bare(verdict, nodes) })
    }

    /// A campaign with the goals of the role, and the lemmas of the checkpoint and the shards.
    fn prepare(&self) -> Result<Result<(Campaign<W>, Option<SolveCheckpoint<'a>>), Stop>, Error> {
        let (Self { question, budget, role, .. }, options) = (self, self.options);
        let (shard, shards) = match *role {
            Role::Whole => (None, 0),
            Role::Shard(shard) => (Some(shard), shard.count),
            Role::Merge(shards) => (None, shards.paths().len() as u32),
        };
        let has_table = Tablebase::<W>::needs(question.game.size).is_some();
        let split = match shards == 0 || has_table || question.outcome.is_some() {
            true => Ok(Split::none()),
            false => Split::new(question, shards, budget.control),
        };
        let agenda = match (split, shard) {
            (Err(stop), _) => return Ok(Err(stop)),
            (Ok(split), Some(shard)) => split.share(shard),
            (Ok(split), None) => split.trunk(),
        };
        let mut campaign = Campaign::new(question, options.seed);
        // A shard's new file must not pass for that of a finished one.
        campaign.schedule.goals_left = agenda.goals.len() as u64;
        let subject = question.subject(shard);
        let open = |path| SolveCheckpoint::open(path, &subject, &mut campaign, budget);
        let mut checkpoint = match options.checkpoint.as_deref().map(open).transpose()?.transpose()
        {
            Ok(checkpoint) => checkpoint,
            Err(stop) => return Ok(Err(stop)),
        };
        if let Role::Merge(shards) = *role {
            for path in shards.paths() {
                if let Err(stop) = ProofShards::absorb(path, &mut campaign, budget)? {
                    return Ok(Err(stop));
                }
                checkpoint.as_mut().map(|it| it.save(&campaign, false)).transpose()?;
            }
            campaign.schedule.nodes = campaign.schedule.nodes.max(shards.nodes);
        }
        campaign.follow(agenda);
        Ok(Ok((campaign, checkpoint)))
    }

    fn by_search(&mut self) -> Result<Solution, Error> {
        let (mut campaign, mut checkpoint) = match self.prepare()? {
            Ok(prepared) => prepared,
            Err(stop) => return Ok(stopped(stop, 0)),
        };
        let is_shard = matches!(self.role, Role::Shard(_));
        let resumed = campaign.schedule.nodes;
        let (mut saved, mut saving) = (Instant::now(), Duration::ZERO);
        let unproved = loop {
            let schedule = campaign.schedule;
            let is_table_due =
                schedule.round >= ROUNDS_BEFORE_TABLE && self.table_positions().is_some();
            if if is_shard { schedule.goals_left == 0 } else { campaign.is_over() || is_table_due }
            {
                break Verdict::Undecided;
            }
            (self.report)(Progress {
                nodes: schedule.nodes,
                resumed_nodes: resumed,
                lemmas: campaign.lemmas(),
                round: schedule.round,
                attacker: schedule.attacker(),
                is_practising: schedule.is_practice(),
                goals_left: schedule.goals_left,
            });
            // On a slow disk saves are rarer, so that they take at most a tenth of the time.
            let is_due = saved.elapsed() >= self.options.checkpoint_interval.max(10 * saving);
            if let Some(checkpoint) = &mut checkpoint
                && (is_due || campaign.unsaved_bytes() > self.budget.bytes / 16)
            {
                let started = Instant::now();
                checkpoint.save(&campaign, false)?;
                (saved, saving) = (Instant::now(), started.elapsed());
            }
            let left = self.budget.nodes.saturating_sub(schedule.nodes - resumed);
            let allowed =
                self.budget.check().and(if left == 0 { Err(Stop::Nodes) } else { Ok(()) });
            if let Err(stop) = allowed.and_then(|()| campaign.advance(left, &self.budget)) {
                break Verdict::Stopped(stop);
            }
        };
        let nodes = campaign.schedule.nodes;
        let has_news = is_shard || nodes > resumed || campaign.unsaved_bytes() > 0;
        let last_save = checkpoint.filter(|_| has_news).map(|mut it| it.save(&campaign, true));
        let has_won = |prover: &Prover<W>| !is_shard && prover.theory.conclusion().is_some();
        match campaign.provers.into_iter().find(has_won) {
            // A proof in hand makes the checkpoint needless, so a full disk must not cost it.
            Some(prover) => self.by_lemmas(prover, nodes),
            None => last_save.transpose().map(|_| Solution::bare(unproved, nodes)),
        }
    }

    fn by_lemmas(&self, prover: Prover<W>, nodes: u64) -> Result<Solution, Error> {
        prover.graph.shrink_to(0);
        let Theory { pitch, root, .. } = &prover.theory;
        let defence = (root.turn == Turn::Defender).then(|| toughest_defence(&prover));
        let defence = defence.map(|play| pitch.action(play).text(pitch.game.size, false));
        let verdict = self.verdict(pitch.attacker);
        let path = self.options.checkpoint.clone().unwrap_or_default();
        let proof = prover.theory.proof(&self.question);
        let proof = proof.map_err(|source| Error::Resume { path, source })?;
        let text = defence.or(proof.as_ref().map(|proof| proof.first_move.clone()));
        let best_move = text.map(|text| self.question.move_text(&text)).transpose()?;
        // No jump scores now, so nothing is quicker than these.
        let plies = proof.as_ref().map(Proof::longest_line).filter(|&plies| plies <= 3);
        Ok(Solution { plies, best_move, proof, ..Solution::bare(verdict, nodes) })
    }
}

fn stopped(stop: Stop, nodes: u64) -> Solution {
    Solution::bare(Verdict::Stopped(stop), nodes)
}

/// The defence whose refutation looks costliest.
fn toughest_defence<const W: usize>(prover: &Prover<W>) -> Play {
    let Theory { pitch, root, .. } = &prover.theory;
    let (judge, (jumps, _)) = (prover.net.after(pitch, root), pitch.jumps(root, 500));
    let costs = pitch.plays(&jumps, pitch.vacant(root)).map(|play| (play, judge.cost(play)));
    costs.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Play::PASS, |(play, _)| play)
}

/// Turns the table's quickest win from `state` into lemmas.
fn transcribe<const W: usize>(
    table: &Tablebase<W>,
    theory: &Theory<W>,
    state: &ProverPosition<W>,
    budget: &Budget,
) -> Option<()> {
    let pitch = &theory.pitch;
    let state = &pitch.canonical(state);
    budget.check().ok()?;
    if theory.library.covers(pitch, state, &mut 0) {
        return Some(());
    }
    let value = |at: &ProverPosition<W>| table.value_of(at.men, at.ball, pitch.side(at.turn));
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

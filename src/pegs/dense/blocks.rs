//! Moves between ranks, a block at a time.
//!
//! The first few digits of a rank are its low part. Positions that agree on the other digits form a
//! block of consecutive ranks, and a rule takes a whole block into one other block. Where a
//! position lands inside that block depends on its low part alone, so one table serves every
//! block, and a move costs a look-up, a comparison and an addition.

use std::hint::select_unpredictable;

use smallvec::{SmallVec, smallvec};

use super::Ranking;
use crate::pegs::rule::Rule;
use crate::retrograde::{Graph, ones};
use crate::runtime::cpu::Cpu;

/// The offset after a rule that the low pegs cannot pay for. It lies beyond every block.
const ILLEGAL: u16 = u16::MAX;
/// The tables may take this many bytes, or a sixteenth of a byte a position if that is more.
const SMALL_TABLES: usize = 1 << 22;

pub(super) struct Blocks<'a> {
    ranking: &'a Ranking,
    /// The number of low digits.
    low: usize,
    /// For each high digit, what each of its values adds to the rank.
    terms: Vec<Vec<usize>>,
    /// The size of a block, by its first high digit.
    sizes: Vec<usize>,
    forward: RuleSteps,
    backward: RuleSteps,
    /// For each rule and each offset in a block, the offset after the move. The move is legal if
    /// that is inside the new block.
    after: Vec<Vec<u16>>,
    /// The same for undoing a move, but by offset and then rule: positions come one by one, and
    /// each then costs a single cache line.
    before: Vec<u16>,
}

/// The rules in one direction.
struct RuleSteps {
    steps: Vec<RuleStep>,
    /// For each high peg and each count on it, a bit for each rule that it can pay for. The first
    /// high peg stands for the low ones too.
    payable: Vec<u64>,
}

struct RuleStep {
    rule: usize,
    /// What the rule adds to the first high digit.
    growth: isize,
    /// The high digits that it changes, and by how much.
    shifts: Vec<(usize, isize)>,
}

/// A digit's value, and the ranks that share it and every digit above it.
#[derive(Clone, Copy, Default)]
struct Digit {
    sum: usize,
    start: usize,
    end: usize,
}

impl<'a> Blocks<'a> {
    /// Returns `None` if blocks would be too small to pay, or their tables too large.
    pub(super) fn new(ranking: &'a Ranking, rules: &[Rule]) -> Option<Self> {
        let (pegs, disks, positions) = (ranking.pegs, ranking.disks, ranking.positions());
        let affordable = SMALL_TABLES.max(positions / 16) / (4 * rules.len().max(1));
        let low = (1..pegs - 1).rev().find(|&low| {
            let largest = ranking.spreads(low, disks);
            largest <= affordable.min(ILLEGAL.into()) && (low == 1 || largest <= positions / 16)
        })?;
        // A block costs a step for each high peg, and must hold enough positions to repay it.
        let blocks = ranking.spreads(pegs - 1 - low, disks);
        if blocks.saturating_mul(pegs - low) / 32 > positions {
            return None;
        }
        let terms =
            (low..pegs - 1).map(|peg| (0..=disks).map(|sum| ranking.term(peg, sum)).collect());
        let reversed = Rule::reverse_all(rules);
        let offsets = |rule| offsets_after(ranking, &shifts(ranking, rule)[..low]);
        let mut before = vec![0; ranking.spreads(low, disks) * rules.len()];
        for (index, rule) in reversed.iter().enumerate() {
            let column = before[index..].iter_mut().step_by(rules.len());
            column.zip(offsets(rule)).for_each(|(slot, offset)| *slot = offset);
        }
        Some(Self {
            ranking,
            low,
            terms: terms.collect(),
            sizes: (0..=disks).map(|sum| ranking.spreads(low, sum)).collect(),
            forward: RuleSteps::new(ranking, low, rules),
            backward: RuleSteps::new(ranking, low, &reversed),
            after: rules.iter().map(offsets).collect(),
            before,
        })
    }

    /// The high digits before the first block, and last the number of disks.
    fn cursor(&self) -> SmallVec<[Digit; 16]> {
        let mut digits: SmallVec<_> = smallvec![Digit::default(); self.ranking.pegs - self.low - 1];
        digits.push(Digit { sum: self.ranking.disks, start: 0, end: self.ranking.positions() });
        digits
    }

    /// Moves on to the block that holds `rank`, finding only the digits that change.
    #[inline(always)]
    fn seek(&self, digits: &mut [Digit], rank: usize) {
        let changed = digits.iter().take_while(|digit| digit.end <= rank).count();
        for at in (0..changed).rev() {
            let (above, terms) = (digits[at + 1], &self.terms[at]);
            let sum = terms.partition_point(|&term| term <= rank - above.start) - 1;
            let start = above.start + terms[sum];
            digits[at] =
                Digit { sum, start, end: start + self.ranking.spreads(self.low + at, sum) };
        }
    }

    /// Visits each rule that the high pegs allow, with the size of the block that it leads to.
    #[inline(always)]
    fn each_step(
        &self,
        steps: &RuleSteps,
        digits: &[Digit],
        mut visit: impl FnMut(&RuleStep, u16),
    ) {
        let counts = self.ranking.disks + 1;
        let words = steps.payable.chunks_exact(digits.len() * counts);
        for (payable, steps) in words.zip(steps.steps.chunks(64)) {
            let (mut allowed, mut below) = (u64::MAX, 0);
            for (peg, digit) in digits.iter().enumerate() {
                allowed &= payable[peg * counts + digit.sum - below];
                below = digit.sum;
            }
            for step in ones(allowed).map(|at| &steps[at]) {
                visit(step, self.sizes[digits[0].sum.wrapping_add_signed(step.growth)] as u16);
            }
        }
    }

    /// The first rank of the block that `step` leads to.
    #[inline(always)]
    fn start_after(&self, step: &RuleStep, digits: &[Digit]) -> usize {
        step.shifts.iter().fold(digits[0].start, |start, &(at, by)| {
            let (terms, sum) = (&self.terms[at], digits[at].sum);
            start - terms[sum] + terms[sum.wrapping_add_signed(by)]
        })
    }
}

impl Graph for Blocks<'_> {
    fn positions(&self) -> usize {
        self.ranking.positions()
    }

    fn most_moves(&self) -> usize {
        self.forward.steps.len()
    }

    fn count_moves(&self, first: usize, counts: &mut [u32]) {
        let digits = &mut *self.cursor();
        let (mut rank, end) = (first, first + counts.len());
        Cpu::detect().run(
            #[inline(always)]
            || {
                while rank < end {
                    self.seek(digits, rank);
                    let block = digits[0];
                    let counts = &mut counts[rank - first..block.end.min(end) - first];
                    self.each_step(
                        &self.forward,
                        digits,
                        #[inline(always)]
                        |step, size| {
                            let offsets = &self.after[step.rule][rank - block.start..];
                            for (count, &offset) in counts.iter_mut().zip(offsets) {
                                *count += u32::from(offset < size);
                            }
                        },
                    );
                    rank = block.end;
                }
            },
        );
        if first == Ranking::GOAL {
            counts[0] = 0;
        }
    }

    fn predecessors(&self, mut positions: &[usize], found: &mut [usize]) -> usize {
        let digits = &mut *self.cursor();
        // Skipping an illegal move would make every later write wait for its look-up.
        let filler = positions.first().copied().unwrap_or_default();
        let (rules, mut count) = (self.most_moves(), 0);
        while let Some(&first) = positions.first() {
            self.seek(digits, first);
            let block = digits[0];
            let members = positions.iter().take_while(|&&rank| rank < block.end).count();
            let (members, rest) = positions.split_at(members);
            self.each_step(
                &self.backward,
                digits,
                #[inline(always)]
                |step, size| {
                    let (start, offsets) =
                        (self.start_after(step, digits), &self.before[step.rule..]);
                    for (slot, &rank) in found[count..].iter_mut().zip(members) {
                        let offset = offsets[(rank - block.start) * rules];
                        let before = start + usize::from(offset);
                        *slot = select_unpredictable(offset < size, before, filler);
                    }
                    count += members.len();
                },
            );
            positions = rest;
        }
        count
    }
}

impl RuleSteps {
    fn new(ranking: &Ranking, low: usize, rules: &[Rule]) -> Self {
        let (high, counts) = (ranking.pegs - low, ranking.disks + 1);
        let mut payable = vec![0; rules.len().div_ceil(64) * high * counts];
        let mut steps = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let high_shifts = &shifts(ranking, rule)[low..];

            let words = payable[index / 64 * high * counts..].chunks_mut(counts);
            let mut below = 0;
            for (by_count, &shift) in words.zip(high_shifts) {
                let needed = (below - shift).max(0) as usize;
                by_count[needed..].iter_mut().for_each(|word| *word |= 1 << (index % 64));
                below = shift;
            }
            steps.push(RuleStep {
                rule: index,
                growth: high_shifts[0],
                shifts: (0..).zip(high_shifts.iter().copied()).filter(|&(_, by)| by != 0).collect(),
            });
        }
        Self { steps, payable }
    }
}

/// What a rule adds to each digit.
fn shifts(ranking: &Ranking, rule: &Rule) -> Vec<isize> {
    let mut shifts = vec![0; ranking.pegs];
    rule.changes().iter().for_each(|&(peg, by)| shifts[peg] = by as isize);
    (1..ranking.pegs).for_each(|peg| shifts[peg] += shifts[peg - 1]);
    shifts
}

/// Where adding `shifts` to the low digits takes each offset.
fn offsets_after(ranking: &Ranking, shifts: &[isize]) -> Vec<u16> {
    let largest = ranking.spreads(shifts.len(), ranking.disks);
    let mut offsets = Vec::with_capacity(largest);
    let top = ranking.disks;
    push_offsets(ranking, shifts, top, Some((top, 0)), &mut offsets);
    offsets
}

/// Runs through the digits that `shifts` covers, the highest of them up to `top`. `after` is the
/// most that it may be after the move, and what the digits above then add, if they are legal.
fn push_offsets(
    ranking: &Ranking,
    shifts: &[isize],
    top: usize,
    after: Option<(usize, usize)>,
    offsets: &mut Vec<u16>,
) {
    let Some((&shift, lower)) = shifts.split_last() else {
        return offsets.push(after.map_or(ILLEGAL, |(_, offset)| offset as u16));
    };
    for sum in 0..=top {
        let after = after.and_then(|(most, offset)| {
            let sum = sum.checked_add_signed(shift).filter(|&sum| sum <= most)?;
            Some((sum, offset + ranking.term(lower.len(), sum)))
        });
        push_offsets(ranking, lower, sum, after, offsets);
    }
}

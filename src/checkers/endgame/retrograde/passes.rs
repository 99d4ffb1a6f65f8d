//! Carries the values of a slice's exits inwards, along the steps that stay within it.
//!
//! Men never step back, so the slice is solved a *patch* at a time, the most advanced first. A patch
//! has a few sets of men of each side, and mostly stays in the cache. A pass gives each row the best
//! of the rows that its steps lead to, and turns the matrix for the other side to do the same. What
//! the passes never reach is drawn.

use std::ops::Range;

use rayon::prelude::*;

use super::paths::PATHS;
use crate::checkers::endgame::Error;
use crate::checkers::endgame::codec::{Conversion, LateLanes};
use crate::checkers::endgame::lineup::{BATCH, Lineup};
use crate::checkers::endgame::slice::Band;
use crate::checkers::endgame::word::Word;
use crate::runtime::Control;
use crate::runtime::cpu::Cpu;
use crate::runtime::memory::Zeroed;

/// The formations of a band that one patch has.
pub(super) fn patch_side(band: Band) -> usize {
    (band.force.stride().max(256) as usize).min(64 * band.words())
}

/// One side's half of a slice.
pub(in super::super) struct Half<const BITS: usize> {
    pub(in super::super) lineup: Lineup,
    /// With this side to move: at first the best exits, and in the end the values.
    pub(in super::super) values: Zeroed<Word<BITS>>,
    /// The values with the other side to move, turned so that this side has the rows.
    pub(in super::super) replies: Zeroed<Word<BITS>>,
    /// The positions of `values` that took many passes, if those are wanted.
    pub(in super::super) late: Option<Vec<LateLanes>>,
}

/// The steps from each row of a band to its other rows.
struct RowSteps {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl RowSteps {
    fn new(lineup: &Lineup) -> Self {
        let (band, mut starts, mut targets) = (lineup.band, vec![0], Vec::new());
        for &formation in &lineup.formations {
            PATHS[0].for_each(formation, formation.all(), |_, next, _| {
                let rank = (next.force() == band.force).then(|| band.force.rank(next));
                targets.extend(rank.filter(|&rank| rank < band.end).map(|rank| rank - band.start));
            });
            starts.push(targets.len() as u32);
        }
        Self { starts, targets }
    }

    #[inline(always)]
    fn from(&self, row: usize) -> &[u32] {
        &self.targets[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}

/// Turns the exits of both halves into their values.
pub(super) fn settle<const BITS: usize>(
    halves: &mut [Half<BITS>; 2],
    control: &Control,
) -> Result<(), Error> {
    let steps = halves.each_ref().map(|half| RowSteps::new(&half.lineup));
    let [black, white] = halves.each_ref().map(|half| {
        let (len, side) = (half.lineup.formations.len(), patch_side(half.lineup.band));
        Vec::from_iter((0..len).step_by(side).map(|start| start..len.min(start + side)))
    });
    for diagonal in (0..black.len() + white.len() - 1).rev() {
        let numbers = diagonal.saturating_sub(white.len() - 1)..black.len().min(diagonal + 1);
        let solve = |number: usize| {
            let rows = [black[number].clone(), white[diagonal - number].clone()];
            solve_patch([0, 1].map(|side| Patch::new(halves, side, &steps[side], &rows)), control)
        };
        let solved: Vec<_> = numbers.into_par_iter().map(solve).collect::<Result<_, _>>()?;
        for patches in solved {
            halves.iter_mut().zip(patches).for_each(|(half, patch)| patch.store(half));
        }
    }
    Ok(())
}

fn solve_patch<const BITS: usize>(
    [mut black, mut white]: [Patch<BITS>; 2],
    control: &Control,
) -> Result<[Patch<BITS>; 2], Error> {
    let (mut mover, mut other) = (&mut black, &mut white);
    // The exits are the first ply, and each side has at least one pass.
    for ply in 2.. {
        if control.is_stopped() {
            return Err(Error::Stopped);
        }
        turn(&other.values, &other.changed, &mut mover.replies, &mut mover.fresh);
        if !mover.pass(ply) && ply > 2 {
            break;
        }
        std::mem::swap(&mut mover, &mut other);
    }
    Ok([black, white])
}

/// One side's half of a patch.
struct Patch<const BITS: usize> {
    /// Its first row and word in the slice, and the words of a row there.
    corner: [usize; 2],
    full_width: usize,
    width: usize,
    steps: RowSteps,
    exits: Vec<Word<BITS>>,
    legal: Vec<u64>,
    quiet: Vec<u64>,
    values: Vec<Word<BITS>>,
    /// For each square of 64 rows by 64 lanes, whether the last pass changed its values.
    changed: Vec<bool>,
    replies: Vec<Word<BITS>>,
    /// The rows of `replies` that have changed since the last pass, a bit each.
    fresh: Vec<u64>,
    late: Option<Vec<LateLanes>>,
}

impl<const BITS: usize> Patch<BITS> {
    /// Takes every quiet position for a draw, unless an exit is better.
    fn new(
        halves: &[Half<BITS>; 2],
        side: usize,
        steps: &RowSteps,
        rows: &[Range<usize>; 2],
    ) -> Self {
        let (half, lanes) = (&halves[side], &halves[1 - side].lineup);
        let (first, width) = (rows[1 - side].start / 64, rows[1 - side].len() / 64);
        let (rows, full_width) = (rows[side].clone(), lanes.band.words());
        let len = rows.len() * width;
        let (mut legal, mut quiet) = (vec![0; len], vec![0; len]);
        let (mut exits, mut values) = (Vec::with_capacity(len), Vec::with_capacity(len));
        let mut inner = RowSteps { starts: vec![0], targets: Vec::new() };
        Cpu::detect().run(
            #[inline(always)]
            || {
                let masks = legal.chunks_mut(width).zip(quiet.chunks_mut(width));
                for (row, (legal, quiet)) in rows.clone().zip(masks) {
                    lanes.masks(half.lineup.formations[row], first, legal, quiet);
                    let start = exits.len();
                    exits.extend_from_slice(&half.values[row * full_width + first..][..width]);
                    let exits = &mut exits[start..];
                    for target in steps.from(row).iter().map(|&target| target as usize) {
                        if target < rows.end {
                            inner.targets.push((target - rows.start) as u32);
                            continue;
                        }
                        let replies = &half.replies[target * full_width + first..][..width];
                        for word in 0..width {
                            exits[word] = exits[word].best(replies[word].only(quiet[word]));
                        }
                    }
                    inner.starts.push(inner.targets.len() as u32);
                    values.extend((0..width).map(|word| {
                        exits[word]
                            .best(Word::DRAWN.only(quiet[word]))
                            .backed_up()
                            .only(legal[word])
                    }));
                }
            },
        );
        let (changed, fresh) = (vec![true; len / 64], vec![0; rows.len() / 64]);
        let (replies, late) = (vec![Word::NONE; len], half.late.as_ref().map(|_| Vec::new()));
        let (corner, steps) = ([rows.start, first], inner);
        Self {
            corner,
            full_width,
            width,
            steps,
            exits,
            legal,
            quiet,
            values,
            changed,
            replies,
            fresh,
            late,
        }
    }

    /// Gives each position its best move, and says whether any value has changed.
    fn pass(&mut self, ply: u32) -> bool {
        let (mut values, mut changed) =
            (std::mem::take(&mut self.values), std::mem::take(&mut self.changed));
        let width = self.width;
        let stripes = values.par_chunks_mut(64 * width).zip(changed.par_chunks_mut(width));
        let stripes = stripes.enumerate().with_min_len(BATCH.div_ceil(64 * width));
        let late = stripes.flat_map_iter(|(stripe, (values, changed))| {
            // The other side has yet to see any of these values.
            changed.fill(ply == 2);
            Cpu::detect().run(
                #[inline(always)]
                || match width % 4 {
                    0 => self.pass_stripe::<4>(ply, stripe, values, changed),
                    _ => self.pass_stripe::<1>(ply, stripe, values, changed),
                },
            )
        });
        let late = Vec::from_par_iter(late);
        self.late.iter_mut().for_each(|all| all.extend(&late));
        (self.values, self.changed) = (values, changed);
        self.changed.contains(&true)
    }

    /// A pass over 64 rows, `WORDS` at a time.
    #[inline(always)]
    fn pass_stripe<const WORDS: usize>(
        &self,
        ply: u32,
        stripe: usize,
        values: &mut [Word<BITS>],
        changed: &mut [bool],
    ) -> Vec<LateLanes> {
        let (width, mut late) = (self.width, Vec::new());
        let is_late = self.late.is_some() && ply > Conversion::SOON.into();
        for (row, values) in (64 * stripe..).zip(values.chunks_mut(width)) {
            let steps = self.steps.from(row);
            let is_fresh =
                |&target: &u32| self.fresh[target as usize / 64] >> (target % 64) & 1 != 0;
            if ply > 3 && !steps.iter().any(is_fresh) {
                continue;
            }
            for (chunk, values) in values.as_chunks_mut::<WORDS>().0.iter_mut().enumerate() {
                let (first, mut best) = (chunk * WORDS, [Word::NONE; WORDS]);
                for &target in steps {
                    let replies = &self.replies[target as usize * width + first..][..WORDS];
                    (0..WORDS).for_each(|word| best[word] = best[word].best(replies[word]));
                }
                let at = row * width + first;
                let exits = &self.exits[at..][..WORDS];
                let (legal, quiet) = (&self.legal[at..][..WORDS], &self.quiet[at..][..WORDS]);
                let mut differing = [0; WORDS];
                for word in 0..WORDS {
                    let new = best[word]
                        .only(quiet[word])
                        .best(exits[word])
                        .backed_up()
                        .only(legal[word]);
                    (0..BITS).for_each(|bit| differing[word] |= new.0[bit] ^ values[word].0[bit]);
                    values[word] = new;
                }
                for (changed, lanes) in changed[first..][..WORDS].iter_mut().zip(differing) {
                    *changed |= lanes != 0;
                }
                if is_late && differing != [0; WORDS] {
                    let start = (self.corner[0] + row) * self.full_width + self.corner[1] + first;
                    let words = (start as u32..).zip(differing).filter(|&(_, lanes)| lanes != 0);
                    let plies = ply.min(u8::MAX.into()) as u8;
                    late.extend(words.map(|(word, lanes)| LateLanes { word, lanes, plies }));
                }
            }
        }
        late
    }

    fn store(self, half: &mut Half<BITS>) {
        let start = self.corner[0] * self.full_width + self.corner[1];
        for (from, to) in [(self.values, &mut half.values), (self.replies, &mut half.replies)] {
            for (from, to) in from.chunks(self.width).zip(to[start..].chunks_mut(self.full_width)) {
                to[..self.width].copy_from_slice(from);
            }
        }
        if let (Some(all), Some(late)) = (&mut half.late, self.late) {
            all.extend(late);
        }
    }
}

/// Transposes the squares of `from` that have `changed` into `to`. `fresh` has a bit for each row
/// there, which says whether it is now different.
pub(super) fn turn<const BITS: usize>(
    from: &[Word<BITS>],
    changed: &[bool],
    to: &mut [Word<BITS>],
    fresh: &mut [u64],
) {
    /// So many stripes together read whole cache lines.
    const STRIPES: usize = 4;
    let (from_width, width) = (fresh.len(), changed.len() / fresh.len());
    let bands = to.par_chunks_mut(STRIPES * 64 * width).zip(fresh.par_chunks_mut(STRIPES));
    let bands = bands.enumerate().with_min_len(BATCH.div_ceil(STRIPES * 64 * width));
    bands.for_each(|(band, (to, fresh))| {
        fresh.fill(0);
        Cpu::detect().run(
            #[inline(always)]
            || {
                let mut square = [Word::NONE; 64];
                for word in 0..width {
                    for (stripe, fresh) in fresh.iter_mut().enumerate() {
                        let column = band * STRIPES + stripe;
                        if !changed[word * from_width + column] {
                            continue;
                        }
                        let from = &from[64 * word * from_width + column..];
                        (0..64).for_each(|row| square[row] = from[row * from_width]);
                        Word::transpose(&mut square);
                        let to = &mut to[64 * stripe * width + word..];
                        for (row, &new) in square.iter().enumerate() {
                            *fresh |=
                                u64::from(std::mem::replace(&mut to[row * width], new) != new)
                                    << row;
                        }
                    }
                }
            },
        );
    });
}

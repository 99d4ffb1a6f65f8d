//! The moves that leave a slice for good: captures, crownings, and steps into a later band.
//!
//! One path serves a whole row. It leads to one row of another tile, and there to the lanes that
//! lack its victims, which lie in the same order as the lanes that have them.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::paths::{MovePath, PATHS, Paths};
use crate::checkers::endgame::Error;
use crate::checkers::endgame::lineup::{BATCH, Lineup};
use crate::checkers::endgame::material::{Force, turned};
use crate::checkers::endgame::slice::Tile;
use crate::checkers::endgame::word::{Word, each};
use crate::runtime::cpu::Cpu;
use crate::runtime::memory::Zeroed;

/// The rows whose exits are listed at a time.
const ROWS: usize = 1 << 16;

/// The values of a finished tile, with a row for each formation of the side that has moved.
pub(super) struct Replies<const BITS: usize> {
    pub(super) words: Zeroed<Word<BITS>>,
    /// So many of the first rows of each set of men are left out.
    pub(super) skipped: u32,
}

pub(super) trait TileSource<const BITS: usize> {
    /// After a crowning, only the rows with a king on the far row need be there.
    fn replies(&mut self, tile: Tile, is_crowning: bool) -> Result<&Replies<BITS>, Error>;
}

struct Exit {
    path: &'static MovePath,
    /// The mover's other pieces.
    stayed: u64,
    row: u32,
    /// Of the mover's formation after it.
    rank: u32,
}

/// Lanes of one word of the tile before a move, and those of one word of the tile after it.
struct Link {
    words: [u32; 2],
    lanes: [u64; 2],
}

/// The rows and the lanes of a tile, and the best move so far in each of its positions.
pub(super) struct Exits<'a, const BITS: usize> {
    pub(super) movers: &'a Lineup,
    pub(super) opponents: &'a Lineup,
    pub(super) best: &'a mut [Word<BITS>],
    /// Whether the slice is finished, so that the steps within it are exits too.
    pub(super) is_solved: bool,
}

impl<const BITS: usize> Exits<'_, BITS> {
    /// Adds the steps, whether or not a capture forbids them.
    pub(super) fn add_steps(&mut self, source: &mut impl TileSource<BITS>) -> Result<(), Error> {
        self.add(self.opponents.band.force, source)
    }

    /// Gives up the moves so far wherever there is a capture, for the best capture.
    pub(super) fn add_captures(&mut self, source: &mut impl TileSource<BITS>) -> Result<(), Error> {
        self.movers.map(self.opponents, self.best, |best, _, quiet| best.only(quiet));
        let all = self.opponents.band.force;
        let forces =
            (0..=all.men).flat_map(|men| (0..=all.kings).map(move |kings| Force { men, kings }));
        forces.filter(|&left| left != all).try_for_each(|left| self.add(left, source))
    }

    /// Adds the exits that leave the opponent with `left`.
    fn add(&mut self, left: Force, source: &mut impl TileSource<BITS>) -> Result<(), Error> {
        let paths = &PATHS[(self.opponents.band.force.pieces() - left.pieces()) as usize];
        let own = self.movers.band.force;
        let crowned = own.men.checked_sub(1).map(|men| Force { men, kings: own.kings + 1 });
        for force in std::iter::once(own).chain(crowned) {
            let mut links = None;
            for first in (0..self.movers.formations.len()).step_by(ROWS) {
                for (band, exits) in (0..).zip(self.list(paths, [force, left], first)) {
                    if exits.is_empty() {
                        continue;
                    }
                    let links = links.get_or_insert_with(|| self.links(paths, [force, left]));
                    for (lanes, links) in (0..).zip(links) {
                        if exits.iter().any(|exit| !links[exit.path.victims].is_empty()) {
                            let (mover, opponent) =
                                (left.band(force, lanes), force.band(left, band));
                            let tile = Tile { mover, opponent };
                            self.follow(&exits, links, tile, source.replies(tile, force != own)?);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// The exits of the rows from `first` on that leave the mover with `force`, by its new band.
    fn list(
        &self,
        paths: &'static Paths,
        [force, left]: [Force; 2],
        first: usize,
    ) -> Vec<Vec<Exit>> {
        let mut bands = Vec::from_iter((0..force.band_count(left)).map(|_| Vec::new()));
        let (band, band_len) = (self.movers.band, force.band_len(left));
        let is_crowning = force != band.force;
        let must_leave = left == self.opponents.band.force && !is_crowning && !self.is_solved;
        let formations = (first as u32..).zip(self.movers.formations[first..].iter().take(ROWS));
        for (row, &formation) in formations {
            let pieces = if must_leave || is_crowning { formation.men } else { formation.all() };
            paths.for_each(formation, pieces, |path, next, stayed| {
                if next.men.count_ones() == force.men {
                    let rank = force.rank(next);
                    if !must_leave || rank >= band.end {
                        bands[(rank / band_len) as usize].push(Exit { path, stayed, row, rank });
                    }
                }
            });
        }
        bands
    }

    /// Where the lanes go, by the opponent's new band and by the victims.
    fn links(&self, paths: &Paths, [force, left]: [Force; 2]) -> Vec<Vec<Vec<Link>>> {
        let none = |_| Vec::from_iter(paths.victims.iter().map(|_| Vec::<Link>::new()));
        let mut bands = Vec::from_iter((0..left.band_count(force)).map(none));
        let (lineup, band_len) = (self.opponents, left.band_len(force));
        for (place, &victims) in paths.victims.iter().enumerate() {
            let mut having = lineup.real.clone();
            for occupied in each(victims).map(|bit| lineup.occupying(1 << bit)) {
                having.iter_mut().zip(occupied).for_each(|(lanes, occupied)| *lanes &= occupied);
            }
            let lanes = having.iter().enumerate();
            for lane in lanes.flat_map(|(word, &lanes)| each(lanes).map(move |it| 64 * word + it)) {
                let next = lineup.formations[lane].without(turned(victims));
                if next.men.count_ones() != left.men {
                    continue;
                }
                let rank = left.rank(next);
                let pair = [lane as u32, rank % band_len];
                let (words, lanes) = (pair.map(|it| it / 64), pair.map(|it| 1 << (it % 64)));
                let links = &mut bands[(rank / band_len) as usize][place];
                match links.last_mut().filter(|it| it.words == words && it.lanes[1] < lanes[1]) {
                    Some(last) => last.lanes = [last.lanes[0] | lanes[0], last.lanes[1] | lanes[1]],
                    None => links.push(Link { words, lanes }),
                }
            }
        }
        bands
    }

    fn follow(&mut self, exits: &[Exit], links: &[Vec<Link>], tile: Tile, replies: &Replies<BITS>) {
        let (lineup, cpu) = (self.opponents, Cpu::detect());
        let (width, reply_width) = (lineup.band.words(), tile.mover.words());
        let (rows, stride) = (BATCH.div_ceil(width), tile.opponent.force.stride());
        self.best.par_chunks_mut(rows * width).enumerate().for_each(|(batch, best)| {
            let before =
                |batch: usize| exits.partition_point(|it| (it.row as usize) < batch * rows);
            cpu.run(
                #[inline(always)]
                || {
                    for exit in &exits[before(batch)..before(batch + 1)] {
                        let links = &links[exit.path.victims];
                        if !links.is_empty() {
                            let best = &mut best[(exit.row as usize - batch * rows) * width..];
                            let row = exit.rank - tile.opponent.start;
                            let row = (row - (row / stride + 1) * replies.skipped) as usize;
                            let replies = &replies.words[row * reply_width..];
                            exit.follow(lineup, links, replies, best, cpu);
                        }
                    }
                },
            );
        });
    }
}

impl Exit {
    /// Betters a row with this move's `replies`. A last landing on an opposing piece needs no test,
    /// since it leads to a lane that is no position.
    #[inline(always)]
    fn follow<const BITS: usize>(
        &self,
        lineup: &Lineup,
        links: &[Link],
        replies: &[Word<BITS>],
        best: &mut [Word<BITS>],
        cpu: Cpu,
    ) {
        let mut onward = SmallVec::<[[&[u64]; 2]; 4]>::new();
        for &[victim, landing] in &self.path.onward {
            if (victim | landing) & self.stayed == 0 {
                onward.push([lineup.occupying(victim), lineup.occupying(landing)]);
            }
        }
        let onward = &onward[..];
        for link in links {
            let [word, reply] = link.words.map(|word| word as usize);
            let mut barred = 0;
            for landing in each(self.path.landings) {
                barred |= lineup.occupying(1 << landing)[word];
            }
            // A capture that can go on must.
            for [victim, landing] in onward {
                barred |= victim[word] & !landing[word];
            }
            let worth = replies[reply].moved(link.lanes[1], link.lanes[0], cpu);
            best[word] = best[word].best(worth.only(!barred));
        }
    }
}

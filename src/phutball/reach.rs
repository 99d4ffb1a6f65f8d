//! How far each side could jump the ball, found in one bounded look at the position.

use super::bits::{Bits, Cell, Step};
use super::board::hop;
use super::position::{MoveKind, Steps};
use super::{Move, Phutball, Position};
use crate::game::{Game, Side};
use crate::search::Status;

/// After this many hops the look goes on only from points that it has not yet reached, which
/// bounds its cost on a board with millions of jumps. The hops double with every two plies of depth.
const FEWEST_HOPS: u32 = 200;
/// The root's look is always this wide. No look is wider, since it cannot be interrupted.
const MOST_DOUBLINGS: i32 = 8;

/// The best jump that was found for one side.
#[derive(Clone, Debug)]
pub(super) struct Advance {
    /// Where it ends, or where the ball is if no jump gains ground.
    pub(super) landing: Cell,
    pub(super) steps: Steps,
}

impl Advance {
    #[inline(always)]
    pub(super) fn as_move(&self) -> Option<Move> {
        (!self.steps.is_empty()).then(|| Move(MoveKind::Jump(self.steps.clone())))
    }

    /// Tells `land` of each hop's direction and landing.
    #[inline(always)]
    pub(super) fn follow<const WORDS: usize>(
        &self,
        position: &Position<WORDS>,
        mut land: impl FnMut(Step, Cell),
    ) {
        let Position { mut men, mut ball, .. } = *position;
        for &step in &self.steps {
            ball = hop(&mut men, ball, step, |_| ());
            land(step, ball);
        }
    }

    /// The points on which the jump lands.
    #[inline(always)]
    pub(super) fn landings<const WORDS: usize>(&self, position: &Position<WORDS>) -> Bits<WORDS> {
        let mut landings = Bits::EMPTY;
        self.follow(position, |_, cell| landings.insert(cell));
        landings
    }
}

/// Every jump recorded here is real, but on a crowded board there may be better ones.
#[derive(Clone, Debug)]
pub(crate) struct Reach<const WORDS: usize> {
    /// By side. Both sides have the same jumps, except over a goal line.
    best: [Advance; 2],
    /// The ball's point, and every one that it can reach.
    pub(super) landings: Bits<WORDS>,
    /// How far the position is from the root of the search.
    pub(super) ply: usize,
    /// Whether every jump was seen, up to one that wins for the mover.
    pub(super) is_complete: bool,
}

impl<const WORDS: usize> Reach<WORDS> {
    #[inline(always)]
    pub(super) fn of(
        game: &Phutball<WORDS>,
        position: &Position<WORDS>,
        ply: usize,
        depth: i32,
    ) -> Self {
        let stay = || Advance { landing: position.ball, steps: Steps::new() };
        let mut reach =
            Self { best: [stay(), stay()], landings: Bits::EMPTY, ply, is_complete: true };
        reach.landings.insert(position.ball);
        if game.terrain(position.ball).scorer.is_none() {
            let doublings =
                if ply == 0 { MOST_DOUBLINGS } else { (depth / 2).clamp(0, MOST_DOUBLINGS) };
            let mut look = Look {
                game,
                mover: position.side,
                reach: &mut reach,
                steps: Steps::new(),
                free_hops: FEWEST_HOPS << doublings,
            };
            look.explore(&position.men, position.ball);
            reach.is_complete = look.free_hops > 0;
        }
        reach
    }

    #[inline(always)]
    pub(super) fn best(&self, side: Side) -> &Advance {
        &self.best[side as usize]
    }

    /// Whether `side` has a jump that wins.
    #[inline(always)]
    pub(super) fn scores(&self, game: &Phutball<WORDS>, side: Side) -> bool {
        game.terrain(self.best(side).landing).scorer == Some(side)
    }

    #[inline(always)]
    pub(super) fn status(
        &self,
        game: &Phutball<WORDS>,
        position: &Position<WORDS>,
    ) -> Status<Move> {
        if let Some(outcome) = game.outcome(position) {
            Status::Over(outcome)
        } else if self.scores(game, position.side) {
            Status::Wins(Move(MoveKind::Jump(self.best(position.side).steps.clone())))
        } else if self.scores(game, position.side.opponent()) {
            Status::Forced
        } else {
            Status::Quiet
        }
    }

    /// The placements that need searching. Against a threat those are the landings of the winning
    /// jump, since a man anywhere else leaves that jump as it is. If none of them is vacant, all
    /// placements lose alike, and one stands for them all.
    #[inline(always)]
    pub(super) fn placements(
        &self,
        game: &Phutball<WORDS>,
        position: &Position<WORDS>,
    ) -> Bits<WORDS> {
        let (vacant, opponent) = (game.vacant(position), position.side.opponent());
        if !self.scores(game, opponent) {
            return vacant;
        }
        let blocks = vacant & self.best(opponent).landings(position);
        if blocks.is_empty() { vacant.cells().take(1).collect() } else { blocks }
    }
}

struct Look<'a, const WORDS: usize> {
    game: &'a Phutball<WORDS>,
    mover: Side,
    reach: &'a mut Reach<WORDS>,
    steps: Steps,
    free_hops: u32,
}

impl<const WORDS: usize> Look<'_, WORDS> {
    /// Returns whether the mover can win, after which nothing else matters.
    fn explore(&mut self, men: &Bits<WORDS>, ball: Cell) -> bool {
        let mut untried = self.game.openings(men, ball);
        while let Some(step) = self.game.next_step(&mut untried, self.mover) {
            let mut men = *men;
            let landing = hop(&mut men, ball, step, |_| ());
            self.free_hops = self.free_hops.saturating_sub(1);
            let is_new = !self.reach.landings.contains(landing);
            if !self.game.may_land(landing, step, None) || !is_new && self.free_hops == 0 {
                continue;
            }
            if is_new && self.record(landing, step) {
                return true;
            }
            self.steps.push(step);
            if self.explore(&men, landing) {
                return true;
            }
            self.steps.pop();
        }
        false
    }

    /// Returns whether the jump wins for the mover.
    #[inline(always)]
    fn record(&mut self, landing: Cell, last_step: Step) -> bool {
        self.reach.landings.insert(landing);
        let terrain = self.game.terrain(landing);
        let [highest, lowest] = &mut self.reach.best;
        let improved = if terrain.row > self.game.terrain(highest.landing).row {
            highest
        } else if terrain.row < self.game.terrain(lowest.landing).row {
            lowest
        } else {
            return false;
        };
        improved.landing = landing;
        improved.steps.clone_from(&self.steps);
        improved.steps.push(last_step);
        terrain.scorer == Some(self.mover)
    }
}

#[cfg(test)]
mod tests {
    use super::Reach;
    use crate::game::{Game, Notation};
    use crate::phutball::{Options, Phutball, Setup};

    #[test]
    fn the_look_widens_with_depth() {
        let rows = include_str!("../../engine-tests/cases/phutball-crowded.tsv").lines().skip(1);
        let seen = rows.map(|row| {
            let cells = Vec::from_iter(row.split('\t'));
            let setup: Setup = cells[0].parse().unwrap();
            let game = <Phutball>::new(setup.size(), Options::default()).unwrap();
            let before = game.position(&setup).unwrap();
            let at = game.play(&before, &game.parse_move(&before, cells[1]).unwrap());
            [0, 16].map(|depth| Reach::of(&game, &at, 1, depth).scores(&game, at.side))
        });
        assert!(seen.filter(|&seen| seen == [false, true]).count() >= 3);
    }
}

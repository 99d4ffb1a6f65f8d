//! Every way that one of the mover's pieces could go on an empty board.

use std::sync::LazyLock;

use crate::checkers::endgame::material::{Formation, MAX_PIECES};
use crate::checkers::endgame::word::each;
use crate::checkers::square::{BACK_ROWS, BOARD, Direction};

/// A step or a series of jumps. Squares are sets, as the mover sees the board.
pub(super) struct MovePath {
    to: u64,
    /// The squares on which no other piece of the mover's may stand.
    crossed: u64,
    /// Where it lands on the way.
    pub(super) landings: u64,
    /// The place of the squares that it jumps among [`Paths::victims`].
    pub(super) victims: usize,
    /// The victim and the landing of each jump that could follow.
    pub(super) onward: Vec<[u64; 2]>,
}

/// The paths with one number of jumps.
pub(super) struct Paths {
    /// For a man and for a king, by the bit that it starts from.
    starting: [[Vec<MovePath>; 35]; 2],
    pub(super) victims: Vec<u64>,
}

/// By the number of jumps.
pub(super) static PATHS: LazyLock<Vec<Paths>> = LazyLock::new(|| {
    let none =
        |_| Paths { starting: [(); 2].map(|()| [const { Vec::new() }; 35]), victims: vec![] };
    let mut all = Vec::from_iter((0..MAX_PIECES).map(none));
    for (kind, directions) in [&Direction::ALL[..2], &Direction::ALL].into_iter().enumerate() {
        for start in each(BOARD) {
            let steps = directions.iter().map(|direction| direction.ahead(1 << start) & BOARD);
            for to in steps.filter(|&to| to != 0) {
                all[0].add([kind, start], [to, 0, 0], Vec::new());
            }
            let mut begun = vec![[1 << start, 0, 0]];
            while let Some([at, landings, victims]) = begun.pop() {
                let jumps = directions.iter().map(|direction| {
                    let victim = direction.ahead(at) & BOARD & !victims;
                    [victim, direction.ahead(victim) & BOARD]
                });
                let onward = Vec::from_iter(jumps.filter(|&[_, landing]| landing != 0));
                let passed = if victims == 0 { 0 } else { landings | at };
                begun.extend(onward.iter().map(|&[victim, to]| [to, passed, victims | victim]));
                if let (Some(paths), 1..) = (all.get_mut(victims.count_ones() as usize), victims) {
                    paths.add([kind, start], [at, landings, victims], onward);
                }
            }
        }
    }
    all
});

impl Paths {
    fn add(&mut self, [kind, start]: [usize; 2], squares: [u64; 3], onward: Vec<[u64; 2]>) {
        let [to, landings, victims] = squares;
        let crossed = (to | landings | victims) & !(1 << start);
        let victims =
            self.victims.iter().position(|&known| known == victims).unwrap_or_else(|| {
                self.victims.push(victims);
                self.victims.len() - 1
            });
        self.starting[kind][start].push(MovePath { to, crossed, landings, victims, onward });
    }

    /// Visits each path of `pieces` that the rest of `formation` leaves free, with the formation
    /// after it, and the pieces that have stayed.
    #[inline(always)]
    pub(super) fn for_each<'a>(
        &'a self,
        formation: Formation,
        pieces: u64,
        mut visit: impl FnMut(&'a MovePath, Formation, u64),
    ) {
        for start in each(pieces) {
            let is_king = formation.kings >> start & 1 != 0;
            let rest = formation.without(1 << start);
            for path in &self.starting[usize::from(is_king)][start] {
                if path.crossed & rest.all() == 0 {
                    let king = if is_king { path.to } else { path.to & BACK_ROWS };
                    let next =
                        Formation { men: rest.men | path.to ^ king, kings: rest.kings | king };
                    visit(path, next, rest.all());
                }
            }
        }
    }
}

//! A position of any size.

mod text;

use ahash::AHashMap;
use bitvec::vec::BitVec;

use super::move_text::read_move;
use super::{Options, Point, Size};
use crate::game::{NotationError, Outcome, Side};
use crate::runtime::hash;

/// Men, a ball and a side to move, on a board of any [`Size`].
///
/// ```
/// let setup: saltus::phutball::Setup = "3/.../1OX/3/3 U".parse()?;
/// assert_eq!(setup.to_string(), "3/3/1ox/3/3 u");
/// # Ok::<(), saltus::game::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    size: Size,
    /// In reading order, top row first.
    men: BitVec,
    ball: Point,
    side: Side,
}

impl Setup {
    /// The ball alone in the centre, with Up to move.
    pub fn start(size: Size) -> Self {
        Self::new(size, size.centre(), Side::First)
    }

    /// A board with no men.
    pub(crate) fn new(size: Size, ball: Point, side: Side) -> Self {
        let points = size.rows() as usize * size.columns() as usize;
        Self { size, men: BitVec::repeat(false, points), ball, side }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Where the ball is, which is outside the board if it has gone over a goal line.
    pub fn ball(&self) -> Point {
        self.ball
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.side
    }

    /// The winner, if the ball is on or over a goal line.
    pub fn outcome(&self) -> Option<Outcome> {
        self.size.scorer(self.ball).map(Outcome::Win)
    }

    /// Whether a man stands on `point`.
    pub fn has_man(&self, point: Point) -> bool {
        self.size.contains(point) && self.men[self.index(point)]
    }

    /// The men, top row first.
    pub fn men(&self) -> impl Iterator<Item = Point> {
        self.men.iter_ones().map(|index| point_at(self.size, index))
    }

    /// The points on which a man may be placed, from the bottom row up.
    pub fn vacant(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_vacant(point))
    }

    pub(super) fn is_vacant(&self, point: Point) -> bool {
        self.size.contains(point) && point != self.ball && !self.has_man(point)
    }

    /// The same board with the other side to move.
    pub fn passed(&self) -> Self {
        Self { side: self.side.opponent(), ..self.clone() }
    }

    /// Plays the move that `text` names. After a refusal the position is as it was.
    pub fn play(&mut self, text: &str, options: Options) -> Result<(), NotationError> {
        self.make(&read_move(self, options, text)?, |_| {});
        Ok(())
    }

    /// Plays moves in turn, and returns the result that they leave, by repetition too. As in
    /// [`History`](crate::game::History), play may go on past a draw.
    pub fn play_all<'a>(
        &mut self,
        moves: impl IntoIterator<Item = &'a str>,
        options: Options,
    ) -> Result<Option<Outcome>, NotationError> {
        // The board may be huge, so an earlier position is kept as a length of the list of changes.
        let (mut changes, mut key) = (Vec::new(), 0);
        let mut earlier = AHashMap::<_, Vec<usize>>::new();
        for text in moves {
            earlier.entry((key, self.ball, self.side)).or_default().push(changes.len());
            self.make(&read_move(self, options, text)?, |index| {
                changes.push(index);
                key ^= hash::mix(index as u64);
            });
        }
        let alike = earlier.get(&(key, self.ball, self.side)).into_iter().flatten();
        let is_drawn = alike.filter(|&&then| cancel_out(&changes[then..])).nth(1).is_some();
        Ok(self.outcome().or(is_drawn.then_some(Outcome::Draw)))
    }

    /// Plays a legal move, and reports the index of each point that gains or loses a man.
    fn make(&mut self, path: &[Point], mut changed: impl FnMut(usize)) {
        if let [point] = *path {
            self.set_man(point, true);
            changed(self.index(point));
        }
        for &landing in &path[1..] {
            for man in self.ball.between(landing) {
                self.set_man(man, false);
                changed(self.index(man));
            }
            self.ball = landing;
        }
        self.side = self.side.opponent();
    }

    /// Adds or removes a man. The point must be on the board and must not hold the ball.
    pub(crate) fn set_man(&mut self, point: Point, present: bool) {
        let index = self.index(point);
        self.men.set(index, present);
    }

    fn index(&self, point: Point) -> usize {
        let from_top = self.size.rows() as usize - point.row as usize;
        from_top * self.size.columns() as usize + point.column as usize - 1
    }
}

/// Whether each point has changed an even number of times.
fn cancel_out(changes: &[usize]) -> bool {
    let mut changes = changes.to_vec();
    changes.sort_unstable();
    changes.chunk_by(usize::eq).all(|times| times.len().is_multiple_of(2))
}

fn point_at(size: Size, index: usize) -> Point {
    let columns = size.columns() as usize;
    let row = size.rows() as usize - index / columns;
    Point { row: row as i32, column: (index % columns + 1) as i32 }
}

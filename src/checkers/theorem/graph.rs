//! The jump graph of one piece, or the graphs of all the mover's pieces laid over each other.

use bitvec::bitvec;

use super::Board;
use super::board::{EVERY_HEADING, Heading, Index, opposite};
use crate::checkers::Piece;
use crate::game::NotationError;

/// Where pieces of the side to move can jump. Making it and each question about it take time in
/// proportion to the board, however many pieces and sequences of jumps there are.
#[derive(Clone, Debug)]
pub struct JumpGraph<'a> {
    pub(super) board: &'a Board,
    /// The pieces whose graph this is.
    pub(super) pieces: Vec<(Index, Piece)>,
    /// For each square, a bit for each heading in which a jump leaves it.
    exits: Vec<u8>,
}

impl<'a> JumpGraph<'a> {
    /// The graphs of every piece of the side to move.
    pub fn of_mover(board: &'a Board) -> Self {
        Self::new(board, board.pieces(board.mover).collect())
    }

    /// The graph of the mover's piece on the square with this number.
    pub fn of_piece(board: &'a Board, square: usize) -> Result<Self, NotationError> {
        let refuse = |cause| NotationError::position(format!("square {square}"), cause);
        Ok(Self::new(board, vec![board.movers_piece(square).map_err(refuse)?]))
    }

    fn new(board: &'a Board, pieces: Vec<(Index, Piece)>) -> Self {
        let mut graph = Self { board, pieces, exits: vec![0; board.squares.len()] };
        graph.explore(false);
        graph.explore(true);
        graph
    }

    /// Searches from all the men, or all the kings, at once, so that no square is searched twice.
    fn explore(&mut self, kings: bool) {
        let starts = self.pieces.iter().filter(|(_, piece)| piece.king == kings);
        let mut pending: Vec<Index> = starts.map(|&(at, _)| at).collect();
        let mut seen = bitvec![0; self.exits.len()];
        while let Some(at) = pending.pop() {
            for heading in self.board.headings(kings) {
                let Some((_, landing)) = self.board.jump(at, heading) else { continue };
                self.exits[at] |= 1 << heading;
                // This also gives a king the way back to the square that it has left.
                self.exits[landing] |= u8::from(kings) << opposite(heading);
                if !seen.replace(landing, true) {
                    pending.push(landing);
                }
            }
        }
    }

    /// The number of squares that the pieces can jump from or to.
    pub fn vertices(&self) -> usize {
        self.degrees().iter().filter(|&&degree| degree > 0).count()
    }

    /// The numbers of the squares at which an odd number of edges meet.
    pub fn odd_vertices(&self) -> Vec<usize> {
        let numbered = (1..).zip(self.degrees());
        numbered.filter(|(_, degree)| degree % 2 == 1).map(|(number, _)| number).collect()
    }

    /// The number of jumps, counting there and back as one.
    pub fn edges(&self) -> usize {
        self.each_edge().count()
    }

    pub(super) fn degrees(&self) -> Vec<u8> {
        let mut degrees = vec![0; self.exits.len()];
        for edge in self.each_edge() {
            degrees[edge.from] += 1;
            degrees[edge.to] += 1;
        }
        degrees
    }

    pub(super) fn each_edge(&self) -> impl Iterator<Item = JumpEdge> {
        let leaves = |at: Index, heading: Heading| self.exits[at] >> heading & 1 == 1;
        let vertices = (0..self.exits.len()).filter(|&at| self.exits[at] != 0);
        vertices.flat_map(move |from| {
            EVERY_HEADING.filter(move |&heading| leaves(from, heading)).filter_map(move |heading| {
                let to = self.board.neighbour(self.board.neighbour(from, heading)?, heading)?;
                let one_way = !leaves(to, opposite(heading));
                (one_way || from < to).then_some(JumpEdge { from, to, one_way })
            })
        })
    }
}

pub(super) struct JumpEdge {
    pub(super) from: Index,
    pub(super) to: Index,
    /// Whether only men make this jump.
    pub(super) one_way: bool,
}

//! How a move that is partly entered can go on. Only the next hop is ever looked at, since a
//! Phutball position can have billions of jumps.

use serde::{Deserialize, Serialize};

use super::game::PageGame;
use super::refusal::{Refusal, Result};
use crate::engine::{Board, Move, Position};
use crate::game::Point;
use crate::phutball::Setup;

#[derive(Deserialize)]
pub(super) struct EntryRequest {
    game: PageGame,
    /// The piece that was picked up, and its landings so far.
    path: Vec<Point>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct MoveEntry {
    /// The pieces that may be picked up.
    starts: Vec<Point>,
    /// Where the piece in hand can land next.
    hops: Vec<NextHop>,
    /// The other points that name a whole move: a placement, or the far end of a capture.
    shortcuts: Vec<Shortcut>,
    /// What the hops so far have taken.
    taken: Vec<Point>,
    /// The move that is made by stopping here, if that is allowed.
    stop: Option<EndOfMove>,
    must_capture: bool,
}

#[derive(Serialize)]
struct NextHop {
    to: Point,
    goal: Option<Aim>,
}

#[derive(Serialize)]
struct Shortcut {
    to: Point,
    /// None if captures of different pieces end there.
    text: Option<String>,
}

#[derive(Serialize)]
struct EndOfMove {
    text: Move,
    goal: Option<Aim>,
    /// Whether the mover has nothing left to decide.
    settled: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Aim {
    Scores,
    OwnGoal,
}

pub(super) fn continuations(EntryRequest { game, path }: EntryRequest) -> Result<MoveEntry> {
    MoveEntry::new(&game.board()?, &path)
}

impl MoveEntry {
    pub(super) fn new(board: &Board, path: &[Point]) -> Result<Self> {
        let hops = if path.is_empty() { Vec::new() } else { board.next_hops(path) };
        let hops = hops.into_iter().map(|to| NextHop { to, goal: None }).collect();
        let mut entry = Self { starts: board.next_hops(&[]), hops, ..Self::default() };
        match board.position() {
            _ if board.outcome().is_some() => {}
            Position::Phutball(setup) => entry.add_phutball(board, &setup, path),
            _ => entry.add_checkers(board, path),
        }
        if !path.is_empty() && entry.hops.is_empty() && entry.stop.is_none() {
            return Err(Refusal::new("no legal move starts like that"));
        }
        entry.taken = path.windows(2).flat_map(|hop| hop[0].between(hop[1])).collect();
        Ok(entry)
    }

    fn add_phutball(&mut self, board: &Board, setup: &Setup, path: &[Point]) {
        let goal_at = |point| match setup.size().scorer(point)? == setup.side_to_move() {
            true => Some(Aim::Scores),
            false => Some(Aim::OwnGoal),
        };
        self.hops.iter_mut().for_each(|hop| hop.goal = goal_at(hop.to));
        match *path {
            [] => {
                let placement = |to| Shortcut { to, text: Some(setup.size().point_name(to)) };
                self.shortcuts = setup.vacant().map(placement).collect();
            }
            [_] => {}
            [.., last] => {
                let goal = goal_at(last);
                let settled = goal == Some(Aim::Scores);
                self.stop = board.move_along(path).map(|text| EndOfMove { text, goal, settled });
            }
        }
    }

    fn add_checkers(&mut self, board: &Board, path: &[Point]) {
        self.must_capture = board.moves().any(|mv| mv.taken().flatten().next().is_some());
        let fits = |mv: &Move| !path.is_empty() && mv.path().starts_with(path);
        let fitting = Vec::from_iter(board.moves().filter(fits));
        if let ([only], [_, _, ..]) = (&fitting[..], path) {
            self.stop = Some(EndOfMove { text: only.clone(), goal: None, settled: true });
        }
        for (mv, &to) in fitting.iter().filter_map(|mv| Some((mv, mv.path().last()?))) {
            let hops = self.hops.iter().map(|hop| hop.to);
            let mut offered = hops.chain(self.shortcuts.iter().map(|shortcut| shortcut.to));
            // A click on the piece in hand puts it down, so a circle is entered by its first hop.
            if path.last() != Some(&to) && !offered.any(|point| point == to) {
                let mut rivals = fitting.iter().filter(|other| other.path().last() == Some(&to));
                let is_clear = rivals.all(|other| other.has_same_effect(mv));
                self.shortcuts.push(Shortcut { to, text: is_clear.then(|| mv.to_string()) });
            }
        }
    }
}

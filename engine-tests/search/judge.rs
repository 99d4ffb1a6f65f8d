//! Whether the side to move can score, decided with nothing from the crate but its parser.
//!
//! It tries every sequence of hops, and leaves one only where [`Pitch::hopeful_men`] rules out a goal.

use std::collections::HashSet;

use saltus::game::Side;
use saltus::phutball::{Goal, Options, Setup};

type Spot = (i32, i32);

/// Towards the goal first. Opposite directions are at opposite ends.
const COMPASS: [Spot; 8] = [(1, 0), (1, 1), (1, -1), (0, 1), (0, -1), (-1, 1), (-1, -1), (-1, 0)];

/// A bit for each point of a row, with room for a border.
type Points = [u32; 28];

fn has(points: &Points, (row, column): Spot) -> bool {
    points[row as usize] >> column & 1 == 1
}

fn flip(points: &mut Points, (row, column): Spot) {
    points[row as usize] ^= 1 << column;
}

fn step((row, column): Spot, direction: usize) -> Spot {
    (row + COMPASS[direction].0, column + COMPASS[direction].1)
}

fn axis(direction: usize) -> u8 {
    1 << direction.min(7 - direction)
}

/// Turned so that the mover attacks the last row.
struct Pitch {
    size: Spot,
    options: Options,
    tried: HashSet<(Spot, Points)>,
    most_states: usize,
}

/// None if it takes more than `most_states`. The game must not be over.
pub fn can_score(setup: &Setup, options: Options, most_states: usize) -> Option<bool> {
    let size = (setup.size().rows() as i32, setup.size().columns() as i32);
    let turned = |row| if setup.side_to_move() == Side::First { row } else { size.0 + 1 - row };
    let mut men = Points::default();
    setup.men().for_each(|man| flip(&mut men, (turned(man.row), man.column)));
    let ball = (turned(setup.ball().row), setup.ball().column);
    let mut pitch = Pitch { size, options, tried: HashSet::new(), most_states };
    let scores = pitch.scores(ball, men);
    (scores || pitch.tried.len() < most_states).then_some(scores)
}

impl Pitch {
    fn is_goal(&self, (row, column): Spot) -> bool {
        let within_sidelines = (1..=self.size.1).contains(&column);
        row >= self.size.0 && within_sidelines || row > self.size.0 && self.options.corner_exit
    }

    fn may_go_on(&self, (row, column): Spot) -> bool {
        let lowest = if self.options.goal == Goal::OnLanding { 2 } else { 1 };
        (lowest..self.size.0).contains(&row) && (1..=self.size.1).contains(&column)
    }

    fn scores(&mut self, ball: Spot, men: Points) -> bool {
        let Some(hopeful) = self.hopeful_men(ball, &men) else { return false };
        if self.tried.len() == self.most_states || !self.tried.insert((ball, hopeful)) {
            return false;
        }
        (0..8).any(|direction| {
            let (mut left, mut landing) = (men, step(ball, direction));
            while has(&left, landing) {
                flip(&mut left, landing);
                landing = step(landing, direction);
            }
            left != men
                && (self.is_goal(landing) || self.may_go_on(landing) && self.scores(landing, left))
        })
    }

    /// The men that might yet be jumped, if a goal might be reached. Here a man can be jumped many
    /// times, and the ball can land in his place once he might have been jumped along another axis.
    fn hopeful_men(&self, ball: Spot, men: &Points) -> Option<Points> {
        let (mut axes, mut reached, mut hopeful) = ([[0u8; 28]; 28], vec![ball], Points::default());
        let (mut is_reached, mut sees_goal, mut grew) = (Points::default(), false, true);
        while std::mem::take(&mut grew) {
            let mut next = 0;
            while let Some(&from) = reached.get(next) {
                next += 1;
                for direction in (0..8).filter(|&direction| has(men, step(from, direction))) {
                    let (mut at, mut landings) = (step(from, direction), Vec::new());
                    while has(men, at) {
                        let over = &mut axes[at.0 as usize][at.1 as usize];
                        grew |= *over & axis(direction) == 0;
                        *over |= axis(direction);
                        if *over != axis(direction) && at != step(from, direction) {
                            landings.push(at);
                        }
                        hopeful[at.0 as usize] |= 1 << at.1;
                        at = step(at, direction);
                    }
                    for landing in landings.into_iter().chain([at]) {
                        sees_goal |= self.is_goal(landing);
                        if self.may_go_on(landing) && !has(&is_reached, landing) {
                            flip(&mut is_reached, landing);
                            reached.push(landing);
                        }
                    }
                }
            }
        }
        sees_goal.then_some(hopeful)
    }
}

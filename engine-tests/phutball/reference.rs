//! The rules on a plain set of points, written to be obviously right.

use std::collections::BTreeSet;

use saltus::game::Side;
use saltus::phutball::{Goal, Options, Setup};

type Spot = (i32, i32);

const COMPASS: [(&str, Spot); 8] = [
    ("N", (1, 0)),
    ("NE", (1, 1)),
    ("E", (0, 1)),
    ("SE", (-1, 1)),
    ("S", (-1, 0)),
    ("SW", (-1, -1)),
    ("W", (0, -1)),
    ("NW", (1, -1)),
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid {
    size: Spot,
    men: BTreeSet<Spot>,
    ball: Spot,
    up_to_move: bool,
}

fn name((row, column): Spot) -> String {
    format!("{}{row}", char::from(b'a' + column as u8 - 1))
}

impl Grid {
    pub fn new(text: &str) -> Self {
        let setup: Setup = text.parse().unwrap();
        Self {
            size: (setup.size().rows() as i32, setup.size().columns() as i32),
            men: setup.men().map(|man| (man.row, man.column)).collect(),
            ball: (setup.ball().row, setup.ball().column),
            up_to_move: setup.side_to_move() == Side::First,
        }
    }

    fn is_in_a_goal(&self) -> bool {
        self.ball.0 <= 1 || self.ball.0 >= self.size.0
    }

    /// Each move's text, and the position after it.
    pub fn moves(&self, options: Options) -> Vec<(String, Grid)> {
        let mut moves = self.jumps(options);
        for spot in (1..=self.size.0).flat_map(|row| (1..=self.size.1).map(move |c| (row, c))) {
            if !self.is_in_a_goal() && spot != self.ball && !self.men.contains(&spot) {
                let mut after = Self { up_to_move: !self.up_to_move, ..self.clone() };
                after.men.insert(spot);
                moves.push((name(spot), after));
            }
        }
        moves
    }

    fn jumps(&self, options: Options) -> Vec<(String, Grid)> {
        let mut found = Vec::new();
        if !self.is_in_a_goal() {
            self.jump_on(options, &name(self.ball), &mut found);
        }
        found
    }

    fn jump_on(&self, options: Options, text: &str, found: &mut Vec<(String, Grid)>) {
        for (direction, (up, right)) in COMPASS {
            let mut next = self.clone();
            next.ball = (self.ball.0 + up, self.ball.1 + right);
            while next.men.remove(&next.ball) {
                next.ball = (next.ball.0 + up, next.ball.1 + right);
            }
            if next.men.len() == self.men.len() {
                continue;
            }
            let (row, column) = next.ball;
            let within_sidelines = (1..=self.size.1).contains(&column);
            let ended = Self { up_to_move: !self.up_to_move, ..next.clone() };
            if within_sidelines && (1..=self.size.0).contains(&row) {
                let text = format!("{text}-{}", name(next.ball));
                found.push((text.clone(), ended));
                if options.goal == Goal::EndOfMove || !next.is_in_a_goal() {
                    next.jump_on(options, &text, found);
                }
            } else if row == if self.up_to_move { self.size.0 + 1 } else { 0 }
                && (within_sidelines || options.corner_exit)
            {
                found.push((format!("{text}-{direction}"), ended));
            }
        }
    }
}

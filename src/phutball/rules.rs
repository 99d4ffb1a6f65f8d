//! The rules that join positions and moves.

use super::board::hop;
use super::jumps::Jumps;
use super::position::{MoveKind, SIDE_KEY, ball_key, man_key};
use super::{Move, Phutball, Position};
use crate::game::{Game, Outcome, Side};

impl<const WORDS: usize> Phutball<WORDS> {
    /// [`Game::moves`], which may outlive the position.
    pub(super) fn moves_of(&self, position: Position<WORDS>) -> impl Iterator<Item = Move> {
        let moves = self.outcome(&position).is_none().then(|| {
            self.vacant(&position).cells().map(Move::place).chain(Jumps::every(self, &position))
        });
        moves.into_iter().flatten()
    }
}

impl<const WORDS: usize> Game for Phutball<WORDS> {
    type Position = Position<WORDS>;
    type Move = Move;

    #[inline(always)]
    fn side_to_move(&self, position: &Self::Position) -> Side {
        position.side
    }

    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Move> {
        self.moves_of(*position)
    }

    #[inline(always)]
    fn play(&self, position: &Self::Position, mv: &Move) -> Self::Position {
        let Position { mut men, mut key, mut ball, side } = *position;
        match &mv.0 {
            MoveKind::Place(cell) => {
                men.insert(*cell);
                key ^= man_key(*cell);
            }
            MoveKind::Jump(steps) => {
                for &step in steps {
                    ball = hop(&mut men, ball, step, |man| key ^= man_key(man));
                }
                key ^= ball_key(position.ball) ^ ball_key(ball);
            }
        }
        Position { men, key: key ^ SIDE_KEY, ball, side: side.opponent() }
    }

    #[inline(always)]
    fn key(&self, position: &Self::Position) -> u64 {
        position.key
    }

    #[inline(always)]
    fn outcome(&self, position: &Self::Position) -> Option<Outcome> {
        self.terrain(position.ball).scorer.map(Outcome::Win)
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use crate::game::Game;
    use crate::phutball::{Options, Phutball, Setup, Size};

    #[test]
    fn a_position_and_its_key_do_not_depend_on_the_way_there() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for [rows, columns] in [[7, 5], [25, 25]].repeat(300) {
            let size = Size::new(random.random_range(3..=rows), random.random_range(1..=columns));
            let mut setup = Setup::start(size.unwrap());
            let ball = setup.ball();
            let near = setup
                .vacant()
                .filter(|it| it.row.abs_diff(ball.row).max(it.column.abs_diff(ball.column)) <= 3);
            near.sample(&mut random, 12).into_iter().for_each(|man| setup.set_man(man, true));
            let game = Phutball::<11>::new(setup.size(), Options::default()).unwrap();
            let position =
                game.position(&if random.random() { setup.passed() } else { setup }).unwrap();
            for after in game.moves(&position).map(|mv| game.play(&position, &mv)) {
                let fresh = game.position(&game.setup(&after)).unwrap();
                assert_eq!((game.key(&after), after), (game.key(&fresh), fresh));
            }
        }
    }
}

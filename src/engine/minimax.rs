//! Tests the search of both board games against plain minimax.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::checkers::{self, Position};
use crate::game::{Game, History, Outcome, Side};
use crate::phutball::{self, Goal, Options, Phutball, Setup, Weights};
use crate::runtime::{Control, Limits};
use crate::search::{Favourites, MoveKey, Ordering, Picker, Score, Searchable, Searcher, Status};

/// A game as it is searched, but with no move reduced or pruned. The ply is part of the position,
/// so that the table never offers a deeper result than minimax would have.
struct FullWidth<G>(G);

impl<G: Game> Game for FullWidth<G> {
    type Position = (G::Position, u64);
    type Move = G::Move;

    fn side_to_move(&self, position: &Self::Position) -> Side {
        self.0.side_to_move(&position.0)
    }
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = G::Move> {
        self.0.moves(&position.0)
    }
    fn play(&self, position: &Self::Position, mv: &G::Move) -> Self::Position {
        (self.0.play(&position.0, mv), position.1 + 1)
    }
    fn key(&self, position: &Self::Position) -> u64 {
        self.0.key(&position.0) ^ position.1.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
    fn outcome(&self, position: &Self::Position) -> Option<Outcome> {
        self.0.outcome(&position.0)
    }
}

struct Unpruned<P>(P);

impl<M, P: Picker<M>> Picker<M> for Unpruned<P> {
    fn next(&mut self, ordering: &Ordering) -> Option<M> {
        self.0.next(ordering)
    }
}

impl<G: Game, P: Searchable<G>> Searchable<FullWidth<G>> for Unpruned<P> {
    type Survey = P::Survey;
    type Scratch = P::Scratch;

    fn survey(
        &self,
        position: &(G::Position, u64),
        ply: usize,
        depth: i32,
        scratch: &mut P::Scratch,
    ) -> P::Survey {
        self.0.survey(&position.0, ply, depth, scratch)
    }
    fn recall(&self, position: &(G::Position, u64), scratch: &P::Scratch) -> Option<Score> {
        self.0.recall(&position.0, scratch)
    }
    fn evaluate(
        &self,
        position: &(G::Position, u64),
        survey: &P::Survey,
        scratch: &mut P::Scratch,
    ) -> Score {
        self.0.evaluate(&position.0, survey, scratch)
    }
    fn status(
        &self,
        position: &(G::Position, u64),
        survey: &P::Survey,
        depth: i32,
    ) -> Status<G::Move> {
        match self.0.status(&position.0, survey, depth) {
            Status::Forced if depth < -2 => Status::Quiet,
            status => status,
        }
    }
    fn picker<'a>(
        &'a self,
        position: &'a (G::Position, u64),
        survey: &'a P::Survey,
        favourites: Favourites,
    ) -> impl Picker<G::Move> {
        Unpruned(self.0.picker(&position.0, survey, favourites))
    }
    fn move_key(&self, mv: &G::Move) -> MoveKey {
        self.0.move_key(mv)
    }
}

const WIN: i32 = 30_000;

/// Tries every legal move, whatever the picker would leave out, and evaluates each leaf afresh.
fn minimax<G: Game, P: Searchable<G>>(
    game: &G,
    player: &P,
    position: &G::Position,
    depth: i32,
    ply: i32,
) -> i32 {
    let mut scratch = P::Scratch::default();
    let survey = player.survey(position, ply as usize, depth, &mut scratch);
    match player.status(position, &survey, depth) {
        Status::Over(end) if end == Outcome::Win(game.side_to_move(position)) => WIN - ply,
        Status::Over(_) => ply - WIN,
        Status::Wins(_) => WIN - ply - 1,
        Status::Quiet if depth <= 0 => player.evaluate(position, &survey, &mut scratch).value(),
        _ => {
            let children = game.moves(position).map(|mv| game.play(position, &mv));
            children.map(|child| -minimax(game, player, &child, depth - 1, ply + 1)).max().unwrap()
        }
    }
}

fn assert_agrees<G: Game>(
    game: G,
    player: impl Searchable<G>,
    start: G::Position,
    depth: u32,
    hash_mb: usize,
    name: &str,
) {
    let (game, player, root) = (FullWidth(game), Unpruned(player), (start, 0));
    let history = History::new(root.clone());
    let mut searcher = Searcher::new(hash_mb).unwrap();
    let mut at_depths = Vec::new();
    searcher.run(
        &game,
        &player,
        &history,
        Limits::depth(depth),
        &Control::default(),
        &mut |found| {
            if at_depths.len() < found.depth as usize {
                at_depths.push(found.lines[0].clone());
            }
        },
    );
    assert_eq!(at_depths.is_empty(), game.outcome(&root).is_some(), "{name}");
    for (depth, line) in (1..).zip(at_depths) {
        let expected = minimax(&game, &player, &root, depth, 0);
        let reached = -minimax(&game, &player, &game.play(&root, &line.moves[0]), depth - 1, 1);
        assert_eq!((line.score.value(), reached), (expected, expected), "{name}");
    }
}

#[test]
fn checkers_has_the_value_of_minimax() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..200 {
        let (kinds, mut sides) = (random.random_range(5..24), [String::new(), String::new()]);
        for square in 1..=32 {
            match random.random_range(0..kinds) {
                side @ (0 | 1) if [square > 4, square <= 28][side] => {
                    sides[side] += &format!("{square},")
                }
                king @ (2 | 3) => sides[king - 2] += &format!("K{square},"),
                _ => {}
            }
        }
        let fen = format!("{}:W{}:B{}", ["B", "W"][round / 2 % 2], sides[0], sides[1]);
        let start: Position = fen.parse().unwrap();
        let player = checkers::Player::new(checkers::Network::default());
        assert_agrees(checkers::Checkers, player, start, 5, round % 2, &fen);
    }
}

#[test]
fn phutball_has_the_value_of_minimax() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..200 {
        let (rows, columns) = (random.random_range(7..=11), random.random_range(1..=3));
        let (mut grid, row) = (vec![vec!['.'; columns]; rows], random.random_range(1..rows - 1));
        for _ in 0..random.random_range(0..5) {
            let near = random.random_range(row.saturating_sub(4)..rows.min(row + 5));
            grid[near][random.random_range(0..columns)] = 'x';
        }
        grid[row][random.random_range(0..columns)] = 'o';
        let rows = Vec::from_iter(grid.into_iter().map(String::from_iter));
        let text = format!("{} {}", rows.join("/"), ["u", "d"][round / 2 % 2]);
        let goal = if random.random() { Goal::EndOfMove } else { Goal::OnLanding };
        let options = Options { goal, corner_exit: random.random() };
        let setup: Setup = text.parse().unwrap();
        let rules = <Phutball>::new(setup.size(), options).unwrap();
        let position = rules.position(&setup).unwrap();
        let player = phutball::Player::new(rules.clone(), Weights::default());
        assert_agrees(rules, player, position, 2, round % 2, &format!("{text}, {options:?}"));
    }
}

//! Balanced openings. Every test here is exact, so no evaluation has a say in it.

mod field;
mod quick_win;

use std::collections::HashSet;

use rand::Rng;
use rand::seq::IndexedRandom;

use field::UprightBoard;
use quick_win::rules_out_win;

use crate::game::{Game, Side};
use crate::phutball::{Move, Options, Phutball, Point, Setup, Size};
use crate::runtime::Control;

const SIZE: Size = Size::STANDARD;
/// Taken in turn. After an odd number Down is to move, so the move favours neither side overall.
pub(crate) const MEN: [usize; 4] = [4, 5, 6, 7];
const SAFE_PLIES: u32 = 9;
/// There are only so many openings with few men.
const TRIES_WITH_FEW_MEN: usize = 20_000;

/// How many lines on each side of the ball may get a man.
const REACH: i32 = 3;

/// The points around the ball's start.
pub(crate) fn near_the_centre(size: Size) -> Vec<Point> {
    let ball = size.centre();
    let distance = |at: &Point| (at.row - ball.row).abs().max((at.column - ball.column).abs());
    size.points().filter(|point| (1..=REACH).contains(&distance(point))).collect()
}

/// The men of one 19x15 opening for each generator, until `control` is stopped.
pub(crate) fn openings(
    generators: impl Iterator<Item = impl Rng>,
    control: &Control,
) -> impl Iterator<Item = Vec<Point>> {
    let (points, mut seen) = (near_the_centre(SIZE), HashSet::new());
    generators.enumerate().map_while(move |(index, mut rng)| {
        let mut candidates = (0..).take_while(|_| !control.is_stopped()).map(|tries: usize| {
            let men = MEN[index % MEN.len()] + 2 * usize::from(tries >= TRIES_WITH_FEW_MEN);
            points.sample(&mut rng, men).copied().collect::<Vec<Point>>()
        });
        candidates.find(|men| seen.insert(shape(SIZE, men)) && is_balanced(men))
    })
}

/// The same for men that mirror each other, left to right or end to end.
pub(crate) fn shape(size: Size, men: &[Point]) -> Vec<(i32, i32)> {
    let ball = size.centre();
    let images = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(up, right)| {
        let image = |man: &Point| ((man.row - ball.row) * up, (man.column - ball.column) * right);
        let mut image: Vec<_> = men.iter().map(image).collect();
        image.sort_unstable();
        image
    });
    images.into_iter().min().unwrap_or_default()
}

fn with_men<'a>(men: impl IntoIterator<Item = &'a Point>, mover: Side) -> Setup {
    let mut setup = Setup::new(SIZE, SIZE.centre(), mover);
    men.into_iter().for_each(|&man| setup.set_man(man, true));
    setup
}

fn is_balanced(men: &[Point]) -> bool {
    let mover = if men.len().is_multiple_of(2) { Side::First } else { Side::Second };
    let setup = with_men(men, mover);
    // An empty board needs five men. Both sides have a start, and the mover not the better one.
    let missing =
        [mover, mover.opponent()].map(|side| UprightBoard::new(&setup, side).men_missing());
    matches!(missing, [4, 3 | 4]) && all_affect_play(men) && rules_out_win(&setup, SAFE_PLIES)
}

/// Whether each man can be jumped now or after one more placement.
fn all_affect_play(men: &[Point]) -> bool {
    let Ok(game) = <Phutball>::new(SIZE, Options::default()) else { return false };
    let mut idle = men.to_vec();
    // Placing on a man changes nothing, which covers the jumps that exist now.
    for extra in SIZE.points().filter(|&point| point != SIZE.centre()) {
        let setup = with_men(men.iter().chain([&extra]), Side::First);
        let Ok(position) = game.position(&setup) else { return false };
        for jump in game.moves(&position).filter(Move::is_jump) {
            let after = game.setup(&game.play(&position, &jump));
            idle.retain(|&man| after.has_man(man));
        }
    }
    idle.is_empty()
}

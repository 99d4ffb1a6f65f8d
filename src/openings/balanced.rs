//! Phutball openings that give neither side the game.

use std::collections::HashSet;

use rand::seq::IndexedRandom;

use super::Opening;
use super::random::{random, stream};
use crate::engine::{Board, Engine, Error, Settings, Variant};
use crate::game::Point;
use crate::phutball::{Size, balance};
use crate::runtime::{Control, Limits};

/// How many of the evenest candidates go on to each search, and its nodes.
const HEATS: [(usize, u64); 3] = [(40, 200), (10, 1000), (3, 4000)];

/// The first `count` of the openings that `seed` names, or as many as are made before `control` is
/// stopped. In a game other than Phutball they are only [random].
///
/// Each places four to seven men near the ball, and none is a mirror image of another until a
/// small board runs out of them. On 19x15 the sides are about equally far from scoring, and it is
/// proven that neither can force a win within nine plies. On another board, each is the one of
/// several that a search finds the most even.
pub fn balanced(
    variant: &Variant,
    seed: u64,
    count: usize,
    control: &Control,
) -> Result<Vec<Opening>, Error> {
    control.begin(Some(count as u64));
    let indices = (0..count as u64).take_while(|_| !control.is_stopped());
    let indices = indices.inspect(|_| control.advance(1));
    let &Variant::Phutball { size, .. } = variant else {
        return indices.map(|index| Ok(random(variant, seed, index)?)).collect();
    };
    if size == Size::STANDARD {
        let (start, found) = (Board::start(variant)?, indices.map(|index| stream(seed, index)));
        let boards = balance::openings(found, control).filter_map(|men| with_men(&start, &men));
        return Ok((1..)
            .zip(boards)
            .map(|(at, it): (u64, _)| Opening::of(at.to_string(), &it))
            .collect());
    }
    let mut seen = HashSet::new();
    let made = indices.map(|index| {
        let opening =
            evenest(variant, seed, index, |men| !seen.contains(&balance::shape(size, men)))?;
        let men = Vec::from_iter(opening.moves.iter().flat_map(|mv| mv.path()).copied());
        seen.insert(balance::shape(size, &men));
        Ok(opening)
    });
    made.collect()
}

/// Opening number `index` of a series: of some ways to place men that are `allowed`, the one whose
/// score is nearest to level. If all end the game at once, as on a tiny board, it is [random].
pub(crate) fn evenest(
    variant: &Variant,
    seed: u64,
    index: u64,
    allowed: impl Fn(&[Point]) -> bool,
) -> Result<Opening, Error> {
    let (start, mut rng) = (Board::start(variant)?, stream(seed, index));
    let points = match *variant {
        Variant::Phutball { size, .. } => balance::near_the_centre(size),
        _ => return Ok(random(variant, seed, index)?),
    };
    let count = balance::MEN[index as usize % balance::MEN.len()].min(points.len() / 2);
    let placings = (0..HEATS[0].0).map(|_| Vec::from_iter(points.sample(&mut rng, count).copied()));
    let boards = placings.filter(|men| allowed(men)).filter_map(|men| with_men(&start, &men));
    let mut field = Vec::from_iter(boards.map(|board| (0, false, board)));
    let mut engine = Engine::new(Settings { hash_mb: 1, ..Settings::default() })?;
    for (places, nodes) in HEATS {
        field.truncate(places);
        for (bias, is_over_at_once, board) in &mut field {
            let report = engine.search(board, Limits::nodes(nodes), &Control::default(), |_| ())?;
            // An earlier score still counts a little, since one may be level by luck. Among proven
            // wins the longest comes first.
            *bias = *bias / 2 + report.best().evaluation.score().abs();
            *is_over_at_once = report.best().win_in.is_some_and(|plies| plies.abs() <= 2);
        }
        field.sort_by_key(|&(bias, ..)| bias);
    }
    Ok(match field.iter().find(|(_, is_over_at_once, _)| !is_over_at_once) {
        Some((.., board)) => Opening::of(format!("balanced {}", u128::from(index) + 1), board),
        None => random(variant, seed, index)?,
    })
}

fn with_men(start: &Board, men: &[Point]) -> Option<Board> {
    let mut board = start.clone();
    for &man in men {
        board.push(&board.move_along(&[man])?).ok()?;
    }
    Some(board)
}

//! Words for the player: how to move, what is legal, and what may have been meant.

use std::ops::ControlFlow;

use crate::engine::{Board, Report, Variant};
use crate::game::{Control, NotationError, Side};
use crate::perft::Counting;
use crate::phutball::{Point, Setup, Size};

use super::jumps::{self, Jump};
use crate::search::Score;

const SUGGESTIONS: usize = 3;
const MOVES_IN_A_HINT: usize = 6;
const JUMPS_LISTED: usize = 16;
/// How many jumps are looked at for one that ends where the player wanted.
const JUMPS_CONSIDERED: usize = 300;

pub fn how(board: &Board) -> String {
    match board.variant() {
        Variant::Checkers => {
            "Type a move as its squares, like 11-15 or 10x17x26. Captures must be made.".to_owned()
        }
        Variant::Phutball { size, .. } => format!(
            "Up wins with the ball on or over row {}, and Down on or under row 1.\n\
             Type a point to place a man, like c4. Type a jump as its landings, like c3-c5-e5,\n\
             or as its directions, like N-E.",
            size.rows()
        ),
        Variant::Pegs(_) => "Type the number of a rule. Whoever puts every disk on the last peg,\n\
                             or leaves the other with no move, wins."
            .to_owned(),
    }
}

/// The legal moves, or for Phutball a summary of them.
pub fn moves(board: &Board) -> String {
    let Some(setup) = pitch(board) else {
        return format!("Legal moves: {}", every_move(board).join(" "));
    };
    let size = setup.size();
    let ball = size.point_name(setup.ball());
    let found = jumps::shortest(board, &ball, JUMPS_LISTED + 1);
    let heading = match found.len() {
        0 => format!("The ball on {ball} has no jump."),
        1..=JUMPS_LISTED => "Or jump:".to_owned(),
        _ => format!("Or jump. There are more than {JUMPS_LISTED} jumps, and the shortest are:"),
    };
    let listed = found.iter().take(JUMPS_LISTED).map(|jump| format!("\n  {}", jump.described()));
    let vacant = vacant_points(&setup).count();
    format!("Place a man on any vacant point ({vacant}). {heading}{}", listed.collect::<String>())
}

/// What to type in place of `text`, which was refused.
pub fn instead(board: &Board, text: &str, error: &NotationError) -> String {
    let nearest = match (error, pitch(board)) {
        (NotationError::AmbiguousMove { .. }, _) => return "Type every landing.".to_owned(),
        (_, Some(setup)) => nearest_on_pitch(board, &setup, text),
        (_, None) => nearest_by_number(board, text),
    };
    match &nearest[..] {
        [] => "Type `moves` for the legal moves, or `help` for the commands.".to_owned(),
        [only] => format!("The nearest legal move is {only}."),
        several => format!("The nearest legal moves are {}.", several.join(", ")),
    }
}

pub fn hint(report: &Report) -> String {
    let best = report.best();
    let worth = match best.win_in {
        Some(plies @ 1..) => format!("a proven win in {plies}"),
        Some(plies) => format!("a proven loss in {}", -plies),
        None if report.exact => "a proven draw".to_owned(),
        None if Score::is_decisive(best.score) => {
            format!("decisive {} you", if best.score > 0 { "for" } else { "against" })
        }
        None => format!("about {:+.2} for you", f64::from(best.score) / 100.0),
    };
    let line = best.moves[..best.moves.len().min(MOVES_IN_A_HINT)].join(" ");
    format!("Hint: {} ({worth}). Play might go: {line}", report.best_move().unwrap_or_default())
}

pub fn history(board: &Board) -> String {
    let played = board.played();
    if played.is_empty() {
        return "No move has been played.".to_owned();
    }
    let second_began = (board.side_to_move() == Side::Second) == played.len().is_multiple_of(2);
    let skipped = second_began.then_some("...");
    let plies: Vec<_> = skipped.into_iter().chain(played.iter().map(String::as_str)).collect();
    let turns = (1..).zip(plies.chunks(2)).map(|(n, turn)| format!("{n:>3}. {}", turn.join("  ")));
    turns.collect::<Vec<_>>().join("\n")
}

fn pitch(board: &Board) -> Option<Setup> {
    matches!(board.variant(), Variant::Phutball { .. }).then(|| board.position().parse().ok())?
}

/// Not for Phutball.
pub fn every_move(board: &Board) -> Vec<String> {
    let mut moves = Vec::new();
    // Listing paths takes no table, and nothing can stop it, so it cannot fail.
    let _ = board.for_each_move(Counting::Paths, 0, &Control::default(), &mut |mv| {
        moves.push(mv);
        ControlFlow::Continue(())
    });
    moves
}

/// Moves are near if they share their first square, or else their last, or else by number.
fn nearest_by_number(board: &Board, text: &str) -> Vec<String> {
    let ends = |text: &str| {
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u64>);
        numbers.next().map(|first| (first, numbers.next_back().unwrap_or(first)))
    };
    let Some((from, to)) = ends(text) else { return Vec::new() };
    let mut moves = every_move(board);
    moves.sort_by_cached_key(|mv| {
        let (own_from, own_to) = ends(mv).unwrap_or_default();
        let distance = own_from.abs_diff(from).saturating_add(own_to.abs_diff(to));
        (own_from != from, own_to != to, distance)
    });
    moves.truncate(SUGGESTIONS);
    moves
}

fn nearest_on_pitch(board: &Board, setup: &Setup, text: &str) -> Vec<String> {
    let size = setup.size();
    let words: Vec<_> = text.split('-').collect();
    let target = words.last().and_then(|word| size.parse_point(word));
    if let ([_], Some(target)) = (&words[..], target) {
        let mut points: Vec<_> = vacant_points(setup).collect();
        points.sort_by_key(|&point| distance(point, target));
        return points.into_iter().take(SUGGESTIONS).map(|at| size.point_name(at)).collect();
    }
    // A word that is no point and longer than a direction is a mistyped command.
    if matches!(&words[..], [word] if word.len() > 2) {
        return Vec::new();
    }
    nearest_jumps(board, size, setup.ball(), &words, target)
}

/// Those that end nearest to the `target`, and first those that begin as `words` legally do.
fn nearest_jumps(
    board: &Board,
    size: Size,
    ball: Point,
    words: &[&str],
    target: Option<Point>,
) -> Vec<String> {
    // The first word may be the ball's point, which is no jump yet.
    let stems = (1..words.len()).map(|length| Jump::read(board, &words[..length].join("-")));
    let stem = stems.enumerate().take_while(|(at, jump)| *at == 0 || jump.is_some()).last();
    let mut found = Vec::new();
    if let Some((_, Some(stem))) = stem {
        found = jumps::shortest(board, &stem.text, JUMPS_LISTED);
        found.insert(0, stem);
    }
    for jump in jumps::shortest(board, &size.point_name(ball), JUMPS_CONSIDERED) {
        if found.iter().all(|known| known.text != jump.text) {
            found.push(jump);
        }
    }
    found.sort_by_key(|jump| (jump.is_own_goal, target.map(|at| distance(jump.landing, at))));
    found.iter().take(SUGGESTIONS).map(Jump::described).collect()
}

fn vacant_points(setup: &Setup) -> impl Iterator<Item = Point> {
    let (rows, columns) = (setup.size().rows() as i32, setup.size().columns() as i32);
    let points =
        (1..=rows).flat_map(move |row| (1..=columns).map(move |column| Point { row, column }));
    points.filter(|&point| point != setup.ball() && !setup.has_man(point))
}

fn distance(from: Point, to: Point) -> i64 {
    i64::from(from.row - to.row).pow(2) + i64::from(from.column - to.column).pow(2)
}

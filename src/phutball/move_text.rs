//! The text of a move, on a board of any size.

use super::direction::Direction;
use super::{Goal, Options, Point, Setup, Size};
use crate::game::{NotationError, Side};
use crate::text::{excerpt, plain};

const EXAMPLES: &str = "`h11`, `h10-h12-j12` or `N-E`";

/// Writes a jump as its start and landings, or its last direction if it leaves the board.
pub(crate) fn write_jump(
    size: Size,
    start: Point,
    landings: impl IntoIterator<Item = Point>,
) -> String {
    let mut text = size.point_name(start);
    let mut ball = start;
    for landing in landings {
        text.push('-');
        match Direction::between(ball, landing).filter(|_| !size.contains(landing)) {
            Some(direction) => text.push_str(direction.name()),
            None => text.push_str(&size.point_name(landing)),
        }
        ball = landing;
    }
    text
}

/// Reads a move and checks it hop by hop, so that a refusal can name the rule that it breaks.
/// Returns its path: the point of a placement, or the ball's point and each landing.
pub(crate) fn read_move(
    setup: &Setup,
    options: Options,
    text: &str,
) -> Result<Vec<Point>, NotationError> {
    let size = setup.size();
    let illegal = |cause: String| NotationError::illegal(text, cause);
    if setup.outcome().is_some() {
        return Err(NotationError::game_over(text));
    }
    let typed = plain(text);
    let words: Vec<&str> = typed.split('-').map(str::trim).collect();
    let hops = match (size.parse_point(words[0]), &words[1..]) {
        (Some(point), []) => return check_placement(setup, point).map_err(illegal),
        (Some(start), hops) if start == setup.ball() => hops,
        (Some(_), _) => {
            return Err(illegal(format!("the ball is on {}", size.point_name(setup.ball()))));
        }
        (None, _) => &words,
    };
    let mut board = setup.clone();
    let mut ball = setup.ball();
    let mut path = vec![ball];
    for word in hops {
        let named = size.parse_point(word);
        let direction = match named {
            Some(point) => Direction::between(ball, point).ok_or_else(|| {
                illegal(format!("no straight jump leads from {} to {word}", size.point_name(ball)))
            })?,
            None => {
                Direction::parse(word).ok_or_else(|| NotationError::malformed(text, EXAMPLES))?
            }
        };
        ball = hop(&mut board, options, ball, direction).map_err(illegal)?;
        if named.is_some_and(|point| point != ball) {
            return Err(illegal(format!(
                "the ball lands on {}, not {word}",
                size.point_name(ball)
            )));
        }
        path.push(ball);
    }
    Ok(path)
}

/// A move whose columns skip the letter I, as on a Go board, in columns that do not.
pub(crate) fn close_column_gap(text: &str) -> Result<String, String> {
    let words = text.split('-').map(|word| match word.to_ascii_lowercase().as_bytes() {
        [b'i', b'0'..=b'9', ..] => {
            Err(format!("`{}` has an I, which these columns skip", excerpt(text)))
        }
        [column @ b'j'..=b'z', b'0'..=b'9', ..] => {
            Ok(format!("{}{}", char::from(column - 1), &word[1..]))
        }
        [b'a'..=b'z', b'a'..=b'z', .., b'0'..=b'9'] => {
            Err("columns that skip I end at Z".to_owned())
        }
        _ => Ok(word.to_owned()),
    });
    Ok(words.collect::<Result<Vec<_>, _>>()?.join("-"))
}

/// Where the ball can land next, after the `landings` so far. None if those are not legal.
pub(crate) fn next_hops(setup: &Setup, options: Options, landings: &[Point]) -> Option<Vec<Point>> {
    let hops = |board: Setup, ball| {
        Direction::all().filter_map(move |direction| {
            let mut after = board.clone();
            hop(&mut after, options, ball, direction).ok().map(|landing| (after, landing))
        })
    };
    let (mut board, mut ball) = (setup.clone(), setup.ball());
    for landing in landings {
        (board, ball) = hops(board, ball).find(|(_, to)| to == landing)?;
    }
    Some(hops(board, ball).map(|(_, landing)| landing).collect())
}

fn check_placement(setup: &Setup, point: Point) -> Result<Vec<Point>, String> {
    if !setup.size().contains(point) {
        Err(format!("that point is not on the {} board", setup.size()))
    } else if point == setup.ball() {
        Err("the ball is on that point".to_owned())
    } else if setup.has_man(point) {
        Err("a man is already on that point".to_owned())
    } else {
        Ok(vec![point])
    }
}

/// Makes one jump, removes its men and returns the landing.
fn hop(
    board: &mut Setup,
    options: Options,
    ball: Point,
    direction: Direction,
) -> Result<Point, String> {
    let size = board.size();
    if !size.contains(ball) {
        return Err("the ball has already left the board".to_owned());
    }
    if options.goal == Goal::OnLanding && size.scorer(ball).is_some() {
        return Err(format!("the game ended when the ball landed on {}", size.point_name(ball)));
    }
    let mut landing = ball.step(direction);
    if !board.has_man(landing) {
        let from = size.point_name(ball);
        return Err(format!("there is no man to jump {} of {from}", direction.name()));
    }
    while board.has_man(landing) {
        board.set_man(landing, false);
        landing = landing.step(direction);
    }
    if !size.contains(landing) {
        check_exit(size, options, board.side_to_move(), landing)?;
    }
    Ok(landing)
}

/// Whether `mover` may take the ball to `landing`, which is one step outside the board.
pub(crate) fn check_exit(
    size: Size,
    options: Options,
    mover: Side,
    landing: Point,
) -> Result<(), &'static str> {
    if (1..=size.rows() as i32).contains(&landing.row) {
        Err("the ball may not leave by a sideline")
    } else if size.scorer(landing) != Some(mover) {
        Err("the ball may not go over the mover's own goal line")
    } else if !options.corner_exit && !(1..=size.columns() as i32).contains(&landing.column) {
        Err("under these rules the ball may not leave through a corner")
    } else {
        Ok(())
    }
}

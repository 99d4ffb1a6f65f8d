//! Words for the player: how to move, what is legal, and what may have been meant.

use saltus::engine::{Board, Move, Report, Variant};
use saltus::game::{NotationError, Side};

const SUGGESTIONS: usize = 3;
const MOVES_IN_A_HINT: usize = 6;
const JUMPS_LISTED: usize = 16;

pub const COMMANDS: &str = "\
  moves        list the legal moves
  hint         ask for the best move
  undo         take back your last move
  go           have the engine make this move; against it, you change sides
  level N      set the engine's level, from 0 to 6
  board, flip  draw the board again; turn a checkers board round
  history      list the moves so far
  save [FILE]  save the game; `saltus play GAME --file FILE` plays on from it
  resign, new  give up; start again
  help, quit";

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
    let Some(setup) = board.position().phutball() else {
        return format!("Legal moves: {}", Vec::from_iter(board.moves()).join(" "));
    };
    let ball = setup.size().point_name(setup.ball());
    let found = board.shortest_jumps(JUMPS_LISTED + 1);
    let heading = match found.len() {
        0 => format!("The ball on {ball} has no jump."),
        1..=JUMPS_LISTED => "Or jump:".to_owned(),
        _ => format!("Or jump. There are more than {JUMPS_LISTED} jumps, and the shortest are:"),
    };
    let listed =
        found.iter().take(JUMPS_LISTED).map(|jump| format!("\n  {}", described(board, jump)));
    let vacant = setup.vacant().count();
    format!("Place a man on any vacant point ({vacant}). {heading}{}", listed.collect::<String>())
}

/// What to type in place of `text`, which was refused.
pub fn instead(board: &Board, text: &str, error: &NotationError) -> String {
    if matches!(error, NotationError::AmbiguousMove { .. }) {
        return "Type every landing.".to_owned();
    }
    let nearest = board.moves_near(text, SUGGESTIONS);
    let nearest = Vec::from_iter(nearest.iter().map(|mv| described(board, mv)));
    match &nearest[..] {
        [] => "Type `moves` for the legal moves, or `help` for the commands.".to_owned(),
        [only] => format!("The nearest legal move is {only}."),
        several => format!("The nearest legal moves are {}.", several.join(", ")),
    }
}

pub fn hint(report: &Report) -> String {
    let best = report.best();
    let worth = match best.evaluation {
        proven if proven.is_proven() => format!("a proven {proven}"),
        other => format!("{other} for you"),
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
    let plies: Vec<_> = skipped.into_iter().chain(played.iter().map(Move::as_str)).collect();
    let turns = (1..).zip(plies.chunks(2)).map(|(n, turn)| format!("{n:>3}. {}", turn.join("  ")));
    turns.collect::<Vec<_>>().join("\n")
}

fn described(board: &Board, mv: &Move) -> String {
    if board.is_own_goal(mv) { format!("{mv} (an own goal)") } else { mv.to_string() }
}

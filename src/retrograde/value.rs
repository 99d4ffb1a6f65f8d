//! What a solved position is worth, and the play that follows from it.

use crate::game::Game;

/// A drawn line that has not repeated a position is cut off here.
const LONGEST_DRAWN_LINE: usize = 200;

/// The exact result for the side to move. The winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Wins in this many plies.
    Win(u32),
    /// Loses in this many plies.
    Loss(u32),
    /// Neither side can force an end.
    Draw,
}

impl Value {
    /// Whoever cannot move has lost, so the parity of the distance names the winner.
    pub(crate) fn from_plies(plies: Option<u32>) -> Self {
        match plies {
            Some(plies) if plies % 2 == 1 => Self::Win(plies),
            Some(plies) => Self::Loss(plies),
            None => Self::Draw,
        }
    }

    /// The plies to the end of the game, unless it is drawn.
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// `win`, `loss` or `draw`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Loss(_) => "loss",
            Self::Draw => "draw",
        }
    }
}

/// The first move that keeps the value of `position`.
pub(crate) fn best_move<G: Game>(
    game: &G,
    position: &G::Position,
    value: impl Fn(&G::Position) -> Option<Value>,
) -> Option<G::Move> {
    let wanted = match value(position)?.plies() {
        Some(plies) => Value::from_plies(Some(plies.checked_sub(1)?)),
        None => Value::Draw,
    };
    game.moves(position).find(|mv| value(&game.play(position, mv)) == Some(wanted))
}

/// Up to `most` plies of best play: to the end, or in a draw until a position comes back.
pub(crate) fn line<G: Game>(
    game: &G,
    position: &G::Position,
    most: usize,
    value: impl Fn(&G::Position) -> Option<Value>,
) -> Vec<G::Move> {
    let drawn = value(position) == Some(Value::Draw);
    let most = if drawn { most.min(LONGEST_DRAWN_LINE) } else { most };
    let (mut line, mut seen, mut position) = (Vec::new(), Vec::new(), position.clone());
    while line.len() < most
        && let Some(mv) = best_move(game, &position, &value)
    {
        seen.extend(drawn.then(|| position.clone()));
        position = game.play(&position, &mv);
        line.push(mv);
        if seen.contains(&position) {
            break;
        }
    }
    line
}

//! Positions as their counts, moves as the numbers of their rules, and pictures of the pegs.

use std::fmt;

use super::game_file::checked_counts;
use super::{Error, Move, Pegs, Position};
use crate::game::{Notation, NotationError, OwnGame, Side};
use crate::svg::Style;
use crate::text::{excerpt, plain};

/// A taller pile is drawn at this height, and its count tells the rest.
const TALLEST_DRAWN: u64 = 12;
/// A game with more pegs is drawn without its empty ones.
const MOST_PEGS_DRAWN: usize = 24;

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (self.index() + 1).fmt(out)
    }
}

/// The counts. With `{:#}`, ` second` follows them if that side is to move.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let side = if out.alternate() && self.side == Side::Second { " second" } else { "" };
        write!(out, "{}{side}", comma_separated(&self.counts))
    }
}

/// A string, like the moves of every game.
impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Move {
    /// The move that `text` names in a game with this many rules, whether or not it is legal.
    pub(super) fn parse(text: &str, rules: usize) -> Result<Self, NotationError> {
        let digits = text.trim();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(NotationError::malformed(text, "`2`, the number of a rule"));
        }
        match digits.parse::<u32>() {
            Ok(number) if (1..=rules).contains(&(number as usize)) => Ok(Self(number - 1)),
            _ if rules == 0 => Err(NotationError::illegal(text, "the game has no rules")),
            _ => Err(NotationError::illegal(text, format!("the rules are numbered 1 to {rules}"))),
        }
    }
}

/// Reads `1,1,0`, `[1, 1, 0]` or `1 1 0`, and an optional side. Messages call an entry a `noun`.
pub(super) fn parse_numbers(text: &str, noun: &str) -> Result<(Vec<i64>, Side), NotationError> {
    let text = plain(text).trim().trim_matches('"').to_ascii_lowercase();
    let (list, side) = match text.strip_suffix("second") {
        Some(list) => (list.trim(), Side::Second),
        None => (text.strip_suffix("first").unwrap_or(&text).trim(), Side::First),
    };
    let list = list.strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(list);
    let entries: Vec<_> = if list.contains(',') {
        list.split(',').map(str::trim).collect()
    } else {
        list.split_whitespace().collect()
    };
    let numbers = (1..).zip(entries).map(|(place, entry): (usize, _)| {
        entry.parse().map_err(|_| {
            let cause = format!("`{}` is not a whole number below 2^63", excerpt(entry));
            NotationError::position(format!("{noun} {place}"), cause)
        })
    });
    Ok((numbers.collect::<Result<_, _>>()?, side))
}

pub(super) fn comma_separated(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

impl Pegs {
    /// Reads counts such as `1,1,0`. The first player is to move unless ` second` follows.
    pub fn parse_position(&self, text: &str) -> Result<Position, NotationError> {
        let (counts, side) = parse_numbers(text, "peg")?;
        let counts = checked_counts(&counts, self.pegs(), self.disks)
            .map_err(|cause| NotationError::position(format!("`{}`", excerpt(text)), cause))?;
        Ok(Position { counts, side })
    }

    /// The numbers and counts of the pegs worth drawing. The goal is always one of them.
    fn drawn_pegs(&self, position: &Position) -> Vec<(usize, u64)> {
        let last = self.pegs();
        let pegs = (1..).zip(position.counts.iter().copied());
        pegs.filter(|&(peg, count)| last <= MOST_PEGS_DRAWN || count > 0 || peg == last).collect()
    }
}

impl OwnGame for Pegs {}

impl Notation for Pegs {
    fn write_move(&self, _: &Position, mv: &Move) -> String {
        mv.to_string()
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, NotationError> {
        let mv = Move::parse(text, self.rules.len())?;
        if !self.fits(position) {
            return Err(NotationError::illegal(text, Error::ForeignPosition.to_string()));
        }
        if self.is_goal(position) {
            return Err(NotationError::game_over(text));
        }
        let Some((peg, needed)) = self.rules[mv.index()].shortage(&position.counts) else {
            return Ok(mv);
        };
        let cause =
            format!("it takes {needed} from peg {}, which has {}", peg + 1, position.counts[peg]);
        Err(NotationError::illegal(text, cause))
    }

    fn side_name(&self, side: Side) -> &'static str {
        match side {
            Side::First => "first",
            Side::Second => "second",
        }
    }

    fn diagram(&self, position: &Position) -> String {
        let width = self.pegs().to_string().len();
        let rows = self.drawn_pegs(position).into_iter().map(|(peg, count)| {
            let disks = "o".repeat(count.min(TALLEST_DRAWN) as usize);
            let more = if count > TALLEST_DRAWN { "..." } else { "" };
            let goal = if peg == self.pegs() { " (goal)" } else { "" };
            format!("peg {peg:>width$} |{disks}{more} {count}{goal}")
        });
        rows.collect::<Vec<_>>().join("\n")
    }

    fn svg(&self, position: &Position, style: &Style) -> String {
        let mut pegs = self.drawn_pegs(position);
        if style.flipped {
            pegs.reverse();
        }
        let [wood, goal, paint] = style.pick(["#654", "#c33", "#37a"], ["#000"; 3]);
        let pitch = 48.max(9 * self.disks.to_string().len() + 12);
        let floor = 40 + 12 * self.disks.min(TALLEST_DRAWN);
        let (width, height) = (pitch * pegs.len(), floor + 28);
        let mut svg = style.root([width as u64, height], [0, 0, width as i64, height as i64]);
        svg += &format!(
            "<g font-size=\"14\" text-anchor=\"middle\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n\
             <path d=\"M0 {floor}H{width}\" stroke=\"{wood}\" stroke-width=\"2\"/>\n"
        );
        for (column, (peg, count)) in pegs.into_iter().enumerate() {
            let x = pitch * column + pitch / 2;
            let (colour, name) = if peg == self.pegs() {
                (goal, "goal".to_owned())
            } else {
                (wood, peg.to_string())
            };
            svg += &format!(
                "<path d=\"M{x} 26V{floor}\" stroke=\"{colour}\" stroke-width=\"4\"/>\n\
                 <text x=\"{x}\" y=\"18\" font-weight=\"bold\">{count}</text>\n\
                 <text x=\"{x}\" y=\"{}\" fill=\"{colour}\">{name}</text>\n",
                floor + 20
            );
            for disk in 1..=count.min(TALLEST_DRAWN) {
                svg += &format!(
                    "<rect x=\"{}\" y=\"{}\" width=\"36\" height=\"10\" rx=\"5\" fill=\"{paint}\"/>\n",
                    x - 18,
                    floor - 12 * disk
                );
            }
        }
        svg + "</g></svg>\n"
    }
}

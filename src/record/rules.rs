//! What a record's tags say about the game and its start.

use std::convert::Infallible;
use std::fmt::Display;

use super::{Cause, OWN_FORMATS, Record, VERSION};
use crate::checkers;
use crate::game::setting::parse_switch;
use crate::game::{Game, NotationError, Side};
use crate::phutball::{self, MAX_SIDE, Options, Phutball, Setup, Size};
use crate::text::excerpt;

/// The board game that a record is of. [`Record::peg_game`] gives the rules of a peg game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    /// English checkers.
    Checkers,
    /// Conway's Phutball.
    Phutball {
        /// The board.
        size: Size,
        /// The rule options.
        options: Options,
    },
}

/// The width that holds every playable board.
const WORDS: usize = 11;

impl Record {
    /// The position before the first move, if it is not the usual one.
    pub(crate) fn start(&self) -> Option<&str> {
        self.tag(if self.is_own_format() { "Position" } else { "FEN" })
    }

    /// The game that the tags name. With no `GameType` it is English checkers.
    pub(crate) fn rules(&self) -> Result<Rules, Cause> {
        if self.is_of("Phutball") {
            let (game, _) = self.phutball_start()?;
            return Ok(Rules::Phutball { size: game.size(), options: game.options() });
        }
        self.read_tag("GameType", check_game_type)?;
        Ok(Rules::Checkers)
    }

    pub(super) fn checkers_start(&self) -> Result<Option<checkers::Position>, Cause> {
        self.rules()?;
        self.read_tag("FEN", |fen| match fen.strip_prefix('?') {
            // The turn is not stated, so it goes to whoever can make the first move.
            Some(pieces) => {
                let [black, white] = ["B", "W"].map(|turn| format!("{turn}{pieces}").parse());
                let (black, white): (checkers::Position, checkers::Position) = (black?, white?);
                let first = self.main_line.plies.first();
                let white_starts = first.is_some_and(|ply| white.moves_named(&ply.text).is_ok());
                Ok::<_, NotationError>(if white_starts { white } else { black })
            }
            None => fen.parse(),
        })
    }

    pub(super) fn phutball_start(
        &self,
    ) -> Result<(Phutball<WORDS>, Option<phutball::Position<WORDS>>), Cause> {
        self.check_version()?;
        let corner_exit = self.read_tag("CornerExit", |text| parse_switch("it", text))?;
        let options = Options {
            goal: self.read_tag("Goal", str::parse)?.unwrap_or_default(),
            corner_exit: corner_exit.unwrap_or(Options::default().corner_exit),
        };
        let setup = self.read_tag("Position", str::parse::<Setup>)?;
        let size = self.read_tag("Size", str::parse::<Size>)?;
        let size_tag = if size.is_some() { "Size" } else { "Position" };
        let size = size.or(setup.as_ref().map(Setup::size)).unwrap_or(Size::STANDARD);
        let game = Phutball::new(size, options).map_err(|_| {
            bad_tag(
                size_tag,
                format!("a game's board is at most {MAX_SIDE}x{MAX_SIDE}, not {size}"),
            )
        })?;
        let start = setup.map(|setup| game.position(&setup)).transpose();
        Ok((game, start.map_err(|error| bad_tag("Position", error))?))
    }

    /// Refuses `GameType` tags that name different games.
    pub(super) fn check_one_game(&self) -> Result<(), Cause> {
        let own = |text: &str| OWN_FORMATS.iter().position(|own| own.eq_ignore_ascii_case(text));
        self.read_tag("GameType", |text| Ok::<_, Infallible>(own(text))).map(drop)
    }

    pub(super) fn check_version(&self) -> Result<(), Cause> {
        let version = self.read_tag("FormatVersion", |text| match text.parse() {
            Ok(1..=VERSION) => Ok(()),
            _ => Err(format!("this saltus reads version {VERSION}, not `{}`", excerpt(text))),
        });
        version.map(drop)
    }

    /// Who moves first, if a sound tag gives the position.
    pub(super) fn first_mover(&self) -> Option<Side> {
        if self.is_of("Phutball") {
            Some(self.start()?.parse::<Setup>().ok()?.side_to_move())
        } else if self.is_of("Pegs") {
            self.first_peg_mover()
        } else {
            Some(checkers::Checkers.side_to_move(&self.checkers_start().ok()??))
        }
    }

    /// Reads a tag that decides play. It may be repeated, but not with another meaning.
    pub(super) fn read_tag<T: PartialEq, E: Display>(
        &self,
        name: &'static str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Cause> {
        let mut found = None;
        for text in self.values(name) {
            let value = read(text).map_err(|problem| bad_tag(name, problem))?;
            if found.as_ref().is_some_and(|earlier| *earlier != value) {
                return Err(bad_tag(name, "it is given twice, with different values"));
            }
            found = Some(value);
        }
        Ok(found)
    }
}

pub(super) fn bad_tag(name: &'static str, problem: impl Display) -> Cause {
    Cause::Tag { name, problem: problem.to_string() }
}

/// Accepts `21` and its long form, such as `21,B,8,8,N1,0`.
fn check_game_type(text: &str) -> Result<(), String> {
    let fields: Vec<&str> = text.split(',').map(str::trim).collect();
    let kind = match fields[0] {
        "21" if fields.iter().skip(2).take(2).all(|&side| side == "8") => return Ok(()),
        "21" => "checkers on a board that is not 8x8",
        "0" => "chess",
        "1" => "Chinese chess",
        "20" => "International draughts",
        "22" => "Italian draughts",
        "23" => "American pool checkers",
        "24" => "Spanish draughts",
        "25" => "Russian draughts",
        "26" => "Brazilian draughts",
        "27" => "Canadian draughts",
        "28" => "Portuguese draughts",
        "29" => "Czech draughts",
        "30" => "Turkish draughts",
        "31" => "Thai draughts",
        "40" => "Frisian draughts",
        "41" => "Spantsiretti draughts",
        "50" => "Othello",
        name if name.eq_ignore_ascii_case("Pegs") => {
            return Err("this is a peg game, not a board game".to_owned());
        }
        _ => "an unknown game",
    };
    Err(format!(
        "`{}` is {kind}; saltus plays 21 (English checkers), Phutball and Pegs",
        excerpt(text)
    ))
}

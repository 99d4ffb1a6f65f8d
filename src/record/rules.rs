//! What a record's tags say about the game and its start.

use std::convert::Infallible;
use std::fmt::Display;

use super::{Cause, OWN_FORMATS, Record, VERSION};
use crate::checkers::{self, Checkers};
use crate::game::setting::{is_same_name, parse_switch};
use crate::game::{Game, Notation, NotationError, Side};
use crate::pegs::{self, Pegs};
use crate::phutball::{MAX_SIDE, Options, Phutball, Setup, Size};
use crate::text::excerpt;

/// The rules and the first position that the tags give.
pub(crate) enum TaggedStart {
    Checkers(checkers::Position),
    Phutball(Options, Setup),
    Pegs(Pegs, pegs::Position),
}

/// Holds every playable board.
pub(super) type WidestPhutball = Phutball<11>;

impl Record {
    /// With no `GameType` the game is English checkers.
    pub(crate) fn start(&self) -> Result<TaggedStart, Cause> {
        let own = |text: &str| OWN_FORMATS.iter().position(|own| own.eq_ignore_ascii_case(text));
        self.read_tag("GameType", |text| Ok::<_, Infallible>(own(text)))?;
        if !self.is_own_format() {
            return self.checkers_start();
        }
        self.read_tag("FormatVersion", |text| match text.parse() {
            Ok(1..=VERSION) => Ok(()),
            _ => Err(format!("this saltus reads version {VERSION}, not `{}`", excerpt(text))),
        })?;
        if self.is_of("Pegs") {
            return self.peg_game().map(|(game, start)| TaggedStart::Pegs(game, start));
        }
        self.phutball_start()
    }

    pub(crate) fn position_tag(&self) -> Option<&str> {
        self.tag(if self.is_own_format() { "Position" } else { "FEN" })
    }

    fn checkers_start(&self) -> Result<TaggedStart, Cause> {
        self.read_tag("GameType", check_game_type)?;
        if self.tag("FEN").is_none()
            && self.tag("Position").is_some_and(|text| text.parse::<checkers::Position>().is_ok())
        {
            return Err(Cause::tag("Position", "a checkers position goes in the FEN tag"));
        }
        let start = self.read_tag("FEN", |fen| match fen.strip_prefix('?') {
            // The turn is not stated, so it goes to whoever can make the first move.
            Some(pieces) => {
                let [black, white] = ["B", "W"].map(|turn| format!("{turn}{pieces}").parse());
                let (black, white): (checkers::Position, checkers::Position) = (black?, white?);
                let first = self.main_line.plies.first();
                let white_starts =
                    first.is_some_and(|ply| Checkers.moves_named(&white, &ply.text).is_ok());
                Ok::<_, NotationError>(if white_starts { white } else { black })
            }
            None => fen.parse(),
        })?;
        Ok(TaggedStart::Checkers(start.unwrap_or(checkers::Position::START)))
    }

    fn phutball_start(&self) -> Result<TaggedStart, Cause> {
        self.read_tag("Columns", |text| is_skip_i(text).then_some(()).ok_or("it is `skip-i`"))?;
        let corner_exit = self.read_tag("CornerExit", |text| parse_switch("it", text))?;
        let options = Options {
            goal: self.read_tag("Goal", str::parse)?.unwrap_or_default(),
            corner_exit: corner_exit.unwrap_or(Options::default().corner_exit),
        };
        let setup = self.read_tag("Position", str::parse::<Setup>)?;
        let size = self.read_tag("Size", str::parse::<Size>)?;
        let size_tag = if size.is_some() { "Size" } else { "Position" };
        let size = size.or(setup.as_ref().map(Setup::size)).unwrap_or(Size::STANDARD);
        if size.rows().max(size.columns()) > MAX_SIDE {
            let problem = format!("a game's board is at most {MAX_SIDE}x{MAX_SIDE}, not {size}");
            return Err(Cause::tag(size_tag, problem));
        }
        match setup.unwrap_or_else(|| Setup::start(size)) {
            setup if setup.size() == size => Ok(TaggedStart::Phutball(options, setup)),
            other => Err(Cause::tag("Position", format!("it is {}, not {size}", other.size()))),
        }
    }

    /// Whether the first move is numbered `1...`, since it is White's, Down's or the second player's.
    pub fn starts_on_half_move(&self) -> bool {
        match self.start() {
            Ok(TaggedStart::Checkers(position)) => Checkers.side_to_move(&position) == Side::Second,
            Ok(TaggedStart::Phutball(_, setup)) => setup.side_to_move() == Side::Second,
            Ok(TaggedStart::Pegs(_, position)) => position.side_to_move() == Side::Second,
            Err(_) => false,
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
            let value = read(text).map_err(|problem| Cause::tag(name, problem))?;
            if found.as_ref().is_some_and(|earlier| *earlier != value) {
                return Err(Cause::tag(name, "it is given twice, with different values"));
            }
            found = Some(value);
        }
        Ok(found)
    }
}

pub(super) fn is_skip_i(columns: &str) -> bool {
    is_same_name(columns, "skip-i")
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
        _ => "an unknown game",
    };
    Err(format!(
        "`{}` is {kind}; saltus plays 21 (English checkers), Phutball and Pegs",
        excerpt(text)
    ))
}

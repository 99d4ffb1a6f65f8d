//! Who plays each side.

use anyhow::{Result, ensure};

use crate::cli::UsageError;
use saltus::engine::{Board, GameKind, Level};
use saltus::game::Side;
use saltus::record::Record;

const SIDES: [Side; 2] = [Side::First, Side::Second];
const ENGINE: &str = "saltus";
const PERSON: &str = "Human";
/// The value of a tag such as `BlackType`, for a side that has a name of its own.
const PROGRAM: &str = "program";

/// Whether `play` has said in the record who plays.
pub fn are_named_in(board: &Board, record: &Record) -> bool {
    record.tag("Event") == Some(super::scorebook::EVENT)
        || record.tag("Level").is_some() && SIDES.iter().any(|&side| is_engine(board, record, side))
}

fn is_engine(board: &Board, record: &Record, side: Side) -> bool {
    let title = board.side_title(side);
    record.tag(&title) == Some(ENGINE) || record.tag(&format!("{title}Type")) == Some(PROGRAM)
}

/// What `--side` says.
#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum SideChoice {
    #[value(alias = "red")]
    Black,
    White,
    Up,
    Down,
    First,
    Second,
    Both,
    None,
}

pub struct Players {
    pub humans: [bool; 2],
    pub level: Level,
}

impl Players {
    /// What the flags leave open is taken from the game that is `resumed`.
    pub fn new(
        board: &Board,
        seat: Option<SideChoice>,
        level: Option<Level>,
        resumed: Option<&Record>,
    ) -> Result<Self> {
        let humans = match (seat, resumed) {
            (Some(seat), _) => seat.humans(board)?,
            (None, Some(record)) => SIDES.map(|side| !is_engine(board, record, side)),
            (None, None) => SIDES.map(|side| side == board.side_to_move()),
        };
        let level = level.or_else(|| resumed?.tag("Level")?.parse().ok());
        Ok(Self { humans, level: level.unwrap_or(Level::FULL) })
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.humans[side as usize]
    }

    /// The side of a person who plays against the engine.
    pub fn lone_human(&self) -> Option<Side> {
        SIDES.into_iter().find(|&side| self.is_human(side) && !self.is_human(side.opponent()))
    }

    pub fn has_engine(&self) -> bool {
        self.humans.contains(&false)
    }

    pub fn has_human(&self) -> bool {
        self.humans.contains(&true)
    }

    /// Says in the tags who plays. A name or a level that someone else has put there stays.
    pub fn sign(&self, board: &Board, record: &mut Record) {
        let is_ours = are_named_in(board, record);
        for side in SIDES {
            let (tag, is_human) = (board.side_title(side), self.is_human(side));
            let kind = format!("{tag}Type");
            if record.tag(&tag).is_none_or(|name| is_ours && [ENGINE, PERSON].contains(&name)) {
                record.set_tag(&tag, if is_human { PERSON } else { ENGINE });
            } else if record.tag(&kind).map_or(!is_human, |_| is_ours) {
                record.set_tag(&kind, if is_human { "human" } else { PROGRAM });
            }
        }
        let is_level = |text: &str| is_ours && text.parse::<Level>().is_ok();
        if self.has_engine() && record.tag("Level").is_none_or(is_level) {
            record.set_tag("Level", self.level);
        }
    }

    pub fn introduction(&self, board: &Board) -> String {
        let strength = match board.variant().kind() {
            GameKind::Pegs => "from the solved game".to_owned(),
            _ => format!("at level {} of {}", self.level, Level::FULL),
        };
        match self.lone_human() {
            Some(side) => {
                let [own, other] = [side, side.opponent()].map(|side| board.side_title(side));
                format!("You are {own}. saltus plays {other}, {strength}.")
            }
            None if self.has_human() => "Two people take turns.".to_owned(),
            None => format!("saltus plays both sides, {strength}."),
        }
    }
}

impl SideChoice {
    fn humans(self, board: &Board) -> Result<[bool; 2]> {
        let kind = board.variant().kind();
        let fits = match self {
            Self::Black | Self::White => kind == GameKind::Checkers,
            Self::Up | Self::Down => kind == GameKind::Phutball,
            _ => true,
        };
        let [first, second] = SIDES.map(|side| board.side_name(side));
        ensure!(fits, UsageError(format!("--side for {kind} is {first}, {second}, both or none")));
        Ok(match self {
            Self::Black | Self::Up | Self::First => [true, false],
            Self::White | Self::Down | Self::Second => [false, true],
            Self::Both => [true; 2],
            Self::None => [false; 2],
        })
    }
}

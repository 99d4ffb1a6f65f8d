//! A lemma as files hold it. This is all that the prover and the verifier share.

use std::io::{self, Read, Write};

use crate::game::Side;
use crate::phutball::direction::Direction;
use crate::phutball::{Goal, MAX_SIDE, Options, Point, Setup, Size};
use crate::store::{ContainerReader, Error, Format, Writer};

pub(super) const PROOF: Format = Format { tag: *b"PHUTPROF", name: "a Phutball proof", version: 1 };

/// A [`Reference`] has 31 bits for the number.
pub(super) const MOST_LEMMAS: u64 = 1 << 31;

/// The prover cites one lemma a move at most, and gives up far below this many moves.
const MOST_CITATIONS: u32 = 100_000;

/// Room for 25x25 written point by point, with spaces.
const LONGEST_POSITION: usize = 4096;

/// A set of points: a word for each row from the bottom, and a bit for each column from the left.
pub(super) type Rows = [u32; MAX_SIDE as usize];

pub(super) fn rows_of(points: impl IntoIterator<Item = Point>) -> Rows {
    let mut rows = Rows::default();
    points.into_iter().for_each(|point| rows[point.row as usize - 1] |= 1 << (point.column - 1));
    rows
}

pub(super) fn has(rows: &[u32], point: Point) -> bool {
    rows[point.row as usize - 1] >> (point.column - 1) & 1 != 0
}

/// An earlier lemma, or its mirror image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Reference(u32);

impl Reference {
    pub(super) fn new(number: u32, mirrored: bool) -> Self {
        Self(number << 1 | u32::from(mirrored))
    }

    pub(super) fn number(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub(super) fn is_mirrored(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn mirrored_if(self, flip: bool) -> Self {
        Self(self.0 ^ u32::from(flip))
    }
}

/// What the mover does.
#[derive(Clone)]
pub(super) enum LemmaMove {
    /// Anything: the mover is the loser.
    Any,
    Place(Point),
    Jump(Vec<Direction>),
}

impl LemmaMove {
    /// The move in the notation that a game reads, or its mirror image.
    pub(super) fn text(&self, size: Size, mirrored: bool) -> String {
        match *self {
            Self::Any => String::new(),
            Self::Place(point) => {
                size.point_name(if mirrored { mirror(size, point) } else { point })
            }
            Self::Jump(ref hops) => {
                let sign = if mirrored { -1 } else { 1 };
                let names =
                    hops.iter().map(|&hop| Direction { right: sign * hop.right, ..hop }.name());
                names.collect::<Vec<_>>().join("-")
            }
        }
    }
}

pub(super) fn mirror(size: Size, point: Point) -> Point {
    Point { column: size.columns() as i32 + 1 - point.column, ..point }
}

pub(super) struct LemmaRecord {
    pub(super) mover: Side,
    pub(super) ball: Point,
    pub(super) men: Rows,
    pub(super) vacant: Rows,
    pub(super) action: LemmaMove,
    pub(super) cites: Vec<Reference>,
}

impl LemmaRecord {
    /// The memory that it takes.
    pub(super) fn bytes(&self) -> u64 {
        let hops =
            if let LemmaMove::Jump(hops) = &self.action { size_of_val(&hops[..]) } else { 0 };
        (size_of::<Self>() + hops + size_of_val(&self.cites[..])) as u64
    }

    pub(super) fn encode(&self, size: Size, bytes: &mut Vec<u8>) {
        bytes.extend([self.mover as u8, self.ball.row as u8, self.ball.column as u8]);
        for rows in [&self.men, &self.vacant] {
            for row in &rows[..size.rows() as usize] {
                bytes.extend(&row.to_le_bytes()[..size.columns().div_ceil(8) as usize]);
            }
        }
        match &self.action {
            LemmaMove::Any => bytes.push(0),
            LemmaMove::Place(point) => bytes.extend([1, point.row as u8, point.column as u8]),
            LemmaMove::Jump(hops) => {
                bytes.push(2);
                bytes.extend((hops.len() as u16).to_le_bytes());
                let number = |hop| Direction::all().position(|direction| direction == hop);
                bytes.extend(hops.iter().filter_map(|&hop| number(hop)).map(|number| number as u8));
            }
        }
        bytes.extend((self.cites.len() as u32).to_le_bytes());
        bytes.extend(self.cites.iter().flat_map(|cited| cited.0.to_le_bytes()));
    }

    /// Reads a lemma whose points are all on the board, and whose ball is in play.
    pub(super) fn read(size: Size, input: &mut ContainerReader<impl Read>) -> Result<Self, Error> {
        let (mover, ball) = (read_side(input)?, read_point(size, input)?);
        let (men, vacant) = (read_rows(size, input)?, read_rows(size, input)?);
        let overlaps = men.iter().zip(&vacant).any(|(men, vacant)| men & vacant != 0);
        if overlaps || has(&men, ball) || has(&vacant, ball) || size.scorer(ball).is_some() {
            return Err(Error::Damaged("a lemma fits no position in play"));
        }
        let action = match read(input, 1)? {
            0 => LemmaMove::Any,
            1 => LemmaMove::Place(read_point(size, input)?),
            2 => {
                let hops = (0..read(input, 2)?).map(|_| {
                    let direction = Direction::all().nth(read(input, 1)? as usize);
                    direction.ok_or(Error::Damaged("a hop has no direction"))
                });
                LemmaMove::Jump(hops.collect::<Result<_, _>>()?)
            }
            _ => return Err(Error::Damaged("a move is of no known kind")),
        };
        let count = read(input, 4)?;
        if count > MOST_CITATIONS {
            return Err(Error::Damaged("a lemma has more than 100,000 citations"));
        }
        let cites = (0..count).map(|_| read(input, 4).map(Reference));
        Ok(Self { mover, ball, men, vacant, action, cites: cites.collect::<Result<_, _>>()? })
    }
}

/// What a proof claims.
pub(super) struct Header {
    pub(super) position: Setup,
    pub(super) rules: Options,
    pub(super) winner: Side,
    pub(super) lemmas: u64,
    /// Whether the position fits the mirror image of the last lemma, rather than that itself.
    pub(super) mirrored: bool,
}

impl Header {
    pub(super) fn write(&self, out: &mut Writer<impl Write>) -> io::Result<()> {
        out.text(&self.position.to_string())?;
        write_rules(self.rules, out)?;
        out.bytes(&[self.winner as u8, self.mirrored.into()])?;
        out.number(self.lemmas)
    }

    pub(super) fn read(input: &mut ContainerReader<impl Read>) -> Result<Self, Error> {
        let (position, rules) = (read_position(input)?, read_rules(input)?);
        let (winner, mirrored) = (read_side(input)?, read_flag(input)?);
        Ok(Self { position, rules, winner, mirrored, lemmas: read_lemma_count(input)? })
    }
}

pub(super) fn read_position(input: &mut ContainerReader<impl Read>) -> Result<Setup, Error> {
    let position = read_text(input, LONGEST_POSITION)?.parse::<Setup>().ok();
    position
        .filter(|setup| setup.size().rows().max(setup.size().columns()) <= MAX_SIDE)
        .ok_or(Error::Damaged("its position cannot be read"))
}

pub(super) fn write_rules(rules: Options, out: &mut Writer<impl Write>) -> io::Result<()> {
    out.bytes(&[rules.goal == Goal::OnLanding, rules.corner_exit].map(u8::from))
}

pub(super) fn read_rules(input: &mut ContainerReader<impl Read>) -> Result<Options, Error> {
    let goal = if read_flag(input)? { Goal::OnLanding } else { Goal::EndOfMove };
    Ok(Options { goal, corner_exit: read_flag(input)? })
}

pub(super) fn read_lemma_count(input: &mut ContainerReader<impl Read>) -> Result<u64, Error> {
    match input.number()? {
        count @ ..=MOST_LEMMAS => Ok(count),
        _ => Err(Error::Damaged("it counts more than 2^31 lemmas")),
    }
}

/// A text of at most `longest` bytes.
pub(super) fn read_text(
    input: &mut ContainerReader<impl Read>,
    longest: usize,
) -> Result<String, Error> {
    let length = usize::try_from(input.number()?).ok().filter(|&length| length <= longest);
    input.text(length.ok_or(Error::Damaged("its text is too long"))?)
}

/// A number of one to four bytes.
pub(super) fn read(input: &mut ContainerReader<impl Read>, length: usize) -> Result<u32, Error> {
    let mut bytes = [0; 4];
    input.bytes(&mut bytes[..length]).map(|()| u32::from_le_bytes(bytes))
}

pub(super) fn read_flag(input: &mut ContainerReader<impl Read>) -> Result<bool, Error> {
    match read(input, 1)? {
        flag @ (0 | 1) => Ok(flag == 1),
        _ => Err(Error::Damaged("a flag is neither 0 nor 1")),
    }
}

pub(super) fn read_side(input: &mut ContainerReader<impl Read>) -> Result<Side, Error> {
    Ok(if read_flag(input)? { Side::Second } else { Side::First })
}

const OFF_THE_BOARD: Error = Error::Damaged("a point is off the board");

fn read_point(size: Size, input: &mut ContainerReader<impl Read>) -> Result<Point, Error> {
    let point = Point { row: read(input, 1)? as i32, column: read(input, 1)? as i32 };
    if size.contains(point) { Ok(point) } else { Err(OFF_THE_BOARD) }
}

fn read_rows(size: Size, input: &mut ContainerReader<impl Read>) -> Result<Rows, Error> {
    let mut rows = Rows::default();
    let (width, mut bytes) = (size.columns().div_ceil(8) as usize, [0; size_of::<Rows>()]);
    let bytes = &mut bytes[..width * size.rows() as usize];
    input.bytes(bytes)?;
    for (row, bytes) in rows.iter_mut().zip(bytes.chunks(width)) {
        *row = bytes.iter().rfold(0, |row, &byte| row << 8 | u32::from(byte));
    }
    if rows.iter().all(|row| row >> size.columns() == 0) { Ok(rows) } else { Err(OFF_THE_BOARD) }
}

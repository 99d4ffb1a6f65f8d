//! Openings from a file, and as a table.

use std::io::{self, Read};

use super::Opening;
use crate::engine::load::{Loader, MAX_ENTRIES};
use crate::engine::{Board, Position, Variant};
use crate::record::{ReadError, Record};

/// The openings of a file.
#[derive(Clone, Debug, Default)]
pub struct OpeningFile {
    /// Those that are legal and leave a game to play. There is at least one.
    pub openings: Vec<Opening>,
    /// Each opening that was left out and each doubt about the others, with its place.
    pub warnings: Vec<String>,
}

/// Why a file of openings was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It could not be read, is not text, or is too large.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Every opening is at fault. This is the fault of the first.
    #[error("{0}")]
    Unsound(String),
    /// The file has no opening.
    #[error("there is no opening in it")]
    Empty,
    /// The file has more openings than a match can use.
    #[error("a file may hold up to {MAX_ENTRIES} openings")]
    TooMany,
}

/// Reads all that a [`Loader`] does. Each game's main line is an opening, and so is each line of a
/// list. `skips_i` is as for the loader.
pub fn read(input: impl Read, variant: &Variant, skips_i: bool) -> Result<OpeningFile, Error> {
    read_where(input, variant, skips_i, |_| true)
}

pub(super) fn read_where(
    input: impl Read,
    variant: &Variant,
    skips_i: bool,
    is_wanted: impl Fn(&Record) -> bool,
) -> Result<OpeningFile, Error> {
    let loader = Loader {
        variant: Some(variant.clone()),
        skips_i,
        is_line_a_game: true,
        ..Loader::default()
    };
    let (mut games, mut file) = (loader.games(input)?, OpeningFile::default());
    while let Some(game) = games.next() {
        match game {
            _ if games.games() > MAX_ENTRIES as u64 => return Err(Error::TooMany),
            Err(ReadError::Io(error)) => return Err(error.into()),
            Err(ReadError::Game(fault)) => file.warnings.push(format!("{fault} (left out)")),
            Ok(record) if !is_wanted(&record) => {}
            Ok(record) => match replay(&record, variant) {
                Ok(board) => {
                    // Even the usual start stays if it is given, since saved matches have it in a checksum.
                    let is_given = games.lists_position || record.position_tag().is_some();
                    let position = is_given.then(|| board.start_position().clone());
                    file.openings.push(Opening { position, ..Opening::of(games.name(), &board) });
                }
                Err(cause) => file.warnings.push(format!("{}: {cause} (left out)", games.name())),
            },
        }
        file.warnings.extend(games.warnings().iter().map(ToString::to_string));
    }
    match file.warnings.first() {
        _ if !file.openings.is_empty() => Ok(file),
        Some(first) => Err(Error::Unsound(first.trim_end_matches(" (left out)").to_owned())),
        None => Err(Error::Empty),
    }
}

/// The game under the rules of `variant`, if it can go on.
fn replay(record: &Record, variant: &Variant) -> Result<Board, Box<dyn std::error::Error>> {
    let start = Board::before(record)?.position();
    if start.kind() != variant.kind() {
        return Err(format!("it is not a game of {}", variant.kind()).into());
    }
    if let (Position::Phutball(setup), Variant::Phutball { size, .. }) = (&start, variant)
        && setup.size() != *size
    {
        let own = setup.size();
        Err(format!("the opening is for a {own} board, but the size chosen is {size}"))?;
    }
    let mut board = Board::at(variant, start)?;
    board.replay(&record.main_line.plies)?;
    board.outcome().map_or(Ok(board), |_| Err("the game is already over".into()))
}

/// Writes the openings as a table that [`read`] reads back. Ballots have their scores and names.
pub fn write_table(openings: &[Opening], out: impl io::Write) -> io::Result<()> {
    let has_positions = openings.iter().any(|opening| opening.position.is_some());
    let are_ballots = openings.iter().all(|opening| opening.score().is_some());
    // A name with the comment sign gets quotes.
    let mut table = csv::WriterBuilder::new().delimiter(b'\t').comment(Some(b'#')).from_writer(out);
    let mut write = |name: &str, position: &str, moves: &str, notes: [&str; 2]| {
        let [score, known_as] = notes.map(|note| are_ballots.then_some(note));
        let cells = [Some(name), has_positions.then_some(position), Some(moves), score, known_as];
        // Keeps the kind of the error, by which a closed pipe is known.
        table.write_record(cells.into_iter().flatten()).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    };
    write("name", "position", "moves", ["score", "traditional_name"])?;
    for opening @ Opening { name, position, moves } in openings {
        // A spreadsheet would run such a name as a formula.
        let guard = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        let position = position.as_ref().map(|position| format!("{position:#}"));
        let score = opening.score().map(|score| score.to_string()).unwrap_or_default();
        let notes = [&score, opening.traditional_name().unwrap_or_default()];
        write(&format!("{guard}{name}"), &position.unwrap_or_default(), &moves.join(" "), notes)?;
    }
    table.flush()
}

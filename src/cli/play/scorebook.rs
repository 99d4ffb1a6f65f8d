//! The record of the game in play, and the files that it is saved to.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::players::are_named_in;
use saltus::engine::{Board, GameKind, Move};
use saltus::game::Outcome;
use saltus::record::{Line, Reader, Record};
use saltus::store::{FileKind, Output, Outputs};
use saltus::study::continued;

pub const EVENT: &str = "saltus play";

pub struct Scorebook {
    pub record: Record,
    kind: GameKind,
    /// The moves, notes and result that the game was loaded with.
    original: (Line, Option<Outcome>),
    /// The game as it was loaded or last saved.
    safe: Record,
    /// The file that this game lives in.
    home: Option<PathBuf>,
    /// The file of `--save`, to which every change goes at once.
    pub followed: Option<Output>,
}

impl Scorebook {
    /// The tags and notes of a `loaded` game are kept, and so is its file if `play` wrote that.
    pub fn new(board: &Board, loaded: Option<(Record, &Path)>) -> Self {
        let (record, path) = loaded.map_or_else(|| (blank(board), None), |it| (it.0, Some(it.1)));
        // Saving a game that was taken up from an earlier ply must not cut off the rest.
        let (plies, played) = (&record.main_line.plies, board.played().iter().map(Move::as_str));
        let is_whole = plies.iter().map(|ply| &*ply.text).eq(played.take(plies.len()));
        let home = path.filter(|_| is_whole && are_named_in(board, &record)).map(Path::to_owned);
        let (original, kind) =
            ((record.main_line.clone(), record.result()), board.variant().kind());
        let mut book = Self { safe: record.clone(), record, kind, original, home, followed: None };
        book.update(board, board.outcome());
        if book.home.is_none() {
            book.safe = book.record.clone();
        }
        book
    }

    /// Has every change saved to `path`.
    pub fn follow(&mut self, path: PathBuf, mut outputs: Outputs) -> Result<()> {
        let is_own = path.exists() && self.may_replace(&path);
        let mut output =
            if is_own { claim(&path)? } else { outputs.claim(&path, FileKind::Games)? };
        if path.exists() {
            output.write_text(&self.safe)?;
        }
        (self.home, self.followed) = (Some(path), Some(output));
        Ok(())
    }

    pub fn update(&mut self, board: &Board, outcome: Option<Outcome>) {
        let (line, result) = &self.original;
        self.record.main_line = continued(line, board.played());
        let result = outcome.or(result.filter(|_| self.record.main_line == *line));
        if result != self.record.result() || self.record.tag("Result").is_none() {
            self.record.set_result(result);
        }
    }

    /// Whether ending now would lose a move or a resignation.
    pub fn is_unsaved(&self) -> bool {
        let (now, safe) = (&self.record.main_line.plies, &self.safe.main_line.plies);
        let has_new_result =
            self.record.result().is_some_and(|end| Some(end) != self.safe.result());
        !safe.starts_with(now) || has_new_result && !now.is_empty()
    }

    /// Whether `path` is free, or holds nothing but this game as it was last saved.
    pub fn may_replace(&self, path: &Path) -> bool {
        let Ok(found) = path.symlink_metadata() else { return true };
        let safe = self.safe.to_string();
        found.is_file()
            && found.len() == safe.len() as u64
            && fs::read(path).is_ok_and(|bytes| bytes == safe.as_bytes())
    }

    /// Saves to this game's own file, or to a new one if someone has changed that.
    pub fn save(&mut self) -> Result<PathBuf> {
        match self.home.clone().filter(|home| self.may_replace(home)) {
            Some(home) => self.save_as(home),
            None => self.save_anew(),
        }
    }

    /// Saves without being asked to, and so never over a move that has been taken back.
    pub fn rescue(&mut self) -> Result<PathBuf> {
        let only_adds = self.record.main_line.plies.starts_with(&self.safe.main_line.plies);
        if only_adds { self.save() } else { self.save_anew() }
    }

    pub fn save_as(&mut self, path: PathBuf) -> Result<PathBuf> {
        let text = self.record.to_string();
        if let Some(Err(error)) = Reader::new(text.as_bytes()).next() {
            return Err(error).context("the game is too large for a record");
        }
        let is_path = |file: &Path| path.canonicalize().is_ok_and(|path| path == file);
        match &mut self.followed {
            Some(own) if own.path == path || own.file().is_some_and(is_path) => {
                own.write_text(text)?
            }
            _ => claim(&path)?.write_text(text)?,
        }
        (self.safe, self.home) = (self.record.clone(), Some(path.clone()));
        Ok(path)
    }

    fn save_anew(&mut self) -> Result<PathBuf> {
        let mut number = 0;
        loop {
            number += 1;
            let path = PathBuf::from(format!("{}-{number}.pdn", self.kind));
            // Making the file claims its name, even against another game that ends at this moment.
            match File::create_new(&path).map(drop) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                made => made.with_context(|| format!("cannot write {}", path.display()))?,
            }
            return self.save_as(path.clone()).inspect_err(|_| drop(fs::remove_file(path)));
        }
    }
}

/// For a file that holds only this game, or that the player has agreed to replace.
fn claim(path: &Path) -> Result<Output> {
    Ok(Outputs::new(true, None::<&Path>).claim(path, FileKind::Games)?)
}

fn blank(board: &Board) -> Record {
    let mut record = board.blank_record();
    record.set_tag("Event", EVENT);
    let now = humantime::format_rfc3339(SystemTime::now()).to_string();
    record.set_tag("Date", now[.."2000-01-01".len()].replace('-', "."));
    record
}

//! Finds what a user has typed into a match's file of games, so that writing it afresh keeps that.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::mem;
use std::path::Path;

use super::audit::replay;
use super::journal::Journal;
use crate::text::Decoder;

/// The text that is not the journal's, by the number of the game that it is in or after.
#[derive(Default)]
pub(super) struct Edits(BTreeMap<u64, Vec<String>>);

impl Edits {
    /// Adds those of the file at `path`, if there is one, which was written from `journal`.
    pub(super) fn read(&mut self, path: &Path, journal: &Journal) -> io::Result<()> {
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            file => file?,
        };
        // A game runs up to the tags of the next that has a number, with whatever is between them.
        let (mut game, mut tags, mut pending) = (String::new(), String::new(), String::new());
        for piece in Decoder::new(file).chain([Ok("\n".to_owned())]) {
            pending += &piece?;
            let whole = pending.rfind('\n').map_or(0, |at| at + 1);
            for line in pending.drain(..whole).as_str().split_inclusive('\n') {
                if line.trim_start().starts_with('[') {
                    tags += line;
                    continue;
                }
                if round(&tags).is_some() {
                    self.add(mem::take(&mut game), journal)?;
                } else if line.trim().is_empty() && !tags.is_empty() {
                    // Tags that are still apart from their number, or a write that was cut short.
                    tags += line;
                    continue;
                }
                game.extend([&mem::take(&mut tags), line]);
            }
        }
        let is_cut_short = tags.starts_with("[GameType") || "[GameType".starts_with(tags.trim());
        self.add(if is_cut_short { game } else { game + &tags }, journal)
    }

    fn add(&mut self, text: String, journal: &Journal) -> io::Result<()> {
        // A power cut can leave zeros at the end of a file.
        let text = text.trim_end_matches(|letter: char| letter == '␀' || letter.is_whitespace());
        let number = round(text).unwrap_or(0);
        let original = journal.entry(number).transpose()?.map(|entry| entry.record);
        // The start of a record is a write that was cut short. So is a game that the journal lacks,
        // if it has only tags.
        let is_cut_short = match &original {
            Some(original) => original.starts_with(text),
            None => text.is_empty() || number > 0 && text.lines().all(|line| line.starts_with('[')),
        };
        if !is_cut_short {
            self.0.entry(number).or_default().push(format!("{text}\n\n"));
        }
        Ok(())
    }

    /// The text for the file up to the end of a game. An edited copy stands in for the `record`
    /// if it still has the same moves.
    pub(super) fn through(&mut self, number: u64, record: &str) -> String {
        let mut text = String::new();
        let moves = |text: &str| replay(text).ok().map(|(_, board)| board.played().to_vec());
        let own = self.0.remove(&number).unwrap_or_default();
        while let Some(earlier) = self.0.first_entry().filter(|entry| *entry.key() < number) {
            text += &earlier.remove().concat();
        }
        if !own.iter().any(|edited| moves(edited) == moves(record)) {
            text += record;
        }
        text + &own.concat()
    }

    /// What is left after the last game.
    pub(super) fn rest(self) -> String {
        self.0.into_values().flatten().collect()
    }
}

fn round(text: &str) -> Option<u64> {
    text.split_once("[Round \"")?.1.split_once('"')?.0.parse().ok()
}

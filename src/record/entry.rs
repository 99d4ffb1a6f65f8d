//! Games that come with no tags: a line of a list, a row of a table, or bare moves.

use super::{Record, prose};
use crate::phutball::Setup;

/// The parts of a game that a list or a table gives.
#[derive(Clone, Debug, Default)]
pub(crate) struct ListedGame {
    /// The line of the file that it starts on.
    pub(crate) line: u64,
    pub(crate) name: Option<String>,
    pub(crate) status: Option<String>,
    /// The lines of words above it.
    pub(crate) titles: Vec<String>,
    pub(crate) position: Option<String>,
    pub(crate) moves: String,
    /// The line breaks in `moves`.
    pub(crate) breaks: u64,
    /// Why its parts could not be told apart.
    pub(crate) fault: Option<String>,
}

impl ListedGame {
    pub(crate) fn at(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    /// All the text of a file, as a position.
    pub(crate) fn of_position(text: String) -> Self {
        let blank_lines = text.lines().take_while(|line| line.trim().is_empty()).count();
        Self { position: Some(text), ..Self::at(1 + blank_lines as u64) }
    }

    /// Adds moves from a later line, so that a fault in them is placed on that line.
    pub(crate) fn add_line(&mut self, line: u64, moves: &str) {
        self.moves.extend((self.line + self.breaks..line).map(|_| '\n'));
        self.moves += moves;
        self.breaks = line - self.line;
    }

    /// The tags that stand for its name and its position.
    pub(super) fn header(&self, defaults: &Defaults) -> Record {
        let mut record = Record::default();
        record.main_line.comments.clone_from(&self.titles);
        let named = [("Opening", &self.name), ("Status", &self.status)];
        record
            .tags
            .extend(named.into_iter().filter_map(|(tag, text)| Some((tag.into(), text.clone()?))));
        if let Some(position) = &self.position {
            let is_fen = match prose::split_position(position) {
                Some((tag, ..)) => tag == "FEN",
                None => !defaults.rules.is_own_format() && !position.contains('/'),
            };
            record.set_tag(if is_fen { "FEN" } else { "Position" }, position);
            if !is_fen && !defaults.rules.is_of("Pegs") {
                defaults.apply("Phutball", &mut record);
            }
        }
        // Neither rule numbers nor no moves at all say what game they are of.
        let is_unclear = defaults.rules.is_of("Pegs") || self.moves.is_empty();
        if let Some(game) = defaults.rules.tag("GameType")
            && is_unclear
            && record.tag("FEN").or(record.tag("GameType")).is_none()
        {
            defaults.apply(game, &mut record);
        }
        record
    }
}

/// What is assumed of a game whose tags do not say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Defaults {
    /// A blank record of the game that is expected, if one is.
    pub(crate) rules: Record,
    pub(crate) skips_i: bool,
}

impl Defaults {
    /// Tells Phutball and pegs from checkers, by the position or by the first word of the moves.
    pub(super) fn name_game(&self, record: &mut Record, first_word: Option<&str>) {
        if record.tag("GameType").is_some() || record.tag("FEN").is_some() {
            return;
        }
        // The ball starts alone, so a first move from the start is a placement.
        let is_placement = |word: &str| super::token::starts_with_point(word) && word.len() <= 3;
        if self.rules.is_of("Pegs") && first_word.is_some() {
            self.apply("Pegs", record);
        } else if first_word.is_some_and(is_placement)
            || record.tag("Position").is_some_and(|text| text.parse::<Setup>().is_ok())
        {
            self.apply("Phutball", record);
        }
    }

    fn apply(&self, game: &str, record: &mut Record) {
        let has_position = record.tag("Position").is_some();
        record.set_tag("GameType", game);
        for (name, value) in self.rules.tags().filter(|_| self.rules.is_of(game)) {
            let is_settled = has_position && (name == "Size" || name.starts_with("Position"));
            if !is_settled && name != "FormatVersion" && record.tag(name).is_none() {
                record.set_tag(name, value);
            }
        }
    }
}

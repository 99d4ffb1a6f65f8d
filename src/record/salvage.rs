//! Keeps a faulty game, in a form that is legal.

use super::{Cause, Fault, Record, comment};

/// The most text of one game that is held. Escaping can treble it, and a game is at most 16 MB.
pub(super) const MOST_KEPT: usize = 4 << 20;

/// The fault may be that there are too many. The comment has them all.
const MOST_TAGS: usize = 100;

/// What a faulty game is written from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Remains {
    /// The tags, if they give no game to replay.
    pub(super) tags: Vec<(String, String)>,
    /// The game as it was written, up to about [`MOST_KEPT`] bytes.
    pub(super) text: String,
    /// The line of the file that `text` starts on.
    pub(super) first_line: u64,
}

impl Fault {
    /// The game as far as it is legal, with the fault in a `Fault` tag and the text that could not
    /// be replayed in a last comment. A game whose tags are at fault has no moves.
    pub fn salvaged(&self) -> Record {
        let Remains { tags, text, first_line } = &self.remains;
        let mut record = self.legal_part.clone().unwrap_or_else(|| {
            let mut record = Record::checkers(None);
            let harmless = tags.iter().filter(|(name, _)| !decides_play(name));
            record.tags.extend(harmless.take(MOST_TAGS).cloned());
            record.set_tag("Result", record.tag("Result").unwrap_or("*").to_owned());
            record
        });
        record.set_tag("Fault", &self.cause);
        // The lines before an illegal move have been replayed, unless a capture was left unsettled.
        let is_replayed = self.ply == Some(record.main_line.plies.len() + 1);
        let skipped = match self.cause {
            Cause::Move(_) if is_replayed => self.line.saturating_sub(*first_line) as usize,
            _ => 0,
        };
        let rest = text.splitn(skipped + 1, '\n').last().unwrap_or_default().trim();
        let cut = if text.len() >= MOST_KEPT { " (the rest is too long to keep)" } else { "" };
        for piece in comment::pieces(&format!("As written: {rest}{cut}")) {
            record.main_line.comment(piece);
        }
        record
    }
}

fn decides_play(tag: &str) -> bool {
    ["GameType", "FEN", "SetUp"].iter().any(|name| name.eq_ignore_ascii_case(tag))
}

#[cfg(test)]
mod tests {
    use crate::record::{ReadError, Reader, Record};

    /// The second of three games, salvaged, written and read again.
    fn salvaged(faulty: &str) -> Record {
        let file = format!("1. 9-13 *\n\n{faulty}\n\n[Event \"next\"]\n1. 12-16 *\n");
        let games: Vec<_> = Reader::new(file.as_bytes()).collect();
        let [Ok(_), Err(ReadError::Game(fault)), Ok(_)] = &games[..] else { panic!("{games:?}") };
        let again: Vec<_> = Reader::new(fault.salvaged().to_string().as_bytes()).collect();
        let [record] = again.try_into().unwrap();
        record.unwrap()
    }

    fn movetext(record: &Record) -> String {
        record.to_string().split("\n\n").nth(1).unwrap().replace('\n', " ")
    }

    #[test]
    fn the_moves_from_the_line_of_an_illegal_one_become_a_comment() {
        let record = salvaged("[Event \"x\"]\n1. 11-15 22-18\n2. 8-11 {hm}\n18x11 0-1");
        assert_eq!(movetext(&record), "1. 11-15 22-18 {As written: 2. 8-11 ❴hm❵ 18x11 0-1} *");
        assert!(record.tag("Fault").unwrap().starts_with("`8-11` is illegal"));
    }

    #[test]
    fn a_short_capture_that_the_fault_leaves_unsettled_goes_into_the_comment() {
        let game = "[FEN \"B:W14,15,22,23,K6:B10\"]\n1. 10x26\n14-4 *";
        let record = salvaged(game);
        assert!(record.main_line.plies.is_empty());
        assert!(record.main_line.comments[0].contains("1. 10x26"));
        assert!(record.tag("Fault").unwrap().starts_with("`14-4` is illegal"));
    }

    #[test]
    fn a_game_with_bad_tags_or_syntax_is_quoted_whole() {
        let foreign = "[GameType \"25\"] [Event \"Moscow\"] 1. c3-d4 *";
        let record = salvaged(foreign);
        assert_eq!((record.tag("Event"), record.main_line.plies.len()), (Some("Moscow"), 0));
        assert_eq!(record.main_line.comments, [format!("As written: {foreign}")]);
        let record = salvaged("1. 11-15 (1. 9-14 oops *");
        assert_eq!(movetext(&record), "1. 11-15 {As written: 1. 11-15 ❨1. 9-14 oops *} *");
    }

    #[test]
    fn text_longer_than_a_comment_is_all_kept() {
        let record = salvaged(&format!("[FEN \"bad\"] {} *", "{é} ".repeat(30_000)));
        assert_eq!(record.main_line.comments.concat().matches("{é}").count(), 30_000);
    }
}

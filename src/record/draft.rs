//! Builds a game from its tokens, without asking whether its moves are legal.

use super::entry::Defaults;
use super::fault::{Cause, Flaw};
use super::salvage::Remains;
use super::token::{self, Token};
use super::{Line, Note, Record, outcome_of, prose, writer};
use crate::phutball::close_column_gap;
use crate::text::excerpt;

const MAX_NESTING: usize = 100;
pub(crate) const MAX_TAGS: usize = 1000;

/// A token with its place.
pub(super) struct Placed {
    pub(super) token: Token,
    pub(super) line: u64,
    /// The line breaks before it.
    pub(super) gap: u64,
    /// Where it starts in the source's kept text.
    pub(super) at: usize,
}

/// A game as it was written, up to its first fault of syntax.
#[derive(Default)]
pub(super) struct WrittenGame {
    pub(super) record: Record,
    /// The line of each of the record's tags.
    pub(super) tag_lines: Vec<u64>,
    pub(super) flaw: Option<Flaw>,
    pub(super) warnings: Vec<Flaw>,
    pub(super) remains: Remains,
    /// The variations that are open, outermost first, each with the line that it opens on.
    pub(super) open: Vec<(Line, u64)>,
    pub(super) stage: GameStage,
    /// The line breaks before the last tag.
    tag_gap: u64,
    after_comment: bool,
    pub(super) is_own_format: bool,
    skips_i: bool,
    /// Whether it is a line of a list, or moves that go on from a position of their own.
    is_entry: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum GameStage {
    #[default]
    Before,
    Tags,
    Moves,
    After,
}

impl WrittenGame {
    /// A game whose moves are about to be read.
    pub(super) fn after_tags(record: Record, line: u64) -> Self {
        let (tag_lines, is_own_format) = (vec![line; record.tags.len()], record.is_own_format());
        Self {
            record,
            tag_lines,
            is_own_format,
            stage: GameStage::Moves,
            is_entry: true,
            ..Self::default()
        }
    }

    pub(super) fn ends_before(&self, next: &Placed) -> bool {
        match (&next.token, self.stage) {
            (Token::End, _) => true,
            (Token::Comment(_) | Token::Aside(_) | Token::Result(_), _) => false,
            (_, GameStage::After) | (Token::Tag(..), GameStage::Moves) => true,
            (Token::Tag(name, _), GameStage::Tags) => self.is_next_header(name, next.gap),
            // A broken first tag still starts a game.
            (Token::BadTag(_), GameStage::Moves) => next.gap > 1,
            _ => false,
        }
    }

    /// A set-up may have neither moves nor a result, and a game may repeat a tag. What tells them
    /// apart is a comment, or a blank line unless the whole file is double-spaced.
    fn is_next_header(&self, name: &str, gap: u64) -> bool {
        let place = || self.record.tags().position(|(other, _)| other.eq_ignore_ascii_case(name));
        (gap > 1 || self.after_comment)
            && place().is_some_and(|place| {
                gap > self.tag_gap || place == 0 && self.record.position_tag().is_some()
            })
    }

    /// The ply that is being read, if the moves have begun.
    fn ply(&self) -> Option<usize> {
        let played = self.record.main_line.plies.len();
        let next = if self.open.is_empty() { played + 1 } else { played.max(1) };
        matches!(self.stage, GameStage::Moves | GameStage::After).then_some(next)
    }

    fn warn(&mut self, line: u64, cause: Cause) {
        self.warnings.push(Flaw { ply: self.ply(), line, cause });
    }

    /// Notes the first fault. From then on tokens only serve to find the end of the game.
    pub(super) fn fail(&mut self, line: u64, cause: impl FnOnce() -> String) {
        let ply = self.ply();
        self.flaw.get_or_insert_with(|| Flaw { ply, line, cause: Cause::Syntax(cause()) });
    }

    pub(super) fn take(&mut self, Placed { token, line, gap, .. }: Placed, defaults: &Defaults) {
        let stage = match &token {
            Token::Comment(_) | Token::Aside(_) => self.stage,
            Token::Tag(..) => GameStage::Tags,
            Token::BadTag(_) if self.stage != GameStage::Moves => GameStage::Tags,
            // The rest of a tag that is broken over two lines does not start the moves.
            Token::Word(_) if self.stage == GameStage::Tags && self.flaw.is_some() => {
                GameStage::Tags
            }
            Token::Result(_) if self.open.is_empty() => GameStage::After,
            _ => GameStage::Moves,
        };
        if let Token::Word(word) = &token
            && self.record.main_line.plies.is_empty()
            && self.open.is_empty()
            && self.flaw.is_none()
        {
            defaults.name_game(&mut self.record, Some(word));
            self.is_own_format |= self.record.is_own_format();
            // A record with a version was written by saltus, whose columns have an I.
            self.skips_i = self.record.tag("Columns").is_some_and(super::rules::is_skip_i)
                || defaults.skips_i && self.record.tag("FormatVersion").is_none();
        }
        self.stage = stage;
        self.after_comment = matches!(token, Token::Comment(_) | Token::Aside(_));
        if self.flaw.is_none()
            && let Err(cause) = self.add(token, line, gap)
        {
            self.fail(line, || cause);
        }
    }

    fn add(&mut self, token: Token, line: u64, gap: u64) -> Result<(), String> {
        let in_variation = !self.open.is_empty();
        match token {
            Token::Tag(..) if self.tag_lines.len() == MAX_TAGS => {
                return Err(format!("a game has at most {MAX_TAGS} tags"));
            }
            Token::Tag(name, value) => {
                self.tag_gap = if self.tag_lines.is_empty() { 1 } else { gap };
                self.record.tags.push((super::tag_name(&name), value));
                self.is_own_format |=
                    name.eq_ignore_ascii_case("GameType") && self.record.is_own_format();
                self.tag_lines.push(line);
            }
            Token::Comment(text) => self.line().comment(text),
            Token::Aside(text) => {
                if self.stage == GameStage::Moves && prose::goes_on_with_moves(&text) {
                    self.warn(line, Cause::MovesInComment(excerpt(&text)));
                }
                self.line().comment(text);
            }
            Token::Move(text, prose) => self.line().push_from(line, text, prose.as_deref()),
            Token::Word(word) if self.is_own_format || token::is_algebraic(&word) => {
                let word = if self.skips_i { close_column_gap(&word)? } else { word };
                self.line().push_from(line, word, None);
            }
            // Some programs put remarks in parentheses.
            Token::Word(word) | Token::Result(word) if in_variation => self.line().add_word(&word),
            Token::Word(word) => {
                let word = excerpt(&word);
                return Err(format!("`{word}` is not a move; a comment goes between braces"));
            }
            Token::Mark(mark) => match self.line().plies.last_mut() {
                Some(ply) => ply.mark += &mark,
                None => self.line().add_word(&mark),
            },
            Token::Glyph(number) => match self.line().plies.last_mut() {
                Some(ply) => ply.notes.push(Note::Glyph(number)),
                None => self.line().add_word(&format!("${number}")),
            },
            Token::Open if self.open.len() == MAX_NESTING => {
                return Err(format!("variations nest at most {MAX_NESTING} deep"));
            }
            Token::Open => self.open.push((Line::default(), line)),
            Token::Close => {
                let (variation, _) = self.open.pop().ok_or("`)` closes no variation")?;
                match self.line().plies.last_mut().filter(|_| !variation.plies.is_empty()) {
                    Some(ply) => ply.notes.push(Note::Variation(variation)),
                    None => self.line().comment(writer::as_prose(&variation)),
                }
            }
            Token::Result(result) => match self.record.tag("Result") {
                _ if result == "*" => {}
                None | Some("*" | "?") => self.record.tags.push(("Result".to_owned(), result)),
                Some(kept) if outcome_of(kept) == outcome_of(&result) => {}
                Some(kept) => self.warn(line, Cause::TwoResults(excerpt(kept), result)),
            },
            Token::Bad(cause) | Token::BadTag(cause) => return Err(cause),
            Token::MoveNumber(number @ 2..) if self.should_start_at_one() => {
                return Err(format!(
                    "a game starts at move {number}, with no position: a tag or a result may have cut one in two"
                ));
            }
            Token::MoveNumber(_) | Token::End => {}
        }
        Ok(())
    }

    fn should_start_at_one(&self) -> bool {
        let is_first = self.record.main_line.plies.is_empty() && self.open.is_empty();
        is_first && !self.is_entry && self.record.position_tag().is_none()
    }

    /// The line that is being read.
    fn line(&mut self) -> &mut Line {
        self.open.last_mut().map_or(&mut self.record.main_line, |(line, _)| line)
    }
}

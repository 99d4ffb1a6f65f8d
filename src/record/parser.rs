//! Groups tokens into games, without asking whether their moves are legal.

use std::io::{self, Read};

use super::fault::{Cause, Flaw};
use super::salvage::{MOST_KEPT, Remains};
use super::source::Source;
use super::token::{self, Token};
use super::{Line, Note, Record, writer};
use crate::text::{Decoder, excerpt};

const MAX_NESTING: usize = 100;
const MAX_TAGS: usize = 1000;
const MAX_TOKENS: usize = 1_000_000;
const MAX_GAME_BYTES: u64 = 16 << 20;

/// A token with its place.
struct Placed {
    token: Token,
    line: u64,
    /// The line breaks before it.
    gap: u64,
    /// Where it starts in the source's kept text.
    at: usize,
}

pub(super) struct Parser<R> {
    source: Source<R>,
    /// The first token of the next game.
    held: Option<Placed>,
    after_move: bool,
    /// The last line that was tried as prose. Trying a long one again would be slow.
    tried_line: u64,
    /// The bytes of text before the game that is being read.
    game_start: u64,
}

/// A game as it was written, up to its first fault of syntax.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) record: Record,
    /// The line of each of the record's tags.
    pub(super) tag_lines: Vec<u64>,
    pub(super) flaw: Option<Flaw>,
    pub(super) remains: Remains,
    /// The variations that are open, outermost first, each with the line that it opens on.
    open: Vec<(Line, u64)>,
    stage: Stage,
    /// The line breaks before the last tag.
    tag_gap: u64,
    after_comment: bool,
    is_own_format: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Before,
    Tags,
    Moves,
    After,
}

impl<R: Read> Parser<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            source: Source::new(String::new(), Some(Decoder::new(input))),
            held: None,
            after_move: false,
            tried_line: 0,
            game_start: 0,
        }
    }

    pub(super) fn next_game(&mut self) -> io::Result<Option<Draft>> {
        let mut draft = Draft::default();
        self.game_start = self.source.passed;
        draft.remains.first_line = self.held.as_ref().map_or(1, |held| held.line);
        for count in 1.. {
            let placed = self.next_token(matches!(draft.stage, Stage::Before | Stage::After))?;
            if draft.ends_before(&placed) {
                let next = self.source.kept.split_off(placed.at);
                draft.remains.text = std::mem::replace(&mut self.source.kept, next);
                self.held = Some(Placed { at: 0, ..placed });
                break;
            }
            if count > MAX_TOKENS {
                draft.fail(placed.line, || format!("a game has at most {MAX_TOKENS} tokens"));
            }
            draft.take(placed);
        }
        if let Some(&(_, line)) = draft.open.first() {
            draft.fail(line, || "a variation is opened with `(` but never closed".to_owned());
        }
        Ok((draft.stage != Stage::Before).then_some(draft))
    }

    /// Such text is no file of games, and may never end, so no next game is looked for.
    fn check_length(&self) -> io::Result<()> {
        if self.source.passed - self.game_start <= MAX_GAME_BYTES {
            return Ok(());
        }
        let (line, limit) = (self.source.line, MAX_GAME_BYTES >> 20);
        let cause = format!("line {line}: one game goes past the limit of {limit} MB");
        Err(io::Error::new(io::ErrorKind::InvalidData, cause))
    }

    fn next_token(&mut self, between_games: bool) -> io::Result<Placed> {
        if let Some(held) = self.held.take() {
            return Ok(held);
        }
        let previous_line = self.source.line;
        loop {
            self.check_length()?;
            let (line, kept) = (self.source.line, &mut self.source.kept);
            kept.truncate(kept.ceil_char_boundary(MOST_KEPT));
            let text = self.source.window()?;
            let filler = text.len() - text.trim_start_matches(token::is_filler).len();
            if filler > 0 {
                self.source.advance(filler);
                self.after_move = false;
                continue;
            }
            let (token, length) = match token::token(text, self.after_move) {
                word @ (Token::Word(_), _) if between_games && line > self.tried_line => {
                    self.tried_line = line;
                    token::prose(text).unwrap_or(word)
                }
                other => other,
            };
            let at = self.source.kept.len();
            self.source.advance(length);
            self.after_move = matches!(token, Token::Move(..));
            return Ok(Placed { token, line, gap: line - previous_line, at });
        }
    }
}

impl Draft {
    fn ends_before(&self, next: &Placed) -> bool {
        match (&next.token, self.stage) {
            (Token::End, _) => true,
            (Token::Comment(_) | Token::Result(_), _) => false,
            (_, Stage::After) | (Token::Tag(..), Stage::Moves) => true,
            (Token::Tag(name, _), Stage::Tags) => self.is_next_header(name, next.gap),
            // A broken first tag still starts a game.
            (Token::BadTag(_), Stage::Moves) => next.gap > 1,
            _ => false,
        }
    }

    /// A set-up may have neither moves nor a result, and a game may repeat a tag. What tells them
    /// apart is a comment, or a blank line unless the whole file is double-spaced.
    fn is_next_header(&self, name: &str, gap: u64) -> bool {
        let place = || self.record.tags().position(|(other, _)| other.eq_ignore_ascii_case(name));
        (gap > 1 || self.after_comment)
            && place().is_some_and(|place| {
                gap > self.tag_gap || place == 0 && self.record.start().is_some()
            })
    }

    /// Notes the first fault. From then on tokens only serve to find the end of the game.
    fn fail(&mut self, line: u64, cause: impl FnOnce() -> String) {
        let played = self.record.main_line.plies.len();
        let next = if self.open.is_empty() { played + 1 } else { played.max(1) };
        let ply = matches!(self.stage, Stage::Moves | Stage::After).then_some(next);
        self.flaw.get_or_insert_with(|| Flaw { ply, line, cause: Cause::Syntax(cause()) });
    }

    fn take(&mut self, Placed { token, line, gap, .. }: Placed) {
        let stage = match &token {
            Token::Comment(_) => self.stage,
            Token::Tag(..) => Stage::Tags,
            Token::BadTag(_) if self.stage != Stage::Moves => Stage::Tags,
            // The rest of a tag that is broken over two lines does not start the moves.
            Token::Word(_) if self.stage == Stage::Tags && self.flaw.is_some() => Stage::Tags,
            Token::Result(_) if self.open.is_empty() => Stage::After,
            _ => Stage::Moves,
        };
        if stage == Stage::Moves && self.stage != stage {
            self.is_own_format = self.record.is_own_format();
        }
        self.stage = stage;
        self.after_comment = matches!(token, Token::Comment(_));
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
                self.tag_lines.push(line);
            }
            Token::Comment(text) => self.line().comment(text),
            Token::Move(text, prose) => self.line().push_from(line, text, prose.as_deref()),
            Token::Word(word) if self.is_own_format || token::is_algebraic(&word) => {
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
            Token::Result(result) => {
                if result != "*" && self.record.tag("Result").is_none_or(|tag| tag == "*") {
                    self.record.tags.push(("Result".to_owned(), result));
                }
            }
            Token::Bad(cause) | Token::BadTag(cause) => return Err(cause),
            Token::MoveNumber | Token::End => {}
        }
        Ok(())
    }

    /// The line that is being read.
    fn line(&mut self) -> &mut Line {
        self.open.last_mut().map_or(&mut self.record.main_line, |(line, _)| line)
    }
}

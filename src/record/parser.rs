//! Groups tokens into games.

use std::io::{self, Read};

use super::Line;
use super::draft::{GameStage, Placed, WrittenGame};
use super::entry::{Defaults, ListedGame};
use super::fault::{Cause, Flaw, RefusedMove};
use super::prose::{self, LinePlace};
use super::salvage::MOST_KEPT;
use super::source::Source;
use super::token::{self, Context, Token};
use crate::text::Decoder;

const MAX_TOKENS: usize = 1_000_000;
const MAX_GAME_BYTES: u64 = 16 << 20;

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

impl<R: Read> Parser<R> {
    pub(super) fn new(text: String, rest: Option<Decoder<R>>) -> Self {
        let source = Source::new(text, rest);
        Self { source, held: None, after_move: false, tried_line: 0, game_start: 0 }
    }

    pub(super) fn next_game(&mut self, defaults: &Defaults) -> io::Result<Option<WrittenGame>> {
        let draft = self.complete(WrittenGame::default(), defaults)?;
        Ok((draft.stage != GameStage::Before).then_some(draft))
    }

    fn complete(&mut self, mut draft: WrittenGame, defaults: &Defaults) -> io::Result<WrittenGame> {
        self.game_start = self.source.passed;
        draft.remains.first_line = self.held.as_ref().map_or(self.source.line, |held| held.line);
        for count in 1.. {
            let placed = self.next_token(&draft)?;
            if draft.ends_before(&placed) {
                let next = self.source.kept.split_off(placed.at);
                draft.remains.text = std::mem::replace(&mut self.source.kept, next);
                self.held = Some(Placed { at: 0, ..placed });
                break;
            }
            if count > MAX_TOKENS {
                draft.fail(placed.line, || format!("a game has at most {MAX_TOKENS} tokens"));
            }
            draft.take(placed, defaults);
        }
        if let Some(&(_, line)) = draft.open.first() {
            draft.fail(line, || "a variation is opened with `(` but never closed".to_owned());
        }
        defaults.name_game(&mut draft.record, None);
        Ok(draft)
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

    fn next_token(&mut self, draft: &WrittenGame) -> io::Result<Placed> {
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
            let context = Context {
                is_glued_to_move: self.after_move,
                in_variation: !draft.open.is_empty(),
                in_tags: draft.stage == GameStage::Tags,
                is_own_format: draft.is_own_format && draft.stage != GameStage::After,
            };
            let mut next = token::token(text, context);
            let place = match draft.stage {
                GameStage::Tags | GameStage::Moves => LinePlace::InGame,
                GameStage::After if line <= previous_line + 1 => LinePlace::AfterGame,
                GameStage::Before | GameStage::After => LinePlace::Apart,
            };
            let may_be_prose = matches!(next.0, Token::Word(_))
                || place != LinePlace::InGame
                    && matches!(next.0, Token::Move(..) | Token::MoveNumber(_));
            if (draft.stage != GameStage::Moves || line > previous_line && !context.in_variation)
                && may_be_prose
                && line > self.tried_line
            {
                let whole = prose::read_line(text, place);
                // A position may follow the comment that is its label.
                self.tried_line =
                    if matches!(whole, Some((Token::Comment(_), _))) { 0 } else { line };
                next = whole.unwrap_or(next);
            }
            let (token, length) = next;
            let at = self.source.kept.len();
            self.source.advance(length);
            self.after_move = matches!(token, Token::Move(..));
            return Ok(Placed { token, line, gap: line - previous_line, at });
        }
    }
}

/// The moves of any game, unchecked.
pub(crate) fn read_line(text: &str, skips_i: bool) -> Result<Line, RefusedMove> {
    let entry = ListedGame { moves: text.to_owned(), ..ListedGame::at(1) };
    let draft = parse_entry(entry, &Defaults { skips_i, ..Defaults::default() }, true)
        .map_err(|error| RefusedMove { number: 1, cause: Cause::Syntax(error.to_string()) })?;
    draft.flaw.map_or(Ok(draft.record.main_line), |flaw| Err(flaw.in_list()))
}

/// The game of a list or a table. With `takes_any_word`, whatever is not a move is left for the
/// game's own notation to refuse.
pub(super) fn parse_entry(
    entry: ListedGame,
    defaults: &Defaults,
    takes_any_word: bool,
) -> io::Result<WrittenGame> {
    let (line, mut draft) =
        (entry.line, WrittenGame::after_tags(entry.header(defaults), entry.line));
    draft.is_own_format |= takes_any_word;
    draft.flaw = entry.fault.map(|cause| Flaw { ply: None, line, cause: Cause::Syntax(cause) });
    let mut parser = Parser::<io::Empty>::new(entry.moves, None);
    parser.source.line = line;
    draft = parser.complete(draft, defaults)?;
    if let Some(next) = parser.held.filter(|next| next.token != Token::End) {
        draft.fail(next.line, || "another game, or a tag, starts among the moves".to_owned());
    }
    // Here a semicolon is far more likely to be a separator than to start a comment.
    if let Some(at) =
        draft.warnings.iter().position(|flaw| matches!(flaw.cause, Cause::MovesInComment(_)))
    {
        draft.flaw.get_or_insert(draft.warnings.remove(at));
    }
    Ok(draft)
}

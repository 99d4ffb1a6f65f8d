//! Formulas as people type them: `(a or b) and (not a | c)`, or one clause a line.

use ahash::AHashMap;

use super::formula::{Formula, MOST_NUMBERS};
use crate::text::{LineError, excerpt};

#[derive(Clone, Copy, PartialEq)]
enum FormulaToken {
    Name,
    Constant(bool),
    Not,
    Or,
    And,
    Open,
    Close,
    Other,
}

struct FormulaWord<'a> {
    token: FormulaToken,
    text: &'a str,
    line: usize,
}

/// Variables are numbered in the order in which they first appear.
pub(super) fn read(text: &str) -> Result<Formula, LineError> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#'));
    let words: Vec<FormulaWord> =
        lines.flat_map(|(at, line)| split(at, line)).take(MOST_NUMBERS + 1).collect();
    if let Some(word) = words.get(MOST_NUMBERS) {
        let cause = format!("a formula has at most {MOST_NUMBERS} words and signs");
        return Err(LineError { line: word.line, cause });
    }
    // Among numbered variables 1 is one of them. Anywhere else it may mean true, as 0 may false.
    let has_letters = words
        .iter()
        .any(|word| word.token == FormulaToken::Name && word.text.parse::<u64>().is_err());
    if let Some(word) =
        words.iter().find(|word| word.text == "0" || word.text == "1" && has_letters)
    {
        let cause = format!("{} is ambiguous: write true, false or a name such as x{0}", word.text);
        return Err(LineError { line: word.line, cause });
    }
    let mut parser = FormulaParser {
        words: &words,
        at: 0,
        numbers: AHashMap::new(),
        formula: Formula::default(),
    };
    parser.clause()?;
    while parser.at < words.len() {
        if !parser.take(FormulaToken::And) && words[parser.at].line == parser.line() {
            return Err(parser.expected("\"and\" or \"or\""));
        }
        parser.clause()?;
    }
    Ok(parser.formula)
}

fn split(line: usize, mut rest: &str) -> impl Iterator<Item = FormulaWord<'_>> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let length = match first {
            _ if is_in_name(first) => rest.find(|next| !is_in_name(next)).unwrap_or(rest.len()),
            '&' | '|' if rest[1..].starts_with(first) => 2,
            _ => first.len_utf8(),
        };
        let text;
        (text, rest) = rest.split_at(length);
        let token = match &*text.to_lowercase() {
            "not" | "!" | "~" | "-" | "¬" => FormulaToken::Not,
            "or" | "|" | "||" | "∨" => FormulaToken::Or,
            "and" | "&" | "&&" | "∧" => FormulaToken::And,
            "true" | "⊤" => FormulaToken::Constant(true),
            "false" | "⊥" => FormulaToken::Constant(false),
            "(" => FormulaToken::Open,
            ")" => FormulaToken::Close,
            _ if is_in_name(first) => FormulaToken::Name,
            _ => FormulaToken::Other,
        };
        Some(FormulaWord { token, text, line })
    })
}

struct FormulaParser<'a> {
    words: &'a [FormulaWord<'a>],
    at: usize,
    numbers: AHashMap<&'a str, i32>,
    formula: Formula,
}

impl FormulaParser<'_> {
    /// Adds a clause to the formula, unless a constant makes it true.
    fn clause(&mut self) -> Result<(), LineError> {
        let follows_and = self.at > 0 && self.words[self.at - 1].token == FormulaToken::And;
        let is_bracketed = self.take(FormulaToken::Open);
        let (mut clause, mut has_or) = (Vec::new(), false);
        let mut is_true = self.literal(&mut clause)?;
        while self.take(FormulaToken::Or) {
            is_true |= self.literal(&mut clause)?;
            has_or = true;
        }
        if is_bracketed && !self.take(FormulaToken::Close) {
            return Err(self.expected("\"or\" or a closing parenthesis"));
        }
        // Read with the usual precedence, `a or b and c` is not a list of clauses.
        if !is_bracketed && has_or && (follows_and || self.sees(FormulaToken::And)) {
            let cause = "put each clause in parentheses".to_owned();
            return Err(LineError { line: self.line(), cause });
        }
        self.formula.clauses.extend((!is_true).then_some(clause));
        Ok(())
    }

    /// Adds a variable to `clause`, or else reads a constant. Returns whether that is true.
    fn literal(&mut self, clause: &mut Vec<i32>) -> Result<bool, LineError> {
        let mut is_negated = false;
        while self.take(FormulaToken::Not) {
            is_negated = !is_negated;
        }
        if let Some(value) =
            [true, false].into_iter().find(|&it| self.take(FormulaToken::Constant(it)))
        {
            return Ok(value != is_negated);
        }
        if !self.take(FormulaToken::Name) {
            return Err(self.expected("a variable"));
        }
        let name = self.words[self.at - 1].text;
        let number = *self.numbers.entry(name).or_insert_with(|| {
            self.formula.names.push(name.to_owned());
            self.formula.variables += 1;
            self.formula.variables as i32
        });
        clause.push(if is_negated { -number } else { number });
        Ok(false)
    }

    fn sees(&self, token: FormulaToken) -> bool {
        self.words.get(self.at).is_some_and(|word| word.token == token)
    }

    fn take(&mut self, token: FormulaToken) -> bool {
        let is_there = self.sees(token);
        self.at += usize::from(is_there);
        is_there
    }

    /// The line of the last word taken.
    fn line(&self) -> usize {
        self.words[..self.at].last().map_or(1, |word| word.line)
    }

    fn expected(&self, what: &str) -> LineError {
        match self.words.get(self.at) {
            Some(&FormulaWord { line, text, .. }) => {
                LineError { line, cause: format!("expected {what}, found \"{}\"", excerpt(text)) }
            }
            None => LineError { line: self.line(), cause: format!("expected {what} at the end") },
        }
    }
}

//! Formulas as people type them: `(a or b) and (not a | c)`, or one clause a line.

use std::collections::HashMap;

use crate::page::refusal::{Refusal, Result};
use crate::phutball::theorem::Formula;
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Name,
    Not,
    Or,
    And,
    Open,
    Close,
    Other,
}

struct Word<'a> {
    token: Token,
    text: &'a str,
    line: usize,
}

/// The formula, and the names of its variables in the order in which they first appear.
pub(super) fn read(text: &str) -> Result<(Formula, Vec<String>)> {
    let words: Vec<Word> = (1..).zip(text.lines()).flat_map(|(at, line)| split(at, line)).collect();
    let mut parser = Parser { words: &words, at: 0, numbers: HashMap::new(), names: Vec::new() };
    let mut clauses = vec![parser.clause()?];
    while parser.at < words.len() {
        if !parser.take(Token::And) && !parser.is_on_a_new_line() {
            return Err(parser.expected("`and` between clauses"));
        }
        clauses.push(parser.clause()?);
    }
    let header = format!("p cnf {} {}\n", parser.names.len(), clauses.len());
    Ok(((header + &clauses.concat()).parse()?, parser.names))
}

fn split(line: usize, mut rest: &str) -> impl Iterator<Item = Word<'_>> {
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
            "not" | "!" | "~" | "-" | "¬" => Token::Not,
            "or" | "|" | "||" | "∨" => Token::Or,
            "and" | "&" | "&&" | "∧" => Token::And,
            "(" => Token::Open,
            ")" => Token::Close,
            _ if is_in_name(first) => Token::Name,
            _ => Token::Other,
        };
        Some(Word { token, text, line })
    })
}

struct Parser<'a> {
    words: &'a [Word<'a>],
    at: usize,
    numbers: HashMap<&'a str, usize>,
    names: Vec<String>,
}

impl Parser<'_> {
    /// One clause, in DIMACS.
    fn clause(&mut self) -> Result<String> {
        let follows_and = self.at > 0 && self.words[self.at - 1].token == Token::And;
        let is_bracketed = self.take(Token::Open);
        let mut literals = vec![self.literal()?];
        while self.take(Token::Or) {
            literals.push(self.literal()?);
        }
        if is_bracketed && !self.take(Token::Close) {
            return Err(self.expected("`or` or `)`"));
        }
        // Read with the usual precedence, `a or b and c` is not a list of clauses.
        if !is_bracketed && literals.len() > 1 && (follows_and || self.sees(Token::And)) {
            let line = self.words[self.at - 1].line;
            return Err(Refusal::new(format!("line {line}: put each clause in parentheses")));
        }
        Ok(format!("{} 0\n", literals.join(" ")))
    }

    fn literal(&mut self) -> Result<String> {
        let mut is_negated = false;
        while self.take(Token::Not) {
            is_negated = !is_negated;
        }
        if !self.take(Token::Name) {
            return Err(self.expected("a variable"));
        }
        let name = self.words[self.at - 1].text;
        let number = self.numbers.entry(name).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.names.len()
        });
        Ok(format!("{}{number}", if is_negated { "-" } else { "" }))
    }

    fn sees(&self, token: Token) -> bool {
        self.words.get(self.at).is_some_and(|word| word.token == token)
    }

    fn take(&mut self, token: Token) -> bool {
        let is_there = self.sees(token);
        self.at += usize::from(is_there);
        is_there
    }

    fn is_on_a_new_line(&self) -> bool {
        self.words[self.at].line > self.words[self.at - 1].line
    }

    fn expected(&self, what: &str) -> Refusal {
        Refusal::new(match self.words.get(self.at) {
            Some(Word { line, text, .. }) => {
                format!("line {line}: expected {what}, found `{}`", excerpt(text))
            }
            None => format!("expected {what} at the end"),
        })
    }
}

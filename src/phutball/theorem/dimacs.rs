//! Formulas in DIMACS CNF.

use super::formula::{Formula, MOST_NUMBERS};
use crate::text::{LineError, excerpt};

const HEADER: &str = "\"p cnf VARIABLES CLAUSES\"";

/// Whether `line` is meant as a header or a clause. No typed formula has such a line.
pub(super) fn is_dimacs(line: &str) -> bool {
    match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        ["p" | "P", kind, ..] => kind.to_ascii_lowercase().ends_with("cnf"),
        [first, second, ..] => first.parse::<i64>().is_ok() && second.parse::<i64>().is_ok(),
        _ => false,
    }
}

/// Reads up to SATLIB's `%` if there is one. The last clause may lack its `0`, or have two.
pub(super) fn read(text: &str) -> Result<Formula, LineError> {
    let refuse = |line, cause| LineError { line, cause };
    let mut lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with(['c', 'C', '#']));
    let (header_line, header) = lines.next().unwrap_or((1, ""));
    let (variables, promised) = read_header(header).ok_or_else(|| {
        refuse(header_line, format!("expected {HEADER}, found \"{}\"", excerpt(header)))
    })?;
    let words = lines.flat_map(|(at, line)| line.split_whitespace().map(move |word| (at, word)));
    let (mut clauses, mut clause) = (Vec::new(), Vec::new());
    for (count, (line, word)) in words.take_while(|(_, word)| !word.starts_with('%')).enumerate() {
        if count == MOST_NUMBERS {
            return Err(refuse(line, format!("a formula has at most {MOST_NUMBERS} numbers")));
        }
        match read_literal(word, variables).map_err(|cause| refuse(line, cause))? {
            0 => clauses.push(std::mem::take(&mut clause)),
            literal => clause.push(literal),
        }
    }
    if !clause.is_empty() {
        clauses.push(clause);
    }
    // SATLIB's `pret` files end in a 0 that the header does not count as an empty clause.
    if clauses.len().checked_sub(1) == Some(promised) {
        clauses.pop_if(|last| last.is_empty());
    }
    // A file that was cut short must not pass for a satisfiable formula.
    if clauses.len() != promised {
        let found = clauses.len();
        let cause = format!("the header counts {promised} clauses, but the file has {found}");
        return Err(refuse(header_line, cause));
    }
    Ok(Formula { variables, clauses, names: Vec::new() })
}

fn read_header(line: &str) -> Option<(u32, usize)> {
    match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p" | "P", kind, variables, clauses] if kind.eq_ignore_ascii_case("cnf") => {
            Some((variables.parse().ok()?, clauses.parse().ok()?))
        }
        _ => None,
    }
}

fn read_literal(word: &str, variables: u32) -> Result<i32, String> {
    let literal: i32 = word.parse().map_err(|_| {
        format!(
            "\"{}\" is not a literal, such as 3 or -3, or the 0 that ends a clause",
            excerpt(word)
        )
    })?;
    match literal.unsigned_abs() {
        variable if variable <= variables => Ok(literal),
        variable => Err(format!("variable {variable} is beyond the header's {variables}")),
    }
}

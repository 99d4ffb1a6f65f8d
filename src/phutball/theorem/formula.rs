//! Formulas in conjunctive normal form, and the DIMACS files that hold them.

use std::str::FromStr;

use crate::text::excerpt;

const HEADER: &str = "`p cnf VARIABLES CLAUSES`";

/// The literals and the zeroes that end clauses. Each literal takes three columns of a board, so
/// only a formula of a handful of variables could have more and still fit.
const MOST_NUMBERS: usize = 2_000_000;

/// Clauses that must all hold. A literal is a variable's number, negative for its negation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    variables: u32,
    clauses: Vec<Vec<i32>>,
}

impl Formula {
    /// The number of variables, used or not.
    pub fn variables(&self) -> u32 {
        self.variables
    }

    /// The clauses as they were written.
    pub fn clauses(&self) -> &[Vec<i32>] {
        &self.clauses
    }
}

/// The text is not a formula in DIMACS CNF.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct DimacsError {
    line: usize,
    cause: String,
}

impl FromStr for Formula {
    type Err = DimacsError;

    /// Reads DIMACS CNF, up to SATLIB's `%` if there is one. The last clause may lack its `0`.
    fn from_str(text: &str) -> Result<Self, DimacsError> {
        let refuse = |line, cause| DimacsError { line, cause };
        let mut lines = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with(['c', 'C']));
        let (header_line, header) =
            lines.next().ok_or_else(|| refuse(1, format!("there is no header {HEADER}")))?;
        let (variables, promised) = read_header(header).ok_or_else(|| {
            refuse(header_line, format!("expected {HEADER}, found `{}`", excerpt(header)))
        })?;
        let words =
            lines.flat_map(|(at, line)| line.split_whitespace().map(move |word| (at, word)));
        let (mut clauses, mut clause) = (Vec::new(), Vec::new());
        for (count, (line, word)) in
            words.take_while(|(_, word)| !word.starts_with('%')).enumerate()
        {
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
        // A file that was cut short must not pass for a satisfiable formula.
        if clauses.len() != promised {
            let found = clauses.len();
            let cause = format!("the header counts {promised} clauses, but the file has {found}");
            return Err(refuse(header_line, cause));
        }
        Ok(Self { variables, clauses })
    }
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
            "`{}` is not a literal, such as 3 or -3, or the 0 that ends a clause",
            excerpt(word)
        )
    })?;
    match literal.unsigned_abs() {
        variable if variable <= variables => Ok(literal),
        variable => Err(format!("variable {variable} is beyond the header's {variables}")),
    }
}

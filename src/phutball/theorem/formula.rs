//! Formulas in conjunctive normal form.

/// The literals and the ends of clauses. Each literal takes three columns of a board, so only a
/// formula of a handful of variables could have more and still fit.
pub(super) const MOST_NUMBERS: usize = 2_000_000;

/// Clauses that must all hold. A literal is a variable's number, negative for its negation.
///
/// It is parsed from DIMACS CNF, or from text such as `(a or b) and not c`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    pub(super) variables: u32,
    pub(super) clauses: Vec<Vec<i32>>,
    pub(super) names: Vec<String>,
}

impl Formula {
    /// The number of variables, used or not.
    pub fn variables(&self) -> u32 {
        self.variables
    }

    /// The clauses as they were written, with `true` and `false` worked out.
    pub fn clauses(&self) -> &[Vec<i32>] {
        &self.clauses
    }

    /// The names of the variables, from number 1 on. DIMACS has none.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The name of a variable, counted from 1: as it was typed, `x3` in DIMACS, or `#21` for one
    /// that a [`Reduction`](super::Reduction) added to split a long clause.
    pub fn variable_name(&self, variable: u32) -> String {
        match self.names.get((variable as usize).wrapping_sub(1)) {
            Some(name) => name.clone(),
            None if variable <= self.variables => format!("x{variable}"),
            None => format!("#{variable}"),
        }
    }

    /// A clause with the names of its variables, as in `a ∨ ¬b`. An empty one is `false`.
    pub fn clause_text(&self, literals: &[i64]) -> String {
        let named = |&literal: &i64| {
            let name = self.variable_name(literal.unsigned_abs() as u32);
            if literal < 0 { format!("¬{name}") } else { name }
        };
        match literals {
            [] => "false".to_owned(),
            _ => Vec::from_iter(literals.iter().map(named)).join(" ∨ "),
        }
    }
}

//! The board of Demaine, Demaine and Eppstein on which a winning jump is a satisfying assignment.
//!
//! Down moves. The ball zigzags down through two horizontal lines a variable, then to the right
//! through up to three vertical lines a clause, and then down a last line over the goal.

use std::fmt;

use ahash::AHashSet;

use super::decide::WinningJump;
use super::formula::Formula;
use crate::game::Side;
use crate::phutball::diagram::Labels;
use crate::phutball::{Point, Setup, Size};
use crate::svg::Style;

/// The distance between parallel lines.
const GAP: i32 = 3;
/// The column of the choices on the left.
const LEFT: i32 = 1;
/// The row of the choices at the bottom, next to the goal line.
const BOTTOM: i32 = 2;

/// The board of a formula would have more than [`Size::MAX_POINTS`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the formula needs a board of {rows}x{columns}, and a board has at most {} points",
    Size::MAX_POINTS
)]
pub struct FormulaTooLarge {
    rows: u64,
    columns: u64,
}

/// A board on which the mover has a winning jump exactly when a formula is satisfiable.
///
/// With n variables and m clauses after long clauses are split, it has 6n + 6 rows and at most
/// 9m + 6 columns.
#[derive(Clone, Debug)]
pub struct Reduction {
    setup: Setup,
    frame: Frame,
    own_variables: i32,
    clauses: Vec<Vec<VerticalLine>>,
}

impl Reduction {
    /// Builds the board.
    pub fn new(formula: &Formula) -> Result<Self, FormulaTooLarge> {
        let (variables, clauses) = split(formula);
        let (clauses, last_column) = lay_out(clauses);
        let (rows, columns) = (6 * variables as u64 + 6, last_column as u64 + 5);
        let size = Size::new(rows, columns).map_err(|_| FormulaTooLarge { rows, columns })?;
        let frame = Frame { variables: variables as i32, right: last_column as i32 + GAP };
        let ball = Point { row: frame.upper_row(1), column: frame.ends(1).0 };
        let mut setup = Setup::new(size, ball, Side::Second);
        frame.draw_variables(&mut setup);
        frame.draw_clauses(&mut setup, &clauses);
        Ok(Self { setup, frame, own_variables: formula.variables() as i32, clauses })
    }

    /// The board.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The number of variables, with those that splitting long clauses added.
    pub fn variables(&self) -> usize {
        self.frame.variables as usize
    }

    /// The number of clauses after long ones were split.
    pub fn clauses(&self) -> usize {
        self.clauses.len()
    }

    /// The rows of each variable's true line and false line.
    pub(crate) fn variable_rows(&self) -> impl Iterator<Item = [i32; 2]> {
        let upper_rows = (1..=self.frame.variables).map(|variable| self.frame.upper_row(variable));
        upper_rows.map(|upper| [upper, upper - GAP])
    }

    /// For each clause, its literals and the columns of their lines.
    pub(crate) fn clause_columns(&self) -> impl Iterator<Item = Vec<(i64, i64)>> {
        let placed = |line: &VerticalLine| Some((line.literal?, line.column));
        self.clauses.iter().map(move |lines| lines.iter().filter_map(placed).collect())
    }

    /// [`Setup::picture`], with each line named by its literal in `formula`, and each clause's lines
    /// under a bracket.
    pub fn picture<'a>(
        &'a self,
        formula: &Formula,
        landings: &'a [Point],
        style: &'a Style,
    ) -> impl fmt::Display + 'a {
        let (mut labels, name) = (Labels::default(), |literal| formula.clause_text(&[literal]));
        for (variable, [upper, lower]) in (1..).zip(self.variable_rows()) {
            labels.rows.extend([(upper, name(variable)), (lower, name(-variable))]);
        }
        for (number, lines) in (1..).zip(&self.clauses) {
            let label = |line: &VerticalLine| {
                (line.column as i32, formula.clause_text(line.literal.as_slice()))
            };
            labels.columns.extend(lines.iter().map(label));
            let ends = [0, lines.len() - 1].map(|end| lines[end].column as i32);
            labels.brackets.push((ends, format!("C{number}")));
        }
        self.setup.labelled_picture(landings, style, labels)
    }

    /// Each of the formula's own variables in turn, negative if a jump on this board makes it false.
    pub fn assignment(&self, jump: &WinningJump) -> Vec<i32> {
        let landings: AHashSet<Point> = jump.landings().iter().copied().collect();
        let signed = |variable| {
            // Only the upper line leads on from its far end.
            let (row, column) = (self.frame.upper_row(variable), self.frame.ends(variable).1);
            if landings.contains(&Point { row, column }) { variable } else { -variable }
        };
        (1..=self.own_variables).map(signed).collect()
    }
}

/// Drops repeated literals, and chains long clauses through new variables. Also counts variables.
fn split(formula: &Formula) -> (i64, Vec<Vec<i64>>) {
    let mut variables = i64::from(formula.variables());
    let mut clauses = Vec::new();
    for written in formula.clauses() {
        let mut seen = AHashSet::new();
        let mut clause = Vec::new();
        for &literal in written.iter().filter(|&&literal| seen.insert(literal)) {
            if let [first, second, third] = clause[..] {
                variables += 1;
                clauses.push(vec![first, second, variables]);
                clause = vec![-variables, third];
            }
            clause.push(i64::from(literal));
        }
        clauses.push(clause);
    }
    (variables, clauses)
}

/// A vertical line. An empty clause has one with no literal, and no men.
#[derive(Clone, Debug)]
struct VerticalLine {
    column: i64,
    literal: Option<i64>,
}

/// The lines of each clause, and the last column that they use.
fn lay_out(clauses: Vec<Vec<i64>>) -> (Vec<Vec<VerticalLine>>, i64) {
    let (mut column, mut previous) = (i64::from(LEFT), None);
    let lines = |mut clause: Vec<i64>| {
        // Two interactions on one horizontal line need a fourth column between them.
        if previous.is_some() && clause.first().copied() == previous {
            clause.rotate_left(1);
        }
        let blank = clause.is_empty().then_some(None);
        let line = |literal: Option<i64>| {
            column += i64::from(GAP) + i64::from(literal.is_some() && literal == previous);
            previous = literal;
            VerticalLine { column, literal }
        };
        clause.into_iter().map(Some).chain(blank).map(line).collect()
    };
    (clauses.into_iter().map(lines).collect(), column)
}

/// Where the horizontal lines lie.
#[derive(Clone, Copy, Debug)]
struct Frame {
    variables: i32,
    /// The column of the choices on the right.
    right: i32,
}

impl Frame {
    fn upper_row(self, variable: i32) -> i32 {
        BOTTOM + 2 * GAP * (self.variables + 1 - variable)
    }

    /// The columns where a variable's lines begin and end. The last variable ends on the left.
    fn ends(self, variable: i32) -> (i32, i32) {
        if (self.variables - variable) % 2 == 0 { (self.right, LEFT) } else { (LEFT, self.right) }
    }

    fn draw_variables(self, setup: &mut Setup) {
        for variable in 1..=self.variables {
            let upper = self.upper_row(variable);
            let lower = upper - GAP;
            for row in [upper, lower] {
                draw_row(setup, row, LEFT, self.right);
            }
            for column in [LEFT, self.right] {
                draw_column(setup, column, lower, upper);
            }
            draw_column(setup, self.ends(variable).1, lower - GAP, lower);
        }
    }

    fn draw_clauses(self, setup: &mut Setup, clauses: &[Vec<VerticalLine>]) {
        let top = self.upper_row(1) + GAP;
        let (mut entry, mut exit) = (BOTTOM, top);
        let mut previous = LEFT;
        for clause in clauses {
            for (index, line) in clause.iter().enumerate() {
                let column = line.column as i32;
                draw_row(setup, entry, previous, column);
                if index > 0 {
                    draw_row(setup, exit, previous, column);
                }
                if let Some(literal) = line.literal {
                    draw_column(setup, column, BOTTOM, top);
                    self.draw_interaction(setup, column, literal as i32);
                }
                previous = column;
            }
            (entry, exit) = (exit, entry);
        }
        let last = self.right + 2;
        draw_row(setup, entry, previous, last);
        draw_column(setup, last, 0, entry);
    }

    /// Lets the line that makes `literal` false cut its vertical line.
    fn draw_interaction(self, setup: &mut Setup, column: i32, literal: i32) {
        let row = self.upper_row(literal.abs()) - if literal > 0 { GAP } else { 0 };
        for (up, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            setup.set_man(Point { row: row + up, column: column + right }, false);
        }
    }
}

/// Fills the points strictly between two columns with men.
fn draw_row(setup: &mut Setup, row: i32, left: i32, right: i32) {
    (left + 1..right).for_each(|column| setup.set_man(Point { row, column }, true));
}

/// Fills the points strictly between two rows with men.
fn draw_column(setup: &mut Setup, column: i32, bottom: i32, top: i32) {
    (bottom + 1..top).for_each(|row| setup.set_man(Point { row, column }, true));
}

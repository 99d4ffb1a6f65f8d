//! The reduction and the decider together, against a SAT solver.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::phutball::Options;
use saltus::phutball::theorem::{Formula, Reduction};
use saltus::runtime::{Control, Limits, Stop};

use super::grid::Grid;
use super::{ALL_RULES, decide};

pub fn random_formula(
    rng: &mut Xoshiro256PlusPlus,
    variables: i32,
    clauses: usize,
    lengths: &[usize],
) -> Formula {
    let mut text = format!("p cnf {variables} {clauses}\n");
    for _ in 0..clauses {
        for _ in 0..lengths[rng.random_range(0..lengths.len())] {
            let sign = if rng.random() { 1 } else { -1 };
            text += &format!("{} ", sign * rng.random_range(1..=variables));
        }
        text += "0\n";
    }
    text.parse().unwrap()
}

pub fn batsat_satisfies(formula: &Formula) -> bool {
    let mut solver = BasicSolver::default();
    let variables: Vec<_> = (0..formula.variables()).map(|_| solver.new_var_default()).collect();
    let lit =
        |&literal: &i32| Lit::new(variables[literal.unsigned_abs() as usize - 1], literal > 0);
    for clause in formula.clauses() {
        solver.add_clause_reuse(&mut clause.iter().map(lit).collect());
    }
    solver.solve_limited(&[]) == lbool::TRUE
}

/// Checks the size of the board, the answer and the assignment. Returns the answer.
fn check(formula: &Formula, options: Options) -> bool {
    let reduction = Reduction::new(formula).unwrap();
    let splits: usize = formula.clauses().iter().map(|clause| clause.len().saturating_sub(3)).sum();
    let size = reduction.setup().size();
    assert!(size.rows() as usize <= 6 * (formula.variables() as usize + splits) + 6);
    assert!(size.columns() as usize <= 9 * (formula.clauses().len() + splits) + 6);
    let jump = decide(reduction.setup(), options);
    assert_eq!(jump.is_some(), batsat_satisfies(formula), "{formula:?}");
    let direct = formula.satisfy(Limits::default(), &Control::default()).unwrap();
    assert_eq!(direct.is_some(), jump.is_some(), "{formula:?}");
    let Some(jump) = jump else { return false };
    for assignment in [reduction.assignment(&jump), direct.unwrap()] {
        assert!(assignment.iter().map(|value| value.unsigned_abs()).eq(1..=formula.variables()));
        for clause in formula.clauses() {
            assert!(clause.iter().any(|literal| assignment.contains(literal)), "{formula:?}");
        }
    }
    true
}

#[test]
fn a_formula_too_large_for_a_board_is_solved_without_one() {
    let chain: String =
        (1..9000).map(|variable| format!("-{variable} {} 0\n", variable + 1)).collect();
    let solve = |ends: &str| {
        let mut command = crate::support::saltus(&["reduce", "sat", "-", "--solve", "--json"]);
        let run = command.write_stdin(format!("p cnf 9000 9001\n{chain}{ends}")).assert().success();
        serde_json::from_slice::<serde_json::Value>(&run.get_output().stdout).unwrap()
    };
    assert_eq!(solve("1 0 1 2 0")["assignment"], serde_json::json!(Vec::from_iter(1..=9000)));
    assert_eq!(solve("1 0 -9000 0")["satisfiable"], false);
    let endless: Formula = "p cnf 4000000000 0".parse().unwrap();
    assert_eq!(endless.satisfy(Limits::default(), &Control::default()), Err(Stop::Memory));
}

#[test]
fn agrees_with_batsat_on_formulas_of_every_shape() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut satisfiable = 0;
    for options in ALL_RULES.into_iter().cycle().take(1000) {
        let variables = rng.random_range(1..=8);
        let clauses = rng.random_range(0..=6 * variables as usize);
        let formula = random_formula(&mut rng, variables, clauses, &[1, 2, 2, 3, 3, 3, 4, 7]);
        satisfiable += usize::from(check(&formula, options));
    }
    assert!((300..700).contains(&satisfiable), "{satisfiable}");
}

#[test]
fn agrees_with_batsat_at_the_threshold() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for (variables, count) in [(12, 200), (25, 40), (60, 8)] {
        let mut formula =
            || random_formula(&mut rng, variables, variables as usize * 43 / 10, &[3]);
        let satisfiable = (0..count).filter(|_| check(&formula(), Options::default())).count();
        assert!(0 < satisfiable && satisfiable < count, "{satisfiable} of {count}");
    }
}

#[test]
fn takes_empty_formulas_and_empty_clauses() {
    for (text, satisfiable) in [
        ("p cnf 0 0", true),
        ("p cnf 3 0", true),
        ("p cnf 0 1\n0", false),
        ("p cnf 2 3\n1 2 0 0 -1 0", false),
        ("p cnf 2 2\n1 2 0 0", false),
    ] {
        assert_eq!(check(&text.parse().unwrap(), Options::default()), satisfiable, "{text}");
    }
}

#[test]
fn brute_force_confirms_the_reduction_without_the_decider() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    for _ in 0..200 {
        let formula = random_formula(&mut rng, 3, 6, &[1, 2, 3]);
        let grid = Grid::of(Reduction::new(&formula).unwrap().setup(), false);
        let wins = grid.brute_force(Options::default(), u32::MAX);
        assert_eq!(wins, Some(batsat_satisfies(&formula)), "{formula:?}");
    }
}

/// Lengthens the vertical runs at random, with new rows.
fn stretch(rows: &[Vec<u8>], rng: &mut Xoshiro256PlusPlus) -> Vec<Vec<u8>> {
    let mut stretched = vec![rows[0].clone()];
    for (index, pair) in rows.windows(2).enumerate() {
        // Lines lie on every third row, so each new row can join a run in one of the two between.
        if index % 3 == 2 {
            let shared: Vec<u8> = pair[0].iter().zip(&pair[1]).map(|(&a, &b)| a.max(b)).collect();
            stretched.extend(vec![shared; rng.random_range(0..3)]);
        }
        stretched.push(pair[1].clone());
    }
    stretched
}

#[test]
fn the_decider_needs_no_particular_layout() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    for _ in 0..20 {
        let formula = random_formula(&mut rng, 20, 85, &[3]);
        let mut grid = Grid::of(Reduction::new(&formula).unwrap().setup(), true);
        grid.rows = stretch(&grid.rows, &mut rng);
        grid.rows.reverse();
        grid.rows.iter_mut().for_each(|row| row.reverse());
        let wins = decide(&grid.setup(), Options::default()).is_some();
        assert_eq!(wins, batsat_satisfies(&formula), "{formula:?}");
    }
}

#[test]
fn reads_dimacs_as_people_write_it() {
    let plain: Formula = "p cnf 3 2\n1 -2 0\n3 0\n".parse().unwrap();
    assert_eq!(plain.clauses(), [vec![1, -2], vec![3]]);
    for text in [
        "c note\n\n P  CNF\t3 2 \r\n 1\r\nc between\n-2 0 +3 0\r\n",
        "p cnf 3 2\n1 -2 0\n3 0\n%\n0\n",
        "p cnf 3 2\n1 -2 0\n3",
        "p cnf 3 2\n1 -2 0\n3 0\n0\n",
        "# note\np cnf 3 2\n1\u{a0}\u{2212}2 0\n3 0\n",
    ] {
        assert_eq!(text.parse(), Ok(plain.clone()), "{text}");
    }
}

#[test]
fn a_last_zero_is_an_empty_clause_if_the_header_counts_it() {
    let formula: Formula = "p cnf 1 2\n1 0\n0\n".parse().unwrap();
    assert_eq!(formula.clauses(), [vec![1], vec![]]);
}

#[test]
fn true_and_false_are_not_variables() {
    for (text, clauses) in [
        ("a and false", vec![vec![1], vec![]]),
        ("(a or FALSE) and not true", vec![vec![1], vec![]]),
        ("(a or true) and (!a | ⊥) and not false", vec![vec![-1]]),
    ] {
        let formula: Formula = text.parse().unwrap();
        assert_eq!((formula.clauses(), formula.names()), (&clauses[..], &["a".to_owned()][..]));
    }
    assert_eq!("(1 | -2) & 2".parse::<Formula>().unwrap().clauses(), [vec![1, -2], vec![2]]);
}

#[test]
fn refuses_bad_formulas_by_line_and_cause() {
    for (text, message) in [
        ("", "line 1: expected a variable at the end"),
        ("a and 0", "line 1: 0 is ambiguous"),
        ("a\nnot 1", "line 2: 1 is ambiguous"),
        ("a or false and b", "line 1: put each clause in parentheses"),
        ("a xor b", r#"line 1: expected "and" or "or", found "xor""#),
        (&"a|".repeat(1_000_001), "line 1: a formula has at most 2000000"),
        ("p wcnf 2 1\n5 1 0", r#"line 1: expected "p cnf"#),
        ("p cnf 2 1\n1 0\n2 0", "line 1: the header counts 1 clauses, but the file has 2"),
        ("c\n1 2 0", r#"line 2: expected "p cnf VARIABLES CLAUSES", found "1 2 0""#),
        ("p cnf 2 1\n1 two 0", r#"line 2: "two" is not a literal"#),
        ("p cnf 2 1\n\n1 -3 0", "line 3: variable 3 is beyond the header's 2"),
        ("p cnf 2 1 1\n1 2 0", "line 1: expected"),
        (
            &format!("p cnf 1 1\n{}0", "1 ".repeat(2_000_000)),
            "line 2: a formula has at most 2000000",
        ),
        ("p cnf 2 2\n1 2 0", "line 1: the header counts 2 clauses, but the file has 1"),
    ] {
        let error = text.parse::<Formula>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

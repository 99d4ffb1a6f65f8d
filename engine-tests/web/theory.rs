//! The peg game's view and the formula's.

use serde_json::json;

use super::{Site, each};

#[test]
fn every_legal_rule_has_its_value() {
    let site = Site::new();
    // Whoever leaves a multiple of four wins, in two plies for each four.
    let toml = "pegs = 2\ndisks = 10\nrules = [[-1, 1], [-2, 2], [-3, 3]]";
    let table = site.ask("pegs", json!({ "toml": toml, "moves": [] }));
    let values = each(&table["rules"], "value");
    assert_eq!(each(&values, "result"), json!(["loss", "win", "loss"]));
    assert_eq!(each(&values, "plies"), json!([6, 5, 4]));
    assert_eq!(table["best"], "2");
    let table = site.ask("pegs", json!({ "toml": toml, "moves": ["3", "3", "3"] }));
    assert_eq!(table["counts"], json!([1, 9]));
    assert_eq!(
        each(&table["rules"], "value"),
        json!([{ "result": "win", "plies": 1 }, null, null])
    );

    let endless = "pegs = 3\ndisks = 1\nrules = [[-1, 1, 0], [1, -1, 0]]";
    let table = site.ask("pegs", json!({ "toml": endless, "moves": [] }));
    assert_eq!(table["rules"][0]["value"], json!({ "result": "draw", "plies": null }));
}

#[test]
fn a_peg_game_that_is_wrong_or_too_large_is_refused() {
    let site = Site::new();
    for (toml, cause) in [
        ("pegs = 2\ndisks = 1\nrules = [[1, 1]]", "line 3"),
        ("pegs = 33\ndisks = 1\nrules = []", "up to 32 pegs"),
        ("pegs = 2\ndisks = 1000001\nrules = []", "saltus solve pegs"),
    ] {
        site.assert_refuses("pegs", json!({ "toml": toml, "moves": [] }), cause);
    }
}

#[test]
fn a_formula_is_read_however_it_is_typed() {
    let site = Site::new();
    for formula in [
        "(a or b) and (not a or c) and not c",
        "(a∨b) ∧ (¬a∨c) ∧ (¬c)",
        "a | b\r\n\r\n!a || c\n~!-c",
        "(a OR b) &&\n(-a | c) & !c",
        "c a comment\np cnf 3 3\n1 2 0 -1 3 0 -3 0",
    ] {
        let answer = site.ask("sat", json!({ "formula": formula }));
        let values = answer["assignment"].as_array().unwrap().iter().map(|pair| &pair[1]);
        assert_eq!(Vec::from_iter(values), [false, true, false]);
        let board = &answer["board"];
        assert_eq!(each(&board["variables"], "value"), json!([false, true, false]), "{formula}");
        let jump = board["jump"].as_array().unwrap();
        assert!(jump[0] == board["ball"] && jump.last().unwrap()[1].as_i64() <= Some(1));
        // The labels are on the right lines: the ball runs the length of those that are true.
        for (index, line) in [1, 0, 1].into_iter().enumerate() {
            let row = &board["variables"][index]["rows"][line];
            assert!(jump.windows(2).any(|hop| hop[0][1] == *row && hop[1][1] == *row));
        }
        let column = &board["clauses"][0].as_array().unwrap()[1][1];
        assert!(jump.windows(2).any(|hop| hop[0][0] == *column && hop[1][0] == *column));
    }
    for formula in ["a and not a", "a and false"] {
        let answer = site.ask("sat", json!({ "formula": formula }));
        assert!(answer["assignment"].is_null() && answer["board"]["ball"].is_array());
    }
}

#[test]
fn a_formula_too_large_to_draw_has_its_verdict() {
    let site = Site::new();
    let chain = String::from_iter((1..300).map(|at| format!("not v{at} or v{}\n", at + 1)));
    let answer = site.ask("sat", json!({ "formula": format!("{chain}not v300") }));
    assert!(answer["board"].is_null());
    let all_false = Vec::from_iter((1..=300).map(|at| (format!("v{at}"), false)));
    assert_eq!(answer["assignment"], json!(all_false));
    let answer = site.ask("sat", json!({ "formula": format!("{chain}not v300\nv1") }));
    assert_eq!((&answer["assignment"], &answer["clauses"]), (&json!(null), &json!(301)));
}

#[test]
fn a_formula_that_is_wrong_or_too_large_is_refused() {
    let site = Site::new();
    for (formula, cause) in [
        ("", "expected a variable at the end"),
        ("a or b and c", "put each clause in parentheses"),
        ("a and b or c", "put each clause in parentheses"),
        ("a\n(b and c)", r#"line 2: expected "or" or a closing parenthesis, found "and""#),
        ("not (a or b)", r#"expected a variable, found "(""#),
        ("a b", r#"expected "and" or "or", found "b""#),
        ("1 -2 0", "p cnf VARIABLES CLAUSES"),
        ("p cnf 4000000000 0", "up to 100000 variables"),
    ] {
        site.assert_refuses("sat", json!({ "formula": formula }), cause);
    }
}

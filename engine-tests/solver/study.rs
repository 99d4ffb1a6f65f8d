//! Every move's value, lines through a proof, and the tables of small boards.

use saltus::game::{Control, Outcome, Side};
use saltus::phutball::solver::{
    Check, MoveValue, Problem, SolveOptions, Stop, Strategy, Table, Verdict, solve_moves,
};
use saltus::phutball::{Options, Setup};

use super::{after, problem, proof_file, solved, start, within};
use crate::support::{case_path, cases, json, refusal};

fn moves(problem: &Problem, options: &SolveOptions) -> Vec<MoveValue> {
    solve_moves(problem, options, &Control::default()).unwrap()
}

#[test]
fn each_move_has_the_value_of_the_position_after_it() {
    let cycle = ["b3", "N", "b3", "S"].repeat(2);
    let repeated = [4, 6, 7].map(|plies| after(problem("x2/3/3/1o1/3 u"), &cycle[..plies]));
    let others = [start("7x5"), after(start("6"), &["c4", "c2"]), problem("1/x/1/x/o/x/1 d")];
    for problem in repeated.into_iter().chain(others) {
        let options = SolveOptions { wants_proof: false, ..SolveOptions::default() };
        let values = moves(&problem, &options);
        assert_eq!(values[0].verdict, solved(&problem, &options).verdict, "the best comes first");
        let position = problem.played.last().unwrap_or(&problem.start);
        let placements = values.iter().filter(|value| !value.text.contains('-'));
        assert_eq!(placements.count(), position.vacant().count());
        for value in values {
            let next = solved(&after(problem.clone(), &[&value.text]), &options);
            let expected = match next.verdict {
                Verdict::Win => Verdict::Loss,
                Verdict::Loss => Verdict::Win,
                other => other,
            };
            assert_eq!(value.verdict, expected, "{position} {}", value.text);
            if let (Some(plies), Some(rest)) = (value.plies, next.plies) {
                assert_eq!(plies, rest + 1, "{position} {}", value.text);
            }
        }
    }
}

#[test]
fn a_limit_leaves_moves_unknown() {
    let values = moves(&start("13"), &within(100));
    assert_eq!(values.len(), 168);
    assert!(values.iter().all(|value| value.verdict == Verdict::Stopped(Stop::Nodes)));
}

#[test]
fn the_strategy_beats_every_defence_within_its_plies() {
    for (size, winner) in [("7", Side::First), ("6", Side::Second)] {
        let file = proof_file(&solved(&start(size), &SolveOptions::default()));
        let strategy =
            Strategy::read(&file[..], Check::Zones, u64::MAX, &Control::default()).unwrap();
        let mut opened = start(size).start;
        opened.play_all(strategy.verified().first_move.as_deref(), Options::default()).unwrap();
        let tries = opened.vacant().map(|point| vec![opened.size().point_name(point)]);
        for defences in tries.chain([vec![]]) {
            let (line, mut board) = (strategy.line(&defences).unwrap(), start(size).start);
            let end = board.play_all(line.iter().map(|step| &*step.text), Options::default());
            assert_eq!(end.unwrap(), Some(Outcome::Win(winner)));
            assert!(line.len() <= strategy.verified().longest_line as usize);
            assert!(line.windows(2).all(|pair| pair[0].plies_left > pair[1].plies_left));
            let first = line.iter().find(|step| !step.is_reply).unwrap();
            assert!(defences.iter().all(|tried| *tried == first.text));
        }
    }
}

#[test]
fn a_line_is_saved_as_a_record() {
    let (folder, proof) = (tempfile::tempdir().unwrap(), case_path("phutball-7x7-v1.proof"));
    let record = folder.path().join("line.pdn");
    let (proof, record) = (proof.to_str().unwrap(), record.to_str().unwrap());
    let report = json(&["verify", proof, "--defences", "d6", "--record", record]);
    assert_eq!(report["line"], serde_json::json!(["d5", "d6", "d4-d7"]));
    assert_eq!(report["replies"], serde_json::json!(["d4-d7"]));
    let end = json(&["solve", "phutball", "--file", record]);
    assert_eq!((end["result"].as_str(), end["plies"].as_u64()), (Some("loss"), Some(0)));
    assert!(refusal(&["verify", proof, "--record", record]).contains("--overwrite"));
    assert!(refusal(&["verify", proof, "--defences", "d5"]).contains("defence 1"));
    assert!(refusal(&["verify", proof, "--defences", "d6 a1"]).contains("over before defence 2"));
}

#[test]
fn a_table_lists_every_position_with_its_known_value() {
    let (size, control, mut csv) = ("5x3".parse().unwrap(), Control::default(), Vec::new());
    let table = Table::new(size, Options::default(), u64::MAX, &control).unwrap();
    assert_eq!(table.write_csv(&mut csv, &control).unwrap(), 18 << 14);
    let csv = String::from_utf8(csv).unwrap();
    let rows: std::collections::HashSet<_> = csv.lines().collect();
    assert_eq!(rows.len(), 1 + (18 << 14));
    let known = cases("phutball-values.tsv");
    let setups = known.iter().map(|row| (row["position"].parse::<Setup>().unwrap(), row));
    let lines: Vec<_> = setups
        .filter(|(setup, _)| setup.size() == size)
        .map(|(setup, row)| format!("{setup},{},{}", row["result"], row["plies"]))
        .collect();
    assert!(!lines.is_empty() && lines.iter().all(|line| rows.contains(&**line)));
    assert!(refusal(&["solve", "phutball", "--size", "7", "--csv", "-"]).contains("25 points"));
}

#[test]
fn the_drawn_positions_are_the_known_ones() {
    let (control, mut csv) = (Control::default(), Vec::new());
    let table = Table::new("7x3".parse().unwrap(), Options::default(), u64::MAX, &control).unwrap();
    table.write_draws(&mut csv, &control).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    let known = cases("phutball-values.tsv");
    for row in known.iter().filter(|row| row["position"].split('/').count() == 7) {
        let setup: Setup = row["position"].parse().unwrap();
        let is_listed = csv.contains(&format!("\n{setup},draw,\n"));
        assert_eq!(is_listed, row["result"] == "draw" && setup.size().columns() == 3, "{setup}");
    }
}

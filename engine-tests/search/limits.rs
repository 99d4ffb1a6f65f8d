use std::collections::BTreeSet;
use std::time::Duration;

use saltus::engine::{Board, Endgames, Engine, Evaluation, Settings, Variant, bench};
use saltus::game::{Control, Limits};

use super::{search, search_with};
use crate::phutball::scattered;
use crate::support::{json, saltus};

fn boards() -> Vec<Board> {
    let crowded = (0..12).map(|seed| scattered(seed, (25, 25), 120, 7));
    let crowded = crowded.map(|position| Board::new(&Variant::phutball(), &position).unwrap());
    let starts = [Variant::Checkers, Variant::phutball()].map(|game| Board::start(&game).unwrap());
    starts.into_iter().chain(crowded).collect()
}

#[test]
fn there_is_a_legal_move_under_any_limit() {
    for board in boards() {
        assert!(search(&board, Limits::time(Duration::ZERO)).best_move().is_some());
        for nodes in [0, 1, 2, 100, 5000] {
            let report = search(&board, Limits::nodes(nodes));
            assert!(report.best_move().is_some() && report.nodes <= nodes, "{board:?}");
        }
    }
}

#[test]
fn one_thread_is_reproducible() {
    for board in boards() {
        let [first, second] = [(); 2].map(|()| search(&board, Limits::nodes(10_000)));
        assert_eq!((first.variations(), first.nodes), (second.variations(), second.nodes));
    }
}

#[test]
fn a_stop_ends_an_unlimited_search_with_the_last_depth() {
    let mut settings = Settings::default();
    settings.threads = 2;
    let (board, control) = (Board::start(&Variant::Checkers).unwrap(), Control::default());
    let report =
        Engine::new(settings).unwrap().search(&board, Limits::default(), &control, |so_far| {
            if so_far.depth == 10 {
                control.stop();
            }
        });
    let report = report.unwrap();
    assert_eq!((report.depth, report.best_move().is_some()), (10, true));
}

#[test]
fn multipv_gives_different_moves_best_first() {
    for (variant, wanted, expected) in [(Variant::Checkers, 20, 7), (Variant::phutball(), 3, 3)] {
        let board = Board::start(&variant).unwrap();
        let lines = search_with(&board, Limits::depth(5), |settings| settings.multipv = wanted)
            .variations()
            .to_vec();
        assert_eq!(
            lines.iter().map(|line| line.moves[0].as_str()).collect::<BTreeSet<_>>().len(),
            expected
        );
        assert!(lines.len() == expected && lines.is_sorted_by_key(|line| -line.evaluation.score()));
    }
}

#[test]
fn the_portable_code_finds_the_same_lines_in_phutball() {
    let crowded = scattered(3, (25, 25), 40, 7);
    for flags in [["--size", "9"], ["--moves", "h11 g9"], ["--position", &crowded]] {
        let [portable, native] = ["portable", "native"].map(|cpu| {
            let mut best = saltus(&["best", "phutball", "--json", "--nodes", "5000"]);
            let output = best.args(flags).args(["--hash", "1"]).env("SALTUS_CPU", cpu).output();
            let found: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
            (found["depth"].as_u64().unwrap(), found["nodes"].clone(), found["lines"].clone())
        });
        assert_eq!(portable, native);
    }
}

#[test]
fn a_score_is_reported_with_the_depth_that_gave_it() {
    let (board, mut mixed) = (Board::start(&Variant::Checkers).unwrap(), 0);
    for nodes in (2000..40_000).step_by(2000) {
        let mut settings = Settings::default();
        (settings.hash_mb, settings.multipv) = (1, 4);
        let (mut engine, mut finished) = (Engine::new(settings).unwrap(), Vec::new());
        let report = engine.search(&board, Limits::nodes(nodes), &Control::default(), |so_far| {
            finished = so_far.variations().to_vec();
        });
        let report = report.unwrap();
        assert_eq!(report.depth, report.best().depth);
        for line in report.variations() {
            assert!(finished.contains(line) || line.depth == finished[0].depth + 1, "{line:?}");
        }
        mixed += usize::from(report.variations()[3].depth < report.depth);
    }
    assert!(mixed > 5, "{mixed}");
}

#[test]
fn the_table_the_json_and_ugi_give_each_line_its_own_depth() {
    let best = ["best", "checkers", "--multipv", "4", "--nodes", "12000", "--hash", "1"];
    let found = json(&best);
    let lines = found["lines"].as_array().unwrap();
    assert!(found["depth"] == lines[0]["depth"] && found["depth"] != lines[3]["depth"], "{found}");
    let table = String::from_utf8(saltus(&best).output().unwrap().stdout).unwrap();
    assert!(table.ends_with(&format!("from depth {})\n", found["depth"])), "{table}");
    let script = "setoption name MultiPV value 4\nposition startpos\ngo nodes 12000\n";
    let mut ugi = saltus(&["ugi", "checkers", "--hash", "1", "--endgames", "none"]);
    let said = String::from_utf8(ugi.write_stdin(script).output().unwrap().stdout).unwrap();
    for (rank, line) in (1..).zip(lines) {
        let (depth, score) = (&line["depth"], line["score"].as_i64().unwrap());
        let row = format!("{:>5} {:>12}", depth.to_string(), Evaluation::Estimate(score as i32));
        assert!(table.contains(&row), "{row} in {table}");
        assert!(
            said.contains(&format!("depth {depth} multipv {rank} score cp {score} ")),
            "{said}"
        );
    }
}

/// A change to the search or an evaluation changes these, and its commit states the new sum.
#[test]
fn the_bench_count_is_pinned() {
    let results = bench(None, Endgames::None, &Control::default()).unwrap();
    assert_eq!(Vec::from_iter(results.iter().map(|it| it.nodes)), [895_303, 67_092]);
}

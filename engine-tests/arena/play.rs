//! Matches between engines that behave.

use std::collections::HashSet;

use serde_json::json;

use super::workspace::{RIVALS, Workspace, untimed};
use crate::support::{case_path, cases};

#[test]
fn self_play_needs_only_a_game_and_a_count() {
    let report = Workspace::new().json("match phutball --size 7x5 --games 3");
    let count = |field: &str| report[field].as_u64().unwrap();
    assert_eq!((count("games"), count("wins") + count("losses") + count("draws")), (3, 3));
    assert_eq!(report["pentanomial"], json!([0, 0, 1, 0, 0]));
    assert_eq!(report["match"]["adjudication"]["max_plies"], 1000);
    assert!(report["elo"].is_f64() && report["elo_error"].is_f64());
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let here = Workspace::new();
    let report = here.json(&format!("match {RIVALS} --games 9 --out m"));
    assert_eq!(here.tags("m", "Black").concat(), "ababababa");
    assert_eq!(here.tags("m", "White").concat(), "babababab");
    let openings = here.tags("m", "Opening");
    assert!(openings.chunks(2).all(|pair| pair.first() == pair.last()));
    assert_eq!(openings.iter().collect::<HashSet<_>>().len(), 5);

    let black = here.tags("m", "Result").into_iter().map(|result| match &*result {
        "1-0" => 2,
        "0-1" => 0,
        _ => 1,
    });
    let black: Vec<usize> = black.collect();
    let ours: Vec<_> =
        (0..9).map(|at| if at % 2 == 0 { black[at] } else { 2 - black[at] }).collect();
    for (field, halves) in [("losses", 0), ("draws", 1), ("wins", 2)] {
        assert_eq!(report[field], ours.iter().filter(|&&scored| scored == halves).count());
    }
    let mut pairs = [0; 5];
    (0..4).for_each(|pair| pairs[ours[2 * pair] + ours[2 * pair + 1]] += 1);
    assert_eq!(report["pentanomial"], json!(pairs));
    assert_eq!(report["first_side_share"], black.iter().sum::<usize>() as f64 / 18.0);

    here.json(&format!("match {RIVALS} --games 9 --out other --seed 2"));
    assert_ne!(here.tags("other", "Opening"), openings);
}

#[test]
fn games_do_not_depend_on_concurrency() {
    let here = Workspace::new();
    let phutball = "phutball --size 9x7 --hash 1 --engine nodes=900 --engine nodes=300";
    for (at, rivals) in [RIVALS, phutball].into_iter().enumerate() {
        let run =
            |n| here.json(&format!("match {rivals} --games 12 --concurrency {n} --out {at}{n}"));
        assert_eq!(untimed(run(1)), untimed(run(5)));
        assert_eq!(here.read(&format!("{at}1/games.pdn")), here.read(&format!("{at}5/games.pdn")));
    }
}

#[test]
fn outside_engines_play_whole_games_whose_records_replay() {
    let program = env!("CARGO_BIN_EXE_saltus");
    for (game, arguments) in [
        ("checkers --openings eleven-man", "hub"),
        ("checkers", "ugi checkers"),
        ("phutball --size 9x7 --goal on-landing", "ugi phutball"),
    ] {
        let (here, spec) =
            (Workspace::new(), format!("cmd='{program}' {arguments} --endgames none"));
        let engine = shlex::try_quote(&spec).unwrap();
        let flags = "--games 4 --nodes 500 --hash 1 --out m";
        let report = here.json(&format!("match {game} --engine {engine} {flags}"));
        assert_eq!(report["engines"][0]["forfeits"], 0, "{game}");
        assert!(report["engines"][0]["nodes_per_second"].is_u64(), "{game}");
        assert_eq!(here.json("pdn check m/games.pdn")["ok"], 4, "{game}");
    }
}

#[test]
fn a_comment_gives_the_movers_score_and_depth() {
    let here = Workspace::new();
    here.json("match checkers --position B:W18:B14 --games 1 --depth 1 --hash 1 --out m");
    assert!(here.read("m/games.pdn").contains("14x23 {+W1/1}"));
}

#[test]
fn three_engines_play_a_round_robin() {
    let report = Workspace::new().json(&format!("match {RIVALS} --engine depth=1 --games 3"));
    assert_eq!((&report["games"], &report["total_games"]), (&json!(6), &json!(9)));
    let pairings = report["pairings"].as_array().unwrap().iter();
    let met: Vec<_> =
        pairings.map(|pairing| json!([pairing["engines"], pairing["games"]])).collect();
    assert_eq!(json!(met), json!([[["a", "b"], 3], [["a", "saltus"], 3], [["b", "saltus"], 3]]));
}

#[test]
fn a_peg_game_is_played_perfectly() {
    let here = Workspace::new();
    for row in cases("pegs.tsv").iter().filter(|row| row["file"].contains("small")) {
        here.write("game.toml", std::fs::read(case_path(&row["file"])).unwrap());
        let report = here.json("match pegs --file game.toml --games 1 --openings none --hash 1");
        let field = [("win", "wins"), ("loss", "losses"), ("draw", "draws")];
        let (_, field) = field.into_iter().find(|(result, _)| *result == row["result"]).unwrap();
        assert_eq!(report[field], 1, "{}", row["file"]);
        if let Ok(plies) = row["plies"].parse::<f64>() {
            assert_eq!(report["mean_plies"], plies, "{}", row["file"]);
        }
    }
}

#[test]
fn a_test_stops_at_the_same_pair_however_it_is_run() {
    let here = Workspace::new();
    let test = "match checkers --hash 1 --sprt 0,100";
    let stronger = format!("{test} --engine depth=5 --engine depth=1");
    let report = here.json(&stronger);
    assert_eq!((&report["sprt"]["accepted"], &report["complete"]), (&json!("H1"), &json!(true)));
    let raced = here.json(&format!("{stronger} --concurrency 6 --out m"));
    assert_eq!(report["games"], here.tags("m", "Round").len());
    assert_eq!(untimed(raced), untimed(report));
    let weaker = here.json(&format!("{test} --engine depth=1 --engine depth=5"));
    assert_eq!(weaker["sprt"]["accepted"], "H0");
}

#[test]
fn a_file_of_openings_is_dealt_again() {
    let here = Workspace::new();
    here.write("book.txt", "11-15 22-18\r\n9-14\r\n");
    let line = format!("match {RIVALS} --games 6 --openings book.txt --in-order --out m");
    assert_eq!(here.json(&line)["distinct_games"], 4);
    let records = here.read("m/games.pdn");
    let firsts: Vec<_> =
        records.lines().filter_map(|line| line.strip_prefix("1. ")?.get(..4)).collect();
    assert_eq!(firsts, ["11-1", "11-1", "9-14", "9-14", "11-1", "11-1"]);
    here.write("book.txt", "11-15 22-18\n9-13\n");
    here.refuses(&format!("{line} --resume"), 1, "openings is");
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    let here = Workspace::new();
    for (flags, status, cause) in [
        ("--games 0", 2, "--games"),
        ("--resume", 2, "--out"),
        ("--shard 0/2", 2, "I/N"),
        ("--shard 3/2", 2, "I/N"),
        ("--clock 0+1", 2, "above zero"),
        ("--sprt 5,0", 2, "ELO0 < ELO1"),
        ("--sprt nan,5", 2, "ELO0 < ELO1"),
        ("--sprt -5,5 --alpha 0", 2, "alpha"),
        ("--sprt 0,5 --engine saltus --engine saltus --engine saltus", 2, "exactly two"),
        ("--engine deep=8", 2, "the keys are"),
        ("--engine depth=x", 2, "depth cannot be `x`: it is a whole number"),
        ("--engine depth=1,Depth=2", 2, "twice"),
        ("--engine name=a,depth8", 2, "no comma"),
        ("--engine cmd=x,hash=1", 2, "option.NAME"),
        ("--engine proto=hub", 2, "needs `cmd`"),
        ("--engine cmd=", 2, "needs a program"),
        ("--engine name=a --engine name=a", 2, "two engines are named `a`"),
        ("--replay-forfeits nobody", 2, "`nobody`"),
        ("--moves 11-15 --openings random", 2, "not both"),
        ("--engine cmd=./absent", 1, "./absent"),
        ("--games 256 --concurrency 256 --hash 8192", 1, "4194304 MB of hash"),
        ("--openings absent", 1, "three-move"),
        ("--position B:W18:B", 1, "over before it starts"),
    ] {
        here.refuses(&format!("match checkers {flags}"), status, cause);
    }
    here.refuses("match phutball --engine 'cmd=x hub'", 2, "checkers only");
    here.refuses("match phutball --openings three-move", 2, "is for checkers");
}

#[test]
fn a_long_peg_game_is_played_with_short_lines_and_replays() {
    use saltus::engine::{Board, Engine, PegGame, Variant};
    use saltus::game::{Control, Limits};

    let rules = "pegs=2\ndisks=3000\nrules=[[-1,1]]";
    let game = PegGame::new(saltus::pegs::Pegs::from_toml(rules).unwrap());
    let (board, control) = (Board::start(&Variant::Pegs(game)).unwrap(), Control::default());
    let mut engine = Engine::new(Default::default()).unwrap();
    let report = engine.choose(&board, Limits::depth(1), &control, |_| ()).unwrap();
    assert_eq!((report.best().win_in, report.best().moves.len()), (Some(-3000), 16));

    let here = Workspace::new();
    here.write("long.toml", rules);
    here.json("match pegs --file long.toml --games 1 --hash 0 --out m");
    assert_eq!(here.json("merge m")["mean_plies"], 3000.0);
}

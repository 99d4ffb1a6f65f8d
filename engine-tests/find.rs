//! Finding games: `saltus pdn find`, and the index behind it.

use saltus::engine::{Board, Variant};
use saltus::record::Reader;
use saltus::study::{IndexedGame, Query};
use serde_json::{Value, json};

use crate::support::saltus;

/// The first two transpose, the third fails at its fifth ply, and the fourth is another opening.
const GAMES: &str = r#"
[Event "Cup 1946"] [Black "M. F. Tinsley"] [White "José O’Neil"] 1. 11-15 23-19 2. 9-14 22-17 1-0
[Event "League"] [Black "Long"] [White "M. F. Tinsley"] 1. 9-14 23-19 2. 11-15 22-17 1/2-1/2
[Event "Cup 1947"] [Black "Long"] [White "Case"] 1. 11-15 23-19 2. 9-14 27-23 3. 1-2 0-1
[Event "League"] [Black "M. F. Tinsley"] [White "Long"] 1. 9-13 21-17 2. 5-9 0-1
"#;

fn find(games: &str, flags: &[&str]) -> Value {
    let mut command = saltus(&["pdn", "find", "-", "--json"]);
    let run = command.args(flags).write_stdin(games).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

fn numbers(games: &str, flags: &[&str]) -> Vec<u64> {
    let found = find(games, flags);
    found["games"].as_array().unwrap().iter().map(|it| it["game"].as_u64().unwrap()).collect()
}

fn next(mv: &str, [first_wins, draws, second_wins]: [u64; 3]) -> Value {
    json!({
        "move": mv, "games": first_wins + draws + second_wins, "unfinished": 0,
        "first_wins": first_wins, "draws": draws, "second_wins": second_wins,
    })
}

#[test]
fn a_position_is_found_by_any_order_of_moves() {
    let found = find(GAMES, &["--moves", "1. 9-14 23-19 2. 11-15"]);
    assert_eq!([&found["found"], &found["searched"], &found["faulty"]], [3, 4, 1]);
    assert_eq!(found["next"], json!([next("22-17", [1, 1, 0]), next("27-23", [0, 0, 1])]));
    assert_eq!(find(GAMES, &["--position", "W:W19,21,22,24-32:B1-8,10,12,14,15"]), found);
    assert_eq!(find(GAMES, &["--position", "B:W19,21,22,24-32:B1-8,10,12,14,15"])["found"], 0);
}

#[test]
fn a_game_that_returns_to_the_position_counts_once() {
    let game = "[FEN \"B:WK32:BK1\"] 1-5 32-28 5-1 28-32 1-6 1/2-1/2";
    let found = find(game, &["--position", "B:WK32:BK1"]);
    assert_eq!((&found["found"], &found["next"]), (&json!(1), &json!([next("1-5", [0, 1, 0])])));
}

#[test]
fn reversed_games_are_told_in_the_colours_of_the_question() {
    let games = "[FEN \"B:W14,22,K32:B10\"] 10x26 1-0 [FEN \"W:W23:BK1,11,19\"] 23x7 0-1";
    let position = ["--position", "B:W14,22,K32:B10"];
    assert_eq!(numbers(games, &position), [1]);
    let found = find(games, &[&position[..], &["--reversed"]].concat());
    assert_eq!(found["next"], json!([next("10x17x26", [2, 0, 0])]));
    assert_eq!(found["games"][1]["reversed"], true);

    let games = "[Position \"3/3/1o1/x2/3 d\"] b2 0-1 [Position \"3/3/1o1/1x1/3 d\"] b3-b1 0-1";
    for (position, mv) in [("3/2x/1o1/3/3 u", "b4"), ("3/1x1/1o1/3/3 u", "b3-b5")] {
        let found = find(games, &["--position", position, "--reversed"]);
        assert_eq!(found["next"], json!([next(mv, [1, 0, 0])]));
    }
}

#[test]
fn moves_are_read_under_the_rules_of_the_file() {
    let games = "[GameType \"Phutball\"] [Size \"7x5\"] c5 d4 a2 * [Event \"b\"] 11-15 *";
    assert_eq!(find(games, &["--moves", "d4 c5"])["next"][0]["move"], "a2");
    assert_eq!(numbers(games, &["--moves", "11-15"]), [2]);
    let pegs = "[GameType \"Pegs\"] [Pegs \"2\"] [Disks \"4\"] [Rules \"[[-1,1],[-2,2]]\"] 1 2 1 *";
    assert_eq!(find(pegs, &["--moves", "2 1"])["next"][0]["move"], "1");
}

#[test]
fn filters_choose_by_player_result_ballot_and_words() {
    let cases: [(&[&str], &[u64]); 12] = [
        (&["--player", "tinsley, M.F."], &[1, 2, 4]),
        (&["--player", "jose o'neil"], &[1]),
        (&["--player", "long tinsley"], &[]),
        (&["--black", "Long", "--white", "tinsley"], &[2]),
        (&["--result", "0-1"], &[3, 4]),
        (&["--result", "1/2-1/2"], &[2]),
        (&["--player", "Tinsley", "--result", "loss"], &[4]),
        (&["--player", "Tinsley", "--result", "win"], &[1]),
        (&["--ballot", "1"], &[4]),
        (&["--ballot", "11-15 23-19 9-14", "--player", "Long"], &[2, 3]),
        (&["--words", "1946 TINSLEY cup"], &[1]),
        (&["--words", "21"], &[]),
    ];
    for (flags, wanted) in cases {
        assert_eq!(numbers(GAMES, flags), wanted, "{flags:?}");
    }
}

#[test]
fn bad_questions_are_refused_with_their_cause() {
    for (flags, status, cause) in [
        (["--moves", "11-18"], 1, "move 1 of --moves"),
        (["--ballot", "175"], 1, "no opening 175"),
        (["--result", "win"], 2, "need --player"),
    ] {
        let run =
            saltus(&["pdn", "find", "-"]).args(flags).write_stdin(GAMES).assert().code(status);
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn the_games_found_are_written_but_never_over_other_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("found.pdn");
    let out = path.to_str().unwrap();
    find(GAMES, &["--words", "cup", "--out", out]);
    saltus(&["pdn", "check", out]).assert().stdout("2 games, 2 legal\n");
    saltus(&["pdn", "find", "-", "--out", out]).write_stdin(GAMES).assert().code(1);
    saltus(&["pdn", "find", out, "--out", out, "--overwrite"]).assert().code(1);
    find(GAMES, &["--words", "nobody", "--out", out, "--overwrite"]);
    assert_eq!(numbers(&std::fs::read_to_string(out).unwrap(), &["--words", "cup"]), [1, 2]);
}

#[test]
fn one_index_answers_many_queries() {
    let records = Reader::new(GAMES.as_bytes()).flatten();
    let index = Vec::from_iter(records.map(|record| IndexedGame::of(&record).unwrap()));
    let (mut board, mut query) = (Board::start(&Variant::Checkers).unwrap(), Query::default());
    assert_eq!(query.find(&index).next.len(), 3);
    for (mv, games) in [("9-14", vec![1]), ("23-19", vec![1]), ("11-15", vec![0, 1])] {
        board.play(mv).unwrap();
        query.position = Some(board.position());
        assert_eq!(Vec::from_iter(query.find(&index).games.iter().map(|hit| hit.game)), games);
    }
}

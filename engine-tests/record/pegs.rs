//! Records of peg games.

use saltus::engine::{Board, PegGame, Variant};
use saltus::game::Side;
use saltus::pegs::Pegs;

use super::{game, moves, read};
use crate::support::{self, saltus};

const PEGS_V1: &str = include_str!("pegs-v1.pdn");

#[test]
fn version_one_is_read_and_written() {
    let record = game(PEGS_V1);
    assert_eq!((moves(&record).as_str(), record.to_string()), ("2 1 2", PEGS_V1.replace('\r', "")));
    let file = "engine-tests/record/pegs-v1.pdn";
    assert_eq!(support::json(&["show", "pegs", "--file", file])["outcome"], "second");
    let early = support::json(&["show", "pegs", "--file", file, "--ply", "1"]);
    assert_eq!([&early["position"], &early["side_to_move"]], ["1,0,1", "first"]);
    saltus(&["show", "pegs", "--file", "examples/pegs/small.toml", "--ply", "1"]).assert().code(2);
}

#[test]
fn faults_name_their_tag_or_move() {
    for (from, to, message) in [
        ("[0,-1,1]", "[0,-1,2]", "line 5: the Rules tag: rule 2 must sum to zero"),
        ("Disks \"2", "Disks \"0", "line 4: the Disks tag"),
        ("1,1,0 ", "1,1,1 ", "line 6: the Position tag"),
        ("Version \"1", "Version \"2", "reads version 1"),
        ("Result \"0-1", "Position \"2,0,0", "line 7: the Position tag: it is given twice"),
        ("Result \"0-1", "Rules \"[]", "line 7: the Rules tag: it is given twice"),
        ("[GameType", "[GameType \"21\"] [GameType", "the GameType tag: it is given twice"),
        ("2. 1 2", "2. 2 2", "ply 2, line 9: `2` is illegal"),
    ] {
        let fault = read(PEGS_V1.replace(from, to)).remove(0).unwrap_err().to_string();
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn a_game_too_large_for_one_tag_comes_back_whole() {
    let zeros = "0,".repeat(40_000);
    let toml = format!("pegs = 40002\ndisks = 2\nrules = [[-1,{zeros}1], [1,{zeros}-1]]");
    let rules = Pegs::from_toml(&toml).unwrap();
    let start = format!("1,{zeros}1 second");
    let mut board = Board::new(&Variant::Pegs(PegGame::new(rules.clone())), &start).unwrap();
    board.play("2").unwrap();
    let record = game(board.blank_record().to_string());
    let Variant::Pegs(read) = Board::before(&record).unwrap().variant() else { panic!() };
    assert_eq!(read.rules(), &rules);
    let mut rewound = board.clone();
    while rewound.undo().is_some() {}
    for first in [Board::before(&record).unwrap(), rewound] {
        assert_eq!(&first.position(), board.start_position());
        assert_eq!(first.side_to_move(), Side::Second);
    }
}

#[test]
fn pegs_times_moves_has_a_limit() {
    let tags = "[GameType \"Pegs\"] [Pegs \"100000\"] [Disks \"1\"] [Rules \"[]\"]";
    let fault = |moves| read(format!("{tags} 1 ({})", "1 ".repeat(moves))).remove(0).unwrap_err();
    assert!(fault(499).to_string().ends_with("the game has no rules"));
    assert!(fault(500).to_string().ends_with("100000 pegs has at most 500 moves"));
}

#[test]
fn a_record_stands_in_for_the_toml_of_a_game_to_solve() {
    let file = ["solve", "pegs", "--file", "engine-tests/record/pegs-v1.pdn"];
    for (flags, position, plies) in [
        (&[][..], "0,0,2", 0),
        (&["--ply", "0"], "1,1,0", 3),
        (&["--ply", "0", "--moves", "1"], "0,2,0", 2),
    ] {
        let answer = support::json(&[&file, flags].concat());
        assert_eq!((&answer["position"], &answer["plies"]), (&position.into(), &plies.into()));
    }
    saltus(&file).args(["--position", "2,0,0"]).assert().code(2);
}

#[test]
fn the_games_of_a_match_are_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("match");
    let flags = ["--file", "examples/pegs/tower.toml", "--games", "2", "--hash", "1", "--out"];
    saltus(&["match", "pegs"]).args(flags).arg(&out).assert().success();
    saltus(&["pdn", "check"]).arg(out.join("games.pdn")).assert().stdout("2 games, 2 legal\n");
}

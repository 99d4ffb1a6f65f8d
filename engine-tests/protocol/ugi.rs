//! `saltus ugi`.

use proptest::prelude::*;
use saltus::engine::{Board, Variant};

use super::peer::{Peer, count};
use crate::support::{saltus, seeded};

const PEGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pegs/small.toml");
const REPETITION: &str = "fen B:WK32:BK1 moves 1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32";

fn result(engine: &mut Peer, position: &str) -> String {
    engine.ask(format!("position {position}\nquery result"), "response")
}

#[test]
fn whole_games_are_played_as_cutegames_plays_them() {
    for (args, expected) in [
        (&["ugi", "phutball", "--size", "5x3"][..], Some("p1win")),
        (&["ugi", "pegs", "--file", PEGS], Some("p2win")),
        (&["ugi", "checkers"], None),
    ] {
        let mut engine = Peer::start(args);
        assert!(engine.exchange("ugi", "ugiok")[0].starts_with("id name saltus"));
        engine.ask("uginewgame\nisready", "readyok");
        let mut position = "startpos moves".to_owned();
        for ply in 0.. {
            if engine.ask(format!("position {position}\nquery gameover"), "response") == "true" {
                break;
            }
            assert_eq!(engine.ask("query p1turn", "response"), (ply % 2 == 0).to_string());
            let mv = engine.ask("go depth 4", "bestmove");
            assert!(!mv.contains(' ') && ply < 2000, "{position} {mv}");
            position = format!("{position} {mv}");
        }
        let result = result(&mut engine, &position);
        assert!(expected.map_or(result != "none", |expected| result == expected), "{args:?}");
    }
}

#[test]
fn an_endless_search_answers_questions_and_moves_only_when_stopped() {
    // The second position is won at once, so the search itself ends.
    for position in ["startpos", "fen 3/1x1/1o1/3/3 u"] {
        let mut engine = Peer::start(&["ugi", "phutball"]);
        let mut heard = engine.exchange(format!("position {position}\ngo infinite"), "info depth");
        heard.extend(engine.exchange("isready", "readyok"));
        heard.extend(engine.exchange("query p1turn", "response true"));
        assert_eq!(count(&heard, "bestmove"), 0);
        assert_ne!(engine.ask("stop", "bestmove"), "none");
        assert_eq!(engine.exchange("stop\nisready", "readyok"), ["readyok"]);
    }
}

#[test]
fn every_search_in_a_script_is_answered_in_order() {
    let mut engine = Peer::start(&["ugi", "checkers"]);
    engine.send("go infinite\nposition fen B:W18,32:B1,15\ngo movetime 9999999\ngo infinite\nstop");
    engine.close_input();
    let mut heard = engine.ending();
    heard.retain(|line| line.starts_with("bestmove"));
    assert_eq!(heard[1..], ["bestmove 15x22", "bestmove 15x22"]);
}

#[test]
fn closed_input_and_quit_end_any_search() {
    for go in ["go infinite", "go movetime 9999999", "go depth 100"] {
        let mut engine = Peer::start(&["ugi", "phutball"]);
        engine.send(go);
        engine.close_input();
        assert_eq!(count(&engine.ending(), "bestmove"), 1);

        let mut engine = Peer::start(&["ugi", "phutball"]);
        engine.send(format!("{go}\nquit"));
        assert_eq!(count(&engine.ending(), "bestmove"), 1);
    }
}

#[test]
fn a_bad_line_is_reported_and_changes_nothing() {
    let mut engine = Peer::start(&["ugi", "checkers"]);
    engine.ask("\u{feff}position  fen\tB:W18,32:B1,15 \r\n\r\nisready\r", "readyok");
    let long = vec![b'x'; 3 << 20];
    for (line, cause) in [
        (&b"hello"[..], "unknown command `hello`"),
        (b"\xff\xfe\0go", "unknown command"),
        (&long, "at most 1048576 bytes"),
        (b"setoption", "write `setoption"),
        (b"setoption name Threads value 0", "from 1 to 256"),
        (b"setoption name Hash", "hash cannot be"),
        (b"setoption name Endgames value nowhere", "nowhere"),
        (b"go perft x", "write `go perft DEPTH`"),
        (b"setoption name size value 9x9", "unknown option `size`"),
        (b"query", "unknown query"),
    ] {
        let heard = engine.exchange([line, b"\nisready"].concat(), "readyok");
        assert!(heard.len() == 2 && heard[0].contains(cause), "{cause}: {heard:?}");
    }
    assert_eq!(engine.ask("go depth 1", "bestmove"), "15x22");
}

#[test]
fn a_refused_position_is_never_searched_as_the_old_one() {
    let mut engine = Peer::start(&["ugi", "checkers"]);
    for (position, cause) in [
        ("", "write `position"),
        ("fen", "bad position"),
        ("startpos 11-15", "write `position"),
        ("startpos moves 11-15 11-15", "move 2: `11-15` is illegal"),
        (&"x".repeat(2 << 20), "at most 1048576 bytes"),
    ] {
        assert_eq!(engine.ask("position fen B:W18,32:B1,15\ngo depth 1", "bestmove"), "15x22");
        let heard = engine.exchange(format!("position {position}\ngo depth 1"), "bestmove");
        assert!(heard[0].contains(cause) && heard[1].contains("no position"), "{heard:?}");
        assert_eq!(heard[2], "bestmove none");
    }
}

#[test]
fn go_counts_on_request_and_reports_a_word_that_it_does_not_know() {
    let mut engine = Peer::start(&["ugi", "checkers"]);
    let heard = engine.exchange("go perft 1", "Nodes");
    assert_eq!((heard.len(), count(&heard, "11-15: 1"), &*heard[7]), (8, 1, "Nodes searched: 7"));
    assert_eq!(engine.ask("go perft 5", "Nodes searched:"), "7361");
    assert_eq!(engine.ask("go perft 200\nstop", "info string error:"), "the count was stopped");
    let heard = engine.exchange("go mate 3 depth 1", "bestmove");
    assert_eq!(heard[0], "info string error: unknown part of go `mate 3`");
}

#[test]
fn any_limit_gets_a_legal_move() {
    let mut engine = Peer::start(&["ugi", "phutball"]);
    for limit in [
        "movetime 0",
        "nodes 0",
        "depth -3",
        "depth x nodes 50",
        "p1time -5 p2time 9999999",
        "p1time 0 p1inc 9999999",
        "p1time 1e30 p1inc 99999999999999999999999 movestogo 0 depth 2",
    ] {
        let mv = engine.ask(format!("go {limit}"), "bestmove");
        assert!(Board::start(&Variant::phutball()).unwrap().play(&mv).is_ok(), "{limit}: {mv}");
    }
    engine.ask("position startpos moves h11\ngo p1time 99999999 p2time 1", "bestmove");
}

#[test]
fn an_empty_clock_still_gets_a_move() {
    let mut engine = Peer::start(&["ugi", "checkers", "--book", "none"]);
    engine.send("position fen B:W14,32:B1,10");
    assert_eq!(engine.ask("go p1time 0 p1inc 99999999", "bestmove"), "10x17");
}

#[test]
fn draws_are_declared_but_a_client_may_play_on() {
    let mut engine = Peer::start(&["ugi", "checkers"]);
    assert_eq!(result(&mut engine, REPETITION), "draw");
    assert!(engine.ask("go depth 2", "bestmove").starts_with("1-"));
    assert_eq!(result(&mut engine, "fen W:W29:B22,25"), "p1win");
    assert_eq!(engine.ask("go depth 2", "bestmove"), "none");
}

#[test]
fn options_change_the_board_and_the_rules() {
    let mut engine = Peer::start(&["ugi", "phutball", "--goal", "on-landing"]);
    let declared = engine.exchange("ugi", "ugiok");
    assert_eq!(count(&declared, "option name goal type combo default on-landing"), 1);
    engine.send("setoption name Size value 5x3\nsetoption name size value 99x99");
    assert_eq!(result(&mut engine, "startpos moves b4 a1 b3-b5"), "p1win");

    let is_legal = |engine: &mut Peer, position| {
        engine.exchange(format!("position fen {position}\nisready"), "readyok") == ["readyok"]
    };
    let (rebound, corner) = ("3/3/o2/xx1/3 u moves a3-a1-c3", "2x/1o1/3/3/3 u moves NE");
    assert!(!is_legal(&mut engine, rebound) && is_legal(&mut engine, corner));
    engine.send("setoption name goal value end-of-move\nsetoption name CornerExit value false");
    assert!(is_legal(&mut engine, rebound) && !is_legal(&mut engine, corner));
}

#[test]
fn info_gives_each_line_and_counts_a_win_in_moves() {
    let mut engine = Peer::start(&["ugi", "phutball"]);
    let heard = engine.exchange("position fen 3/3/1o1/3/3 u\ngo depth 5", "bestmove");
    assert!(heard[heard.len() - 2].contains("score mate 2 "), "{heard:?}");
    engine.send("setoption name MultiPV value 3\nsetoption name Threads value 2");
    let heard = engine.exchange("position startpos\ngo depth 2", "bestmove");
    assert!((1..=3).all(|rank| count(&heard, &format!("info depth 2 multipv {rank} ")) > 0));
}

#[test]
fn a_game_file_is_for_pegs_alone() {
    for args in [&["pegs"][..], &["pegs", "--file", "-"], &["checkers", "--file", PEGS]] {
        saltus(&["ugi"]).args(args).assert().code(2);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_jumble_of_words_ends_the_session(
        lines in "((ugi|position|go nodes 9|setoption name|query|stop|uginewgame)\
                  ( (startpos|fen|moves|value|size|goal|h11|N|3/1o1/3|u|5x3|-1|é|depth)){0,5}\n){9}"
    ) {
        let mut command = saltus(&["ugi", "phutball", "--hash", "1"]);
        let run = command.write_stdin(format!("{lines}stop\nisready\n")).assert().success();
        let output = str::from_utf8(&run.get_output().stdout)?;
        prop_assert_eq!(output.matches("readyok\n").count(), 1);
        prop_assert_eq!(output.matches("bestmove").count(), lines.matches("go nodes").count());
    }
}

#[test]
fn a_user_can_list_the_moves_print_the_position_and_search_some_moves() {
    let mut engine = Peer::start(&["ugi", "checkers", "--endgames", "none"]);
    let moves = "10-14 10-15 11-15 11-16 12-16 9-13 9-14";
    assert_eq!(engine.ask("moves", "moves"), moves);
    assert_eq!(engine.ask("query moves", "response"), moves);
    let some = engine.ask("moves 2", "moves");
    assert_eq!(some.split(' ').filter(|&mv| moves.split(' ').any(|it| it == mv)).count(), 2);
    // The book, which answers on a clock, has another move.
    assert_eq!(engine.ask("go searchmoves 12-16 movetime 1", "bestmove"), "12-16");
    assert_eq!(engine.ask("go depth 3 searchmoves 9-13 9-13", "bestmove"), "9-13");
    let heard = engine.exchange("go searchmoves 1-5 depth 1", "bestmove none");
    assert!(heard[0].starts_with("info string error") && heard[0].contains("1-5"), "{heard:?}");

    let shown = engine.exchange("position fen B:W18,32:B15 moves 15x22\nd", "Fen: W:W32:B22");
    let board = Board::new(&Variant::Checkers, "W:W32:B22").unwrap();
    assert_eq!(shown[..shown.len() - 1], Vec::from_iter(board.diagram().lines()));
    assert_eq!(engine.ask("query fen", "response"), "W:W32:B22");
    assert_eq!(engine.ask("position fen B:W18:B15 moves 15x22\nmoves", "moves"), "");
}

//! `saltus hub`.

use super::peer::{Peer, count};

const START: &str = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

/// A Hub position, from the letters on English squares.
fn position(turn: char, pieces: &[(char, &[usize])]) -> String {
    let letter = |square| pieces.iter().find(|p| p.1.contains(&square)).map_or('e', |p| p.0);
    [turn].into_iter().chain((1..=32).rev().map(letter)).collect()
}

fn best(engine: &mut Peer, pos: &str) -> String {
    let done = engine.ask(format!("pos {pos}\nlevel depth=4\ngo think"), "done move=");
    done.split(' ').next().unwrap().to_owned()
}

fn is_accepted(engine: &mut Peer, line: &str) -> bool {
    engine.exchange(format!("{line}\nping"), "pong") == ["pong"]
}

#[test]
fn the_dialogue_has_nothing_that_pydraughts_cannot_read() {
    let mut engine = Peer::start(&["hub"]);
    let mut heard = engine.exchange("hub", "wait");
    assert_eq!(heard[1], "param name=variant value=english type=enum values=\"english\"");
    assert_eq!(engine.exchange("set-param name=variant value=english\ninit", "ready"), ["ready"]);
    let go = format!("pos pos={START} moves=\"11-15 22-18\"\nlevel depth=5\ngo think");
    heard.extend(engine.exchange(go, "done"));
    assert!(heard.last().unwrap().starts_with("done move=15x22x18"));
    heard.extend(engine.exchange("a=b\nlevel depth=\"1=\"\nping", "pong"));
    for line in heard {
        let unquoted: String = line.split('"').step_by(2).collect();
        assert!(unquoted.split(' ').skip(1).all(|pair| pair.matches('=').count() == 1), "{line}");
        assert_eq!(line.matches('=').count(), unquoted.matches('=').count(), "{line}");
    }
}

#[test]
fn the_position_is_turned_round_and_the_moves_are_not() {
    let kings = "pos=BeeeeWBeeeBeeeeeeeeeeweeeeeeeeeee";
    assert_eq!(kings[4..], position('B', &[('B', &[27, 23]), ('W', &[28]), ('w', &[12])]));
    let mut engine = Peer::start(&["hub"]);
    assert!(is_accepted(&mut engine, &format!("pos {kings} moves=\"27-32 28-24\"")));
    assert!(!is_accepted(&mut engine, &format!("pos {kings} moves=\"6-1 5-9\"")));
}

#[test]
fn an_unknown_argument_is_ignored() {
    let mut engine = Peer::start(&["hub"]);
    let pos = format!("extra=1 pos={START} moves=\"11-15 22-18\" flag");
    assert!(is_accepted(&mut engine, &format!("pos {pos}\nlevel depth=1 extra=x")));
    assert_eq!(best(&mut engine, &pos), "15x22x18");
}

#[test]
fn a_refused_position_is_never_searched_as_the_old_one() {
    let mut engine = Peer::start(&["hub"]);
    for pos in [
        "pos=",
        "pos=Wbbb",
        START,
        "pos=Wwbbbbbbbbbbbeeeeeeeewwwwwwwwwwww",
        "moves=\"11-15 99999999999x1",
        "moves=11-15 22-18",
        &"x".repeat(2 << 20),
    ] {
        assert_eq!(best(&mut engine, "moves=\"11-15 22-18\""), "15x22x18");
        let heard = engine.exchange(format!("pos {pos}\ngo think"), "done");
        assert_eq!((count(&heard, "error message="), &heard[2..]), (2, &["done".to_owned()][..]));
    }
}

#[test]
fn a_capture_is_known_by_what_it_takes() {
    let mut engine = Peer::start(&["hub"]);
    let fork = position('W', &[('w', &[10]), ('b', &[14, 15, 22, 23])]);
    let circle = position('W', &[('W', &[2]), ('b', &[6, 7, 14, 15, 32])]);
    for (pos, moves, is_legal) in [
        (&fork, "10x26x22x14 15-11", true),
        (&fork, "10x26x15x23 15-11", false),
        (&fork, "10x26x15x23 14-9", true),
        (&fork, "10x26", false),
        (&fork, "10x26x14x23", false),
        (&fork, "10x26x14x14", false),
        (&fork, "10x17x26", false),
        (&circle, "2x2x6x14x15x7 32-28", true),
        (&circle, "02x02x06x07x14x15", true),
    ] {
        let line = format!("pos pos={pos} moves=\"{moves}\"");
        assert_eq!(is_accepted(&mut engine, &line), is_legal, "{moves}");
    }
    let mv = best(&mut engine, &format!("pos={circle}"));
    let mut squares: Vec<u32> = mv.split('x').map(|square| square.parse().unwrap()).collect();
    squares[2..].sort_unstable();
    assert_eq!(squares, [2, 2, 6, 7, 14, 15]);
}

#[test]
fn a_win_scores_above_ninety_and_a_finished_game_has_no_move() {
    let mut engine = Peer::start(&["hub"]);
    let pos = position('W', &[('w', &[15]), ('b', &[18])]);
    assert!(engine.ask(format!("pos pos={pos}\ngo think"), "info").contains(" score=99.99 "));
    engine.ask("", "done");
    assert_eq!(engine.ask(format!("pos pos={pos} moves=15x22x18\ngo think"), "done"), "");
}

#[test]
fn a_negative_time_gets_a_move_at_once() {
    let heard = Peer::start(&["hub", "--book", "none"])
        .exchange("level time=-0.1 inc=9999\ngo think", "done move=");
    assert_eq!(count(&heard, "info depth=1 "), heard.len() - 1);
}

#[test]
fn a_search_answers_ping_stop_and_ponder_hit_with_one_move() {
    let mut engine = Peer::start(&["hub", "--book", "none"]);
    for (start, end) in [
        ("level infinite\ngo think", "stop"),
        ("level move-time=9999\ngo think", "stop"),
        ("level depth=2\ngo analyze", "stop"),
        ("level depth=2\ngo ponder", "stop"),
        ("level depth=2\ngo ponder", "ponder-hit"),
    ] {
        let mut heard = engine.exchange(start, "info");
        heard.extend(engine.exchange("ping", "pong"));
        assert_eq!(count(&heard, "done"), 0);
        engine.ask(end, "done move=");
        assert_eq!(engine.exchange("ponder-hit\nstop\nping", "pong"), ["pong"]);
    }
    engine.send("go analyze");
    engine.close_input();
    assert_eq!(count(&engine.ending(), "done"), 1);
}

#[test]
fn a_bad_line_is_reported_and_changes_nothing() {
    let mut engine = Peer::start(&["hub"]);
    engine.send("pos moves=\"11-15 22-18\"\nlevel depth=1");
    for line in [
        &b"\xc3\x28 = \" ="[..],
        b"level time=nan",
        b"set-param name=variant value=frisian",
        b"set-param value=1",
        &vec![b'"'; 2 << 20],
    ] {
        let heard = engine.exchange([line, b"\nping"].concat(), "pong");
        assert!(heard.len() == 2 && heard[0].starts_with("error message="), "{heard:?}");
    }
    assert!(engine.ask("go think", "done").starts_with("move=15x22x18"));
}

#[test]
fn isready_is_answered_during_a_search_too() {
    let mut engine = Peer::start(&["hub"]);
    assert_eq!(engine.exchange("isready", "readyok"), ["readyok"]);
    engine.exchange("go analyze", "info");
    let heard = engine.exchange("isready", "readyok");
    assert_eq!((count(&heard, "done"), count(&heard, "error")), (0, 0));
    engine.exchange("stop", "done move=");
}

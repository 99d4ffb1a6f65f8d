//! Bad games, positions and moves get a message that names the place and the cause.

use saltus::game::{Game, Notation, Side};
use saltus::pegs::{Pebbles, Pegs};

use super::walk;

#[track_caller]
fn assert_refused<T>(result: Result<T, impl ToString>, expected: &str) {
    let message = result.err().expect(expected).to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn bad_peg_games() {
    for (text, expected) in [
        ("", "missing field `pegs`"),
        ("pegs = 1\ndisks = 2\nrules = []", "line 1: `pegs` must be at least 2, not 1"),
        ("pegs = 999999999999\ndisks = 2\nrules = []", "line 1: `pegs` must be at most 100000"),
        ("pegs = 2\ndisks = -2\nrules = []", "line 2: `disks` must be at least 1, not -2"),
        ("pegs = 2\ndisks = 1.5\nrules = []", "line 2: invalid type"),
    ] {
        assert_refused(Pegs::from_toml(text), expected);
    }
    for (rest, expected) in [
        ("rules = []\nstrat = [1, 1]", "line 4: unknown field `strat`"),
        ("rules = [\n[-1, 1],\n[-1, 0, 1]]", "line 5: rule 2 needs 2 entries"),
        ("rules = [[-1, 2]]", "line 3: rule 1 must sum to zero, but sums to 1"),
        ("rules = [[9223372036854775807, 9223372036854775807]]", "sums to 18446744073709551614"),
        ("rules = [[−1, 1]]", "line 3: `−` (U+2212) is not TOML"),
        ("rules = [[0, 0]]", "line 3: rule 1 is all zero"),
        ("rules = [[-1, 1]", "line 3: "),
        ("rules = []\nstart = [1, 2]", "line 4: `start`: the counts sum to 3"),
        ("rules = []\nstart = [3, -1]", "line 4: `start`: peg 2 has a negative count"),
    ] {
        assert_refused(Pegs::from_toml(&format!("pegs = 2\ndisks = 2\n{rest}")), expected);
    }
}

#[test]
fn long_lists_mean_the_same_however_they_are_written() {
    let zeroes = "0, ".repeat(98);
    let read = |rules: String| {
        Pegs::from_toml(&format!(
            "pegs = 100\ndisks = 2\nstart = [{zeroes}2, 0]\nrules = [{rules}]"
        ))
    };
    let plain = read(format!("[{zeroes}-1, 1]")).unwrap();
    assert_eq!(plain.start().counts()[98], 2);
    assert_eq!(plain.rules().map(|rule| rule[98..].to_vec()).collect::<Vec<_>>(), [[-1, 1]]);
    for spelling in [
        format!("[{zeroes}-1, +1,]"),
        format!("[{zeroes}\n-1, 1]"),
        format!("# [{zeroes}-2, 2]\n[{zeroes}-1, 1], # [{zeroes}-2, 2]\n"),
    ] {
        assert_eq!(read(spelling).unwrap(), plain);
    }
    assert_refused(read(format!("\n[{zeroes}-1, 1],\n[{zeroes}-1, 2]")), "line 6: rule 2 must sum");
    assert_refused(read(format!("[{zeroes}-1.0, 1]")), "line 4: invalid type");
    assert_refused(read(format!("{zeroes}-1, 1")), "`rules` is a list of lists");
}

#[test]
fn bad_pebble_games() {
    for (start, target, rules, expected) in [
        ("[1, 1]", 4, "[]", "line 2: `start`: node 1 is named twice"),
        ("[1, 4]", 4, "[]", "line 2: `start`: node 4 is the target"),
        ("[1, 2]", 5, "[]", "line 3: `target` must be at most 4"),
        ("[1, 2]", 4, "[[1, 2, 3], [1, 2]]", "line 4: rule 2: it needs 3 nodes, not 2"),
        ("[1, 2]", 4, "[[1, 2, 0]]", "line 4: rule 1: node 0 is not between 1 and 4"),
        ("[1, 2]", 4, "[[1, 2, 1]]", "line 4: rule 1: node 1 is named twice"),
    ] {
        let text = format!("nodes = 4\nstart = {start}\ntarget = {target}\nrules = {rules}");
        assert_refused(Pebbles::from_toml(&text), expected);
    }
}

#[test]
fn positions_and_moves() {
    let game = walk(3, 2);
    let position = |text| game.parse_position(text);
    for spelling in ["2,0,0", " 2, 0, 0 ", "[2,0,0]", "2 0 0", "2,0,0 First"] {
        assert_eq!(position(spelling), Ok(game.start()));
    }
    assert_eq!(game.side_to_move(&position("1,1,0 second").unwrap()), Side::Second);
    assert_refused(position("1,1"), "3 pegs need 3 counts, not 2");
    assert_refused(position("1,x,1"), "peg 2: `x` is not a whole number");
    assert_refused(position("1,1,1"), "the counts sum to 3");

    assert_refused(game.parse_move(&game.start(), "2"), "it takes 1 from peg 2, which has 0");
    assert_refused(game.parse_move(&game.start(), "0"), "the rules are numbered 1 to 2");
    assert_refused(game.parse_move(&game.start(), "a1"), "is not a move");
    assert_refused(game.parse_move(&position("0,0,2").unwrap(), "1"), "the game is over");
}

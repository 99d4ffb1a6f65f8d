//! The slowest wins, and those that the 80-ply rule draws.

use saltus::checkers::endgame::{Tables, Wdl};
use saltus::game::Outcome;

use super::play::{board, play_out, think, wander_to};
use super::{engine, four, named_tables};

/// Enough to find any distance to conversion that six-piece tables leave out.
const NODES: u64 = 400_000;

/// Plays a decided position against the engine's own defence, and says whether it was won.
fn is_won(folder: &str, fen: &str, nodes: u64) -> bool {
    let mut engines = [(); 2].map(|()| engine(folder, |_| ()));
    let (start, position) = (board(fen), fen.parse().unwrap());
    let mover = start.side_to_move();
    let result = engines[0].tables().unwrap().result(&position);
    let winner = if result == Some(Wdl::Loss) { mover.opponent() } else { mover };
    let outcome = play_out(start, &mut engines, nodes).outcome();
    assert_ne!(outcome, Some(Outcome::Win(winner.opponent())), "{fen}");
    outcome == Some(Outcome::Win(winner))
}

/// The `count` slowest of each material of so many pieces, the slowest of all first.
fn slowest(folder: &str, pieces: u32, most_plies: u32, count: usize) -> Vec<(String, u32)> {
    let tables = Tables::open(folder).unwrap();
    let materials = tables.materials().filter(|it| it.pieces() == pieces);
    let found = materials.flat_map(|it| tables.slowest(it, most_plies, count).unwrap());
    let mut found = Vec::from_iter(found.map(|(position, plies)| (position.to_string(), plies)));
    found.sort_by_key(|it| std::cmp::Reverse(it.1));
    found
}

/// Plays the slowest win of each material, and returns the plies of the slowest of all.
fn assert_slowest_are_won(folder: &str, pieces: u32, most_plies: u32) -> u32 {
    let slowest = slowest(folder, pieces, most_plies, 1);
    for (fen, plies) in &slowest {
        assert!(is_won(folder, fen, NODES), "{fen}, in {plies}");
    }
    slowest[0].1
}

#[test]
fn the_slowest_wins_through_four_pieces_are_won() {
    let longest = [2, 3, 4].map(|pieces| assert_slowest_are_won(four(), pieces, u32::MAX));
    assert_eq!(longest, [13, 62, 109]);
}

#[test]
#[ignore = "needs five-piece tables in SALTUS_ENDGAMES"]
fn the_slowest_wins_of_five_pieces_are_won() {
    assert_eq!(assert_slowest_are_won(&named_tables(), 5, u32::MAX), 162);
}

#[test]
#[ignore = "needs six-piece tables in SALTUS_ENDGAMES"]
fn the_slowest_wins_of_six_pieces_are_won_if_the_rule_allows() {
    let folder = named_tables();
    assert_eq!(assert_slowest_are_won(&folder, 6, 80), 80);
    let (too_slow, plies) = &slowest(&folder, 6, u32::MAX, 1)[0];
    assert!(*plies > 81 && !is_won(&folder, too_slow, NODES), "{too_slow}");
}

#[test]
#[ignore = "needs six-piece tables in SALTUS_ENDGAMES"]
fn no_win_is_traded_for_one_of_six_pieces_that_the_rule_draws() {
    // 30-25 gives up a man, for a win that takes 82 plies to convert.
    let (folder, fen) = (named_tables(), "W:WK5,K11,K31,30:B4,K22,K32");
    for nodes in [1000, 100_000, 2_000_000] {
        let report = think(&mut engine(&folder, |_| ()), &board(fen), nodes);
        assert_ne!(report.best_move(), Some("30-25"), "{nodes} nodes");
    }
    assert!(is_won(&folder, fen, NODES));

    // The loser reaches that ending by crowning, which the tables alone would not show.
    let fen = "B:WK5,K11,K31:B4,25,K32";
    let report = think(&mut engine(&folder, |_| ()), &board(fen), NODES);
    assert!(report.best().evaluation.score() == 0 && !is_won(&folder, fen, NODES));
}

#[test]
#[ignore = "needs six-piece tables in SALTUS_ENDGAMES"]
fn a_running_clock_leaves_exactly_the_wins_of_six_pieces_that_fit() {
    let mut random = rand::SeedableRng::seed_from_u64(3);
    let mut engines = [(); 2].map(|()| engine(named_tables(), |_| ()));
    for (fen, needed) in [("B:WK3,5,K29:B1,K4,K9", 35), ("B:W12,K29,31:BK1,K4,K32", 59)] {
        for left in [needed - 1, needed] {
            let mut games =
                (0..1000).map(|_| wander_to(fen.parse().unwrap(), 80 - left, &mut random));
            let game = games.find_map(|game| game).unwrap();
            let winner = Outcome::Win(game.side_to_move());
            let end = play_out(game, &mut engines, NODES);
            let expected = if left == needed { winner } else { Outcome::Draw };
            assert_eq!(end.outcome(), Some(expected), "{end:?}");
        }
    }
}

/// Plays the hundred wins that are furthest from a conversion without being too far. One is passed
/// over only if the engine proves at the start that a later phase is too long.
fn assert_hard_wins_are_won(pieces: u32) {
    let folder = named_tables();
    let mut judge = engine(&folder, |_| ());
    let mut is_allowed = |fen| think(&mut judge, &board(fen), NODES).best().evaluation.score() != 0;
    let hard = slowest(&folder, pieces, 80, 150);
    let hard = Vec::from_iter(hard.iter().filter(|it| is_allowed(&it.0)).take(100));
    assert_eq!(hard.len(), 100, "the tables lack {pieces} pieces");
    let fens = hard.iter().map(|(fen, _)| fen.as_str());
    let drawn = Vec::from_iter(fens.filter(|fen| !is_won(&folder, fen, NODES)));
    let (won, most, least) = (100 - drawn.len(), hard[0].1, hard[99].1);
    println!("{pieces} pieces: {won} of 100 won, {least} to {most} plies from a conversion");
    assert_eq!(drawn, [""; 0]);
}

#[test]
#[ignore = "needs six-piece tables in SALTUS_ENDGAMES"]
fn a_hundred_hard_wins_of_six_pieces_are_won() {
    assert_hard_wins_are_won(6);
}

#[test]
#[ignore = "needs seven-piece tables in SALTUS_ENDGAMES"]
fn a_hundred_hard_wins_of_seven_pieces_are_won() {
    assert_hard_wins_are_won(7);
}

#[test]
#[ignore = "needs eight-piece tables in SALTUS_ENDGAMES"]
fn a_hundred_hard_wins_of_eight_pieces_are_won() {
    assert_hard_wins_are_won(8);
}

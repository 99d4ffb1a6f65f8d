//! The engine's play from the tables, under the rules that draw a game.

use std::collections::HashMap;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::checkers::endgame::{Tables, Wdl};
use saltus::checkers::{Checkers, Position};
use saltus::engine::{Board, Endgames, Engine, Evaluation, Level, Report, Variant};
use saltus::game::{Control, Game, Limits, Notation, Outcome};

use super::{FOUR, engine, four, named_tables, random_position};

const FIRST_POSITION: &str = "W:WK19,K23:B12,K28";

pub fn board(fen: &str) -> Board {
    Board::new(&Variant::Checkers, fen).unwrap()
}

pub fn think(engine: &mut Engine, board: &Board, nodes: u64) -> Report {
    engine.search(board, Limits::nodes(nodes), &Control::default(), |_| ()).unwrap()
}

/// Plays the game out between two engines, the mover's first.
pub fn play_out(mut board: Board, engines: &mut [Engine; 2], nodes: u64) -> Board {
    engines.iter_mut().for_each(Engine::new_game);
    for turn in (0..2).cycle() {
        if board.outcome().is_some() {
            break;
        }
        let report = think(&mut engines[turn], &board, nodes);
        board.play(report.best_move().unwrap()).unwrap();
    }
    board
}

#[test]
fn first_position_is_won_in_61_plies() {
    let mut engines = [(); 2].map(|()| engine(four(), |_| ()));
    let report = think(&mut engines[0], &board(FIRST_POSITION), 1000);
    assert_eq!(
        (report.best().win_in, report.best().moves.len(), report.exact),
        (Some(61), 61, true)
    );
    assert_eq!(play_out(board(FIRST_POSITION), &mut engines, 1000).played().len(), 61);
}

#[test]
fn a_win_of_more_than_80_plies_is_proven_when_conversions_break_it_up() {
    let report = think(&mut engine(four(), |_| ()), &board("B:W25,29:B1,19"), 100_000);
    assert_eq!((report.best().win_in, report.exact), (Some(107), true));
}

#[test]
fn every_line_has_its_own_distance() {
    let report = think(&mut engine(four(), |it| it.multipv = 99), &board(FIRST_POSITION), 100_000);
    let position: Position = FIRST_POSITION.parse().unwrap();
    assert_eq!(report.variations().len(), Checkers.moves(&position).count());
    assert_eq!(report.variations().iter().filter(|line| line.evaluation.score() > 0).count(), 4);
    assert!(report.variations().is_sorted_by_key(|line| -line.evaluation.score()));
    for line in report.variations() {
        let after = Checkers
            .play(&position, &Checkers.parse_move(&position, line.moves[0].as_str()).unwrap());
        assert_eq!(line.evaluation.score().signum(), 1 - FOUR.1.result(&after).unwrap() as i32);
        let plies = FOUR.1.plies(&after).map(|plies| u64::from(plies) + 1);
        assert_eq!(line.win_in.map(i64::unsigned_abs), plies);
    }
}

#[test]
fn a_draw_is_proven_and_kept_even_with_no_time_to_search() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut engine = engine(four(), |_| ());
    let positions = std::iter::repeat_with(|| random_position(4, &mut random));
    for position in positions.filter(|it| FOUR.1.result(it) == Some(Wdl::Draw)).take(300) {
        let mut board = board(&position.to_string());
        let report = think(&mut engine, &board, 1);
        assert_eq!(
            (report.best().evaluation.score(), report.best().win_in, report.exact),
            (0, None, true)
        );
        board.play(report.best_move().unwrap()).unwrap();
        assert_eq!(
            FOUR.1.result(&board.position().checkers().unwrap()),
            Some(Wdl::Draw),
            "{position}"
        );
    }
}

#[test]
fn a_weak_level_does_not_know_the_tables() {
    let mut engine = engine(four(), |settings| settings.level = Level::new(3).unwrap());
    assert_eq!(think(&mut engine, &board(FIRST_POSITION), 100_000).best().win_in, None);
}

/// Whether `winner` converts within `plies` to a won position, by plain minimax.
fn converts(
    position: Position,
    wins: bool,
    plies: usize,
    memo: &mut HashMap<(Position, usize), bool>,
) -> bool {
    let moves = Vec::from_iter(Checkers.moves(&position));
    if moves.is_empty() || plies == 0 {
        return moves.is_empty();
    }
    if let Some(&known) = memo.get(&(position, plies)) {
        return known;
    }
    let mut outcomes = moves.iter().map(|mv| {
        let next = Checkers.play(&position, mv);
        (!wins || FOUR.1.result(&next) == Some(Wdl::Loss))
            && (Checkers.is_irreversible(&position, mv) || converts(next, !wins, plies - 1, memo))
    });
    let found = if wins { outcomes.any(|it| it) } else { outcomes.all(|it| it) };
    memo.insert((position, plies), found);
    found
}

/// A game in which only kings have moved for `plies`, and that ends in `end` without repeating.
pub fn wander_to(end: Position, plies: usize, random: &mut Xoshiro256PlusPlus) -> Option<Board> {
    use rand::RngExt;
    let passed = |position: &Position| {
        let fen = position.to_string();
        format!("{}{}", if fen.starts_with('W') { 'B' } else { 'W' }, &fen[1..])
            .parse::<Position>()
            .unwrap()
    };
    let (mut positions, mut moves) = (vec![end], Vec::new());
    while moves.len() < plies {
        let before = passed(positions.last()?);
        let steps = Checkers.moves(&before).filter(|mv| !Checkers.is_irreversible(&before, mv));
        let mut undone = Vec::from_iter(steps.map(|mv| (passed(&Checkers.play(&before, &mv)), mv)));
        undone.retain(|(it, _)| {
            !positions.contains(it) && !Checkers.moves(it).any(|mv| mv.is_capture())
        });
        let (position, mv) = *undone.get(random.random_range(0..undone.len().max(1)))?;
        positions.push(position);
        moves.push(format!("{}-{}", mv.to(), mv.from()));
    }
    let mut board = board(&positions.last()?.to_string());
    moves.iter().rev().for_each(|mv| _ = board.play(mv).unwrap());
    Some(board)
}

#[test]
fn near_the_80_ply_rule_exactly_the_wins_that_it_allows_are_won() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut engines = [(); 2].map(|()| engine(four(), |_| ()));
    let mut seen = HashMap::new();
    while seen.len() < 2 || seen.values().any(|&games| games < 12) {
        let position = random_position(4, &mut random);
        let mut memo = HashMap::new();
        if FOUR.1.result(&position) != Some(Wdl::Win) || converts(position, true, 4, &mut memo) {
            continue;
        }
        let needed = (5..).find(|&plies| converts(position, true, plies, &mut memo)).unwrap();
        for left in [needed - 1, needed] {
            let Some(board) = wander_to(position, 80 - left, &mut random) else { continue };
            let report = think(&mut engines[0], &board, 1_000_000);
            assert_eq!(report.best().evaluation.score() > 0, left == needed, "{board:?}");
            let winner = Outcome::Win(board.side_to_move());
            let end = play_out(board, &mut engines, 20_000);
            assert_eq!(
                end.outcome(),
                Some(if left == needed { winner } else { Outcome::Draw }),
                "{end:?}"
            );
            *seen.entry(left == needed).or_insert(0) += 1;
        }
    }
}

#[test]
fn the_winner_steers_round_a_third_occurrence_and_the_loser_takes_one() {
    let mut engines = [(); 2].map(|()| engine(four(), |_| ()));
    let mut game = board("W:WK6,K9:BK15");
    let report = think(&mut engines[0], &game, 1000);
    let fastest = Vec::from_iter(report.best().moves.iter().map(ToString::to_string));
    let back = |mv: &str| mv.rsplit('-').collect::<Vec<_>>().join("-");
    let round = [fastest[0].clone(), fastest[1].clone(), back(&fastest[0]), back(&fastest[1])];
    round.iter().cycle().take(7).for_each(|mv| _ = game.play(mv).unwrap());
    let report = think(&mut engines[1], &game, 1_000_000);
    assert_eq!((report.best_move(), report.best().evaluation.score()), (Some(&*round[3]), 0));

    let mut game = board("W:WK6,K9:BK15");
    game.play(&fastest[0]).unwrap();
    let mut game = board(&game.position().to_string());
    round.iter().cycle().skip(1).take(7).for_each(|mv| _ = game.play(mv).unwrap());
    assert_ne!(think(&mut engines[0], &game, 1_000_000).best_move(), Some(&*fastest[0]));
    let winner = game.side_to_move();
    assert_eq!(play_out(game, &mut engines, 1_000_000).outcome(), Some(Outcome::Win(winner)));
}

/// Plays random wins against the tables' own defence.
fn assert_converts(folder: &str, pieces: usize, games: usize) {
    let mut engines = [(); 2].map(|()| engine(folder, |_| ()));
    let tables = Tables::open(folder).unwrap();
    assert!(tables.pieces() as usize >= pieces);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(pieces as u64);
    let positions = std::iter::repeat_with(|| random_position(pieces, &mut random));
    let mut longest = 0;
    for position in positions.filter(|it| tables.result(it) == Some(Wdl::Win)).take(games) {
        let end = play_out(board(&position.to_string()), &mut engines, 200_000);
        assert_eq!(end.outcome(), Some(Outcome::Win(Checkers.side_to_move(&position))), "{end:?}");
        longest = longest.max(end.played().len());
    }
    println!("{pieces} pieces: {games} of {games} won, the longest in {longest} plies");
}

#[test]
fn random_wins_of_four_pieces_are_converted() {
    assert_converts(four(), 4, 40);
}

#[test]
#[ignore = "needs five-piece tables in SALTUS_ENDGAMES"]
fn a_hundred_wins_of_five_pieces_are_converted() {
    assert_converts(&named_tables(), 5, 100);
}

#[test]
#[ignore = "needs six-piece tables in SALTUS_ENDGAMES"]
fn a_hundred_wins_of_six_pieces_are_converted() {
    assert_converts(&named_tables(), 6, 100);
}

#[test]
fn the_search_finds_a_way_into_the_tables_that_keeps_its_word() {
    let (mut random, mut claims) = (Xoshiro256PlusPlus::seed_from_u64(6), 0);
    let small = Tables::in_memory(3, &Control::default()).unwrap();
    let mut engine = engine(four(), |settings| settings.endgames = Endgames::Open(small));
    for _ in 0..200 {
        let position = random_position(4, &mut random);
        let report = think(&mut engine, &board(&position.to_string()), 3000);
        if matches!(report.best().evaluation, Evaluation::Table(_))
            || report.best().win_in.is_some()
        {
            let claimed = if report.best().evaluation.score() > 0 { Wdl::Win } else { Wdl::Loss };
            assert_eq!(FOUR.1.result(&position), Some(claimed), "{position}");
            claims += usize::from(matches!(report.best().evaluation, Evaluation::Table(_)));
        }
    }
    assert!(claims >= 10, "only {claims} were decided by the tables");
}

#[test]
fn the_list_of_moves_heeds_a_repetition() {
    use saltus::engine::{Board, Evaluation, Variant};

    let mut board = Board::new(&Variant::Checkers, "B:WK18,K32:B12,K24").unwrap();
    let worth = |board: &Board, text: &str| {
        let moves = board.table_moves(&super::FOUR.1).unwrap();
        moves.iter().find(|it| it.moves[0] == *text).unwrap().evaluation
    };
    for text in ["24-28", "18-23", "28-24"] {
        board.play(text).unwrap();
    }
    assert_eq!(worth(&board, "23-18"), Evaluation::Win(55));
    for text in ["23-18", "24-28", "18-23", "28-24"] {
        board.play(text).unwrap();
    }
    assert_eq!(worth(&board, "23-18"), Evaluation::Draw);
    assert!(worth(&board, "32-27").score() < 0);
}

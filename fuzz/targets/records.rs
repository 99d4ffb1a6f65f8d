//! Game records, the loader's other forms, peg and pebble games, and peg tables.

use saltus::engine::load::{Loader, tidy_move};
use saltus::engine::{self, Board};
use saltus::game::{Game, Notation};
use saltus::pegs::{
    PebbleSolution, Pebbles, Pegs, Position, Solution, SolveOptions, Solver, Value,
};
use saltus::record::{ReadError, Reader, Record};
use saltus::runtime::{Control, Limits};

use super::{Target, container, seeds, text, variants};

pub(super) const TARGETS: &[Target] = &[
    Target { name: "record", run: record, seeds: || seeds(RECORDS) },
    Target { name: "loader", run: loader, seeds: || seeds(FILES) },
    Target { name: "peg-game", run: peg_game, seeds: || seeds(PEG_GAMES) },
    Target { name: "pebble-game", run: pebble_game, seeds: || seeds(PEBBLE_GAMES) },
    Target { name: "peg-table", run: peg_table, seeds: peg_tables },
];

const RECORDS: &[&str] = &[
    "A title\n\n[Event \"a \\\"b\\\"\"]\n[GameType \"21\"]\n\
     1. 11-15!? $14 {a (b} (9-13 (10-14 why) 22-18) 22-18Red 2. 15x22* % end\n25x18 1/2-1/2",
    "[FEN \"B:W14,15,22,23,K6:B10\"] 1. 10x26 14-9 *\n[FEN \"?:W29:B4\"] 29-25 4-9 0-1",
    "[GameType \"Phutball\"] [FormatVersion \"1\"] [Size \"7x5\"] [Goal \"on-landing\"]\n\
     [CornerExit \"no\"] 1. c5 d4 2. c6 a1? (2... c4-e4) 3. N 1-0",
    "[GameType \"Phutball\"] [Position \"3/1x1/1o1/3/3 d\"] 1... b2 2. b3-b5 *",
    "[GameType \"Pegs\"] [Pegs \"3\"] [Disks \"2\"] [Rules \"[[-1,1,0],\"] [Rules2 \"[0,-1,1]]\"]\n\
     [Position \"1,1,0 second\"] 1... 2 {home} (1... 1) 2. 1 2 *",
];

/// The first byte chooses what the loader assumes.
const FILES: &[&str] = &[
    "0\u{feff}Cross: 11–15, 23–18\r\n# a note\r\nW:WK19,K23:B12,K28 moves 23-27",
    "0name;position;moves\n\"a;b\";;11-15 22-18\nc;B:W18:B14;14x23",
    "0[Event \"a\"] 1. 11-15 {b} 22-18 *",
    "13\n. x .\n. O X\n3\n3\nDown",
    "51. a3 c2 2. b4 N",
    "3{\"position\":\"3/1x1/1o1/3/3 d\"}",
    "3pegs = 3\ndisks = 2\nrules = [[-1, 1, 0], [0, -1, 1]]",
    ":2,2,0 second moves 3\n1 1 2",
];

/// Each is a game's TOML, a position and moves, set apart by `@`.
const PEG_GAMES: &[&str] = &[
    "pegs = 3\ndisks = 4\nrules = [[-1, 1, 0], [0, -1, 1], [2, -2, 0]] # a@2,1,1 second@1 2 3",
    "pegs = 2\ndisks = 9000000000\nstart = [8000000000, 1000000000]\n\
     rules = [[-4000000000, 4000000000]]@@1",
    "pegs = 34\ndisks = 1\nrules = [[-1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, \
     0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]]",
];

const PEBBLE_GAMES: &[&str] = &[
    "nodes = 5\nstart = [1, 2]\ntarget = 5\nrules = [[1, 2, 3], [3, 2, 5]]@[2 3] second@2",
    "nodes = 4\nstart = [2, 3]\ntarget = 1\nrules = [[2, 3, 4], [4, 3, 2]]@@1 2",
];

fn record(data: &[u8]) {
    check_games(Reader::new(data));
}

/// Reads the input as a file of any form, as a list of moves and as one move.
fn loader(data: &[u8]) {
    let Some((choice, file)) = data.split_first() else { return };
    let variant = variants().into_iter().nth(usize::from(choice % 4));
    let (skips_i, is_line_a_game) = (choice & 4 != 0, choice & 8 != 0);
    let loader = Loader { variant, skips_i, is_line_a_game, ..Loader::default() };
    let _ = loader.open(file);
    if let Ok(games) = loader.games(file) {
        check_games(games);
    }
    if let Some(mut board) = loader.variant.as_ref().map(|it| Board::start(it).unwrap()) {
        let _ = board.play(&tidy_move(&text(file)));
        let _ = loader.moves(&text(file)).and_then(|moves| board.play_all(&moves));
    }
}

/// Every game, sound or salvaged, can be played through, and is the same game once it is written.
fn check_games(games: Reader<&[u8]>) {
    for game in games {
        let record = match game {
            Ok(record) => record,
            Err(ReadError::Game(fault)) => fault.salvaged(),
            Err(ReadError::Io(_)) => return,
        };
        let written = record.to_string();
        let again: Vec<_> = Reader::new(written.as_bytes()).collect();
        let [Ok(again)] = &again[..] else { panic!("{written} gives {again:?}") };
        assert_eq!(replayed(again), replayed(&record), "{written}");
    }
}

/// The last position, and the moves that lead to it.
fn replayed(record: &Record) -> (engine::Position, Vec<engine::Move>) {
    let mut board = Board::before(record).unwrap();
    for ply in &record.main_line.plies {
        assert_eq!(board.play(&ply.text).unwrap().as_str(), ply.text);
    }
    (board.position(), board.played().to_vec())
}

fn parts(text: &str) -> [&str; 3] {
    let mut parts = text.splitn(3, '@');
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

fn small(solver: Solver) -> SolveOptions {
    let limits = Limits::nodes(300);
    SolveOptions { solver: Some(solver), limits, memory: 1 << 20, threads: 1 }
}

/// A game reads back as it is written, and the two solvers agree on it.
fn peg_game(data: &[u8]) {
    let text = text(data);
    let [toml, position, moves] = parts(&text);
    let Ok(game) = Pegs::from_toml(toml) else { return };
    assert_eq!(Pegs::from_toml(&game.to_toml()).unwrap(), game);
    if game.pegs() > 200 {
        return;
    }
    let mut position = game.parse_position(position).unwrap_or_else(|_| game.start());
    for text in moves.split_whitespace() {
        let Ok(mv) = game.parse_move(&position, text) else { continue };
        position = game.play(&position, &mv);
    }
    let again = game.parse_position(&position.to_string()).unwrap();
    assert_eq!(again.counts(), position.counts());
    assert!(
        game.diagram(&position).contains("(goal)")
            && game.svg(&position, &Default::default()).contains("</svg>")
    );

    let control = &Control::default();
    let [dense, reachable] = [Solver::Dense, Solver::Reachable].map(|solver| {
        let solution = Solution::solve(&game, &position, &small(solver), control).ok()?;
        let solo = game.solve_solo(&position, &small(solver), control).ok()?;
        let (value, line) = (solution.value(&position).unwrap(), solution.line(&position));
        assert!(value.plies().is_none_or(|plies| plies as usize == line.len()));
        Some((value, line, solo.map(|moves| moves.len())))
    });
    assert!(dense.is_none() || reachable.is_none() || dense == reachable);
}

/// A pebble game has the result of the peg game that it reduces to.
fn pebble_game(data: &[u8]) {
    let text = text(data);
    let [toml, position, moves] = parts(&text);
    let Ok(game) = Pebbles::from_toml(toml) else { return };
    let mut position = game.parse_position(position).unwrap_or_else(|_| game.start());
    for text in moves.split_whitespace() {
        let Ok(mv) = game.parse_move(&position, text) else { continue };
        position = game.play(&position, &mv);
    }
    let written = game.write_position(&position);
    assert_eq!(game.write_position(&game.parse_position(&written).unwrap()), written);

    let (options, control) = (&small(Solver::Reachable), &Control::default());
    let [_, from_start] = [position, game.start()].map(|from| {
        let solution = PebbleSolution::solve(&game, &from, options, control).ok()?;
        let value = solution.value(&from).unwrap();
        assert!(value.plies().is_none_or(|plies| plies as usize == solution.line(&from).len()));
        Some(value)
    });
    if let (Some(value), Ok(pegs)) = (from_start, game.to_pegs())
        && pegs.pegs() <= 200
        && let Ok(solution) = Solution::solve(&pegs, &pegs.start(), options, control)
    {
        assert_eq!(solution.value(&pegs.start()).map(Value::name), Some(value.name()));
    }
}

/// The contents of a table in each layout: dense, by peg and by pile.
fn peg_tables() -> Vec<Vec<u8>> {
    let tables = [(0, Solver::Dense), (1, Solver::Reachable), (2, Solver::Reachable)];
    let contents = tables.map(|(seed, solver)| {
        let game = Pegs::from_toml(parts(PEG_GAMES[seed])[0]).unwrap();
        let solution = Solution::solve(&game, &game.start(), &small(solver), &Control::default());
        container::unpacked(&saved(&solution.unwrap()))
    });
    contents.into()
}

fn saved(solution: &Solution) -> Vec<u8> {
    let mut file = Vec::new();
    solution.save(&mut file, &Control::default()).unwrap();
    file
}

/// A table that opens answers every question, whatever its values, and can be saved again.
fn peg_table(data: &[u8]) {
    let control = &Control::default();
    let load = |file: Vec<u8>| Solution::load(&file[..], &small(Solver::Dense), control);
    let Ok(solution) = load(container::packed(b"PEGTABLE", data)) else { return };
    let again = load(saved(&solution)).unwrap();
    assert_eq!((again.game(), again.tally()), (solution.game(), solution.tally()));
    if solution.game().pegs() > 200 {
        return;
    }
    let first: Vec<(Position, Value)> = solution.entries().take(20).collect();
    for (position, _) in &first {
        assert_eq!(again.value(position), solution.value(position));
        assert_eq!(again.line(position), solution.line(position));
    }
    if solution.states() <= 300 {
        solution.write_csv(std::io::sink(), control).unwrap();
    }
}

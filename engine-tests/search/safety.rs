//! A Phutball move takes a goal that is there, and gives none away while another move would not.

use std::time::Duration;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::engine::{Board, Engine, Level, Piece, Position, Report, Settings, Variant};
use saltus::game::{Clock, Control, Limits, Outcome, Side};
use saltus::phutball::theorem::{Verdict, win_in_one};
use saltus::phutball::{Goal, Options, Size};

use super::{judge, search, search_with};
use crate::support::{cases, json, saltus};

/// Judges moves, and counts what it has seen.
#[derive(Debug, Default)]
struct Audit {
    most_states: usize,
    moves: usize,
    goals: usize,
    /// Moves that lose at once, as all the others would.
    hopeless: usize,
    /// Positions with no goal, as far as the judge got in `most_states`.
    unjudged: usize,
}

impl Audit {
    /// A goal is shown by playing it, and that there is none by the judge.
    fn can_score(&mut self, board: &Board) -> bool {
        let Variant::Phutball { options, .. } = board.variant() else { unreachable!() };
        let setup = board.position().phutball().unwrap();
        let decision = win_in_one(&setup, options, Limits::default(), &Control::default());
        if let Verdict::Win(jump) = decision.verdict {
            let mut after = board.clone();
            after.play(&jump.to_string()).unwrap();
            assert_eq!(after.outcome(), Some(Outcome::Win(setup.side_to_move())));
            return true;
        }
        let judged = judge::can_score(&setup, options, self.most_states);
        assert_ne!(judged, Some(true), "{setup}");
        self.unjudged += usize::from(judged.is_none());
        false
    }

    fn is_lost(&mut self, after: &Board, mover: Side) -> bool {
        match after.outcome() {
            Some(outcome) => outcome == Outcome::Win(mover.opponent()),
            None => self.can_score(after),
        }
    }

    fn check(&mut self, board: &Board, report: &Report) {
        let (mover, position) = (board.side_to_move(), board.position());
        let after = |mv| {
            let mut after = board.clone();
            after.push(&mv).unwrap();
            after
        };
        let played = after(report.best().moves[0].clone());
        assert!(!report.unchecked, "{position}");
        self.moves += 1;
        if played.outcome() == Some(Outcome::Win(mover)) {
            self.goals += 1;
            return;
        }
        assert!(!self.can_score(board), "a goal is missed: {position}, {report:?}");
        if self.is_lost(&played, mover) {
            let safe = board.moves().find(|mv| !self.is_lost(&after(mv.clone()), mover));
            assert_eq!(safe, None, "{position}, {report:?}");
            assert!(report.best().win_in.is_none_or(|plies| plies < 0), "{position}");
            self.hopeless += 1;
        } else {
            assert!(!matches!(report.best().win_in, Some(-2..=1)), "{position}");
        }
    }
}

/// Engines of every level that sees threats, with several threads, and with several lines.
fn engines() -> Vec<Engine> {
    let kinds = [(6, 1, 1), (2, 1, 1), (3, 1, 1), (4, 1, 1), (5, 1, 1), (6, 2, 1), (6, 1, 3)];
    let engine = |(level, threads, multipv)| {
        let mut settings = Settings::default();
        settings.level = Level::new(level).unwrap();
        (settings.hash_mb, settings.threads, settings.multipv) = (1, threads, multipv);
        Engine::new(settings).unwrap()
    };
    kinds.map(engine).into()
}

/// Mostly the usual board. The harder half has no men on the goal lines.
fn crowded(seed: u64) -> Board {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (rows, columns) = [(19, 15), (19, 15), (19, 15), (19, 19), (15, 13), (23, 20)]
        [random.random_range(0..6usize)];
    let size = Size::new(rows, columns).unwrap();
    let ball = size.points().filter(|&at| size.scorer(at).is_none()).choose(&mut random).unwrap();
    let side = if random.random() { Side::First } else { Side::Second };
    let on_goal_lines: bool = random.random();
    let free =
        size.points().filter(|&at| at != ball && (on_goal_lines || size.scorer(at).is_none()));
    let men = random.random_range(50..=120);
    let men = free.sample(&mut random, men).into_iter().map(|at| (at, Piece::Man));
    let position =
        Position::of_phutball(size, &Vec::from_iter(men.chain([(ball, Piece::Ball)])), side);
    let goal = if random.random() { Goal::EndOfMove } else { Goal::OnLanding };
    let options = Options::new(goal, random.random());
    Board::at(&Variant::Phutball { size, options }, position.unwrap()).unwrap()
}

/// Each board is searched for one node, and by one of the engines to one of the `limits`.
fn audit_boards(count: u64, limits: &[Limits], most_states: usize) -> Audit {
    let (mut audit, mut engines) = (Audit { most_states, ..Audit::default() }, engines());
    for seed in 0..count {
        let (board, turn) = (crowded(seed), seed as usize);
        let other = (turn % engines.len(), limits[turn / engines.len() % limits.len()]);
        for (engine, limits) in [(0, Limits::nodes(1)), other] {
            let report = engines[engine].search(&board, limits, &Control::default(), |_| ());
            audit.check(&board, &report.unwrap());
        }
    }
    audit
}

fn audit_games(count: u64, most_states: usize) -> Audit {
    let (mut audit, mut engines) = (Audit { most_states, ..Audit::default() }, engines());
    for seed in 0..count {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut board = Board::start(&Variant::phutball()).unwrap();
        for _ in 0..random.random_range(2..40) {
            let setup = board.position().phutball().unwrap();
            let point = setup.vacant().filter(|at| (4..=16).contains(&at.row)).choose(&mut random);
            board.play(&setup.size().point_name(point.unwrap())).unwrap();
        }
        let engine = &mut engines[[0, 0, 0, 1, 2][seed as usize % 5]];
        let limits = Limits::nodes([1, 30, 300][seed as usize % 3]);
        while board.outcome().is_none() && board.played().len() < 400 {
            let report = engine.choose(&board, limits, &Control::default(), |_| ()).unwrap();
            audit.check(&board, &report);
            board.push(&report.best().moves[0]).unwrap();
        }
    }
    audit
}

#[test]
fn no_goal_is_missed_or_given_away_on_crowded_boards() {
    let audit = audit_boards(420, &[Limits::depth(1), Limits::nodes(50), Limits::nodes(2000)], 500);
    assert!(audit.goals > 200 && audit.moves - audit.goals > 200, "{audit:?}");
}

#[test]
fn no_goal_is_missed_or_given_away_in_fast_games() {
    let audit = audit_games(15, 500);
    assert!(audit.goals > 10 && audit.hopeless > 10, "{audit:?}");
}

#[test]
#[ignore = "takes minutes: .ci/long-checks/phutball-safety runs it"]
fn no_goal_is_missed_or_given_away_at_length() {
    let ms = Duration::from_millis;
    let timed = [Limits::time(ms(1)), Limits::clock(Clock::new(ms(2000), ms(0)))];
    let limits = [&timed[..], &[Limits::depth(1), Limits::nodes(50), Limits::nodes(2000)]].concat();
    println!("20,000 boards: {:?}", audit_boards(20_000, &limits, 20_000));
    println!("2,000 games: {:?}", audit_games(2000, 20_000));
}

#[test]
fn a_reply_that_the_look_overlooks_is_seen_at_any_limit() {
    let mut audit = Audit::default();
    for case in cases("phutball-crowded.tsv") {
        let board = Board::new(&Variant::phutball(), &case["position"]).unwrap();
        for mut engine in engines() {
            for limits in [Limits::nodes(0), Limits::depth(1), Limits::nodes(3000)] {
                let report = engine.search(&board, limits, &Control::default(), |so_far| {
                    audit.check(&board, so_far);
                });
                audit.check(&board, &report.unwrap());
            }
        }
        let mut lost = board.clone();
        lost.play(&case["played_and_loses_at_once"]).unwrap();
        assert_eq!(search(&lost, Limits::nodes(0)).best().win_in, Some(1), "{case:?}");
    }
}

#[test]
fn only_the_lowest_level_errs_into_a_loss() {
    // Down is so far ahead that a loss looks no worse than the one defence.
    let board = Board::new(&Variant::phutball(), "5/5/5/5/5/5/5/5/5/5/5/5/5/4x/5/2x2/2o2/xx3/5 u");
    let (board, mut audit) = (board.unwrap(), Audit::default());
    let mut losses = |level| {
        let loses = |&seed: &u64| {
            let report = search_with(&board, Limits::default(), |settings| {
                (settings.level, settings.seed) = (Level::new(level).unwrap(), seed);
            });
            let mut after = board.clone();
            after.push(&report.best().moves[0]).unwrap();
            audit.is_lost(&after, Side::First)
        };
        (0..40).filter(loses).count()
    };
    assert!(losses(1) > 0);
    assert_eq!([2, 3, 4].map(losses), [0; 3]);
}

#[test]
fn a_third_repetition_is_a_safe_move() {
    let mut board = Board::new(&Variant::phutball(), "2x2/2x2/2ox1/5/5/5/5 u").unwrap();
    for text in ["c5-e5", "d5", "e5-c5", "d5", "c5-e5", "d5", "e5-c5"] {
        board.play(text).unwrap();
    }
    Audit::default().check(&board, &search(&board, Limits::nodes(0)));
}

/// The decider needs more than a million nodes for this board.
#[test]
fn a_check_that_the_limit_cuts_short_is_reported() {
    let hard = include_str!("../cases/phutball-hard-to-check.txt").trim();
    let best = |position| ["best", "phutball", "--position", position, "--nodes", "1"];
    assert_eq!(json(&best(hard))["unchecked"], true);
    assert_eq!(json(&best("5/5/2o2/5/5 u"))["unchecked"], false);
    let text = saltus(&best(hard)).output().unwrap().stdout;
    assert!(String::from_utf8(text).unwrap().contains(Report::UNCHECKED));
    let script = format!(
        "position fen {hard}
go nodes 1
"
    );
    let said = saltus(&["ugi", "phutball"]).write_stdin(script).output().unwrap().stdout;
    assert!(String::from_utf8(said).unwrap().contains(Report::UNCHECKED));
}

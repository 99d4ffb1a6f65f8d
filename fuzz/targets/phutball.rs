//! Phutball's positions and moves, formulas, proofs, checkpoints and weights.

use saltus::engine::{Board, Position, Variant};
use saltus::game::Outcome;
use saltus::phutball::solver::{self, Check, Problem, SolveOptions, solve, verify};
use saltus::phutball::theorem::{Formula, Reduction, Verdict, win_in_one};
use saltus::phutball::{Goal, Options, Setup, Size, Weights};
use saltus::runtime::{Control, Limits};

use super::container::{PHUTBALL_WEIGHTS, packed, unpacked};
use super::{Target, search, seeds, text};

pub(super) const TARGETS: &[Target] = &[
    Target {
        name: "phutball-position",
        run: position,
        seeds: || {
            seeds(&[
                "4/2x1/1x2/1o2/4 u;n-E a1 d5",
                "3\r\n. x .\r\n. O X\r\n3\r\n3\r\nDown\r\n;a1 B3-b5",
                "x2/1o1/3 u;NW",
                "3/3/3 u >0",
                "9x1;a6 N a6 S a6 N a6 S",
                "30/27xx1/26o3/30 u;ad1 aa2-NE",
            ])
        },
    },
    Target {
        name: "dimacs",
        run: formula,
        seeds: || {
            seeds(&[
                "c a comment\np cnf 3 2\n1 2 3 0\n-1 -2 -3 0\n%\n0\n",
                "p cnf 4 4\n1 0 1 0\n-1 2 2 -3\n4 0 -4 4",
                "P CNF 1 2\r\n1 0\r\n-1 0\r\n",
            ])
        },
    },
    Target {
        name: "typed-formula",
        run: formula,
        seeds: || {
            seeds(&["(a or not b) ∧ (b | c)\n!a", "(x1 ∨ ¬x2) and (x2)", "(p | q) & (~p | ~q)"])
        },
    },
    Target { name: "phutball-proof", run: proof, seeds: || vec![unpacked(PROOF)] },
    Target { name: "phutball-checkpoint", run: checkpoint, seeds: || vec![unpacked(CHECKPOINT)] },
    Target {
        name: "phutball-weights",
        run: weights,
        seeds: || vec![vec![0xff, 0x7f], vec![0, 0x80, 0xff, 0x7f, 1, 0]],
    },
];

const PROOF: &[u8] = include_bytes!("../../engine-tests/cases/phutball-7x7-v1.proof");
const CHECKPOINT: &[u8] = include_bytes!("../../engine-tests/cases/phutball-9x9-v1.checkpoint");

/// A larger board is only read, since a few bytes can name one of 2^28 points.
const MOST_POINTS: u32 = 10_000;

fn is_small(size: Size) -> bool {
    size.rows() * size.columns() <= MOST_POINTS
}

/// A position or a size, and then `;` and moves. The length chooses the rules.
fn position(data: &[u8]) {
    let text = text(data);
    let (board, moves) = text.split_once(';').unwrap_or((&text, ""));
    let goal = [Goal::EndOfMove, Goal::OnLanding][data.len() % 2];
    let rules = Options::new(goal, data.len() % 8 < 6);
    let start = board.parse().or_else(|_| board.parse().map(Setup::start));
    let Some(mut setup) = start.ok().filter(|setup| is_small(setup.size())) else { return };
    let moves: Vec<_> = moves.split_whitespace().take(40).collect();

    let variant = Variant::Phutball { size: setup.size(), options: rules };
    let board = Board::at(&variant, Position::Phutball(setup.clone()));
    let outcome = setup.play_all(moves.iter().copied(), rules);
    if let Ok(mut board) = board {
        let played = moves.iter().try_for_each(|text| {
            board.play(text)?;
            let mv = board.undo().unwrap();
            assert_eq!(board.play(mv.as_str()), Ok(&mv));
            Ok(())
        });
        assert_eq!(played.map(|()| board.outcome()), outcome);
        assert_eq!(board.position().phutball().as_ref(), Some(&setup));
        assert!(board.diagram().ends_with('\n'));
    }
    assert_eq!(setup.to_string().parse().as_ref(), Ok(&setup));
    winning_jump(&setup, rules);
}

/// The verdict of a short search, whose jump must be a legal win.
fn winning_jump(setup: &Setup, rules: Options) -> Verdict {
    let verdict = win_in_one(setup, rules, Limits::nodes(300), &Control::default()).verdict;
    if let Verdict::Win(jump) = &verdict {
        let mut after = setup.clone();
        after.play(&jump.to_string(), rules).unwrap();
        assert_eq!(after.outcome(), Some(Outcome::Win(setup.side_to_move())));
    }
    verdict
}

fn formula(data: &[u8]) {
    let Ok(formula) = text(data).parse::<Formula>() else { return };
    if formula.variables() > 8 || formula.clauses().concat().len() + formula.clauses().len() > 60 {
        return;
    }
    let holds = |is_true: &dyn Fn(i32) -> bool| {
        formula.clauses().iter().all(|clause| clause.iter().copied().any(is_true))
    };
    let reduction = Reduction::new(&formula).unwrap();
    match winning_jump(reduction.setup(), Options::default()) {
        Verdict::Win(jump) => {
            let assignment = reduction.assignment(&jump);
            assert!(holds(&|literal| assignment.contains(&literal)));
        }
        Verdict::NoWinningJump => {
            for values in 0..1 << formula.variables() {
                assert!(!holds(
                    &|literal| (values >> (literal.abs() - 1) & 1 == 1) == (literal > 0)
                ));
            }
        }
        Verdict::Unknown(_) => {}
    }
}

/// Whatever passes the check of its zones must also win in play.
fn proof(data: &[u8]) {
    let (file, control) = (packed(b"PHUTPROF", data), Control::default());
    if let Ok(proved) = verify(&file[..], Check::Zones, &control)
        && proved.position.size().rows() * proved.position.size().columns() <= 49
    {
        assert_eq!(verify(&file[..], Check::Full, &control).unwrap().winner, proved.winner);
    }
}

/// Up wins 9x9, whatever a checkpoint says.
fn checkpoint(data: &[u8]) {
    let problem = Problem::new(Setup::start(Size::new(9, 9).unwrap()), Options::default());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, packed(b"PHUTCHCK", data)).unwrap();
    let options = SolveOptions {
        limits: Limits::nodes(20),
        memory: 16 << 20,
        checkpoint: Some(file.path().into()),
        ..SolveOptions::default()
    };
    match solve(&problem, &options, &Control::default(), |_| ()) {
        Ok(solution) => assert_ne!(solution.verdict, solver::Verdict::Loss),
        Err(error) => assert!(data != unpacked(CHECKPOINT), "{error}"),
    }
}

/// The input is repeated to the length of a file. Any weights must give a move.
fn weights(data: &[u8]) {
    if data.is_empty() {
        return;
    }
    let contents = &data.repeat(PHUTBALL_WEIGHTS.div_ceil(data.len()))[..PHUTBALL_WEIGHTS];
    let model = Some(Weights::read(&packed(b"PHUTNET\0", contents)[..]).unwrap());
    let board = Board::new(&Variant::phutball(), "5/5/2x2/x4/1xo2/3x1/5 u").unwrap();
    assert!(search(&board, 200, |settings| settings.model = model).best_move().is_some());
}

//! Phutball's positions and moves, DIMACS, proofs, checkpoints and weights.

use super::envelope::{packed, unpacked};
use super::{Target, text};
use crate::game::{History, Notation, Outcome, Side};
use crate::phutball::solver::trial::resume_briefly;
use crate::phutball::solver::{Check, Problem, verify};
use crate::phutball::theorem::{Formula, Reduction, Verdict, win_in_one};
use crate::phutball::{Goal, Model, Options, Phutball, Player, Setup, Size};
use crate::runtime::{Control, Limits};
use crate::search::Searcher;

pub(super) const TARGETS: &[Target] = &[
    Target {
        name: "phutball-position",
        run: position,
        seeds: || {
            bytes(&[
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
        run: dimacs,
        seeds: || {
            bytes(&[
                "c a comment\np cnf 3 2\n1 2 3 0\n-1 -2 -3 0\n%\n0\n",
                "p cnf 4 4\n1 0 1 0\n-1 2 2 -3\n4 0 -4 4",
                "P CNF 1 2\r\n1 0\r\n-1 0\r\n",
            ])
        },
    },
    Target {
        name: "phutball-proof",
        run: proof,
        seeds: || vec![unpacked(include_bytes!("../../engine-tests/cases/phutball-7x7-v1.proof"))],
    },
    Target {
        name: "phutball-checkpoint",
        run: checkpoint,
        seeds: || {
            vec![unpacked(include_bytes!("../../engine-tests/cases/phutball-9x9-v1.checkpoint"))]
        },
    },
    Target {
        name: "phutball-weights",
        run: weights,
        seeds: || vec![vec![0xff, 0x7f], vec![0, 0x80, 0xff, 0x7f, 1, 0]],
    },
];

/// A larger board is only read, since a few bytes can name one of 2^28 points.
const MOST_POINTS: u32 = 10_000;

fn bytes(seeds: &[&str]) -> Vec<Vec<u8>> {
    seeds.iter().map(|seed| seed.as_bytes().to_vec()).collect()
}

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

    let game = Phutball::<11>::new(setup.size(), rules).ok();
    let start = game.as_ref().and_then(|game| game.position(&setup).ok());
    let outcome = setup.play_all(moves.iter().copied(), rules);
    if let Some((game, start)) = game.zip(start) {
        let mut history = History::new(start);
        let played = moves.iter().try_for_each(|text| {
            let mv = game.parse_move(history.position(), text)?;
            let written = game.write_move(history.position(), &mv);
            assert_eq!(game.parse_move(history.position(), &written).as_ref(), Ok(&mv));
            history.play(&game, &mv);
            Ok(())
        });
        assert_eq!(played.map(|()| history.outcome(&game)), outcome);
        assert_eq!(game.setup(history.position()), setup);
        assert!(game.diagram(history.position()).ends_with('\n'));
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

fn dimacs(data: &[u8]) {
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
    let (file, control) = (packed(*b"PHUTPROF", data), Control::default());
    if let Ok(proved) = verify(&file[..], Check::Zones, &control)
        && proved.position.size().rows() * proved.position.size().columns() <= 49
    {
        assert_eq!(verify(&file[..], Check::Full, &control).unwrap().winner, proved.winner);
    }
}

/// Up wins 9x9, whatever a checkpoint says.
fn checkpoint(data: &[u8]) {
    let problem = Problem::new(Setup::start(Size::new(9, 9).unwrap()), Options::default());
    assert_ne!(resume_briefly(&problem, &packed(*b"PHUTCHCK", data)), Some(Side::Second));
}

/// The input is repeated to the length of a file. Any weights must give a move.
fn weights(data: &[u8]) {
    let length = size_of::<crate::phutball::model::Weights>();
    let mut contents = data.repeat(length.div_ceil(data.len().max(1)));
    contents.truncate(length);
    let Ok(model) = Model::read(&packed(*b"PHUTNET\0", &contents)[..]) else { return };
    let setup: Setup = "5/5/2x2/x4/1xo2/3x1/5 u".parse().unwrap();
    let game = Player { rules: <Phutball>::new(setup.size(), Options::default()).unwrap(), model };
    let history = History::new(game.rules.position(&setup).unwrap());
    let mut searcher = Searcher::new(0).unwrap();
    let found = searcher.run(&game, &history, Limits::nodes(200), &Control::default(), &mut |_| ());
    assert!(!found.lines[0].moves.is_empty());
}

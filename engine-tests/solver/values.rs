//! Known values, the starts, limits and repetition.

use rayon::prelude::*;
use saltus::game::Side;
use saltus::phutball::Goal;
use saltus::phutball::solver::{Check, SolveOptions, Stop, Verdict};

use super::{after, checked, problem, proof_file, solved, start, within};
use crate::support::cases;

/// Checks the result, the plies and the move of every `step`th row, and the proof of the shorter.
fn check_values(step: usize) {
    cases("phutball-values.tsv").par_iter().step_by(step).for_each(|row| {
        let (mut problem, mut options) = (problem(&row["position"]), SolveOptions::default());
        let plies: Option<u32> = row["plies"].parse().ok();
        options.wants_proof = plies.is_some_and(|plies| plies <= 16);
        let solution = solved(&problem, &options);
        assert_eq!((solution.verdict.name(), solution.plies), (&*row["result"], plies), "{row:?}");
        if options.wants_proof {
            let proved = checked(&proof_file(&solution), Check::Zones).unwrap();
            let wins = proved.winner == problem.start.side_to_move();
            assert_eq!((wins, &proved.position), (row["result"] == "win", &problem.start));
            assert!(Some(proved.longest_line) >= plies, "{row:?}");
        }
        if plies.is_none_or(|plies| plies <= 10) {
            problem.play(&solution.best_move.unwrap()).unwrap();
            options.wants_proof = false;
            assert_eq!(solved(&problem, &options).plies, plies.map(|plies| plies - 1), "{row:?}");
        }
    });
}

#[test]
fn a_sample_of_the_values_agrees() {
    check_values(41);
}

#[test]
#[ignore = "takes minutes of CPU time; .ci/long-checks/phutball-values runs it"]
fn every_value_agrees() {
    check_values(1);
}

#[test]
fn a_draw_has_a_move_but_no_plies_and_no_proof() {
    let solution = solved(&problem("3/3/x2/1x1/2x/2o/3 d"), &SolveOptions::default());
    assert_eq!((solution.verdict, solution.plies), (Verdict::Draw, None));
    assert!(solution.best_move.is_some() && solution.proof.is_none());
}

#[test]
fn the_search_alone_never_contradicts_the_values() {
    let rows = cases("phutball-values.tsv");
    let decided = rows.par_iter().filter(|row| {
        let solution = solved(&problem(&row["position"]), &within(1000));
        if solution.verdict.name() == "unknown" {
            return false;
        }
        assert_eq!(solution.verdict.name(), row["result"], "{row:?}");
        checked(&proof_file(&solution), Check::Zones).unwrap();
        true
    });
    assert!(decided.count() > rows.len() / 2);
}

#[test]
fn the_first_player_wins_the_starts() {
    for (size, check) in
        [("5", Check::Full), ("7", Check::Full), ("9", Check::Full), ("11", Check::Zones)]
    {
        let solution = solved(&start(size), &SolveOptions::default());
        let proved = checked(&proof_file(&solution), check).unwrap();
        assert_eq!((solution.verdict, proved.winner), (Verdict::Win, Side::First), "{size}");
        assert_eq!(proved.first_move, solution.best_move);
        assert_eq!(proved.defences.is_some(), check == Check::Full);
    }
}

#[test]
fn attacks_that_are_prepared_from_afar_make_13x13_quick() {
    let proof = proof_file(&solved(&start("13"), &within(120_000)));
    assert_eq!(checked(&proof, Check::Zones).unwrap().winner, Side::First);
}

/// Up can go on placing men that each look like a quick win, and never are.
#[test]
#[ignore = "takes over ten seconds; .ci/long-checks/phutball-values runs it"]
fn an_attack_that_never_ends_is_left_for_another() {
    let solution = solved(&after(start("15"), &["g9", "j7"]), &within(1_500_000));
    assert_eq!(checked(&proof_file(&solution), Check::Zones).unwrap().winner, Side::First);
}

#[test]
fn wins_from_real_games_are_proved() {
    for row in cases("phutball-wins.tsv") {
        let Ok(shortest) = row["shortest_win_within_5_plies"].parse::<u32>() else { continue };
        let solution = solved(&problem(&row["position"]), &within(100_000));
        assert_eq!(solution.verdict, Verdict::Win, "{row:?}");
        assert!(solution.plies.is_none_or(|plies| plies == shortest), "{row:?}");
        assert!(checked(&proof_file(&solution), Check::Zones).unwrap().longest_line >= shortest);
    }
}

#[test]
fn a_proof_keeps_its_rules() {
    let mut problem = start("7");
    (problem.rules.goal, problem.rules.corner_exit) = (Goal::OnLanding, false);
    let file = proof_file(&solved(&problem, &SolveOptions::default()));
    assert_eq!(checked(&file, Check::Full).unwrap().rules, problem.rules);
}

#[test]
fn threads_prove_the_same() {
    let options = SolveOptions { threads: 3, ..SolveOptions::default() };
    let file = proof_file(&solved(&start("11x7"), &options));
    assert_eq!(checked(&file, Check::Zones).unwrap().winner, Side::First);
}

#[test]
fn one_thread_is_reproducible() {
    let [first, second] = [(); 2].map(|()| solved(&start("9"), &SolveOptions::default()));
    assert_eq!((first.nodes, proof_file(&first)), (second.nodes, proof_file(&second)));
}

#[test]
fn a_limit_gives_unknown() {
    let solution = solved(&start("13"), &within(3000));
    assert_eq!(solution.verdict, Verdict::Stopped(Stop::Nodes));
    assert!(solution.best_move.is_none() && solution.proof.is_none() && solution.nodes < 3100);

    let options = SolveOptions { memory: 50_000, ..SolveOptions::default() };
    assert_eq!(solved(&start("13"), &options).verdict, Verdict::Stopped(Stop::Memory));
}

#[test]
fn forgetting_positions_does_not_lose_the_win() {
    let options = SolveOptions { memory: 300_000, ..SolveOptions::default() };
    checked(&proof_file(&solved(&start("9"), &options)), Check::Zones).unwrap();
}

/// Down's one way out is the jump that brings the first position back.
#[test]
fn a_third_occurrence_is_a_draw() {
    let verdicts = |plies| {
        let problem = after(problem("x2/3/3/1o1/3 u"), &["b3", "N", "b3", "S"].repeat(2)[..plies]);
        [SolveOptions::default(), within(5000)].map(|options| solved(&problem, &options).verdict)
    };
    assert_eq!(verdicts(3), [Verdict::Loss, Verdict::Loss]);
    assert_eq!(verdicts(7), [Verdict::Draw, Verdict::Undecided], "only a table proves a draw");
    assert_eq!(verdicts(8), [Verdict::Draw, Verdict::Draw]);
}

#[test]
fn a_position_that_has_occurred_twice_can_still_be_won() {
    let problem = after(start("7x7"), &["d5", "N", "d5", "S"]);
    assert_eq!(solved(&problem, &SolveOptions::default()).verdict, Verdict::Win);
}

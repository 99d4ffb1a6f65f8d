//! Saving a search and resuming it.

use std::path::Path;

use saltus::game::Control;
use saltus::phutball::Goal;
use saltus::phutball::solver::{Check, Error, SolveOptions, Stop, Verdict, solve};

use super::{after, checked, proof_file, solved, start, within};
use crate::support::case_path;

fn saving_in(path: &Path, nodes: u64) -> SolveOptions {
    let mut options = within(nodes);
    options.checkpoint = Some(path.to_owned());
    options
}

#[test]
fn many_short_runs_add_up_to_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let options = saving_in(&folder.path().join("saved"), 2000);
    let runs = std::iter::repeat_with(|| solved(&start("11"), &options)).take(40);
    let (earlier, solution) =
        runs.enumerate().find(|(_, run)| run.verdict == Verdict::Win).unwrap();
    assert!(earlier > 1 && solution.nodes > 2000 * earlier as u64);
    checked(&proof_file(&solution), Check::Zones).unwrap();
    assert_eq!(solved(&start("11"), &options).nodes, solution.nodes, "a finished search is kept");
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let options = saving_in(&path, 100);
    solved(&start("9"), &options);
    let saved = std::fs::read(&path).unwrap();
    let refusal = |problem| solve(&problem, &options, &Control::default(), |_| ()).unwrap_err();

    let mut other_rules = start("9");
    other_rules.rules.goal = Goal::OnLanding;
    for other in [start("11"), other_rules] {
        assert!(matches!(refusal(other), Error::OtherProblem { .. }));
    }
    assert_eq!(std::fs::read(&path).unwrap(), saved);
    std::fs::write(&path, &saved[..saved.len() / 2]).unwrap();
    assert!(matches!(refusal(start("9")), Error::Resume { .. }));
}

#[test]
fn a_checkpoint_that_does_not_fit_in_memory_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let mut options = saving_in(&path, 100_000);
    assert_eq!(solved(&start("7"), &options).verdict, Verdict::Win);
    let saved = std::fs::read(&path).unwrap();
    options.memory = 2000;
    assert_eq!(solved(&start("7"), &options).verdict, Verdict::Stopped(Stop::Memory));
    assert_eq!(std::fs::read(&path).unwrap(), saved);
}

#[test]
fn a_search_with_a_history_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let problem = after(start("7"), &["d5", "N", "d5", "S", "d5", "N"]);
    let options = saving_in(&folder.path().join("saved"), 100_000);
    let [first, again] = [(); 2].map(|()| solved(&problem, &options));
    assert!(first.proof.is_some());
    assert_eq!((again.verdict, again.nodes), (first.verdict, first.nodes));
}

#[test]
fn a_checkpoint_of_version_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    std::fs::copy(case_path("phutball-9x9-v1.checkpoint"), &path).unwrap();
    let mut resumed = 0;
    let options = saving_in(&path, 100_000);
    let solution =
        solve(&start("9"), &options, &Control::default(), |now| resumed = now.resumed_nodes);
    checked(&proof_file(&solution.unwrap()), Check::Zones).unwrap();
    assert_eq!(resumed, 200);
}

#[test]
fn a_save_that_was_cut_off_costs_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let options = saving_in(&path, 200);
    let nodes = solved(&start("11"), &options).nodes;
    let first = std::fs::read(&path).unwrap();
    solved(&start("11"), &options);
    let second = std::fs::read(&path).unwrap();
    // The head, which says where the file ends, is written last.
    let (head, added) = (53, &second[first.len()..]);
    assert_eq!(first[head..], second[head..first.len()], "a save only appends");
    for written in [1, added.len() / 2, added.len()] {
        std::fs::write(&path, [&first, &added[..written]].concat()).unwrap();
        assert_eq!(solved(&start("11"), &saving_in(&path, 0)).nodes, nodes);
        solved(&start("11"), &options);
        assert_eq!(std::fs::read(&path).unwrap(), second);
    }
}

#[test]
fn a_proof_may_have_more_lemmas_than_memory_holds() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = saving_in(&folder.path().join("saved"), 1_000_000);
    options.memory = 600_000;
    for _run_and_resumption in 0..2 {
        let proved = checked(&proof_file(&solved(&start("11"), &options)), Check::Zones).unwrap();
        assert!(proved.lemmas * 150 > options.memory / 8 * 3, "the lemmas all fitted");
    }
}

#[test]
fn a_checkpoint_of_version_2_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    std::fs::copy(case_path("phutball-9x9-v2.checkpoint"), &path).unwrap();
    assert_eq!(solved(&start("9"), &saving_in(&path, 0)).nodes, 50);
    checked(&proof_file(&solved(&start("9"), &saving_in(&path, 100_000))), Check::Zones).unwrap();
}

//! A proof that is split into shards, and merged.

use std::path::{Path, PathBuf};

use saltus::game::Control;
use saltus::phutball::solver::{
    Check, Problem, ProofShards, Solution, SolveOptions, Stop, Verdict, merge, solve_shard,
};

use super::{after, checked, problem, proof_file, solved, start, within};
use crate::support::{json, refusal};

fn run_shard(problem: &Problem, shard: &str, path: &Path, nodes: u64) -> Verdict {
    let options = SolveOptions { checkpoint: Some(path.into()), ..within(nodes) };
    let solution =
        solve_shard(problem, shard.parse().unwrap(), &options, &Control::default(), drop);
    solution.unwrap().verdict
}

/// Finished shards, in files named by their numbers.
fn sharded(problem: &Problem, count: u32, folder: &Path) -> Vec<PathBuf> {
    let run = |number: u32| {
        let path = folder.join(number.to_string());
        let verdict = run_shard(problem, &format!("{number}/{count}"), &path, u64::MAX);
        assert_eq!(verdict, Verdict::Undecided);
        path
    };
    (1..=count).map(run).collect()
}

fn merged(folder: &Path, options: &SolveOptions) -> Solution {
    merge(&ProofShards::open(&[folder]).unwrap(), options, &Control::default(), drop).unwrap()
}

#[test]
fn shards_do_nearly_all_of_a_proof_and_resume() {
    let (folder, problem) = (tempfile::tempdir().unwrap(), start("11x9"));
    let first = folder.path().join("1");
    assert_eq!(run_shard(&problem, "1/3", &first, 20), Verdict::Stopped(Stop::Nodes));
    let message = ProofShards::open(&[&first]).unwrap_err().to_string();
    assert!(message.contains(&format!("{} is unfinished", first.display())), "{message}");

    sharded(&problem, 3, folder.path());
    assert_eq!(solved(&problem, &within(200)).verdict, Verdict::Stopped(Stop::Nodes));
    let proved = checked(&proof_file(&merged(folder.path(), &within(200))), Check::Zones).unwrap();
    assert_eq!(proved.position, problem.start);
}

#[test]
fn any_problem_can_be_sharded() {
    let repeated = after(problem("x2/3/3/1o1/3 u"), &["b3", "N", "b3", "S", "b3", "N", "b3", "S"]);
    let mut earlier = repeated.clone();
    earlier.played.pop();
    let finished = after(start("7"), &["d5", "d6", "N"]);
    let in_one = after(start("7"), &["d5", "d6"]);
    for problem in [start("6"), start("5x3"), repeated, earlier, finished, in_one] {
        let (folder, options) = (tempfile::tempdir().unwrap(), SolveOptions::default());
        sharded(&problem, 2, folder.path());
        assert_eq!(merged(folder.path(), &options).verdict, solved(&problem, &options).verdict);
    }
}

#[test]
fn a_bad_shard_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let paths = sharded(&start("7"), 2, folder.path());
    let (odd, good) = (folder.path().join("odd"), std::fs::read(&paths[1]).unwrap());
    let refused = |cause: &str| {
        let message = refusal(&["merge", paths[0].to_str().unwrap(), odd.to_str().unwrap()]);
        assert!(message.contains(odd.to_str().unwrap()) && message.contains(cause), "{message}");
        std::fs::remove_file(&odd).unwrap();
    };
    for (size, shard, cause) in [
        ("6", "2/2", "one is about"),
        ("7", "2/3", "different splits"),
        ("7", "1/2", "is repeated"),
    ] {
        run_shard(&start(size), shard, &odd, u64::MAX);
        refused(cause);
    }
    let mut altered = good.clone();
    altered[good.len() - 20] ^= 1;
    for (bytes, cause) in
        [(&altered[..], "damaged"), (&good[..good.len() - 1], "damaged"), (b"notes", "it is not")]
    {
        std::fs::write(&odd, bytes).unwrap();
        refused(cause);
    }
    assert!(refusal(&["merge", paths[0].to_str().unwrap()]).contains("shard 2/2 is missing"));

    std::fs::write(folder.path().join("log"), "notes").unwrap();
    let (folder, proof) = (folder.path().to_str().unwrap(), odd.to_str().unwrap());
    assert_eq!(json(&["merge", folder, "--proof", proof])["valid"], true);
    let shard = paths[0].to_str().unwrap();
    assert!(refusal(&["merge", folder, "--checkpoint", shard]).contains("also an input"));
}

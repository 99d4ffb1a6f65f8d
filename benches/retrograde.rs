//! Retrograde analysis, in positions a second.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use saltus::game::Control;
use saltus::pegs::{Pegs, Solution, SolveOptions, Solver};

/// The 12 pegs and 24 rules of the large test games, with fewer disks.
fn mixed(disks: u64) -> Pegs {
    let text = include_str!("../engine-tests/cases/pegs/large-16.toml");
    Pegs::from_toml(&text.replace("disks = 16", &format!("disks = {disks}"))).unwrap()
}

/// Disks walk from each peg to the next.
fn walk(pegs: usize, disks: u64) -> Pegs {
    let step = |to| (0..pegs).map(|peg| i8::from(peg == to) - i8::from(peg + 1 == to)).collect();
    let rules: Vec<Vec<_>> = (1..pegs).map(step).collect();
    Pegs::from_toml(&format!("pegs = {pegs}\ndisks = {disks}\nrules = {rules:?}")).unwrap()
}

fn retrograde(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("retrograde");
    group.sample_size(10);
    for (name, game, solver, threads) in [
        ("dense", mixed(13), Solver::Dense, 1),
        ("dense, two threads", mixed(13), Solver::Dense, 2),
        ("dense, 200 pegs", walk(200, 3), Solver::Dense, 1),
        ("dense, a million plies", walk(2, 1_000_000), Solver::Dense, 1),
        ("reachable", mixed(9), Solver::Reachable, 1),
        ("reachable, 400 pegs", walk(400, 2), Solver::Reachable, 1),
    ] {
        let mut options = SolveOptions::default();
        (options.solver, options.threads) = (Some(solver), threads);
        let solve =
            || Solution::solve(&game, &game.start(), &options, &Control::default()).unwrap();
        group.throughput(Throughput::Elements(solve().states()));
        group.bench_function(name, |bencher| bencher.iter(solve));
    }
}

criterion_group!(benches, retrograde);
criterion_main!(benches);

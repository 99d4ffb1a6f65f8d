//! Move generation, jump enumeration and search.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use saltus::checkers::{Checkers, Position};
use saltus::engine::{Board, Engine, Settings, Variant};
use saltus::game::{Control, Game, Limits};
use saltus::perft::{self, Counting};

/// 191,739 jump sequences with 65,121 distinct outcomes.
const FIFTY_MEN: &str = include_str!("../examples/phutball/men50.txt");

fn without_table(counting: Counting) -> perft::Options {
    let mut options = perft::Options::default();
    (options.counting, options.hash_mb) = (counting, 0);
    options
}

fn move_generation(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("move generation");
    group.bench_function("checkers, one position", |bencher| {
        bencher.iter(|| Checkers.moves(black_box(&Position::START)).count());
    });
    for (variant, depth) in [(Variant::Checkers, 10), (Variant::phutball(), 3)] {
        let board = Board::start(&variant).unwrap();
        let count = || board.perft(depth, without_table(Counting::Paths), &Control::default());
        group.throughput(Throughput::Elements(count().unwrap().nodes as u64));
        group.bench_function(format!("{} perft {depth}", variant.kind()), |b| b.iter(count));
    }
}

fn jump_enumeration(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("jumps of men50");
    let (board, control) =
        (Board::new(&Variant::phutball(), FIFTY_MEN).unwrap(), Control::default());
    group.bench_function("distinct", |bencher| {
        bencher.iter(|| board.perft(1, without_table(Counting::Distinct), &control));
    });
}

fn search(criterion: &mut Criterion) {
    const NODES: u64 = 200_000;
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(NODES));
    let mut settings = Settings::default();
    settings.hash_mb = 4;
    let mut engine = Engine::new(settings).unwrap();
    for variant in [Variant::Checkers, Variant::phutball()] {
        let board = Board::start(&variant).unwrap();
        group.bench_function(variant.kind().to_string(), |bencher| {
            bencher.iter(|| {
                engine.new_game();
                engine.search(&board, Limits::nodes(NODES), &Control::default(), |_| ())
            });
        });
    }
}

criterion_group!(benches, move_generation, jump_enumeration, search);
criterion_main!(benches);

//! A fixed set of searches. Its node count changes exactly when the search or evaluation does.

use std::time::Duration;

use super::{Board, Endgames, Engine, Error, GameKind, Settings, Variant};
use crate::runtime::{Control, Limits};

const CHECKERS_DEPTH: u32 = 22;
const CHECKERS: [&str; 6] = [
    "B:W21-32:B1-12",
    "W:W19,21-23,25-32:B1-8,10,12,13,16",
    "B:W13,14,20,21,24,25,28,31,32:B1,2,3,5,11,15,16,19,23",
    "W:W17,19,21,22,25,26,28,30:B3,5,6,8,10,12,13,16",
    "W:WK7,10,12,22,30:B1,3,15,21,K23",
    "W:WK19,K23:B12,K28",
];

const PHUTBALL_DEPTH: u32 = 14;
const PHUTBALL: [&str; 5] = [
    "15/15/15/15/15/15/15/15/15/7o7/15/15/15/15/15/15/15/15/15 u",
    "15/15/15/15/15/15/8x6/15/7x7/7o7/6x8/5x9/15/15/15/15/15/15/15 u",
    "15/15/15/15/15/4xx9/4x2x7/4o2xx6/8x6/15/15/15/15/15/15/15/15/15/15 u",
    "15/15/15/15/8x6/8x2x3/2x1x7x2/4x7x2/6xx7/3x3ox6/8xxx4/6x8/4x10/2x6x5/5x9/15/15/15/15 d",
    "11/11/11/11/11/5o5/11/11/11/11/11 u",
];

/// The work of one game's searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BenchResult {
    /// The game.
    pub game: GameKind,
    /// Positions visited, which is the same on every machine.
    pub nodes: u64,
    /// Time spent searching.
    pub elapsed: Duration,
}

/// Searches fixed positions of both board games on one thread, to `depth` or to their usual one.
pub fn bench(
    depth: Option<u32>,
    endgames: Endgames,
    control: &Control,
) -> Result<Vec<BenchResult>, Error> {
    bench_with(depth, Settings { endgames, ..Settings::default() }, control)
}

/// [`bench()`] by an engine with these settings, such as other weights.
pub fn bench_with(
    depth: Option<u32>,
    settings: Settings,
    control: &Control,
) -> Result<Vec<BenchResult>, Error> {
    let suites = [
        (Variant::Checkers, &CHECKERS[..], CHECKERS_DEPTH),
        (Variant::phutball(), &PHUTBALL[..], PHUTBALL_DEPTH),
    ];
    control.begin(Some((CHECKERS.len() + PHUTBALL.len()) as u64));
    let mut engine = Engine::new(settings)?;
    let mut results = Vec::new();
    for (variant, positions, usual_depth) in suites {
        let mut result = BenchResult { game: variant.kind(), nodes: 0, elapsed: Duration::ZERO };
        for position in positions {
            engine.new_game();
            let limits = Limits::depth(depth.unwrap_or(usual_depth));
            let report =
                engine.search(&Board::new(&variant, position)?, limits, control, |_| ())?;
            result.nodes += report.nodes;
            result.elapsed += report.elapsed;
            control.advance(1);
        }
        results.push(result);
    }
    Ok(results)
}

//! Gauntlets, and the joint fit of ratings.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::arena::{Rating, Score};
use serde_json::json;

use super::workspace::{Workspace, untimed};
use crate::support::cases;

fn fit(count: usize, scores: &[([usize; 2], [u64; 5])]) -> Vec<Rating> {
    let scores = scores.iter().map(|&(engines, pairs)| (engines, Score::of_pairs(pairs)));
    Rating::fit(count, &Vec::from_iter(scores)).unwrap()
}

#[test]
fn the_fit_is_that_of_ordo() {
    let rows = cases("ratings.tsv");
    let mut scores = Vec::new();
    for (engine, row) in rows.iter().enumerate() {
        for rival in engine + 1..rows.len() {
            let pairs =
                row[&format!("against_{}", rival + 1)].split(' ').map(|it| it.parse().unwrap());
            scores.push(([engine, rival], Vec::from_iter(pairs).try_into().unwrap()));
        }
    }
    for (rating, row) in fit(rows.len(), &scores).iter().zip(&rows) {
        let expected: f64 = row["ordo"].parse().unwrap();
        assert!((rating.elo.unwrap() - expected).abs() < 0.1, "{rating:?}, not {expected}");
    }
}

#[test]
fn a_sweep_gives_a_bound_and_leaves_the_others_alone() {
    let (sweep, lead) = ([0, 0, 0, 0, 10], [1, 0, 3, 0, 6]);
    let ratings = fit(5, &[([0, 1], sweep), ([1, 2], lead), ([2, 3], sweep)]);
    let Rating { elo: None, interval: (Some(low), None), .. } = ratings[0] else { panic!() };
    let Rating { elo: None, interval: (None, Some(high)), .. } = ratings[3] else { panic!() };
    // 75% is 190.85 Elo.
    let [upper, lower] = [1, 2].map(|at| ratings[at].elo.unwrap());
    assert!((upper - 95.42).abs() < 0.01 && (lower + 95.42).abs() < 0.01, "{ratings:?}");
    assert!(low > upper + 100.0 && (low + high).abs() < 0.1, "{ratings:?}");
    assert_eq!(ratings[4], Rating::default(), "it has not played");

    // With nothing but sweeps the middle engine is the origin, and the bound is that of a match.
    let ratings = fit(3, &[([0, 1], sweep), ([1, 2], sweep)]);
    let bound = Score::of_pairs(sweep).elo().interval.0.unwrap();
    assert!((ratings[0].interval.0.unwrap() - bound).abs() < 0.1, "{ratings:?}");
    assert_eq!(Vec::from_iter(ratings.iter().map(|it| it.elo)), [None, Some(0.0), None]);
    assert_eq!(Rating::fit(2, &[([0, 2], Score::default())]), None);
}

#[test]
fn the_intervals_hold_the_truth_19_times_in_20() {
    let (truth, mut rng) = ([150.0, 30.0, -60.0, -120.0], Xoshiro256PlusPlus::seed_from_u64(1));
    let mut held = 0;
    for trial in 0..150 {
        let mut play = |[a, b]: [usize; 2]| {
            let (share, mut pairs) =
                (1.0 / (1.0 + 10f64.powf((truth[b] - truth[a]) / 400.0)), [0; 5]);
            // Every other trial has draws, which halve the variance.
            let each = 1 + trial % 2;
            (0..20).for_each(|_| {
                pairs[(0..4 / each).filter(|_| rng.random_bool(share)).count() * each] += 1
            });
            ([a, b], pairs)
        };
        let ratings = fit(4, &[[0, 1], [0, 2], [0, 3], [1, 2]].map(&mut play));
        let holds = |(rating, elo): &(&Rating, f64)| {
            rating.interval.0.is_none_or(|low| low <= *elo)
                && rating.interval.1.is_none_or(|high| *elo <= high)
        };
        held += ratings.iter().zip(truth).filter(holds).count();
    }
    assert!((555..=588).contains(&held), "{held} of 600");
}

#[test]
fn a_gauntlet_plays_only_the_first_engine_and_shards_and_resumes() {
    let here = Workspace::new();
    let engines = "--engine level=1 --engine level=0.8 --engine level=1.2 --engine level=0";
    let line = format!("match checkers --hash 1 {engines} --games 6");
    let whole = untimed(here.json(&format!("{line} --gauntlet --out whole")));
    let games = whole["engines"].as_array().unwrap().iter().map(|it| it["games"].clone());
    assert_eq!(json!(Vec::from_iter(games)), json!([18, 6, 6, 6]));
    assert_eq!(
        (&whole["total_games"], whole["pairings"].as_array().unwrap().len()),
        (&json!(18), 3)
    );
    assert!(
        whole["engines"][0]["rating"].is_f64()
            && whole["engines"][0]["rating_interval"][1].is_f64()
    );
    for shard in 1..=2 {
        here.json(&format!("{line} --gauntlet --shard {shard}/2 --out run/{shard}"));
    }
    assert_eq!(untimed(here.json("merge run")), whole);
    here.refuses(&format!("{line} --out whole --resume"), 1, "design is \"gauntlet\"");
}

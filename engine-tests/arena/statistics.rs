//! Elo and the sequential test.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::arena::{Hypothesis, Model, Score, Sprt};

use crate::support::cases;

#[test]
fn figures_are_those_that_fastchess_prints() {
    for row in cases("sprt.tsv") {
        let counts: Vec<u64> = row["LL,LD,DD+WL,WD,WW"].split(',').flat_map(str::parse).collect();
        let pairs = counts.try_into().unwrap();
        let [elo0, elo1] = ["elo0", "elo1"].map(|column| row[column].parse().unwrap());
        let llr = |model| format!("{:.4}", Sprt::new(elo0, elo1, model).unwrap().llr(pairs));
        let elo = Score::of_pairs(pairs).elo();
        assert_eq!(format!("{:.3}", elo.difference), row["elo"]);
        assert_eq!(format!("{:.3}", elo.error), row["elo_err95"]);
        assert_eq!(format!("{:.3}", elo.normalized.unwrap()), row["nelo"]);
        assert_eq!(llr(Model::Normalized), row["llr_normalized"], "{pairs:?}");
        assert_eq!(llr(Model::Logistic), row["llr_logistic"], "{pairs:?}");
    }
}

#[test]
fn unvaried_results_do_not_claim_certainty() {
    let draws = |pairs| Score::of_pairs([0, 0, pairs, 0, 0]).elo();
    assert_eq!((draws(5).difference, draws(5).normalized), (0.0, None));
    assert!(draws(5).error > draws(500).error && draws(500).error > 0.0);

    let (wins, losses) = (Score::of_pairs([0, 0, 0, 0, 50]), Score::of_pairs([50, 0, 0, 0, 0]));
    let (wins, losses) = (wins.elo(), losses.elo());
    // 100.5 points of 101 are odds of 201 to 1.
    assert!((wins.difference - 400.0 * 201f64.log10()).abs() < 1e-9);
    assert_eq!(losses.difference, -wins.difference);
    assert!(matches!(wins.interval, (Some(400.0..600.0), None)));
    assert!(matches!(losses.interval, (None, Some(-600.0..-400.0))));
}

#[test]
fn every_figure_is_finite_and_favours_the_winner() {
    for code in 0..243u32 {
        let pairs =
            [0, 1, 2, 3, 4].map(|digit| [0, 1, 5000][(code / 3u32.pow(digit) % 3) as usize]);
        let score = Score::of_pairs(pairs);
        let elo = score.elo();
        assert!(elo.difference.is_finite() && elo.error.is_finite() && elo.error >= 0.0);
        for model in [Model::Normalized, Model::Logistic] {
            for bound in [0.5, 10.0, Sprt::MAX_ELO] {
                let llr = Sprt::new(-bound, bound, model).unwrap().llr(pairs);
                let lead = score.share() - 0.5;
                assert!(llr.is_finite(), "{pairs:?} {model:?} {bound}");
                assert!(lead.abs() < 0.1 || llr * lead > 0.0, "{pairs:?} {model:?} {bound}: {llr}");
            }
        }
    }
}

#[test]
fn the_test_errs_about_as_often_as_it_says() {
    const RUNS: usize = 400;
    let test = Sprt::new(0.0, 60.0, Model::Logistic).unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (elo, wrong) in [(0.0, Hypothesis::H1), (60.0, Hypothesis::H0)] {
        let share = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        let mut run = || {
            let mut pairs = [0; 5];
            loop {
                pairs[(0..4).filter(|_| rng.random_bool(share)).count()] += 1;
                if let Some(accepted) = test.decide(pairs) {
                    return accepted;
                }
            }
        };
        let errors = (0..RUNS).filter(|_| run() == wrong).count();
        assert!((RUNS / 100..RUNS * 8 / 100).contains(&errors), "{errors} errors at {elo} Elo");
    }
}

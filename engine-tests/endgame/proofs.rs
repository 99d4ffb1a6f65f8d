//! Proofs above the tables, judged by tables that are one piece larger.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::checkers::Checkers;
use saltus::checkers::endgame::Wdl;
use saltus::game::{Game, Notation};

use super::{FOUR, build, random_position};
use crate::support::json;

#[test]
fn whatever_is_proven_is_right() {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path(), 3);
    let tables = ["--endgames", folder.path().to_str().unwrap(), "--hash", "256"];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for (result, name, tries, nodes) in [
        (Wdl::Win, "win", 12, "60000"),
        (Wdl::Loss, "loss", 12, "60000"),
        (Wdl::Draw, "draw", 5, "400000"),
    ] {
        let positions = std::iter::repeat_with(|| random_position(4, &mut random));
        let mut proven = 0;
        for position in positions.filter(|it| FOUR.1.result(it) == Some(result)).take(tries) {
            let solve =
                ["solve", "checkers", "--nodes", nodes, "--position", &position.to_string()];
            let solution = json(&[&solve[..], &tables].concat());
            let Some(mv) = solution["move"].as_str() else { continue };
            let mv = Checkers.parse_move(&position, mv).unwrap();
            assert_eq!(solution["result"], name, "{position}");
            assert_eq!(
                FOUR.1.result(&Checkers.play(&position, &mv)),
                Some(result.reversed()),
                "{position}"
            );
            let plies = solution["plies"].as_u64().map(|plies| plies as u32);
            assert!(plies.is_none() || plies == FOUR.1.plies(&position), "{position}");
            proven += 1;
        }
        assert!(proven > 0, "{result:?}");
    }
}

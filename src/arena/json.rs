//! The standings of a match as JSON, which is also what a shard hands to `merge`.

use serde_json::{Value, json};

use super::score::Score;
use super::standings::Standings;

impl Standings {
    /// What `saltus match --json` prints. A shard's lists each game's result too.
    pub fn to_json(&self, is_shard: bool) -> Value {
        let with_score = |score: &Score, mut object: Value| {
            let elo = score.elo();
            for (field, value) in [
                ("games", json!(score.games())),
                ("distinct_games", json!(self.knows_moves.then_some(score.distinct_games))),
                ("wins", json!(score.wins)),
                ("losses", json!(score.losses)),
                ("draws", json!(score.draws)),
                ("pentanomial", json!(score.pentanomial)),
                ("elo", json!(elo.difference)),
                ("elo_error", json!(elo.error)),
                ("elo_interval", json!(elo.interval)),
                ("normalized_elo", json!(elo.normalized)),
            ] {
                object[field] = value;
            }
            object
        };
        let engines = self.engines().iter().zip(self.ratings()).enumerate();
        let engines =
            engines.filter(|&(at, _)| self.takes_part(at)).map(|(_, (engine, rating))| {
                let fields = json!({
                    "name": engine.name,
                    "rating": rating.elo,
                    "rating_interval": rating.interval,
                    "forfeits": engine.forfeits,
                    "replayed": engine.replayed,
                    "moves": engine.stats.moves,
                    "nodes": engine.stats.nodes,
                    "seconds_per_move": engine.stats.time_per_move().map(|time| time.as_secs_f64()),
                    "longest_move_seconds": engine.stats.longest_micros as f64 / 1e6,
                    "nodes_per_second": engine.stats.nodes_per_second(),
                });
                with_score(&engine.score, fields)
            });
        let pairings = self.pairings().map(|(names, it)| with_score(it, json!({"engines": names})));
        let score = &self.engines()[0].score;
        let sprt = self.manifest.sprt.map(|test| {
            json!({"llr": test.llr_of(score), "bounds": test.bounds(), "accepted": self.decision})
        });
        let mut whole = json!({
            "complete": self.is_complete(),
            "total_games": self.games(),
            "first_side_share": self.first_side.share(),
            "mean_plies": self.mean_plies(),
            "endings": self.endings,
            "sprt": sprt,
            "engines": Vec::from_iter(engines),
            "pairings": Vec::from_iter(pairings),
            "match": self.manifest,
        });
        if let Some(place) = self.place() {
            whole["rating"] = json!(place.rating.elo);
            whole["rating_interval"] = json!(place.rating.interval);
            whole["level"] = json!(place.level);
            whole["level_interval"] = json!(place.level_interval);
        }
        if is_shard {
            whole["results"] = json!(Vec::from_iter(self.results()));
        }
        with_score(score, whole)
    }
}

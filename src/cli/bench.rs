//! `saltus bench`: a fingerprint and a speed for the search.

use anyhow::{Result, ensure};
use serde_json::json;

use super::flags::{EndgameFlag, WeightsFlag, search_depth};
use super::output::{self, grouped};
use super::progress;

/// Search fixed positions; the node count is the same on every machine
#[derive(clap::Args)]
#[command(after_help = "Example:\n  saltus bench")]
pub struct Args {
    /// Search every position to this depth, not to its usual one
    #[arg(long, value_name = "N", value_parser = search_depth())]
    depth: Option<u32>,
    #[command(flatten)]
    endgames: EndgameFlag,
    #[command(flatten)]
    weights: WeightsFlag,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let mut settings = self.weights.settings(None)?;
        settings.endgames = self.endgames.choice();
        let results = progress::watch("searching", |control| {
            let results = saltus::engine::bench_with(self.depth, settings, control)?;
            ensure!(!control.is_stopped(), "stopped, so the node count would mean nothing");
            Ok(results)
        })?;
        let rows =
            results.iter().map(|it| (it.game.to_string(), it.nodes, it.elapsed.as_secs_f64()));
        let nodes: u64 = results.iter().map(|it| it.nodes).sum();
        if json {
            let seconds: f64 = results.iter().map(|it| it.elapsed.as_secs_f64()).sum();
            let row = |(game, nodes, seconds)| json!({ "game": game, "nodes": nodes, "seconds": seconds });
            let games = Vec::from_iter(rows.map(row));
            return output::json(&json!({ "nodes": nodes, "seconds": seconds, "games": games }));
        }
        for (game, nodes, seconds) in rows {
            let speed = grouped((nodes as f64 / seconds) as u64);
            output::line(format!(
                "{game} {:>12} nodes {seconds:>7.3} s {speed:>12} nodes/s",
                grouped(nodes)
            ))?;
        }
        output::line(format!("bench: {nodes} nodes"))
    }
}

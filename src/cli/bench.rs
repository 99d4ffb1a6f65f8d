//! `saltus bench`: a fingerprint and a speed for the search.

use anyhow::{Result, ensure};
use serde::Serialize;

use super::flags::{EndgameFlag, search_depth};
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
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Work {
    game: String,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Json {
    nodes: u64,
    seconds: f64,
    games: Vec<Work>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let results = progress::watch("searching", |control| {
            let results = saltus::engine::bench(self.depth, self.endgames.choice(), control)?;
            ensure!(!control.is_stopped(), "stopped, so the node count would mean nothing");
            Ok(results)
        })?;
        let games: Vec<Work> = results
            .iter()
            .map(|run| Work {
                game: run.game.to_string(),
                nodes: run.nodes,
                seconds: run.elapsed.as_secs_f64(),
            })
            .collect();
        let nodes = games.iter().map(|work| work.nodes).sum();
        let seconds = games.iter().map(|work| work.seconds).sum();
        if self.json {
            return output::json(&Json { nodes, seconds, games });
        }
        for Work { game, nodes, seconds } in games {
            let speed = grouped((nodes as f64 / seconds) as u64);
            output::line(format!(
                "{game} {:>12} nodes {seconds:>7.3} s {speed:>12} nodes/s",
                grouped(nodes)
            ))?;
        }
        output::line(format!("bench: {nodes} nodes"))
    }
}

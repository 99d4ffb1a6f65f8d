//! Prints the standings of a match, for people and as JSON.

use std::fmt::{self, Write};

use anyhow::Result;
use saltus::arena::{Hypothesis, Model, Score, Sprt, Standings};
use saltus::runtime::Shard;

use crate::cli::output::{self, counted, grouped};

/// Prints the report. The JSON of a shard lists its games too.
pub fn print(standings: &Standings, json: bool, is_shard: bool) -> Result<()> {
    if json {
        return output::json(&standings.to_json(is_shard));
    }
    let mut text = String::new();
    describe(standings, &mut text)?;
    output::line(text.trim_end())
}

/// The first engine's score in one line.
pub fn live(standings: &Standings) -> String {
    let (manifest, score) = (&standings.manifest, &standings.engines()[0].score);
    let llr = manifest.sprt.map(|test| format!(", {}", llr(&test, score))).unwrap_or_default();
    format!("{} {}{llr}", manifest.engines[0].name, summary(score))
}

fn summary(score: &Score) -> String {
    let elo = score.elo();
    let range = match elo.interval {
        (Some(low), Some(high)) => Some(format!("{low:+.0} to {high:+.0}")),
        (Some(low), None) => Some(format!("at least {low:+.0}")),
        (None, Some(high)) => Some(format!("at most {high:+.0}")),
        (None, None) => None,
    };
    let strength = range.map(|range| format!("{:+.0} (95%: {range})", elo.difference));
    let strength = strength.as_deref().unwrap_or("unknown from so few games");
    let Score { wins, losses, draws, distinct_games, .. } = *score;
    let distinct = (distinct_games < score.games())
        .then(|| format!(" in {}", counted(distinct_games, "distinct game")));
    let (share, distinct) = (100.0 * score.share(), distinct.unwrap_or_default());
    format!("+{wins} -{losses} ={draws} ({share:.1}%){distinct}, Elo {strength}")
}

fn llr(test: &Sprt, score: &Score) -> String {
    let (lower, upper) = test.bounds();
    format!("LLR {:.2} in [{lower:.2}, {upper:.2}]", test.llr_of(score))
}

fn describe(standings: &Standings, out: &mut String) -> fmt::Result {
    let manifest = &standings.manifest;
    write!(out, "{}: games {}", manifest.rules, grouped(standings.games()))?;
    if !standings.is_complete() {
        write!(out, " of {} (stopped)", grouped(standings.scheduled()))?;
    }
    if manifest.shard != Shard::WHOLE {
        write!(out, ", shard {}", manifest.shard)?;
    }
    writeln!(out, "\nOpenings: {}, seed {}\n", manifest.openings, manifest.seed)?;
    for ([engine, rival], score) in standings.pairings() {
        writeln!(out, "{engine} vs {rival}: {}", summary(score))?;
        write!(out, "  pairs from two losses to two wins: {:?}", score.pentanomial)?;
        if let Some(normalised) =
            score.elo().normalized.filter(|_| score.elo().interval != (None, None))
        {
            write!(out, ", normalised Elo {normalised:+.1}")?;
        }
        writeln!(out)?;
        if let Some(test) = &manifest.sprt {
            writeln!(out, "  {}", test_status(test, score, standings))?;
        }
    }
    if !standings.knows_moves {
        writeln!(out, "These shards do not say which games were repeated. Their folders do.")?;
    }
    writeln!(out, "\n{}", engine_table(standings))?;
    let (side, share) = (&manifest.sides[0], 100.0 * standings.first_side.share());
    let plies = standings.mean_plies();
    writeln!(out, "\nPlaying {side} scored {share:.1}%. The mean game had {plies:.0} plies.")?;
    let mut endings = standings.endings.iter();
    endings.try_for_each(|(ending, &games)| writeln!(out, "{:>7}  {ending}", grouped(games)))
}

fn test_status(test: &Sprt, score: &Score, standings: &Standings) -> String {
    let (elo0, elo1, model) = test.hypotheses();
    let scale = if model == Model::Logistic { "logistic" } else { "normalised" };
    let status = match standings.decision {
        Some(Hypothesis::H0) => "H0 accepted",
        Some(Hypothesis::H1) => "H1 accepted",
        None if standings.manifest.shard != Shard::WHOLE => "to be decided by merge",
        None if standings.is_complete() && standings.games() < standings.scheduled() => {
            "undecided, since the games only repeat; give more --openings"
        }
        None => "undecided",
    };
    format!("SPRT of {elo0} against {elo1} {scale} Elo: {}, {status}", llr(test, score))
}

fn engine_table(standings: &Standings) -> String {
    let header = ["engine", "limits", "points", "ms/move", "nodes/s", "forfeits", "replayed"];
    let mut engines: Vec<_> = standings.manifest.engines.iter().zip(standings.engines()).collect();
    engines.sort_by(|(_, a), (_, b)| b.score.points().total_cmp(&a.score.points()));
    let rows = engines.into_iter().map(|(engine, standing)| {
        let millis = standing.stats.time_per_move().map(|time| time.as_secs_f64() * 1e3);
        [
            engine.name.clone(),
            engine.limits.clone(),
            format!("{}/{}", standing.score.points(), standing.score.games()),
            millis.map_or("-".to_owned(), |millis| format!("{millis:.2}")),
            standing.stats.nodes_per_second().map_or("-".to_owned(), grouped),
            standing.forfeits.to_string(),
            standing.replayed.to_string(),
        ]
    });
    output::table(2, [header.map(str::to_owned)].into_iter().chain(rows))
}

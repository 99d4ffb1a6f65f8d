//! Prints the standings of a match, for people and as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use saltus::arena::{Ending, GameResult, Hypothesis, Manifest, Model, Score, Sprt, Standings};
use saltus::runtime::Shard;
use serde::Serialize;

use crate::cli::output::{self, grouped};

#[derive(Serialize)]
struct ScoreJson {
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    pentanomial: [u64; 5],
    elo: f64,
    elo_error: f64,
    elo_interval: (Option<f64>, Option<f64>),
    normalized_elo: Option<f64>,
}

impl From<&Score> for ScoreJson {
    fn from(score: &Score) -> Self {
        let (&Score { wins, losses, draws, pentanomial, .. }, elo) = (score, score.elo());
        Self {
            games: score.games(),
            wins,
            losses,
            draws,
            pentanomial,
            elo: elo.difference,
            elo_error: elo.error,
            elo_interval: elo.interval,
            normalized_elo: elo.normalized,
        }
    }
}

#[derive(Serialize)]
struct EngineJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    score: ScoreJson,
    forfeits: u64,
    replayed: u64,
    moves: u64,
    nodes: u64,
    seconds_per_move: Option<f64>,
    longest_move_seconds: f64,
    nodes_per_second: Option<u64>,
}

#[derive(Serialize)]
struct PairingJson<'a> {
    engines: [&'a str; 2],
    #[serde(flatten)]
    score: ScoreJson,
}

#[derive(Serialize)]
struct SprtJson {
    llr: f64,
    bounds: (f64, f64),
    accepted: Option<Hypothesis>,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    first_engine: ScoreJson,
    complete: bool,
    total_games: u64,
    first_side_share: f64,
    mean_plies: f64,
    endings: &'a BTreeMap<Ending, u64>,
    sprt: Option<SprtJson>,
    engines: Vec<EngineJson<'a>>,
    pairings: Vec<PairingJson<'a>>,
    #[serde(rename = "match")]
    manifest: &'a Manifest,
    /// Lets `merge` work from the shards' output alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<Vec<&'a GameResult>>,
}

/// Prints the report. The JSON of a shard lists its games too.
pub fn print(standings: &Standings, json: bool, is_shard: bool) -> Result<()> {
    match json {
        true => output::json(&as_json(standings, is_shard)),
        false => output::stream(|out| describe(standings, out)),
    }
}

pub fn as_json(standings: &Standings, is_shard: bool) -> impl Serialize {
    let (manifest, score) = (standings.manifest(), &standings.engines()[0].score);
    let engines = standings.engines().iter().map(|standing| EngineJson {
        name: &standing.name,
        score: (&standing.score).into(),
        forfeits: standing.forfeits,
        replayed: standing.replayed,
        moves: standing.effort.moves(),
        nodes: standing.effort.nodes(),
        seconds_per_move: standing.effort.time_per_move().map(|time| time.as_secs_f64()),
        longest_move_seconds: standing.effort.longest_move().as_secs_f64(),
        nodes_per_second: standing.effort.nodes_per_second(),
    });
    let pairings = standings.pairings();
    Json {
        first_engine: score.into(),
        complete: standings.is_complete(),
        total_games: standings.games(),
        first_side_share: standings.first_side().share(),
        mean_plies: standings.mean_plies(),
        endings: standings.endings(),
        sprt: manifest.sprt.map(|test| SprtJson {
            llr: test.llr(score.pentanomial),
            bounds: test.bounds(),
            accepted: standings.decision(),
        }),
        engines: engines.collect(),
        pairings: pairings.map(|(engines, s)| PairingJson { engines, score: s.into() }).collect(),
        manifest,
        results: is_shard.then(|| standings.results().collect()),
    }
}

/// The first engine's score in one line.
pub fn live(standings: &Standings) -> String {
    let (manifest, score) = (standings.manifest(), &standings.engines()[0].score);
    let llr = manifest.sprt.map(|test| format!(", {}", llr(&test, score))).unwrap_or_default();
    format!("{} {}{llr}", manifest.engines[0].name, summary(score))
}

fn summary(score: &Score) -> String {
    let elo = score.elo();
    let strength = match elo.interval {
        (Some(_), Some(_)) => format!("{:+.1} +/- {:.1}", elo.difference, elo.error),
        (Some(low), None) => format!("{:+.1} (at least {low:+.1})", elo.difference),
        (None, Some(high)) => format!("{:+.1} (at most {high:+.1})", elo.difference),
        (None, None) => "unknown from so few games".to_owned(),
    };
    let Score { wins, losses, draws, .. } = score;
    format!("+{wins} -{losses} ={draws} ({:.1}%), Elo {strength}", 100.0 * score.share())
}

fn llr(test: &Sprt, score: &Score) -> String {
    let (lower, upper) = test.bounds();
    format!("LLR {:.2} in [{lower:.2}, {upper:.2}]", test.llr(score.pentanomial))
}

pub fn describe(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let manifest = standings.manifest();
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
        if let Some(normalised) = score.elo().normalized {
            write!(out, ", normalised Elo {normalised:+.1}")?;
        }
        writeln!(out)?;
        if let Some(test) = &manifest.sprt {
            writeln!(out, "  {}", test_status(test, score, standings))?;
        }
    }
    writeln!(out)?;
    engine_table(standings, out)?;
    let (side, share) = (&manifest.sides[0], 100.0 * standings.first_side().share());
    let plies = standings.mean_plies();
    writeln!(out, "\nPlaying {side} scored {share:.1}%. The mean game had {plies:.0} plies.")?;
    let mut endings = standings.endings().iter();
    endings.try_for_each(|(ending, &games)| writeln!(out, "{:>7}  {ending}", grouped(games)))
}

fn test_status(test: &Sprt, score: &Score, standings: &Standings) -> String {
    let (elo0, elo1, model) = test.hypotheses();
    let scale = if model == Model::Logistic { "logistic" } else { "normalised" };
    let status = match standings.decision() {
        Some(Hypothesis::H0) => "H0 accepted",
        Some(Hypothesis::H1) => "H1 accepted",
        None if standings.manifest().shard == Shard::WHOLE => "undecided",
        None => "to be decided by merge",
    };
    format!("SPRT of {elo0} against {elo1} {scale} Elo: {}, {status}", llr(test, score))
}

fn engine_table(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let header = ["engine", "limits", "points", "ms/move", "nodes/s", "forfeits", "replayed"];
    let mut engines: Vec<_> =
        standings.manifest().engines.iter().zip(standings.engines()).collect();
    engines.sort_by(|(_, a), (_, b)| b.score.points().total_cmp(&a.score.points()));
    let rows = engines.into_iter().map(|(engine, standing)| {
        let millis = standing.effort.time_per_move().map(|time| time.as_secs_f64() * 1e3);
        [
            engine.name.clone(),
            engine.limits.clone(),
            format!("{}/{}", standing.score.points(), standing.score.games()),
            millis.map_or("-".to_owned(), |millis| format!("{millis:.2}")),
            standing.effort.nodes_per_second().map_or("-".to_owned(), grouped),
            standing.forfeits.to_string(),
            standing.replayed.to_string(),
        ]
    });
    let rows: Vec<_> = [header.map(str::to_owned)].into_iter().chain(rows).collect();
    for row in &rows {
        for (column, cell) in row.iter().enumerate() {
            let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
            if column < 2 {
                write!(out, "{cell:width$}  ")?
            } else {
                write!(out, "  {cell:>width$}")?
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

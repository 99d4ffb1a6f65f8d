//! Prints the standings of a match, for people and as JSON.

use std::fmt::{self, Write};

use anyhow::Result;
use saltus::arena::{Design, Hypothesis, Model, Place, Score, Sprt, Standings};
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
    if let Some(place) = standings.place() {
        return format!("{}: {}", manifest.engines[0].name, describe_place(place));
    }
    let llr = manifest.sprt.map(|test| format!(", {}", llr(&test, score))).unwrap_or_default();
    format!("{} {}{llr}", manifest.engines[0].name, summary(score))
}

fn range(interval: (Option<f64>, Option<f64>), show: fn(f64) -> String) -> Option<String> {
    match (interval.0.map(show), interval.1.map(show)) {
        (Some(low), Some(high)) => Some(format!("{low} to {high}")),
        (Some(low), None) => Some(format!("at least {low}")),
        (None, Some(high)) => Some(format!("at most {high}")),
        (None, None) => None,
    }
}

/// A figure with its 95% interval, or only the bound if there is no figure.
fn estimate(
    value: Option<f64>,
    interval: (Option<f64>, Option<f64>),
    show: fn(f64) -> String,
) -> String {
    match (value, range(interval, show)) {
        (Some(value), Some(range)) => format!("{} (95%: {range})", show(value)),
        (_, range) => range.unwrap_or("unknown".to_owned()),
    }
}

fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() as i64)
}

fn describe_place(Place { rating, level, level_interval, .. }: Place) -> String {
    let rating = estimate(rating.elo, rating.interval, |elo| (elo.round() as i64).to_string());
    format!("rating {rating}, level {}", estimate(level, level_interval, |it| format!("{it:.2}")))
}

fn summary(score: &Score) -> String {
    let elo = score.elo();
    let range = range(elo.interval, signed);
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
    endings.try_for_each(|(ending, &games)| writeln!(out, "{:>7}  {ending}", grouped(games)))?;
    if let (Design::Rate(asked), Some(place)) = (&manifest.design, standings.place()) {
        writeln!(
            out,
            "\nOn the ladder of {}, where random play is 0:\n{}",
            asked.ladder,
            live(standings)
        )?;
        if manifest.shard == Shard::WHOLE && place.rating.margin() > asked.precision {
            let cause = match place.level {
                _ if !standings.is_complete() => "the match was stopped",
                _ if standings.games() == standings.scheduled() => "--games ran out",
                None => "the engine is beyond the ladder",
                _ if asked.searches > 1 => {
                    "the shards ended early; resume them with a smaller --precision"
                }
                _ => "the games only repeat; give more --openings",
            };
            writeln!(
                out,
                "The interval is wider than {} Elo on either side, since {cause}.",
                asked.precision
            )?;
        }
    }
    Ok(())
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
    let header =
        ["engine", "limits", "points", "rating", "ms/move", "nodes/s", "forfeits", "replayed"];
    let ratings = standings.ratings();
    // An engine with only a lower bound is above all that have a figure.
    let rank = |at: usize| match ratings[at].interval {
        (Some(low), None) => (2, low),
        (None, high) => (0, high.unwrap_or(0.0)),
        _ => (1, ratings[at].elo.unwrap_or(0.0)),
    };
    let mut order = Vec::from_iter((0..ratings.len()).filter(|&at| standings.takes_part(at)));
    order.sort_by(|&a, &b| rank(b).0.cmp(&rank(a).0).then(rank(b).1.total_cmp(&rank(a).1)));
    let rows = order.into_iter().map(|at| {
        let (engine, standing, rating) =
            (&standings.manifest.engines[at], &standings.engines()[at], ratings[at]);
        let millis = standing.stats.time_per_move().map(|time| time.as_secs_f64() * 1e3);
        [
            engine.name.clone(),
            engine.limits.clone(),
            format!("{}/{}", standing.score.points(), standing.score.games()),
            match rating.elo {
                Some(elo) if rating.margin() == 0.0 => signed(elo),
                elo => estimate(elo, rating.interval, signed),
            },
            millis.map_or("-".to_owned(), |millis| format!("{millis:.2}")),
            standing.stats.nodes_per_second().map_or("-".to_owned(), grouped),
            standing.forfeits.to_string(),
            standing.replayed.to_string(),
        ]
    });
    // The line above the table has all that there is to say of two engines' ratings.
    let is_shown = |column: usize| header[column] != "rating" || ratings.len() > 2;
    let shown = |row: [String; 8]| {
        Vec::from_iter((0..).zip(row).filter(|it| is_shown(it.0)).map(|it| it.1))
    };
    output::table(2, [header.map(str::to_owned)].into_iter().chain(rows).map(shown))
}

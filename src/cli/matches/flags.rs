//! The groups of flags that `saltus match` has.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use saltus::arena::{Adjudication, Deck, Model, Sprt, Streak};
use saltus::engine::{Board, GameKind, Variant};
use saltus::openings::{BOOKS, Opening, OpeningSet};
use saltus::runtime::{Clock, Limits};

use crate::cli::UsageError;
use crate::cli::flags::SearchFlags;
use crate::cli::input::ColumnsFlag;
use crate::cli::openings::read_openings;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits, for engines with none of their own \
    [default: 20000 nodes, or 100ms with an outside engine; a level below 6 has its own]")]
#[command(mut_arg("time", |time| time.help("Time for each move, such as 200ms")))]
#[command(mut_arg("depth", |depth| depth.help("Plies for each move")))]
#[command(mut_arg("nodes", |nodes| {
    nodes.help("Positions for each move").value_parser(clap::value_parser!(u64).range(1..))
}))]
pub struct LimitFlags {
    /// A game clock and its increment, such as 10+0.1 or 1s+10ms
    #[arg(long, visible_alias = "tc", value_name = "TIME+INC")]
    clock: Option<Clock>,
    #[command(flatten)]
    search: SearchFlags,
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        Limits { clock: self.clock, ..self.search.limits() }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
pub struct OpeningFlags {
    /// A book that `saltus openings` lists, a file, `balanced`, `random` or `none` [default: the
    /// game's book, or else balanced for Phutball]
    #[arg(long, value_name = "BOOK")]
    pub openings: Option<String>,
    /// Play the openings in their own order, unshuffled
    #[arg(long)]
    in_order: bool,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl OpeningFlags {
    /// The openings for a match whose position flags give `board`.
    pub fn deck(&self, board: &Board, columns: ColumnsFlag) -> Result<Deck> {
        let variant = &board.variant();
        ensure!(board.outcome().is_none(), "the game is over before it starts");
        let given = Opening::of(String::new(), board);
        let is_given = given != Opening::default();
        let name = self.openings.as_deref().unwrap_or("none");
        let deck = if self.openings.is_none() && !is_given {
            Deck::usual(variant)
        } else if name.eq_ignore_ascii_case("none") {
            Deck::new("none", vec![given])
        } else if is_given {
            bail!(UsageError("give --openings or a position to start from, not both".into()));
        } else if name.eq_ignore_ascii_case("random") {
            Deck::random()
        } else if name.eq_ignore_ascii_case("balanced") && variant.kind() == GameKind::Phutball {
            Deck::balanced()
        } else if let Some(book) = OpeningSet::named(name) {
            book.check(variant).map_err(UsageError)?;
            Deck::of_book(book)
        } else {
            read_deck(Path::new(name), variant, columns)?
        };
        Ok(if self.in_order { deck.unshuffled() } else { deck })
    }
}

fn read_deck(path: &Path, variant: &Variant, columns: ColumnsFlag) -> Result<Deck> {
    let mut openings = read_openings(path, variant, columns);
    if path != "-" && !path.exists() {
        openings = openings.context(choices(variant.kind()));
    }
    // Without its folder, which may differ between the machines of a cluster.
    Ok(Deck::new(path.file_name().unwrap_or_default().to_string_lossy(), openings?))
}

fn choices(game: GameKind) -> String {
    let books =
        BOOKS.iter().filter(|book| book.game == game).map(|book| format!("{}, ", book.name));
    let balanced = if game == GameKind::Phutball { "balanced, " } else { "" };
    format!("--openings takes {}{balanced}random, none or a file", books.collect::<String>())
}

#[derive(clap::Args)]
#[command(next_help_heading = "Adjudication")]
pub struct AdjudicationFlags {
    /// Draw a game at this length; 0 for no cap [default: 1000 for phutball, else none]
    #[arg(long, value_name = "N")]
    max_plies: Option<u32>,
    /// End a game when both engines put one side at least this far ahead
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(u32).range(1..))]
    win_score: Option<u32>,
    /// For this many plies in a row
    #[arg(long, value_name = "N", default_value_t = 8, requires = "win_score")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..))]
    win_plies: u32,
    /// Draw a game when both engines put neither side more than this far ahead
    #[arg(long, value_name = "SCORE")]
    draw_score: Option<u32>,
    /// For this many plies in a row
    #[arg(long, value_name = "N", default_value_t = 20, requires = "draw_score")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..))]
    draw_plies: u32,
    /// But not before this ply
    #[arg(long, value_name = "N", default_value_t = 60, requires = "draw_score")]
    draw_after: u32,
}

impl AdjudicationFlags {
    pub fn apply(&self, rules: &mut Adjudication) {
        rules.max_plies = self.max_plies.or(rules.max_plies).filter(|&cap| cap > 0);
        rules.win = self.win_score.map(|score| Streak { score, plies: self.win_plies });
        rules.draw = self.draw_score.map(|score| Streak { score, plies: self.draw_plies });
        rules.draw_after = self.draw_score.map_or(0, |_| self.draw_after);
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
pub struct SprtFlags {
    /// Stop once the games show the first engine to be ELO0 stronger, or ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = parse_bounds)]
    sprt: Option<(f64, f64)>,
    /// The scale of ELO0 and ELO1
    #[arg(long, value_name = "normalized|logistic", requires = "sprt", value_parser = parse_model)]
    #[arg(default_value = "normalized")]
    sprt_model: Model,
    /// The chance of accepting ELO1 wrongly
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The chance of accepting ELO0 wrongly
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
}

impl SprtFlags {
    pub(super) fn test(&self) -> Result<Option<Sprt>, UsageError> {
        let test = self.sprt.map(|(elo0, elo1)| {
            Sprt::new(elo0, elo1, self.sprt_model)?.with_error_rates(self.alpha, self.beta)
        });
        test.transpose().map_err(|error| UsageError(format!("--sprt: {error}")))
    }
}

fn parse_bounds(text: &str) -> Result<(f64, f64), &'static str> {
    let both = |(a, b): (&str, &str)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?));
    text.split_once(',').and_then(both).ok_or("give two numbers, such as 0,5")
}

fn parse_model(text: &str) -> Result<Model, &'static str> {
    match &*text.to_lowercase() {
        "normalized" | "normalised" => Ok(Model::Normalized),
        "logistic" => Ok(Model::Logistic),
        _ => Err("the models are `normalized` and `logistic`"),
    }
}

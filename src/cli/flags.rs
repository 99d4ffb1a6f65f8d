//! Flags that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::BoolishValueParser;
use saltus::engine::{Endgames, GameKind, SettingError, Settings};
use saltus::perft::Counting;
use saltus::phutball::{Goal, Options};
use saltus::runtime::Limits;
pub use saltus::runtime::parse_duration;
use saltus::store::{FileKind, Output, Outputs, WriteError};
use saltus::svg::Style;

/// Phutball's rule options.
#[derive(clap::Args, Clone, Copy)]
pub struct RuleFlags {
    /// When a Phutball goal is judged [default: end-of-move]
    #[arg(long, value_name = "end-of-move|on-landing")]
    pub goal: Option<Goal>,
    /// Whether the Phutball may score through a corner [default: yes]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true)]
    pub corner_exit: Option<bool>,
}

impl RuleFlags {
    pub fn options(self) -> Options {
        self.over(Options::default())
    }

    /// `base`, with whatever the flags change.
    pub fn over(self, base: Options) -> Options {
        Options {
            goal: self.goal.unwrap_or(base.goal),
            corner_exit: self.corner_exit.unwrap_or(base.corner_exit),
        }
    }
}

/// Limits on time and work.
#[derive(clap::Args, Clone, Copy)]
pub struct BudgetFlags {
    /// Stop after this long, such as 200ms, 1.5s or 2min
    #[arg(long, value_parser = parse_duration)]
    pub time: Option<Duration>,
    /// Stop after this many positions
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
}

impl BudgetFlags {
    pub fn limits(self) -> Limits {
        Limits { time: self.time, nodes: self.nodes, ..Limits::default() }
    }
}

/// Limits on time, work and depth.
#[derive(clap::Args, Clone, Copy)]
pub struct SearchFlags {
    #[command(flatten)]
    budget: BudgetFlags,
    /// Stop after searching this many plies deep
    #[arg(long, value_name = "N", value_parser = search_depth())]
    depth: Option<u32>,
}

impl SearchFlags {
    pub fn limits(self) -> Limits {
        Limits { depth: self.depth, ..self.budget.limits() }
    }
}

/// What an engine has to search with.
#[derive(clap::Args, Clone)]
pub struct EngineFlags {
    /// Threads to search on; only one is reproducible [default: 1]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// Memory for the transposition table or for solving a peg game, in megabytes or such as 4GB
    /// [default: 64, and for a peg game what is free]
    #[arg(long, visible_alias = "memory", value_name = "SIZE", value_parser = parse_hash)]
    hash: Option<usize>,
    #[command(flatten)]
    endgames: EndgameFlag,
    #[command(flatten)]
    pub weights: WeightsFlag,
}

impl EngineFlags {
    /// For an engine that plays one `game`, or any.
    pub fn settings(&self, game: Option<GameKind>) -> Result<Settings, SettingError> {
        let mut settings = self.weights.settings(game)?;
        (settings.threads, settings.solver_mb) = (self.threads.unwrap_or(1), self.hash);
        settings.hash_mb = self.hash.unwrap_or(settings.hash_mb);
        settings.endgames = self.endgames.choice();
        Ok(settings)
    }
}

/// Which evaluation the engine uses.
#[derive(clap::Args, Clone)]
pub struct WeightsFlag {
    /// Search with weights from `saltus train` [default: built-in]
    #[arg(long, value_name = "PATH")]
    weights: Option<String>,
}

impl WeightsFlag {
    /// The file, which no output may replace.
    pub fn path(&self) -> Option<&Path> {
        self.weights.as_deref().map(Path::new)
    }

    /// The default settings, with these weights. Those of another game than `game` are refused.
    pub fn settings(&self, game: Option<GameKind>) -> Result<Settings, SettingError> {
        let mut settings = Settings::default();
        match (&self.weights, game) {
            (Some(path), Some(game)) => settings.set_for(game, "weights", path)?,
            (Some(path), None) => settings.set("weights", path)?,
            (None, _) => {}
        }
        Ok(settings)
    }
}

/// Reads `--hash` as the engine reads its setting of that name.
fn parse_hash(text: &str) -> Result<usize, SettingError> {
    let mut settings = Settings::default();
    settings.set("hash", text).map(|()| settings.hash_mb)
}

/// What an engine has to play whole games with. A protocol's options start with these values.
#[derive(clap::Args)]
pub struct PlayerFlags {
    #[command(flatten)]
    pub engine: EngineFlags,
    /// A checkers opening book from `saltus book` [default: built-in]
    #[arg(long, value_name = "PATH|none")]
    book: Option<String>,
}

impl PlayerFlags {
    pub fn settings(&self, game: Option<GameKind>) -> Result<Settings, SettingError> {
        let mut settings = self.engine.settings(game)?;
        self.book.iter().try_for_each(|book| settings.set("book", book))?;
        Ok(settings)
    }

    /// The flags that were given, as the keys and values of `match --engine`.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, String)> {
        let EngineFlags { threads, hash, endgames, weights } = &self.engine;
        let flags = [
            ("threads", threads.map(|threads| threads.to_string())),
            ("hash", hash.map(|megabytes| megabytes.to_string())),
            ("endgames", endgames.endgames.as_ref().map(Endgames::to_string)),
            ("weights", weights.weights.clone()),
            ("book", self.book.clone()),
        ];
        flags.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}

/// Which checkers endgame tables the engine uses.
#[derive(clap::Args, Clone)]
pub struct EndgameFlag {
    /// Checkers tables from `saltus endgame build` [default: auto, small ones that are built and
    /// cached, unless a depth or node limit is given]
    #[arg(long, value_name = "DIR|auto|none")]
    endgames: Option<Endgames>,
}

impl EndgameFlag {
    pub fn choice(&self) -> Endgames {
        self.endgames.clone().unwrap_or(Endgames::Automatic)
    }
}

/// The one cap on a solver's memory. Each command's help gives its default.
#[derive(clap::Args, Clone)]
pub struct MemoryFlag {
    /// The most memory to use, in megabytes or such as 4GB [default: 7/8 of what is free]
    #[arg(long, visible_alias = "memory", value_name = "SIZE", value_parser = parse_size)]
    hash: Vec<u64>,
}

impl MemoryFlag {
    /// The least of the caps given, or else `u64::MAX`, which solvers take as all that is free.
    pub fn bytes(&self) -> u64 {
        self.hash.iter().copied().min().unwrap_or(u64::MAX)
    }

    /// The cap in whole megabytes, and no more than is free.
    pub fn megabytes(&self) -> usize {
        (self.bytes().min(saltus::runtime::usable_memory()) >> 20) as usize
    }
}

/// Gives [`MemoryFlag`] a default: `#[command(mut_arg("hash", memory_default("2048")))]`.
pub fn memory_default(size: &'static str) -> impl FnOnce(clap::Arg) -> clap::Arg {
    move |flag| flag.default_value(size).help("The most memory to use, in megabytes or such as 4GB")
}

/// Reads `500MB` or `1.5G` as bytes, in powers of 1,024. A bare number is megabytes.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let units = parse_size::Config::new().with_binary().with_default_factor(1 << 20);
    units.parse_size(text.trim()).map_err(|error| format!("{error}; write a size such as 500MB"))
}

/// Leave to replace a file that the rule for [`Outputs`] protects.
#[derive(clap::Args, Clone, Copy)]
pub struct OverwriteFlag {
    /// Replace an output file even if it holds games, or something of another kind
    #[arg(long)]
    pub overwrite: bool,
}

impl OverwriteFlag {
    /// The outputs of a run that reads `inputs`.
    pub fn outputs(self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Outputs {
        Outputs::new(self.overwrite, inputs)
    }
}

/// How the picture of `--svg` is drawn.
#[derive(clap::Args)]
pub struct StyleFlags {
    /// Draw the picture from the other side
    #[arg(long, requires = "svg")]
    flip: bool,
    /// Put this text under the picture
    #[arg(long, value_name = "TEXT", requires = "svg", allow_hyphen_values = true)]
    caption: Option<String>,
    /// Draw the picture in black and white, for print
    #[arg(long, visible_alias = "bw", alias = "monochrome", requires = "svg")]
    black_and_white: bool,
}

impl StyleFlags {
    pub fn style(&self) -> Style {
        let caption = self.caption.clone().unwrap_or_default();
        Style { flipped: self.flip, caption, monochrome: self.black_and_white }
    }
}

/// For a command whose only file is a picture.
#[derive(clap::Args)]
pub struct SvgFlags {
    /// Also save the board as a picture, with any move that is found
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    style: StyleFlags,
    #[command(flatten)]
    overwrite: OverwriteFlag,
}

impl SvgFlags {
    pub fn style(&self) -> Style {
        self.style.style()
    }

    pub fn claim(&self, input: Option<&PathBuf>) -> Result<Option<Output>, WriteError> {
        self.overwrite.outputs(input).claim_any(self.svg.as_deref(), FileKind::Picture)
    }
}

/// The parser for `--threads`.
pub fn thread_count() -> clap::builder::RangedU64ValueParser<usize> {
    (1..=Settings::MAX_THREADS as u64).into()
}

/// The parser for `--depth`.
pub fn search_depth() -> clap::builder::RangedU64ValueParser<u32> {
    (1..=u64::from(saltus::search::MAX_DEPTH)).into()
}

/// Which moves count as one.
#[derive(clap::Args, Clone, Copy)]
pub struct CountingFlag {
    /// Take jumps with the same start, end and captures as one move
    #[arg(long)]
    distinct: bool,
}

impl CountingFlag {
    pub fn counting(self) -> Counting {
        if self.distinct { Counting::Distinct } else { Counting::Paths }
    }
}

/// Gives `--json` to every command, but for those whose output has a form of its own.
pub fn offer_json(command: clap::Command) -> clap::Command {
    let json = clap::arg!(--json "Print one JSON object").help_heading(None);
    match command.get_name() {
        _ if command.has_subcommands() => command.mut_subcommands(offer_json),
        "play" | "ugi" | "hub" | "format" | "completions" => command,
        _ => command.arg(json),
    }
}

pub fn asks_for_json(matches: &clap::ArgMatches) -> bool {
    match matches.subcommand() {
        Some((_, inner)) => asks_for_json(inner),
        None => matches!(matches.try_get_one("json"), Ok(Some(true))),
    }
}

/// Lets a script pass the same flags to every command. One that has no use for a flag ignores it,
/// which is safe for these since none of them can change its answer.
pub fn tolerate_shared(command: clap::Command) -> clap::Command {
    if command.has_subcommands() {
        return command.mut_subcommands(tolerate_shared);
    }
    let flag = |name| clap::Arg::new(name).long(name).hide(true);
    let shared = [
        flag("threads").value_parser(thread_count()),
        flag("hash").value_parser(parse_size),
        flag("seed").value_parser(clap::value_parser!(u64)),
        flag("endgames").value_parser(["none"]),
    ];
    shared.into_iter().fold(command, |command, flag| {
        let is_own = command.get_arguments().any(|own| own.get_long() == flag.get_long());
        if is_own { command } else { command.arg(flag) }
    })
}

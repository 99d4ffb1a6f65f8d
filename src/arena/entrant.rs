//! An engine in a match, and how long it may think.

use std::time::Duration;

use super::{EngineSpec, Listing, names};
use crate::checkers::Network;
use crate::checkers::endgame::Tables;
use crate::engine::{self, Endgames, GameKind, Level, Settings};
use crate::phutball::Weights;
use crate::protocol::{OutsideEngine, Protocol};
use crate::runtime::Limits;

/// With no limit given, a match is by nodes, which makes it reproducible. Only time means the same
/// to two programs, though.
const USUAL_NODES: u64 = 20_000;
const USUAL_TIME: Duration = Duration::from_millis(100);

/// What chooses an [`Entrant`]'s moves.
#[derive(Clone, Debug)]
pub(super) enum Backend {
    BuiltIn(Settings),
    Outside(OutsideEngine),
}

impl Backend {
    fn outside(protocol: Protocol, command: &[&str], options: &[(&str, &str)]) -> Self {
        Self::Outside(OutsideEngine {
            protocol,
            command: command.iter().map(|&word| word.into()).collect(),
            options: options.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
            folder: None,
        })
    }
}

/// An engine in a match, with its name and its limits for each move. A clock is given as it stands
/// at the start of a game.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// What reports and records call it.
    pub name: String,
    /// Whether that was chosen for it, and so gives way to the name in a saved match.
    has_default_name: bool,
    pub(super) backend: Backend,
    /// Its settings in words. They are saved, and must be the same to resume or merge a match.
    pub(super) setup: String,
    pub(super) limits: Limits,
    /// The match's default limits, if it is a weak level that has its own in their place.
    waived_limits: Option<Limits>,
    /// A level of the ladder errs afresh in every game, so that it cannot be learnt by heart.
    pub(super) is_rung: bool,
    /// How often a game that it forfeits is played again before the forfeit is scored.
    pub replays: u32,
}

impl Entrant {
    /// saltus itself, in this process.
    pub fn built_in(name: &str, settings: Settings, limits: Limits) -> Self {
        Self::new(name, Backend::BuiltIn(settings), limits)
    }

    /// A program that speaks the Universal Game Interface. `command` is the program and its
    /// arguments, and `options` are the names and values to set before play.
    pub fn ugi(name: &str, command: &[&str], options: &[(&str, &str)], limits: Limits) -> Self {
        Self::new(name, Backend::outside(Protocol::Ugi, command, options), limits)
    }

    /// A checkers program that speaks Hub, given as for [`Entrant::ugi`].
    pub fn hub(name: &str, command: &[&str], options: &[(&str, &str)], limits: Limits) -> Self {
        Self::new(name, Backend::outside(Protocol::Hub, command, options), limits)
    }

    /// A level as the ladder has it.
    pub(super) fn rung(level: Level) -> Self {
        let (settings, limits) = (
            Settings { level, hash_mb: 1, ..Settings::default() },
            level.limits_or_usual(Limits::default()),
        );
        Self { is_rung: true, ..Self::built_in(&format!("level {level}"), settings, limits) }
    }

    /// Takes a saved match's name and limits for it, where its own are only defaults.
    pub(super) fn recall(&mut self, saved: Listing) {
        let waived = self.waived_limits.map(|limits| Self { limits, ..self.clone() });
        if let Some(waived) = waived.filter(|it| it.limits_in_words() == saved.limits) {
            *self = waived;
        }
        if self.has_default_name {
            self.name = saved.name;
        }
    }

    fn weak_level(&self) -> Option<Level> {
        let Backend::BuiltIn(settings) = &self.backend else { return None };
        Some(settings.level).filter(|&level| level < Level::FULL)
    }

    fn new(name: &str, backend: Backend, limits: Limits) -> Self {
        Self {
            name: name.to_owned(),
            has_default_name: false,
            backend,
            setup: String::new(),
            limits,
            waived_limits: None,
            is_rung: false,
            replays: 0,
        }
    }

    /// Whether it is another program.
    pub fn is_outside(&self) -> bool {
        matches!(self.backend, Backend::Outside(_))
    }

    /// Whether its moves depend on how fast the machine is.
    pub fn is_timed(&self) -> bool {
        self.limits.time.is_some() || self.limits.clock.is_some()
    }

    /// Its limits, as in `clock=10+0.1,depth=8`.
    pub(super) fn limits_in_words(&self) -> String {
        let Limits { time, depth, nodes, clock } = self.limits;
        let seconds = |time: Duration| format!("{}s", time.as_nanos() as f64 / 1e9);
        let limits = [
            clock.map(|c| format!("clock={}+{}", seconds(c.remaining), seconds(c.increment))),
            time.map(|time| format!("time={}", seconds(time))),
            nodes.map(|nodes| format!("nodes={nodes}")),
            depth.map(|depth| format!("depth={depth}")),
        ];
        limits.into_iter().flatten().collect::<Vec<_>>().join(",")
    }
}

impl EngineSpec {
    /// The engines of `specs`, with the files that they name read. Those with no limit of their
    /// own get `limits`, and those with no name are named by what differs between them.
    ///
    /// If `limits` has none either, they get 20,000 nodes, or 100 ms if there is an outside engine.
    /// A level below 6 keeps to its own limit, unless it is to have as many nodes as level 6.
    pub fn entrants(
        specs: &[Self],
        game: GameKind,
        limits: Limits,
    ) -> Result<Vec<Entrant>, engine::Error> {
        let names = names::choose(specs);
        let entrants =
            specs.iter().zip(names).map(|(spec, name)| spec.entrant(&name, game, limits));
        let mut entrants = entrants.collect::<Result<Vec<_>, _>>()?;
        let has_outsider = specs.iter().any(Self::is_outside);
        let usual =
            if has_outsider { Limits::time(USUAL_TIME) } else { Limits::nodes(USUAL_NODES) };
        let may_waive = has_outsider || entrants.iter().all(|it| it.weak_level().is_some());
        for entrant in entrants.iter_mut().filter(|it| it.limits == Limits::default()) {
            (entrant.limits, entrant.waived_limits) = match entrant.weak_level() {
                Some(level) if may_waive => (level.limits_or_usual(entrant.limits), Some(usual)),
                _ => (usual, None),
            };
        }
        Ok(entrants)
    }

    fn entrant(
        &self,
        name: &str,
        game: GameKind,
        limits: Limits,
    ) -> Result<Entrant, engine::Error> {
        let mut setup = self.setup.clone();
        let backend = if let Some(engine) = self.outside() {
            Backend::Outside(engine)
        } else {
            let mut settings = Settings { endgames: Endgames::Automatic, ..Settings::default() };
            for (key, value) in &mut setup {
                settings.set_for(game, key, value)?;
                *value = contents(&settings, key)?.unwrap_or_else(|| value.clone());
            }
            Backend::BuiltIn(settings)
        };
        let limits = if self.limits == Limits::default() { limits } else { self.limits };
        let setup =
            Vec::from_iter(setup.iter().map(|(key, value)| format!("{key}={value}"))).join(",");
        Ok(Entrant {
            setup,
            has_default_name: self.name.is_none(),
            ..Entrant::new(name, backend, limits)
        })
    }
}

/// What a setting's file holds. A match is resumed or merged with the same, wherever it is kept.
fn contents(settings: &Settings, key: &str) -> Result<Option<String>, engine::Error> {
    let Settings { network, model, book, endgames, .. } = settings;
    let weights =
        || network.as_ref().map(Network::checksum).or(model.as_ref().map(Weights::checksum));
    Ok(match (key, endgames) {
        ("weights", _) => weights().map(|checksum| format!("{checksum:08x}")),
        ("book", _) if book.positions() == 0 => Some("none".to_owned()),
        ("book", _) => Some(format!("{:08x}", book.checksum())),
        ("endgames", Endgames::Folder(path)) => {
            Some(format!("{}-piece", Tables::open(path)?.pieces()))
        }
        _ => None,
    })
}

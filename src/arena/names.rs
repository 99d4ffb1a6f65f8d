//! Names the engines of a match by what differs between them.

use std::path::Path;

/// What there is to name an engine by.
pub(super) struct Traits<'a> {
    /// The name that it was given.
    pub given: Option<&'a str>,
    /// An outside engine's program.
    pub program: Option<&'a str>,
    /// The program's arguments, and each `KEY=VALUE` of its own.
    pub words: Vec<String>,
}

impl Traits<'_> {
    fn stem(&self) -> &str {
        let stem = self.program.and_then(|program| Path::new(program).file_stem()?.to_str());
        self.given.or(stem).unwrap_or("saltus")
    }

    /// Unless `in_full`, no folder is named, since that may differ between a cluster's machines.
    fn words(&self, in_full: bool) -> Vec<String> {
        let shorten = |word: &String| {
            let (key, value) = word.split_at(word.find('=').map_or(0, |at| at + 1));
            key.to_owned()
                + Path::new(value).file_name().and_then(|it| it.to_str()).unwrap_or(value)
        };
        match in_full {
            true => self.program.map(str::to_owned).into_iter().chain(self.words.clone()).collect(),
            false => self.words.iter().map(shorten).collect(),
        }
    }
}

/// Each engine's given name, or else its program's. Those that would share one add what sets them
/// apart, as in `saltus level=2`, or their number if nothing does.
pub(super) fn choose(engines: &[Traits]) -> Vec<String> {
    let names = |in_full| {
        let name = |engine: &Traits| {
            let kin = engines.iter().filter(|other| other.stem() == engine.stem());
            let kin = Vec::from_iter(kin.map(|other| other.words(in_full)));
            let mut words = engine.words(in_full);
            words
                .retain(|it| engine.given.is_none() && !kin.iter().all(|other| other.contains(it)));
            [engine.stem(), &words.join(" ")].join(" ").trim_end().replace(char::is_control, " ")
        };
        Vec::from_iter(engines.iter().map(name))
    };
    let is_shared =
        |names: &[String], name: &String| names.iter().filter(|it| *it == name).count() > 1;
    let clashes = |names: &Vec<String>| names.iter().filter(|name| is_shared(names, name)).count();
    let names = std::cmp::min_by_key(names(false), names(true), clashes);
    let numbered = (1..).zip(engines).zip(&names).map(|((number, engine), name): ((u32, _), _)| {
        let is_twin = engine.given.is_none() && is_shared(&names, name);
        if is_twin { format!("{name}-{number}") } else { name.clone() }
    });
    numbered.collect()
}

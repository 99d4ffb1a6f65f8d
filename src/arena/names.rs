//! Names the engines of a match by what differs between them.

use std::path::Path;

use super::EngineSpec;

/// The name that it was given, or else its program's.
fn stem(engine: &EngineSpec) -> &str {
    let stem = engine.command.first().and_then(|program| Path::new(program).file_stem()?.to_str());
    engine.name.as_deref().or(stem).unwrap_or("saltus")
}

/// Its command, and each `KEY=VALUE` of its own. Unless `in_full`, no folder is named, since that
/// may differ between a cluster's machines.
fn words(engine: &EngineSpec, in_full: bool) -> Vec<String> {
    let shorten = |word: &String| {
        let (key, value) = word.split_at(word.find('=').map_or(0, |at| at + 1));
        key.to_owned() + Path::new(value).file_name().and_then(|it| it.to_str()).unwrap_or(value)
    };
    match in_full {
        true => engine.command.iter().chain(&engine.words).cloned().collect(),
        false => engine.command.iter().skip(1).chain(&engine.words).map(shorten).collect(),
    }
}

/// Each engine's given name, or else its program's. Those that would share one add what sets them
/// apart, as in `saltus level=2`, or their number if nothing does.
pub(super) fn choose(engines: &[EngineSpec]) -> Vec<String> {
    let names = |in_full| {
        let name = |engine: &EngineSpec| {
            let kin = engines.iter().filter(|other| stem(other) == stem(engine));
            let kin = Vec::from_iter(kin.map(|other| words(other, in_full)));
            let mut own = words(engine, in_full);
            own.retain(|it| engine.name.is_none() && !kin.iter().all(|other| other.contains(it)));
            [stem(engine), &own.join(" ")].join(" ").trim_end().replace(char::is_control, " ")
        };
        Vec::from_iter(engines.iter().map(name))
    };
    let is_shared =
        |names: &[String], name: &String| names.iter().filter(|it| *it == name).count() > 1;
    let clashes = |names: &Vec<String>| names.iter().filter(|name| is_shared(names, name)).count();
    let names = std::cmp::min_by_key(names(false), names(true), clashes);
    let numbered = (1..).zip(engines).zip(&names).map(|((number, engine), name): ((u32, _), _)| {
        let is_twin = engine.name.is_none() && is_shared(&names, name);
        if is_twin { format!("{name}-{number}") } else { name.clone() }
    });
    numbered.collect()
}

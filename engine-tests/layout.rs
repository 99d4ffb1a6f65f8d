//! What keeps the source in order.

use std::fs;
use std::path::{Path, PathBuf};

fn files_in(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.is_file().then(|| path.to_owned())),
    }
}

fn code(path: &Path) -> String {
    let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_module_imports_only_those_above_it() {
    let order = "runtime svg text game store perft retrograde search checkers pegs phutball record \
                 engine openings study page protocol arena learning train";
    let (order, games) = (Vec::from_iter(order.split(' ')), ["checkers", "pegs", "phutball"]);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (rank, module) in order.iter().enumerate() {
        let files =
            [source.join(module), source.join(format!("{module}.rs"))].map(|it| files_in(&it));
        assert!(!files.concat().is_empty(), "there is no module {module}");
        let is_rival =
            |other: &&str| other != module && games.contains(module) && games.contains(other);
        let barred = Vec::from_iter(
            order[rank + 1..].iter().copied().chain(games.into_iter().filter(is_rival)),
        );
        for file in files.concat() {
            for path in code(&file).split("crate::").skip(1) {
                let names = path
                    .strip_prefix('{')
                    .map_or(path.split(':').next(), |list| list.split('}').next());
                let mut names = names
                    .unwrap()
                    .split(',')
                    .map(|name| name.trim().split([':', ';']).next().unwrap());
                assert!(
                    !names.any(|name| barred.contains(&name)),
                    "{}: {path:.40}",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn every_ignored_test_is_run_by_a_script() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let scripts: String = files_in(&root.join(".ci")).iter().map(|path| code(path)).collect();
    let filters = Vec::from_iter(scripts.split_whitespace().filter(|word| word.contains('_')));
    let sources = [files_in(&root.join("src")), files_in(&root.join("engine-tests"))].concat();
    for file in sources.iter().filter(|file| file.extension().is_some_and(|it| it == "rs")) {
        for test in code(file).split(concat!("#[", "ignore")).skip(1) {
            let name = test.split_once("fn ").unwrap().1.split('(').next().unwrap();
            assert!(filters.iter().any(|filter| name.contains(filter)), "no script runs {name}");
        }
    }
}

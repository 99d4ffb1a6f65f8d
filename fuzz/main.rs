//! libFuzzer's entry to the targets in `targets/`. One program serves all, so they link only once.

#![no_main]

mod targets;

use std::path::Path;
use std::sync::LazyLock;

use targets::{Target, targets};

/// The target that `FUZZ_TARGET` names. Without one, the program lists them.
static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    targets().find(|target| target.name == name).unwrap_or_else(|| {
        targets().for_each(|target| println!("{}", target.name));
        std::process::exit(if name.is_empty() { 0 } else { 2 })
    })
});

fn plant_seeds() {
    let seeds = (TARGET.seeds)();
    let Some(corpus) = std::env::var_os("FUZZ_CORPUS") else { return };
    for (number, seed) in seeds.iter().enumerate() {
        let path = Path::new(&corpus).join(format!("seed-{number}"));
        std::fs::write(path, seed).expect("the corpus is a writable folder");
    }
}

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |data: &[u8]| (TARGET.run)(data));

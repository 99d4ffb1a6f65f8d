//! What the fuzzer calls: a target for each parser and each stored format.
//!
//! A target takes any bytes, reads them as its format and uses the result. It may refuse them, but
//! it must not panic, hang or take much memory. `fuzz/run` drives the targets with libFuzzer, and
//! the tests here run them on their seeds.

mod arena;
mod checkers;
mod envelope;
mod page;
mod phutball;
mod records;

/// One format under test.
pub struct Target {
    /// What `fuzz/run` calls it.
    pub name: &'static str,
    /// Reads and uses one input.
    pub run: fn(&[u8]),
    /// Valid inputs for the fuzzer to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every target.
pub fn targets() -> impl Iterator<Item = &'static Target> {
    let areas = [
        envelope::TARGETS,
        checkers::TARGETS,
        phutball::TARGETS,
        records::TARGETS,
        arena::TARGETS,
        page::TARGETS,
    ];
    areas.into_iter().flatten()
}

/// An input as the text that a file of those bytes would give.
fn text(data: &[u8]) -> String {
    crate::text::read(data).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    #[test]
    fn every_target_survives_its_seeds_and_some_damage_to_them() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for target in super::targets() {
            let seeds = (target.seeds)();
            assert!(!seeds.is_empty(), "{} has no seeds", target.name);
            for seed in seeds {
                (target.run)(&seed);
                for _ in 0..10 {
                    let (mut damaged, at) = (seed.clone(), random.random_range(0..seed.len()));
                    (target.run)(&damaged[..at]);
                    damaged[at] = seed[random.random_range(0..seed.len())];
                    (target.run)(&damaged);
                }
            }
        }
    }
}

//! The fuzzer's targets, on their seeds.

#[path = "../fuzz/targets/mod.rs"]
mod targets;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::checkers::Network;

#[test]
fn every_target_survives_its_seeds_and_some_damage_to_them() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for target in targets::targets() {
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

#[test]
fn a_weight_that_could_overflow_is_refused() {
    let [pieces, biases, narrow, rest] = [4 * 4 * 32 * 256, 13 * 13 * 2 * 16, 4 * 16 * 128, 2368];
    let read = |last_narrow: i16| {
        let mut weights = vec![[0; 2]; pieces + biases + narrow + rest];
        weights[pieces + biases + narrow - 1] = last_narrow.to_le_bytes();
        Network::read(&targets::container::packed(b"CHEKNET\0", weights.as_flattened())[..])
    };
    assert!(read(-64).is_ok());
    assert!(read(-65).unwrap_err().to_string().contains("out of range"));
}

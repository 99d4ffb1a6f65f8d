//! Hashes that are the same in every build, so that node counts are too.

/// The high half of a product.
#[inline(always)]
const fn high_product(a: u64, b: u64) -> u64 {
    if cfg!(not(target_family = "wasm")) {
        return ((a as u128 * b as u128) >> 64) as u64;
    }
    // WebAssembly has no wide multiplication, and would call a general routine.
    const LOW: u64 = u32::MAX as u64;
    let middle = (a >> 32) * (b & LOW) + (((a & LOW) * (b & LOW)) >> 32);
    (a >> 32) * (b >> 32) + (middle >> 32) + (((a & LOW) * (b >> 32) + (middle & LOW)) >> 32)
}

/// Multiplies, and folds the high half of the product into the low.
#[inline(always)]
pub(crate) const fn fold(a: u64, b: u64) -> u64 {
    if cfg!(target_family = "wasm") {
        return a.wrapping_mul(b) ^ high_product(a, b);
    }
    let product = a as u128 * b as u128;
    product as u64 ^ (product >> 64) as u64
}

/// Spreads every bit of `value` over the result.
#[inline(always)]
pub(crate) const fn mix(value: u64) -> u64 {
    fold(fold(value ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15), 0xb7e1_5162_8aed_2a6b)
}

/// Maps a well-mixed key evenly onto `0..slots`, without a division.
#[inline(always)]
pub(crate) const fn slot(key: u64, slots: usize) -> usize {
    high_product(key, slots as u64) as usize
}

/// A map that is keyed by positions. Nothing may depend on its order.
pub(crate) type Memo<K, V> =
    std::collections::HashMap<K, V, std::hash::BuildHasherDefault<ahash::AHasher>>;

//! Chooses the instruction set at run time, so that one binary is fast wherever it is installed.

use std::sync::LazyLock;

/// The most threads that one search or count uses.
pub const MAX_THREADS: usize = 256;

/// Knows whether this processor has AVX2, BMI2 and POPCNT.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    has_avx2: bool,
}

impl Cpu {
    /// Asks the processor. `SALTUS_CPU=portable` selects the plain code, to compare the two.
    pub(crate) fn detect() -> Self {
        static DETECTED: LazyLock<bool> = LazyLock::new(|| {
            supports_avx2() && std::env::var_os("SALTUS_CPU").is_none_or(|name| name != "portable")
        });
        Self { has_avx2: *DETECTED }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(crate) fn has_avx2(self) -> bool {
        self.has_avx2
    }

    /// The bits of `value` in the places `from`, in order, in as many places `to`.
    #[inline(always)]
    pub(crate) fn move_bits(self, value: u64, mut from: u64, mut to: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            use std::arch::x86_64::{_pdep_u64, _pext_u64};
            // SAFETY: `detect` is the only constructor, and it found BMI2.
            return unsafe { _pdep_u64(_pext_u64(value, from), to) };
        }
        if from == to {
            return value & to;
        }
        let mut moved = 0;
        while from != 0 {
            moved |= to & to.wrapping_neg() & (value >> from.trailing_zeros() & 1).wrapping_neg();
            (from, to) = (from & (from - 1), to & (to - 1));
        }
        moved
    }

    /// Runs the best of two compilations of `work`.
    ///
    /// Only inlined code is compiled twice, so mark the closure and the hot functions that it
    /// calls `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `detect` is the only constructor, and it found every enabled feature.
            return unsafe { with_avx2(work) };
        }
        portable(work)
    }
}

/// Starts to bring `value` into the cache, where the processor has a way to ask for that.
/// Without it a checkers search with a 64 MB table takes 8% longer.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let _address = std::ptr::from_ref(value).cast::<i8>();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads and writes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
    }
}

#[cfg(target_arch = "x86_64")]
fn supports_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn supports_avx2() -> bool {
    false
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(never)]
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

//! Vector arithmetic that the compiler cannot be trusted to find in a plain loop. It gives the same
//! values on every processor.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

#[cfg(target_arch = "x86_64")]
use bytemuck::cast;

use super::cpu::Cpu;

impl Cpu {
    /// Adds `from` times `scale`. Left to itself, the compiler makes a loop of these scalar in
    /// some builds, and the prover then takes 70% longer.
    #[inline(always)]
    pub(crate) fn add_scaled(self, to: &mut [f32; 16], from: &[f32; 16], scale: f32) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2() {
            let [mut sums, terms]: [[__m256; 2]; 2] = cast([*to, *from]);
            for half in 0..2 {
                // SAFETY: `has_avx2` vouches for AVX2.
                sums[half] = unsafe {
                    _mm256_add_ps(sums[half], _mm256_mul_ps(terms[half], _mm256_set1_ps(scale)))
                };
            }
            return *to = cast(sums);
        }
        (0..16).for_each(|index| to[index] += from[index] * scale);
    }

    /// The sum of the products of `a`, raised to at least zero, and `b`. `N` is a multiple of 16.
    #[inline(always)]
    pub(crate) fn rectified_dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2() {
            // SAFETY: `has_avx2` vouches for AVX2.
            return unsafe {
                let total = products(a, b, true);
                let [low, high]: [__m128i; 2] = cast(total);
                let four = _mm_add_epi32(low, high);
                let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
            };
        }
        dot(&a.map(|it| it.max(0)), b)
    }

    /// The sum of the products of `a` and each of the `rows`. `N` is a multiple of 16.
    #[inline(always)]
    pub(crate) fn dots<const N: usize>(self, a: &[i16; N], rows: &[[i16; N]; 8]) -> [i32; 8] {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2() {
            // SAFETY: `has_avx2` vouches for AVX2.
            return unsafe {
                let mut pairs = [_mm256_setzero_si256(); 4];
                for (pair, [first, second]) in pairs.iter_mut().zip(rows.as_chunks().0) {
                    *pair =
                        _mm256_hadd_epi32(products(a, first, false), products(a, second, false));
                }
                let low = _mm256_hadd_epi32(pairs[0], pairs[1]);
                let high = _mm256_hadd_epi32(pairs[2], pairs[3]);
                let crossed = _mm256_permute2x128_si256::<0x21>(low, high);
                cast(_mm256_add_epi32(_mm256_blend_epi32::<0xf0>(low, high), crossed))
            };
        }
        rows.each_ref().map(|row| dot(a, row))
    }
}

#[inline(never)]
fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    a.iter().zip(b).fold(0, |total, (&a, &b)| total.wrapping_add(i32::from(a) * i32::from(b)))
}

/// # Safety
///
/// The processor must have AVX2.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn products<const N: usize>(a: &[i16; N], b: &[i16; N], rectified: bool) -> __m256i {
    // SAFETY: the caller vouches for AVX2.
    unsafe {
        let mut total = _mm256_setzero_si256();
        for (&a, &b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
            let a =
                if rectified { _mm256_max_epi16(cast(a), _mm256_setzero_si256()) } else { cast(a) };
            total = _mm256_add_epi32(total, _mm256_madd_epi16(a, cast(b)));
        }
        total
    }
}

//! Counts of positions, which soon outgrow every integer.

use std::fmt;

/// A count that is exact while it fits in 128 bits, and approximate beyond.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Magnitude {
    exact: Option<u128>,
    log10: f64,
}

impl Magnitude {
    /// The count, if it fits.
    pub(super) fn to_u64(self) -> Option<u64> {
        self.exact?.try_into().ok()
    }

    /// The ways to put `disks` on `pegs`, which is C(disks + pegs - 1, pegs - 1).
    pub(super) fn arrangements(disks: u64, pegs: usize) -> Self {
        let bars = pegs as u64 - 1;
        let (few, many) = (bars.min(disks), bars.max(disks));
        (1..=few).fold(Self::from(1), |count, step| count.scaled(many + step, step))
    }

    /// Rounds up.
    pub(super) fn scaled(self, times: u64, over: u64) -> Self {
        let exact = self.exact.and_then(|count| count.checked_mul(times.into()));
        Self {
            exact: exact.map(|product| product.div_ceil(over.into())),
            log10: self.log10 + (times as f64 / over as f64).log10(),
        }
    }

    pub(super) fn at_most(self, limit: u64) -> bool {
        self.to_u64().is_some_and(|count| count <= limit)
    }

    /// This many bytes, in a unit that suits them.
    pub(super) fn as_bytes(self) -> String {
        let Some(bytes) = self.to_u64() else { return format!("{self} bytes") };
        match (bytes.max(1).ilog2() / 10) as usize {
            0 => format!("{bytes} bytes"),
            power => {
                let unit = ["kB", "MB", "GB", "TB", "PB", "EB"][power - 1];
                format!("{:.1} {unit}", bytes as f64 / (1u64 << (10 * power)) as f64)
            }
        }
    }
}

impl From<u64> for Magnitude {
    fn from(count: u64) -> Self {
        Self { exact: Some(count.into()), log10: (count as f64).log10() }
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.exact {
            Some(count) => count.fmt(out),
            None => {
                write!(out, "about {:.1}e{}", 10f64.powf(self.log10.fract()), self.log10.trunc())
            }
        }
    }
}

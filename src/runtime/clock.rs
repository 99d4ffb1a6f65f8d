//! The time, which in WebAssembly only the host knows.

#[cfg(target_family = "wasm")]
pub(crate) use hosted::Instant;
#[cfg(target_family = "wasm")]
pub use hosted::set_clock;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

#[cfg(target_family = "wasm")]
mod hosted {
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::time::Duration;

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// Tells saltus how to read the time since any fixed moment. Call it once, before any work.
    ///
    /// Without a clock, each look at the time counts as 50 microseconds, so that limits still end.
    pub fn set_clock(now: fn() -> Duration) {
        CLOCK.get_or_init(|| now);
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Instant(Duration);

    impl Instant {
        pub(crate) fn now() -> Self {
            static MICROSECONDS: AtomicU64 = AtomicU64::new(0);
            let counted = || Duration::from_micros(MICROSECONDS.fetch_add(50, Relaxed));
            Self(CLOCK.get().map_or_else(counted, |now| now()))
        }

        pub(crate) fn elapsed(self) -> Duration {
            Self::now().0.saturating_sub(self.0)
        }
    }
}

//! The time. WebAssembly has no clock of its own, so there the host supplies one.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use hosted::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[allow(unsafe_code)]
mod hosted {
    use std::ops::Sub;
    use std::time::Duration;

    // SAFETY: it takes nothing, and any number that it returns is valid.
    #[link(wasm_import_module = "ettu")]
    unsafe extern "C" {
        /// The milliseconds since any fixed moment.
        safe fn now() -> f64;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_micros((now() * 1000.0) as u64))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now() - *self
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }
}

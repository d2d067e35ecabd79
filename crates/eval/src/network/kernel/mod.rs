//! The instruction sets that the network runs on, and the choice among them.

mod arithmetic;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

use std::sync::LazyLock;

pub use arithmetic::Kernel;

/// Work that any kernel can do.
pub trait Job {
    type Output;

    fn run(self, kernel: impl Kernel) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Vnni(avx512::Avx512<true>),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

impl Instructions {
    /// All that this CPU has, with their names, from the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = (&'static str, Self)> {
        let known = [
            ("portable", Some(Self::Portable)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", avx2::Avx2::detect().map(Self::Avx2)),
            #[cfg(target_arch = "x86_64")]
            ("avx512", avx512::Avx512::detect().map(Self::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("vnni", avx512::Avx512::detect().map(Self::Vnni)),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            ("neon", Some(Self::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", Some(Self::Simd128)),
        ];
        known.into_iter().filter_map(|(name, found)| Some((name, found?)))
    }

    /// The fastest, unless `ETTU_CPU` in the environment names another that this CPU has.
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<Instructions> = LazyLock::new(|| {
            let wish = std::env::var_os("ETTU_CPU").unwrap_or_default();
            let named = Instructions::available().find(|(name, _)| wish.eq_ignore_ascii_case(name));
            named.or(Instructions::available().last()).map_or(Instructions::Portable, |(_, found)| found)
        });
        *CHOSEN
    }

    #[inline(always)]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => run_with(portable::Portable, job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(kernel) => run_with(kernel, job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(kernel) => run_with(kernel, job),
            #[cfg(target_arch = "x86_64")]
            Self::Vnni(kernel) => run_with(kernel, job),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => run_with(neon::Neon, job),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => run_with(simd128::Simd128, job),
        }
    }
}

#[inline(always)]
fn run_with<J: Job>(kernel: impl Kernel, job: J) -> J::Output {
    kernel.run(
        #[inline(always)]
        move || job.run(kernel),
    )
}

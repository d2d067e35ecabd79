//! The choice of instruction set, made at run time.
//!
//! One binary serves every CPU: hot code is compiled twice, and the tuned copy runs only where the CPU has its
//! instructions. `ETTU_CPU=portable` in the environment forces the other copy. Both give the same results.

#![allow(unsafe_code)]

/// Whether this is an x86-64 CPU with AVX2, FMA, BMI1, BMI2, LZCNT and POPCNT, and they are not switched off.
#[inline(always)]
pub fn is_tuned() -> bool {
    #[cfg(target_arch = "x86_64")]
    return x86::is_tuned();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Runs `work` with the best instructions that this CPU has.
///
/// Only code that is inlined into the call is compiled for them, so mark the closure and what it calls
/// `#[inline(always)]`.
#[inline(always)]
pub fn tuned<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_tuned() {
        // SAFETY: `is_tuned` has just confirmed every feature that `with_features` enables.
        return unsafe { x86::with_features(work) };
    }
    portable(work)
}

#[inline(never)] // Or the recursion of the search is unrolled into functions too large to optimise.
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    /// A search asks several times a node, and this takes one test where the lock takes two.
    static KNOWN_TO_BE_TUNED: AtomicBool = AtomicBool::new(false);

    static IS_TUNED: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
            && !std::env::var_os("ETTU_CPU").is_some_and(|choice| choice.eq_ignore_ascii_case("portable"))
    });

    #[inline(always)]
    pub fn is_tuned() -> bool {
        KNOWN_TO_BE_TUNED.load(Relaxed) || find_out()
    }

    #[cold]
    fn find_out() -> bool {
        if *IS_TUNED {
            KNOWN_TO_BE_TUNED.store(true, Relaxed);
        }
        *IS_TUNED
    }

    #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
    pub fn with_features<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

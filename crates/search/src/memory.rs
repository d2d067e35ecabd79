//! The hash table's memory: zeroed pages straight from the system, and prefetching.

#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::{AtomicI16, AtomicU64};

#[cfg(not(target_family = "wasm"))]
use memmap2::MmapMut;
use rayon::prelude::*;

#[cfg(target_family = "wasm")]
use crate::heap::MmapMut;

/// Half a cache line. Threads race for it freely, since each entry is one word.
#[repr(C, align(32))]
pub struct Bucket {
    pub entries: [AtomicU64; 3],
    /// In a rare race one is another position's, which is only a bad guess.
    pub evaluations: [AtomicI16; 3],
}

pub struct Buckets {
    pages: MmapMut,
    start: *const Bucket,
}

// SAFETY: `start` points into `pages`, which this value owns, and a `Bucket` is only atomics.
unsafe impl Send for Buckets {}
// SAFETY: as for `Send`.
unsafe impl Sync for Buckets {}

impl Buckets {
    /// Reserves the memory. The system supplies each page when it is first used.
    pub fn reserve(bytes: usize) -> io::Result<Self> {
        let mut pages = MmapMut::map_anon(bytes)?;
        // Random access over small pages is mostly TLB misses. This is only a hint, so a refusal is no fault.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self { start: pages.as_mut_ptr().cast(), pages })
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Bucket] {
        // SAFETY: the mapping is page-aligned, initialised and lives as long as `self`. Any bytes make a valid
        // `Bucket`, and while `self` is shared they change only through its atomics.
        unsafe { std::slice::from_raw_parts(self.start, self.pages.len() / size_of::<Bucket>()) }
    }

    pub fn zero(&mut self, pool: Option<&rayon::ThreadPool>) {
        match pool {
            Some(pool) => pool.install(|| self.pages.par_chunks_mut(1 << 24).for_each(|chunk| chunk.fill(0))),
            None => self.pages.fill(0),
        }
    }
}

/// Starts loading a value into the cache.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has this instruction, and it changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
    }
}

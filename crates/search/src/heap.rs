//! WebAssembly cannot map memory, so there the hash table lies on the heap.

use std::io;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(4096))]
struct Page([u8; 4096]);

/// As much of `memmap2::MmapMut` as the table uses: zeroed, page-aligned bytes.
pub struct MmapMut(Vec<Page>);

impl MmapMut {
    pub fn map_anon(bytes: usize) -> io::Result<Self> {
        let (mut pages, count) = (Vec::new(), bytes.div_ceil(size_of::<Page>()));
        pages.try_reserve_exact(count)?;
        pages.resize(count, Page([0; _]));
        Ok(Self(pages))
    }
}

impl Deref for MmapMut {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for MmapMut {
    fn deref_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

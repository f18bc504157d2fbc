//! In place of `system`, where there is no operating system.

use std::ops::{Deref, DerefMut};

/// Bytes that are aligned for any number.
pub struct Pages(Vec<u64>, usize);

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.0)[..self.1]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.0)[..self.1]
    }
}

pub fn zeroed_pages(bytes: usize) -> Option<Pages> {
    Some(Pages(bytemuck::allocation::try_zeroed_vec(bytes.div_ceil(8)).ok()?, bytes))
}

pub fn free_bytes() -> Option<u64> {
    None
}

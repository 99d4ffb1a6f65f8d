//! Large tables: how much memory there is for them, and getting it without a crash.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::MmapMut;

/// The system would not give a table its memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a table of {} MB does not fit in memory", bytes.div_ceil(1 << 20))]
pub struct OutOfMemory {
    bytes: u128,
}

/// The bytes that this process can still take, within its own limits and its container's.
pub(crate) fn available() -> u64 {
    // A 32-bit program cannot address all that its system may have free.
    free_in_system().min(left_under_ulimit().unwrap_or(u64::MAX)).min(isize::MAX as u64)
}

/// What `ulimit -v` and `ulimit -d` leave, where `/proc` tells. Schedulers often set them.
fn left_under_ulimit() -> Option<u64> {
    let read = |name| std::fs::read_to_string(format!("/proc/self/{name}")).ok();
    let (limits, status) = (read("limits")?, read("status")?);
    let number = |text: &str, label: &str| -> Option<u64> {
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse().ok()
    };
    let left = |(limit, used_kb)| {
        Some(number(&limits, limit)?.saturating_sub(number(&status, used_kb)? << 10))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(left)
        .min()
}

fn free_in_system() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    // What macOS calls available includes pages that other programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    match (system.available_memory().min(unused), system.cgroup_limits()) {
        // A system that does not say is left to refuse the allocation itself.
        (0, _) => u64::MAX,
        (free, Some(limits)) => free.min(limits.total_memory.saturating_sub(limits.rss)),
        (free, None) => free,
    }
}

/// A slice of zeroes that costs nothing until it is touched, on huge pages where there are any.
///
/// A `Vec` cannot ask for them. On ordinary pages checkers perft with a 352 MB table takes 1.8
/// times as long, and a search with 64 MB takes 17% longer.
pub(crate) struct Zeroed<T> {
    pages: MmapMut,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Zeroable> Zeroed<T> {
    pub(crate) fn new(len: usize) -> Result<Self, OutOfMemory> {
        const { assert!(align_of::<T>() <= 4096 && !std::mem::needs_drop::<T>()) };
        let refused = OutOfMemory { bytes: len as u128 * size_of::<T>() as u128 };
        let bytes = len.checked_mul(size_of::<T>()).ok_or(refused.clone())?;
        let pages = MmapMut::map_anon(bytes.max(1)).map_err(|_| refused)?;
        // Random probes of small pages miss the TLB. Where the advice fails they are only slower.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self { pages, len, element: PhantomData })
    }
}

impl<T: Zeroable> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is private, page-aligned and `len` elements long. It began as
        // zeroes, which are a valid `T`, and has only been written as `T` since.
        unsafe { std::slice::from_raw_parts(self.pages.as_ptr().cast(), self.len) }
    }
}

impl<T: Zeroable> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes the borrow exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.pages.as_mut_ptr().cast(), self.len) }
    }
}

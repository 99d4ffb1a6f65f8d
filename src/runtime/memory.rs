//! Large tables: how much memory there is for them, and getting it without a crash.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// The system would not give a table its memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a table of {} MB does not fit in memory", bytes.div_ceil(1 << 20))]
pub struct OutOfMemory {
    bytes: u128,
}

/// The bytes that this process can still take, within its own limits and its cgroup's.
pub(crate) fn available() -> u64 {
    // A 32-bit program cannot address all that its system may have free. A system that does not
    // say what is free is left to refuse the allocation itself.
    left_by_system().unwrap_or(u64::MAX).min(isize::MAX as u64)
}

/// The bytes that long work may plan on: less than is free to this process, since taking the last
/// byte would get something killed.
pub fn usable_memory() -> u64 {
    available() / 8 * 7
}

#[cfg(target_family = "wasm")]
fn left_by_system() -> Option<u64> {
    None
}

#[cfg(not(target_family = "wasm"))]
fn left_by_system() -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

    let (mut system, pid) = (sysinfo::System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let sizes = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, sizes);
    let process = system.process(pid)?;
    // What macOS calls available includes pages that other programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    let free = Some(system.available_memory().min(unused)).filter(|&free| free > 0);
    // A cgroup's own figure for free memory counts cached files as used, though they give way.
    let in_cgroup = process.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    let left = [free, in_cgroup].into_iter();
    #[cfg(unix)]
    let left = {
        use rlimit::Resource;
        let ulimits =
            [(Resource::AS, process.virtual_memory()), (Resource::DATA, process.memory())];
        left.chain(ulimits.map(|(limit, used)| Some(limit.get_soft().ok()?.saturating_sub(used))))
    };
    left.flatten().min()
}

/// A slice of zeroes that costs nothing until it is touched, on huge pages where there are any.
///
/// A `Vec` cannot ask for them. On ordinary pages checkers perft with a 352 MB table takes 1.8
/// times as long, and a search with 64 MB takes 17% longer.
pub(crate) struct Zeroed<T> {
    #[cfg(not(target_family = "wasm"))]
    pages: memmap2::MmapMut,
    #[cfg(target_family = "wasm")]
    pages: Box<[CacheLine]>,
    len: usize,
    element: std::marker::PhantomData<T>,
}

/// So that an entry of this size never lies across two.
#[cfg(target_family = "wasm")]
#[derive(Zeroable)]
#[repr(C, align(64))]
struct CacheLine([std::sync::atomic::AtomicU64; 8]);

impl<T: Zeroable> Zeroed<T> {
    pub(crate) fn new(len: usize) -> Result<Self, OutOfMemory> {
        const { assert!(align_of::<T>() <= 64 && !std::mem::needs_drop::<T>()) };
        let refused = OutOfMemory { bytes: len as u128 * size_of::<T>() as u128 };
        #[cfg(target_family = "wasm")]
        let pages = (len.checked_mul(size_of::<T>()))
            .and_then(|bytes| bytemuck::try_zeroed_slice_box(bytes.div_ceil(64)).ok())
            .ok_or(refused)?;
        #[cfg(not(target_family = "wasm"))]
        let pages = (len.checked_mul(size_of::<T>()))
            .and_then(|bytes| memmap2::MmapMut::map_anon(bytes.max(1)).ok())
            .ok_or(refused)?;
        // Random probes of small pages miss the TLB. Where the advice fails they are only slower.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self { pages, len, element: std::marker::PhantomData })
    }
}

impl<T: Zeroable> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the pages are private, aligned and `len` elements long. They began as zeroes,
        // which are a valid `T`, and have only been written as `T` since.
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

//! What Windows knows: the code page of CheckerBoard's text, and where this DLL is.

use std::ffi::{CStr, OsString, c_char, c_int, c_void};
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::{null, null_mut};

const SYSTEM_CODE_PAGE: u32 = 0;
const PINNED_BY_ADDRESS: u32 = 0b101;
const LONGEST_PATH: usize = 32_768;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn MultiByteToWideChar(
        page: u32,
        flags: u32,
        bytes: *const c_char,
        length: c_int,
        wide: *mut u16,
        room: c_int,
    ) -> c_int;
    fn WideCharToMultiByte(
        page: u32,
        flags: u32,
        wide: *const u16,
        length: c_int,
        bytes: *mut u8,
        room: c_int,
        stand_in: *const c_char,
        stood_in: *mut c_int,
    ) -> c_int;
    fn GetModuleHandleExW(flags: u32, address: *const c_void, module: &mut *mut c_void) -> c_int;
    fn GetModuleFileNameW(module: *mut c_void, path: *mut u16, room: u32) -> u32;
}

pub fn decode(text: &CStr) -> String {
    let mut wide = vec![0; text.count_bytes()];
    let length = c_int::try_from(wide.len()).unwrap_or(0);
    // SAFETY: both buffers are `length` long.
    let written = unsafe {
        MultiByteToWideChar(SYSTEM_CODE_PAGE, 0, text.as_ptr(), length, wide.as_mut_ptr(), length)
    };
    String::from_utf16_lossy(&wide[..written as usize])
}

fn encode(character: char) -> Vec<u8> {
    let (mut units, mut bytes) = ([0; 2], [0; 8]);
    let wide = character.encode_utf16(&mut units);
    // SAFETY: each buffer is given with its length.
    let written = unsafe {
        WideCharToMultiByte(
            SYSTEM_CODE_PAGE,
            0,
            wide.as_ptr(),
            wide.len() as c_int,
            bytes.as_mut_ptr(),
            bytes.len() as c_int,
            null(),
            null_mut(),
        )
    };
    bytes[..written as usize].to_vec()
}

/// The caller's room for a C string, or null.
#[repr(transparent)]
pub struct TextBuffer(*mut u8);

// SAFETY: it is only an address. Whoever calls `write` answers for what is done with it.
unsafe impl Sync for TextBuffer {}

impl TextBuffer {
    /// Writes as many whole characters as fit.
    ///
    /// # Safety
    ///
    /// The buffer has `room` bytes, and no other thread is writing to it.
    pub unsafe fn write(&self, room: usize, text: &str) {
        let mut bytes = Vec::new();
        for character in text.chars().map(encode) {
            if bytes.len() + character.len() >= room {
                break;
            }
            bytes.extend(character);
        }
        bytes.push(0);
        if !self.0.is_null() {
            // The window may be reading. The end goes first, so that it always finds one.
            for (offset, byte) in bytes.into_iter().enumerate().rev() {
                // SAFETY: the offset is less than `room`.
                unsafe { self.0.add(offset).write_volatile(byte) };
            }
        }
    }
}

/// The path of this DLL, which from now on stays loaded. CheckerBoard frees an engine when another
/// is chosen, and the threads that build tables would be left running in code that is gone.
pub fn pin_own_module() -> PathBuf {
    let (mut module, mut path) = (null_mut(), vec![0; LONGEST_PATH]);
    // SAFETY: the address is in this DLL, and `path` is given with its length.
    let length = unsafe {
        GetModuleHandleExW(PINNED_BY_ADDRESS, pin_own_module as *const c_void, &mut module);
        GetModuleFileNameW(module, path.as_mut_ptr(), LONGEST_PATH as u32)
    };
    OsString::from_wide(&path[..length as usize]).into()
}

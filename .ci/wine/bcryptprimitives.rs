//! Rust's standard library imports this DLL, which Wine 8 lacks. Never ship it.

#![no_std]

unsafe extern "system" {
    #[link_name = "SystemFunction036"]
    fn RtlGenRandom(buffer: *mut u8, length: u32) -> u8;
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn ProcessPrng(buffer: *mut u8, length: usize) -> i32 {
    unsafe { RtlGenRandom(buffer, length as u32) as i32 }
}

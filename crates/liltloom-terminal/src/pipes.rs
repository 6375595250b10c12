//! On Windows a child inherits every inheritable handle, whatever it is given as its own streams.

use std::io;
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

/// Whoever reads our output then waits for us alone.
#[expect(unsafe_code, reason = "the standard library has no stable way to do this")]
pub fn keep_from_children() {
    for handle in
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()]
    {
        // SAFETY: it only clears a flag, and fails harmlessly on a handle that is not valid.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
}

//! The functions of the WebAssembly module. Requests and answers pass through one buffer.

use std::sync::{Mutex, MutexGuard, PoisonError};

fn buffer() -> MutexGuard<'static, Vec<u8>> {
    static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    BUFFER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives the buffer this length, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn buffer_at(length: usize) -> *mut u8 {
    let mut buffer = buffer();
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// Replaces the request and the input that follows it with the response, and returns its length.
#[unsafe(no_mangle)]
extern "C" fn respond(request_length: usize) -> usize {
    let mut buffer = buffer();
    let (request, input) = buffer.split_at(request_length.min(buffer.len()));
    *buffer = super::respond(request, input).into_bytes();
    buffer.len()
}

//! The public library.

mod exports;
mod playing;
mod signatures;

//! The public library.

mod annotations;
mod exports;
mod playing;
mod signatures;

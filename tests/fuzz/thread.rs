//! Any bytes as the rest of a mailbox's first message, and whatever follows it.
#![no_main]

mod reads_back;

const START: &str = "From a@example.org Mon Nov  2 09:00:00 2026\nMIME-Version: 1.0\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| reads_back::check(START, input));

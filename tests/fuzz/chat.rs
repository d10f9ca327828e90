//! Any bytes below the first lines of a chat.
#![no_main]

mod reads_back;

const START: &str = "[02/11/2026, 09:00] Ana: hi\n[02/11/2026, 09:01] Bo: hi\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| reads_back::check(START, input));

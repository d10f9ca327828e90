//! Any bytes as the headers and parts of one mail.
#![no_main]

mod reads_back;

const START: &str = "MIME-Version: 1.0\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| reads_back::check(START, input));

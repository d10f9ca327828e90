//! Any bytes as a web page.
#![no_main]

mod reads_back;

const START: &str = "<html>";

libfuzzer_sys::fuzz_target!(|input: &[u8]| reads_back::check(START, input));

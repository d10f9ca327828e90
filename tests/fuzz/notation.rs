//! Any bytes, which are read as notation unless they look like something else.
#![no_main]

mod reads_back;

const START: &str = "";

libfuzzer_sys::fuzz_target!(|input: &[u8]| reads_back::check(START, input));

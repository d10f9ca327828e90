//! Any bytes behind a line that makes them YAML.
#![no_main]

mod reads_back;

const START: &str = "players:\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| reads_back::check(START, input));

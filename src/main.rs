//! Chinese checkers by notation.

fn main() {}

//! The output of `explain`, which several tests read.

use super::run;
use std::sync::LazyLock;

pub struct Explanation {
    pub code: String,
    pub severity: String,
    pub text: String,
}

/// What `explain` prints for each code that it lists, in that order.
pub static EXPLANATIONS: LazyLock<Vec<Explanation>> = LazyLock::new(|| {
    let explain = |line: &str| {
        let (code, severity) = line.split_once(' ').unwrap();
        Explanation {
            code: code.to_owned(),
            severity: severity.trim().to_owned(),
            text: run(&format!("explain {code}")).ok(),
        }
    };
    run("explain").ok().lines().map(explain).collect()
});

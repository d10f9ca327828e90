//! What the tests share.

mod binary;
mod explanations;
mod mail;
mod verdicts;

pub use binary::*;
pub use explanations::*;
pub use mail::*;
pub use verdicts::*;

use std::fs;
use std::path::Path;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Whether `STERNHALMA_THOROUGH` is set, as `.ci/run` sets it.
pub fn is_thorough() -> bool {
    std::env::var_os("STERNHALMA_THOROUGH").is_some()
}

/// Chooses a number of seeds or a size of input, by [`is_thorough`].
pub fn quick_or_thorough<T>(quick: T, thorough: T) -> T {
    if is_thorough() { thorough } else { quick }
}

/// The files at or under a path of the project, each as such a path.
pub fn files(under: &str) -> Vec<String> {
    let walk = walkdir::WalkDir::new(root().join(under)).sort_by_file_name();
    let files = walk
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    files
        .map(|entry| {
            entry
                .path()
                .strip_prefix(root())
                .unwrap()
                .to_str()
                .unwrap()
                .replace('\\', "/")
        })
        .collect()
}

pub fn text_of(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

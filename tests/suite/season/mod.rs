//! Searching an archive, and adding up a season.

mod clocks;
mod filters;
mod league;
mod list;
mod names;
mod overruling;
mod positions;
mod site;
mod split;
mod stats;

use crate::harness::{Run, ScratchDir};
use serde_json::Value;

/// The names of the files in a scratch folder's subfolder, in order.
fn file_names(dir: &ScratchDir, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(dir.path(folder)).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// One field of each object that a run printed.
fn field_of_each(run: &Run, field: &str) -> Value {
    let objects = run.json_lines().into_iter();
    objects.map(|object| object[field].clone()).collect()
}

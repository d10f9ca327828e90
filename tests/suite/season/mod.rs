//! Searching an archive, and adding up a season.

mod filters;
mod league;
mod list;
mod positions;
mod stats;

use crate::harness::Run;
use serde_json::Value;

/// One field of each object that a run printed.
fn field_of_each(run: &Run, field: &str) -> Value {
    let objects = run.json_lines().into_iter();
    objects.map(|object| object[field].clone()).collect()
}

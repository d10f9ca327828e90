//! The format: notation, YAML, JSON and PBeM commands.

mod conformance;
mod languages;
mod lenient_notation;
mod pbem;
mod properties;
mod schema;
mod side_lines;
mod yaml;

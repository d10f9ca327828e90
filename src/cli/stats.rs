//! `sternhalma stats`.

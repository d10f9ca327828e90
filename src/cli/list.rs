//! `sternhalma list`.

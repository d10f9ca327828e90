//! `sternhalma end`.

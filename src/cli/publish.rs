//! `sternhalma publish`.

//! `sternhalma analyse`.

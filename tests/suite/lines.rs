//! Side lines and conditional lines.

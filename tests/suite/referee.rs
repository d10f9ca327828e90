//! A referee's decisions.

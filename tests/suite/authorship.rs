//! A message speaks for its author.

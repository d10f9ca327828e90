//! Pages and write-ups.

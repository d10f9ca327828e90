//! Files as programs save them.

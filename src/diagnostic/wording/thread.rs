//! What can go wrong in a thread.

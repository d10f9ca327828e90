//! Where one message ends and an older one begins.

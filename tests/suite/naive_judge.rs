//! A second judge, written from the standard alone.

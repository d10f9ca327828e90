//! Changing a record file in place, keeping every other byte.

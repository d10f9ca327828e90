//! YAML and JSON as other programs write them.

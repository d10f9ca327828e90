//! What can be wrong with YAML or JSON.

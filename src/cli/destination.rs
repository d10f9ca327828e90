//! Where converted games go.

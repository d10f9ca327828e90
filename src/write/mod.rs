//! From records and their outcomes to output: boards, reports, analyses, pages and edited records.
//!
//! It returns text or bytes. It never prints, opens a file or asks the terminal anything.

pub(crate) mod actions;
pub(crate) mod analysis;
pub(crate) mod edit;
pub(crate) mod format;
pub(crate) mod frames;
pub(crate) mod picture;
pub(crate) mod publish;
pub(crate) mod read_back;
pub(crate) mod reference;
pub(crate) mod render;
pub(crate) mod report;

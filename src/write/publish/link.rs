//! A link that holds a game.

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::Record;
use crate::ccn::replay::complete;
use crate::ccn::{link, notation};

/// Fails where part of the record could not be read, or if it is too large.
pub(crate) fn link(base: &str, record: &Record) -> Result<String, Diagnostic> {
    record.check_readable()?;
    link::write(base, &notation::write(&complete(record)))
}

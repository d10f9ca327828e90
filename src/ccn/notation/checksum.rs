//! The `Checksum` tag, which shows whether a thread's record has been edited since it was written.

use crate::ccn::record::{CHECKSUM, Record};
use crate::text::digest;

pub(crate) fn checksum(record: &Record) -> String {
    let mut record = record.clone();
    record.tags.remove_named(CHECKSUM);
    digest(&super::write(&record))
}

pub(crate) fn is_edited(record: &Record) -> bool {
    record.findings.has_errors() || record.tag(CHECKSUM) != Some(&checksum(record))
}

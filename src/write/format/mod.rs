//! Writing a record in notation, YAML or JSON, or as positions to train on.

mod convert;
mod positions;

pub(crate) use convert::Conversion;
pub(crate) use positions::board_letters;

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::notation;
use crate::ccn::record::Record;
use crate::ccn::replay;
use crate::ccn::yaml::{self, Syntax};

/// About as many as JSON takes, so that the buffer for a game seldom has to grow.
const BYTES_PER_TURN: usize = 44;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordFormat {
    Ccn,
    Yaml,
    Json,
}

impl RecordFormat {
    pub(crate) fn of(syntax: Option<Syntax>) -> Self {
        match syntax {
            None => Self::Ccn,
            Some(Syntax::Yaml) => Self::Yaml,
            Some(Syntax::Json) => Self::Json,
        }
    }

    /// The format of a file whose name ends so.
    pub(crate) fn for_extension(extension: Option<&str>) -> Self {
        match extension.map(str::to_ascii_lowercase).as_deref() {
            Some("yaml" | "yml") => Self::Yaml,
            Some("json") => Self::Json,
            _ => Self::Ccn,
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Ccn => "ccn",
            Self::Yaml => "yaml",
            Self::Json => "json",
        }
    }

    /// The text between two games of a file.
    pub(crate) fn separator(self) -> &'static str {
        match self {
            Self::Ccn => "\n",
            Self::Yaml => "---\n",
            Self::Json => "",
        }
    }

    /// Fails where part of the record could not be read, since writing it would lose that part.
    pub(crate) fn write(self, record: &Record) -> Result<String, Diagnostic> {
        record.check_readable()?;
        // The messages of a thread number and label turns in different ways, so make them uniform.
        let completed = record.thread.is_some().then(|| replay::complete(record));
        let record = completed.as_ref().unwrap_or(record);
        let syntax = match self {
            Self::Ccn => return Ok(notation::write(record)),
            Self::Yaml => Syntax::Yaml,
            Self::Json => Syntax::Json,
        };
        let mut text = Vec::with_capacity(BYTES_PER_TURN * (record.line.len() + 8));
        yaml::write(record, syntax, &mut text);
        Ok(String::from_utf8(text)
            .unwrap_or_else(|text| String::from_utf8_lossy(text.as_bytes()).into_owned()))
    }
}

impl Record {
    /// The record in canonical notation, legal or not. Prose becomes comments.
    ///
    /// # Errors
    /// The first error met in reading it, since writing it would lose what could not be read.
    pub fn to_ccn(&self) -> Result<String, Diagnostic> {
        RecordFormat::Ccn.write(self)
    }

    /// The record as one YAML document.
    ///
    /// # Errors
    /// As for [`to_ccn`](Self::to_ccn).
    pub fn to_yaml(&self) -> Result<String, Diagnostic> {
        RecordFormat::Yaml.write(self)
    }

    /// The record as one line of JSON, with the keys of the YAML form.
    ///
    /// # Errors
    /// As for [`to_ccn`](Self::to_ccn).
    pub fn to_json(&self) -> Result<String, Diagnostic> {
        RecordFormat::Json.write(self)
    }
}

//! The file to which a match adds each game as it ends.

use crate::ccn::record::Record;
use crate::cli::console::Failure;
use crate::cli::reading::display_name;
use crate::write::format::RecordFormat;
use std::fs::File;
use std::io::Write;
use std::path::Path;

pub(super) struct GamesFile {
    file: File,
    name: String,
    format: RecordFormat,
    is_empty: bool,
}

impl GamesFile {
    /// Fails if the file holds anything, since that may be hours of another match.
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        let name = display_name(path).to_string();
        if path
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() > 0)
        {
            let help = "`match` never overwrites games; remove the file, or choose another name";
            return Err(Failure::with_help(format!("{name} exists already"), help));
        }
        Ok(Self {
            file: File::create(path).map_err(|error| Failure::cannot_write(&name, &error))?,
            format: RecordFormat::for_extension(path.extension().and_then(|end| end.to_str())),
            name,
            is_empty: true,
        })
    }

    pub(super) fn add(&mut self, record: &Record) -> Result<(), Failure> {
        let is_first = std::mem::take(&mut self.is_empty);
        let separator = if is_first {
            ""
        } else {
            self.format.separator()
        };
        let text = separator.to_owned() + &self.format.write(record)?;
        let written = self.file.write_all(text.as_bytes());
        written.map_err(|error| Failure::cannot_write(&self.name, &error))
    }
}

//! The old way to call `add_file`. Delete this file once `cli/reading.rs` calls that.

use std::path::Path;

#[derive(Clone, Copy)]
pub(crate) enum Company<'a> {
    Alone,
    Among(&'a Path),
}

impl super::Mailbag {
    pub(crate) fn add(
        &mut self,
        reader: impl std::io::Read,
        name: Option<&str>,
        company: Company<'_>,
    ) -> std::io::Result<()> {
        let Company::Among(path) = company else {
            return self.add_file(reader, name, None);
        };
        let components: Vec<String> = path
            .iter()
            .map(|part| part.to_string_lossy().into())
            .collect();
        self.add_file(reader, name, Some(&components))
    }
}

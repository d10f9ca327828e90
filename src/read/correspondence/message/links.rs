//! Makes a passage of the record in each link of a message.

use super::{Message, Passage, Section};
use crate::ccn::diagnostic::{Diagnostic, InputSpan, Location, Source};
use crate::ccn::{link, pbem};
use crate::text::blanked;

/// A link that cannot be read.
#[derive(Clone, Debug)]
pub(crate) struct BadLink {
    pub error: Diagnostic,
    pub is_quoted: bool,
}

impl Message {
    /// Adds a passage with blanks in place of its links. Their records go before it, since a turn
    /// that is written beside a link is the last of that link's turns.
    pub(crate) fn add_passage(&mut self, mut passage: Passage) {
        let source = passage.source.clone();
        let links = match passage.section {
            Section::Subject => Vec::new(),
            _ => link::links(&source.text),
        };
        let ranges: Vec<_> = links.iter().map(|found| found.range.clone()).collect();
        for found in links {
            match found.record {
                _ if found.is_copy => {}
                Ok(mut record) => {
                    pbem::blank_passwords(&mut record);
                    let within = source.origin.iter().map(|outer| format!("{outer}, "));
                    let origin = within.collect::<String>() + "in a link";
                    self.passages.push(Passage {
                        source: Source::new(record, Location::START, Some(origin.into())),
                        is_link: true,
                        ..passage.clone()
                    });
                }
                Err(error) => self.bad_links.push(BadLink {
                    error: error.at(InputSpan::new(&source, found.range), "this link"),
                    is_quoted: passage.is_quoted(),
                }),
            }
        }
        if !ranges.is_empty() {
            let kept = blanked(&source.text, &ranges).into_owned();
            passage.source = Source::new(kept, source.locate(0), source.origin.clone());
        }
        self.passages.push(passage);
    }
}

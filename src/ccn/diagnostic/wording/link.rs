//! Faults of a link that holds a game.

use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::text::count;

#[derive(Clone, Copy, Debug)]
pub(crate) enum LinkFault {
    /// With how many characters it lacks, if it is long enough to say.
    CutShort {
        missing: Option<usize>,
    },
    Damaged,
    LaterVersion,
    TooLarge,
    /// One text has more than so many.
    TooMany(usize),
}

impl From<LinkFault> for Diagnostic {
    fn from(fault: LinkFault) -> Self {
        let unreadable = |message: &str| {
            Self::new(Code::BadLink, message)
                .with_help("copy the whole link, or ask its sender to send it again")
        };
        match fault {
            LinkFault::CutShort { missing: None } => unreadable("the link is cut short"),
            LinkFault::CutShort {
                missing: Some(missing),
            } => unreadable(&format!(
                "the link is cut short: it lacks {}",
                count(missing, "character")
            )),
            LinkFault::Damaged => {
                unreadable("the link is damaged: some of its characters have been changed")
            }
            LinkFault::LaterVersion => {
                let message =
                    "the link is in a later version of the format than this release reads";
                Self::new(Code::LaterVersion, message).with_help("open it with a newer release")
            }
            LinkFault::TooMany(most) => {
                let message = format!("a message may have {most} links, and this one has more");
                Self::new(Code::TooLarge, message)
            }
            LinkFault::TooLarge => Self::new(Code::TooLarge, "the game is too large for a link")
                .with_help("a link holds at most 32 MiB, and 16 bytes for each of its characters")
                .with_help("send the record as a file"),
        }
    }
}

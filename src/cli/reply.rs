//! `move --from`: the turns of someone else's message.

use super::console::{Console, Failure};
use super::{reading, walk};
use crate::message::Message;
use crate::record::{Overrides, Record};
use crate::report::Title;
use crate::{input, thread};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct FromReply {
    /// Add the new turns of a mail, a mailbox, a chat or a pasted post; `-` is standard input
    #[arg(long, value_name = "REPLY")]
    from: Option<PathBuf>,
    /// With --from, also add what is not certain, such as a turn that its own player did not send
    #[arg(long, requires = "from")]
    all: bool,
}

/// A reply that has been read.
pub(super) struct Reply {
    threads: Vec<Vec<Message>>,
}

/// A record with what a reply adds to it.
pub(super) struct Answered {
    pub record: Record,
}

impl FromReply {
    /// None without `--from`.
    pub(super) fn read(&self, console: &mut Console) -> Result<Option<Reply>, Failure> {
        let Some(path) = &self.from else {
            return Ok(None);
        };
        let input = walk::input(path, true, console)?;
        let messages = reading::messages(&input.files, true)
            .map_err(|error| console.unreadable(&input.name, &error))?;
        Ok(Some(Reply {
            threads: input::threads(messages),
        }))
    }
}

impl Reply {
    /// Adds the reply's turns to `record`, which `title` names.
    pub(super) fn extend(
        mut self,
        record: &Record,
        overrides: &Overrides,
        _title: Title<'_>,
    ) -> Result<Answered, Failure> {
        let has_turns = |thread: &Vec<Message>| {
            let games = thread::games(thread, overrides);
            games.iter().any(|game| !game.line.is_empty())
        };
        if self.threads.len() > 1 {
            self.threads.retain(has_turns);
        }
        if self.threads.len() > 1 {
            let count = self.threads.len();
            return Err(Failure::advised(
                format!("the reply holds {count} threads with a game in them"),
                "save only this game's message, and pass that",
            ));
        }
        let reply = self.threads.pop().unwrap_or_default();
        Ok(Answered {
            record: thread::extend(record, &reply, overrides),
        })
    }
}

impl Answered {
    /// Says who sent each new turn, and what was held back.
    pub(super) fn tell(&self, _title: Title<'_>, _console: &mut Console) {}
}

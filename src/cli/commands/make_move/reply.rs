//! `move --from`: the turns of someone else's message.

use crate::cli::console::{Console, ExitStatus, Failure};
use crate::cli::editing::OpenGame;
use crate::cli::next_command::{command_line, path_argument};
use crate::cli::reading::ReadOptions;
use crate::cli::walk;
use crate::read::correspondence::thread::{AcceptPolicy, HowToAccept, Thread};
use crate::write::actions::add_turns::RecordUpdate;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct ReplyOptions {
    /// Add the new turns of a mail, a mailbox, a chat, a pasted post or a link; `-` is standard input
    #[arg(long, value_name = "REPLY")]
    pub from: Option<PathBuf>,
    /// With --from, also add what is not certain, such as a turn that its own player did not send
    #[arg(long, requires = "from")]
    all: bool,
}

impl ReplyOptions {
    /// The reply's threads, or None without `--from`.
    pub(super) fn read(
        &self,
        reading: &ReadOptions,
        console: &mut Console,
    ) -> Result<Option<Vec<Thread>>, Failure> {
        let Some(path) = &self.from else {
            return Ok(None);
        };
        let input = walk::single_input(path, true, console)?;
        Ok(Some(
            reading
                .messages(&input)?
                .threads(&reading.settings_for(&input)),
        ))
    }

    pub(super) fn policy(&self) -> AcceptPolicy {
        match self.all {
            true => AcceptPolicy::All,
            false => AcceptPolicy::Certain,
        }
    }

    /// Says who sent each new turn, and what was held back.
    pub(super) fn report(
        &self,
        update: &RecordUpdate<'_>,
        file: &OpenGame<'_>,
        console: &mut Console,
    ) {
        for attribution in &update.attributions {
            console.note(attribution);
        }
        for (warning, remedy) in &update.held_back {
            console.report(warning, file.title(), None);
            // This is a note because a line of help would be wrapped, and could then not be pasted.
            if let Some(remedy) = remedy {
                let command = self.command_to_accept(remedy, file);
                console.note(&format!("to accept it, run: {command}"));
            }
            console.raise_status(ExitStatus::Invalid);
        }
    }

    fn command_to_accept(&self, remedy: &HowToAccept, file: &OpenGame<'_>) -> String {
        let title = file.title();
        let mut words = vec!["move".to_owned(), path_argument(title.file)];
        match remedy {
            HowToAccept::Move(turn) => words.push(turn.clone()),
            HowToAccept::All => {
                let reply = self.from.clone().unwrap_or_default();
                let reply = path_argument(&reply.to_string_lossy());
                words.extend(["--from".into(), reply, "--all".into()]);
            }
        }
        if title.among_others {
            words.extend(["--game".into(), title.game.to_string()]);
        }
        if let Some(rules) = &file.overrides().rules {
            words.extend(["--rules".into(), rules.clone()]);
        }
        if let Some(coords) = file.overrides().coords {
            words.extend(["--coords".into(), coords.word().into()]);
        }
        command_line(words)
    }
}

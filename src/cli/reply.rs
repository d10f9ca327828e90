//! `move --from`: the turns of someone else's message.

use super::console::{Console, Failure, Status};
use super::reading::Reading;
use super::walk;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::{Overrides, Record};
use crate::read::correspondence::message::Message;
use crate::read::correspondence::thread::{self, Extension, Remedy, Sender, Trust};
use crate::text::{quoted, shorten};
use crate::write::report::Title;
use std::path::{Path, PathBuf};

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
    path: PathBuf,
    trust: Trust,
}

/// A record with what a reply adds to it.
pub(super) struct Answered {
    pub record: Record,
    /// Who sent each new turn.
    notes: Vec<String>,
    /// Each with the command that accepts it, if any does.
    held_back: Vec<(Diagnostic, Option<String>)>,
}

impl FromReply {
    pub(super) fn path(&self) -> Option<&Path> {
        self.from.as_deref()
    }

    /// None without `--from`.
    pub(super) fn read(
        &self,
        reading: &Reading,
        console: &mut Console,
    ) -> Result<Option<Reply>, Failure> {
        let Some(path) = &self.from else {
            return Ok(None);
        };
        let input = walk::input(path, true, console)?;
        let threads = reading
            .threads(&input.files)
            .map_err(|error| console.unreadable(&input.name, &error))?;
        Ok(Some(Reply {
            threads,
            path: path.clone(),
            trust: if self.all { Trust::All } else { Trust::Certain },
        }))
    }
}

impl Reply {
    /// Adds the reply's turns to `record`, which `title` names.
    pub(super) fn extend(
        self,
        record: &Record,
        overrides: &Overrides,
        title: Title<'_>,
    ) -> Result<Answered, Failure> {
        let fitting = match &self.threads[..] {
            [only] => vec![&only[..]],
            several => thread::threads_of(record, several, overrides),
        };
        if fitting.len() > 1 {
            return Err(Failure::advised(
                format!(
                    "the reply holds {} threads with a game in them",
                    fitting.len()
                ),
                "save only this game's messages, and pass those",
            ));
        }
        let reply = fitting.first().copied().unwrap_or_default();
        let Extension {
            record: new,
            senders,
            held_back,
        } = thread::extend(record, reply, overrides, self.trust);
        let turns = new.line.turns().skip(record.line.len());
        let turns = turns.map(|turn| new.line.spell(turn));
        let accept = |remedy: Remedy| command(title, overrides, &self.path, &remedy);
        let offer = |(warning, remedy): (_, Option<Remedy>)| (warning, remedy.map(accept));
        Ok(Answered {
            notes: turns.zip(senders).filter_map(credit).collect(),
            held_back: held_back.into_iter().map(offer).collect(),
            record: new,
        })
    }
}

impl Answered {
    /// Says who sent each new turn, and what was held back.
    pub(super) fn tell(&self, title: Title<'_>, console: &mut Console) {
        self.notes.iter().for_each(|note| console.note(note));
        for (warning, command) in &self.held_back {
            console.report(warning, title, None);
            // A line of help would be wrapped, and could then not be pasted.
            if let Some(command) = command {
                console.note(&format!("to accept it, run: {command}"));
            }
            console.worsen(Status::Invalid);
        }
    }
}

fn credit((turn, sender): (String, Sender)) -> Option<String> {
    let source = match sender {
        Sender::Named(name) => format!("was sent by {}", shorten(&name, 40)),
        Sender::Reported(name) => format!("is quoted from {}", shorten(&name, 40)),
        Sender::Prepared => "was prepared in a conditional line".to_owned(),
        Sender::Unknown => return None,
    };
    Some(format!("{} {source}", quoted(&turn)))
}

/// The command that accepts what was held back.
fn command(title: Title<'_>, overrides: &Overrides, reply: &Path, remedy: &Remedy) -> String {
    let file = |name: &str| match name.starts_with('-') && name != "-" {
        true => format!("./{name}"),
        false => name.to_owned(),
    };
    let mut words = vec!["sternhalma".to_owned(), "move".to_owned(), file(title.file)];
    match remedy {
        Remedy::Move(turn) => words.push(turn.clone()),
        Remedy::All => words.extend([
            "--from".into(),
            file(&reply.to_string_lossy()),
            "--all".into(),
        ]),
    }
    let options = [
        ("--game", title.among_others.then(|| title.game.to_string())),
        ("--rules", overrides.rules.clone()),
        ("--coords", overrides.coords.map(|it| it.word().to_owned())),
    ];
    for (option, value) in options {
        words.extend(
            value
                .into_iter()
                .flat_map(|value| [option.to_owned(), value]),
        );
    }
    let words: Vec<String> = words.into_iter().map(for_shell).collect();
    words.join(" ")
}

fn for_shell(word: String) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=+,:@".contains(c);
    match word.chars().all(is_plain) {
        true => word,
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

//! Faults of an input as a whole: its bytes, its size, its mail and its server commands.

use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan};

#[derive(Clone, Debug)]
pub(crate) enum InputFault {
    /// With the operating system's message.
    Unreadable(String),
    NotText(BinaryFormat),
    /// The encoding with this name was guessed.
    EncodingGuessed(&'static str),
    /// With the place of the `*`, where that is known.
    PasswordBlanked(Option<InputSpan>),
    GameTooLarge {
        line: usize,
    },
    ThreadTooLarge,
    MessageTooLarge,
    PageTooLarge,
    /// A game has more than so many turns.
    TooLongToPublish(usize),
    TooManyParts,
    NoHeaders,
    DamagedPart,
    /// Apple Mail keeps an attachment in a separate file.
    DetachedPart,
    /// `left_out` counts deleted mail and drafts.
    NoGame {
        left_out: usize,
    },
    Command(CommandFault, InputSpan),
}

/// What a file is, if not plain text.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BinaryFormat {
    Zip,
    Office,
    Gzip,
    Utf32,
    Pdf,
    Rtf,
    Unknown,
}

/// Why a command for the PBeM server has no effect, or a doubtful one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CommandFault {
    TakenBack,
    Unconfirmed,
    Unanswered,
    /// The command refers to a move or an offer that is not in the mailbox.
    TargetMissing,
    NumberTaken,
    NumberSkips {
        expected: u32,
    },
}

impl From<InputFault> for Diagnostic {
    fn from(fault: InputFault) -> Self {
        let too_large = |what| {
            Self::new(Code::TooLarge, what)
                .with_help("save the game's own messages in a mailbox of their own")
        };
        match fault {
            InputFault::Unreadable(cause) => {
                Self::new(Code::UnreadableFile, format!("cannot be read: {cause}"))
            }
            InputFault::NotText(kind) => {
                let message = format!("this is not plain text: it is {}", kind.description());
                let unzip = "if it is a chat's export, unzip it and pass the text file inside";
                Self::new(Code::NotText, message)
                    .with_help_lines(matches!(kind, BinaryFormat::Zip).then_some(unzip))
                    .with_help("save it as plain text in UTF-8, or a mail as .eml")
            }
            InputFault::EncodingGuessed(name) => {
                let message = format!("this text is not UTF-8, and was read as {name}");
                Self::new(Code::EncodingGuessed, message).with_help(
                    "if names or comments look wrong, give its encoding with `--encoding`",
                )
            }
            InputFault::PasswordBlanked(span) => {
                let message =
                    "a command's password is replaced with `*`, so that no output shows it";
                Self::new(Code::PasswordBlanked, message).at(span, "blanked")
            }
            InputFault::GameTooLarge { line } => {
                let message =
                    format!("from line {line} on, more than 32 MiB pass without another game");
                Self::new(Code::TooLarge, message)
                    .with_help("one game may take 32 MiB; the rest of this input was not read")
            }
            InputFault::ThreadTooLarge => {
                too_large("a mailbox or a thread may take 256 MiB, and this one takes more")
            }
            InputFault::MessageTooLarge => {
                too_large("a message may take 64 MiB, and one here takes more")
            }
            InputFault::PageTooLarge => {
                too_large("a page may take 64 MiB, and this one takes more")
            }
            InputFault::TooLongToPublish(most) => {
                let message =
                    format!("a page or a write-up may have {most} turns, and this game has more");
                Self::new(Code::TooLarge, message)
                    .with_help("`convert` writes a game of any length")
            }
            InputFault::TooManyParts => {
                Self::new(Code::TooDeep, "a message has more than 2,000 parts")
            }
            InputFault::NoHeaders => Self::new(Code::BadMail, "a message has no headers"),
            InputFault::DamagedPart => {
                let message =
                    "a part of this message is damaged or cut short, and cannot be decoded";
                Self::new(Code::BadMail, message)
                    .with_help("save the message again from the mail program")
            }
            InputFault::DetachedPart => {
                let message = "Apple Mail keeps this attachment apart from its message";
                Self::new(Code::BadMail, message)
                    .with_help("export the mailbox from Mail, which puts attachments back in")
            }
            InputFault::NoGame { left_out } => {
                let left_out = (left_out > 0)
                    .then(|| format!("deleted mail and drafts are left out: {left_out} here"));
                let help = "a record is a list of moves such as `1. R: d6-e7`, \
                    each at the start of a line";
                Self::new(Code::NoGame, "there is no game here: no move and no tag")
                    .with_help(help)
                    .with_help_lines(left_out)
            }
            InputFault::Command(fault, span) => fault.at(span),
        }
    }
}

impl BinaryFormat {
    fn description(self) -> &'static str {
        match self {
            Self::Zip => "a zip archive, or a Word or OpenDocument file",
            Self::Office => "a Word document or an Outlook .msg file",
            Self::Gzip => "compressed with gzip",
            Self::Utf32 => "in UTF-32",
            Self::Pdf => "a PDF file",
            Self::Rtf => "an RTF document",
            Self::Unknown => "binary data",
        }
    }
}

impl CommandFault {
    fn at(self, span: InputSpan) -> Diagnostic {
        let warning = |message: &str| Diagnostic::new(Code::ServerCommand, message);
        let save_all = "save every player's mail to the server for this board";
        match self {
            Self::TakenBack => Diagnostic::new(
                Code::TakenBack,
                "this move was taken back by an accepted `undo`",
            )
            .at(span, "not played"),
            Self::Unconfirmed => warning("this move was submitted, but never confirmed")
                .at(span, "not played")
                .with_help("it counts once its player has sent `confirm`"),
            Self::Unanswered => warning("not every other player has answered this offer")
                .at(span, "it has no effect yet")
                .with_help("it counts once each of them has sent `accept`"),
            Self::TargetMissing => {
                warning("what this command is about is not among these messages")
                    .at(span, "it has no effect")
                    .with_help(save_all)
            }
            Self::NumberTaken => warning("another move has this number, so the server refuses it")
                .at(span, "not played"),
            Self::NumberSkips { expected } => warning(&format!(
                "move #{expected} comes next, so a message is missing"
            ))
            .at(span, "played all the same")
            .with_help(save_all),
        }
    }
}

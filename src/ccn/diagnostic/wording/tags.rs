//! What can be wrong with a tag, or with its value.

use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan};
use crate::game::rules::{PRESETS, Setting, UnknownRuleWord};
use crate::text::{did_you_mean, list, quoted};

/// In each variant, `name` is the name of the tag.
pub(crate) enum TagFault<'a> {
    Broken {
        name: &'a str,
    },
    Misspelt {
        name: &'a str,
        meant: &'a str,
    },
    InSentence {
        name: &'a str,
    },
    /// Typed without brackets in a message, with a value that cannot be read.
    Unreadable {
        name: &'a str,
    },
    /// Typed without brackets after the first move. A result tag would count if written as `bracketed`.
    Late {
        name: &'a str,
        bracketed: Option<String>,
    },
    TooMany,
    LaterVersion(&'a str),
    BadVersion(&'a str),
    UnknownRule(&'a UnknownRuleWord),
}

/// A word of a tag's value that cannot be read.
#[derive(Debug)]
pub(crate) struct BadTagValue {
    pub word: String,
    /// What should stand there, such as "a colour".
    pub wanted: &'static str,
    /// The valid words, if they can be listed.
    pub choices: Vec<&'static str>,
}

impl BadTagValue {
    pub(crate) fn in_tag(&self, name: &str, example: &str, span: Option<InputSpan>) -> Diagnostic {
        let Self {
            wanted, choices, ..
        } = self;
        let word = self.word.trim();
        let message = match word {
            "" => format!("the {name} tag is empty"),
            word => format!("{} in the {name} tag is not {wanted}", quoted(word)),
        };
        let all = (!choices.is_empty()).then(|| format!("{wanted} is {}", list(choices, "or")));
        let nearest = did_you_mean(word, choices).filter(|_| word.len() > 2);
        Diagnostic::new(Code::BadTagValue, message)
            .at(span, format!("expected {wanted}"))
            .with_help_lines(nearest.or(all))
            .with_help(format!("for example: [{name} \"{example}\"]"))
    }
}

impl TagFault<'_> {
    pub(crate) fn at(self, span: impl Into<Option<InputSpan>>) -> Diagnostic {
        let span = span.into();
        let diagnostic = |code, message: &str, label: &str| {
            Diagnostic::new(code, message).at(span.clone(), label)
        };
        match self {
            Self::Broken { name } => diagnostic(
                Code::BrokenTag,
                &format!("the {} tag cannot be read", quoted(name)),
                "a bracket, a quote or the value is missing",
            )
            .with_help(format!("write it as [{name} \"value\"]")),
            Self::Misspelt { name, meant } => {
                let message = format!(
                    "{} is no tag of the table, so it has no effect",
                    quoted(name)
                );
                diagnostic(Code::MisspeltTag, &message, "kept as text")
                    .with_help(format!("did you mean `{meant}`?"))
            }
            Self::InSentence { name } => {
                let message = format!(
                    "this {} tag stands in a sentence, so it has no effect",
                    quoted(name)
                );
                diagnostic(Code::TagInSentence, &message, "taken as prose")
                    .with_help("to make it count, put it on a line of its own above the first move")
            }
            Self::Unreadable { name } => {
                let message = format!(
                    "what follows `{name}:` cannot be read as that tag, so it has no effect"
                );
                diagnostic(Code::TagInSentence, &message, "taken as prose").with_help(format!(
                    "to see what is wrong with it, write it as [{name} \"...\"]"
                ))
            }
            Self::Late { name, bracketed } => {
                let message = format!("`{name}:` comes after the first move, so it has no effect");
                diagnostic(Code::LateTag, &message, "taken as prose").with_help(match bracketed {
                    Some(tag) => format!("to make it count, write {tag}"),
                    None => "to make it count, put it above the first move".to_owned(),
                })
            }
            Self::TooMany => diagnostic(
                Code::TooLarge,
                "a game may have at most 1,000 tags",
                "one too many",
            ),
            Self::LaterVersion(version) => {
                let message = format!("this record is in version {} of CCN", quoted(version));
                diagnostic(Code::LaterVersion, &message, "the format's version").with_help(
                    "this release reads versions 1 and 2; a later release of sternhalma may read it",
                )
            }
            Self::BadVersion(version) => {
                let message = match version {
                    "" => "the CCN tag is empty".to_owned(),
                    _ => format!("{} is no version of CCN", quoted(version)),
                };
                diagnostic(Code::BadTagValue, &message, "the format's version")
                    .with_help("the versions are 1 and 2")
            }
            Self::UnknownRule(bad) => unknown_rule(bad).at(span, "not known"),
        }
    }
}

fn unknown_rule(bad: &UnknownRuleWord) -> Diagnostic {
    let word = quoted(&bad.word);
    if let Some(ruling) = bad.ruling {
        let settings = ruling
            .values
            .iter()
            .map(|value| format!("{}={}", ruling.name, value.0));
        let message = format!("{word} gives no value that `{}` takes", ruling.name);
        return Diagnostic::new(Code::UnknownRule, message)
            .with_help(format!("write {}", list(settings, "or")));
    }
    let known = PRESETS
        .iter()
        .map(|preset| preset.name.to_owned())
        .chain(Setting::all().map(|setting| setting.to_string()));
    let by_value = Setting::all()
        .find(|setting| setting.word() == bad.word)
        .map(|setting| format!("did you mean `{setting}`?"));
    let message = format!("{word} is no preset and no ruling");
    Diagnostic::new(Code::UnknownRule, message)
        .with_help_lines(did_you_mean(&bad.word, known).or(by_value))
        .with_help("`sternhalma rules` lists them all")
}

//! Tells the kinds of input apart by how they start.

use crate::board::Colour;
use crate::record::Key;
use crate::yaml::Syntax;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Notation, or pasted text that may turn out to be a thread.
    Text,
    Structured(Syntax),
    Html,
    Mail,
    Mailbox,
}

const MAIL_HEADERS: [&str; 13] = [
    "from",
    "to",
    "subject",
    "date",
    "message-id",
    "received",
    "return-path",
    "delivered-to",
    "mime-version",
    "content-type",
    "in-reply-to",
    "references",
    "content-transfer-encoding",
];

pub(super) fn kind(start: &str) -> Kind {
    let text = start.trim_start();
    let after_envelope = text
        .strip_prefix("From ")
        .and_then(|rest| rest.split_once('\n'))
        .map(|it| it.1);
    if after_envelope.is_some_and(is_mail) {
        Kind::Mailbox
    } else if is_mail(text) {
        Kind::Mail
    } else if is_json(text) {
        Kind::Structured(Syntax::Json)
    } else if is_html(text) {
        Kind::Html
    } else if is_yaml(text) {
        Kind::Structured(Syntax::Yaml)
    } else {
        Kind::Text
    }
}

/// Whether the text starts with a mail's headers. A line such as `R: a5-c5` has the shape of a header, and is none.
fn is_mail(text: &str) -> bool {
    let (mut known, mut from_a_program) = (0, false);
    for line in text.lines().take_while(|line| !line.is_empty()) {
        if line.starts_with([' ', '\t'])
            && known > 0
            && !line.trim().is_empty()
            && (from_a_program || crate::notation::find_move(line).is_none())
        {
            continue;
        }
        let Some((name, _)) = line.split_once(':').filter(|it| {
            it.0.len() > 1
                && it
                    .0
                    .bytes()
                    .all(|byte| byte.is_ascii_graphic() && byte != b'[')
        }) else {
            return false;
        };
        let name = name.to_ascii_lowercase();
        let is_known = MAIL_HEADERS.contains(&name.as_str());
        if Key::of(&name) != Key::Other
            || (!is_known && !name.contains('-') && crate::notation::find_move(line).is_some())
        {
            return false;
        }
        known += usize::from(is_known || name.starts_with("x-"));
        from_a_program |= MAIL_HEADERS[4..].contains(&name.as_str())
            || name.starts_with("x-")
            || name.contains("signature");
    }
    known > 1 || from_a_program
}

fn is_json(text: &str) -> bool {
    let object = text.strip_prefix('[').map_or(text, str::trim_start);
    let key = object
        .strip_prefix('{')
        .and_then(|rest| rest.trim_start().strip_prefix('"')?.split_once('"'));
    key.is_some_and(|(key, rest)| !key.contains([' ', '}']) && rest.trim_start().starts_with(':'))
}

fn is_html(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(8192)].to_ascii_lowercase();
    let tags = [
        "<!doctype html",
        "<html",
        "<head",
        "<body",
        "<div",
        "<p>",
        "<p ",
        "<br",
        "<blockquote",
        "<pre",
        "<table",
        "<article",
    ];
    text.starts_with('<') && tags.iter().any(|tag| start.contains(tag))
}

/// `rules: fast` could be a typed tag, so a YAML record is known by the keys that notation has not.
fn is_yaml(text: &str) -> bool {
    let is_key = |line: &str| {
        let Some((key, value)) = line.trim_start_matches(['{', '-', ' ']).split_once(':') else {
            return false;
        };
        let value = value.trim();
        let collection = value.starts_with(['{', '[']);
        match key.trim_matches(['"', '\'']) {
            "turns" | "players" | "tags" => {
                collection || value.is_empty() || value.starts_with(['#', '&', '*'])
            }
            "rules" | "seats" | "sets" | "teams" | "position" => {
                collection || (value.is_empty() && text.starts_with(line))
            }
            "ccn" => {
                value.contains(',')
                    || !text.lines().any(|line| {
                        line.starts_with(|c: char| c.is_ascii_digit())
                            || line.get(1..2) == Some(":")
                    })
            }
            "by" if Colour::parse(value).is_some() => true,
            "round" | "by" | "move" => line.starts_with("- {") || value.contains(", move:"),
            _ => false,
        }
    };
    // After a bracketed tag, such a line can only be prose or part of a comment.
    let is_tag = |line: &str| {
        line.strip_prefix('[')
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    };
    text.lines()
        .take_while(|line| !is_tag(line))
        .take(2000)
        .any(is_key)
}

//! Tells the kinds of input apart by how they start.

use super::bare::is_bare_notation;
use super::bytes::complete_prefix;
use super::records::records;
use crate::ccn::diagnostic::{Severity, Source};
use crate::ccn::notation::{self, is_turn_line};
use crate::ccn::record::{Record, TagKey, TagOverrides};
use crate::ccn::yaml::Syntax;
use crate::ccn::{link, pbem};
use crate::game::board::Colour;
use crate::read::correspondence::chat;
use crate::read::correspondence::mail::stored::{is_known_header, is_technical_header};
use crate::read::correspondence::thread;
use crate::read::encoding;
use std::cell::LazyCell;

/// The kind of an input is judged from this many bytes at its start.
pub(super) const SNIFF_SIZE: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InputKind {
    /// Notation, or pasted text that may turn out to be a thread or a chat.
    Text,
    Structured(Syntax),
    Html,
    Mail,
    Mailbox,
}

/// The syntax of a text that is a sequence of records: None for notation. For any other text, the
/// error says what it is.
pub(crate) fn record_syntax(
    text: &str,
    overrides: &TagOverrides,
) -> Result<Option<Syntax>, &'static str> {
    let start = &text[..text.floor_char_boundary(SNIFF_SIZE)];
    match kind(start) {
        InputKind::Structured(syntax) => Ok(Some(syntax)),
        InputKind::Text if link::lone_link(start).is_some() => Err("a link"),
        InputKind::Text if is_thread(start, overrides) => Err("a thread"),
        InputKind::Text => Ok(None),
        InputKind::Html => Err("a web page"),
        InputKind::Mail | InputKind::Mailbox => Err("mail"),
    }
}

/// Whether a web page holds whole records: several, or one that reads from the top with no warning and
/// has tags or no prose. Any other page is read as messages.
pub(super) fn is_page_of_records(text: &str, overrides: &TagOverrides) -> bool {
    let source = Source::whole(text);
    let is_whole = |game: &Record| {
        let outcome = game.replay();
        let is_faultless = outcome
            .diagnostics()
            .iter()
            .all(|found| found.severity() == Severity::Note);
        is_faultless && (!game.tags.is_empty() || game.prose().is_empty())
    };
    let games: Vec<Record> = records(&source, None, overrides).take(2).collect();
    (games.len() > 1 || games.iter().all(is_whole)) && !is_thread(text, overrides)
}

fn is_thread(text: &str, overrides: &TagOverrides) -> bool {
    !is_bare_notation(text.as_bytes())
        && (link::has_link(text)
            || pbem::has_interacting_commands(text)
            || thread::is_thread(text, overrides))
}

/// The kinds differ in their ASCII, so the encoding does not matter.
pub(super) fn kind_of_bytes(raw: &[u8]) -> InputKind {
    let start = raw.get(..SNIFF_SIZE).map_or(raw, complete_prefix);
    kind(&String::from_utf8_lossy(&encoding::with_lf(start.to_vec())))
}

fn kind(start: &str) -> InputKind {
    let text = start.trim_start();
    let (first, below) = text.split_once('\n').unwrap_or_default();
    if first.split(' ').next() == Some("From") && is_mail(below) {
        InputKind::Mailbox
    } else if is_mail(text) || is_emlx(first, below) {
        InputKind::Mail
    } else if chat::is_export(text) {
        InputKind::Text
    } else if is_json(text) {
        InputKind::Structured(Syntax::Json)
    } else if is_html(text) {
        InputKind::Html
    } else if is_yaml(text) {
        InputKind::Structured(Syntax::Yaml)
    } else {
        InputKind::Text
    }
}

/// Apple Mail's `.emlx` files have the mail's length on their first line.
fn is_emlx(first: &str, below: &str) -> bool {
    let length = first.trim_end().parse::<usize>();
    length.is_ok_and(|length| length > 20) && is_mail(below)
}

/// Whether the text starts with a mail's headers. A turn such as `Move: resign` and a typed tag such
/// as `Rules: fast` look like headers, but are not.
fn is_mail(text: &str) -> bool {
    let mut known = 0;
    let mut from_a_program = false;
    let is_in_name = |c: char| c.is_ascii_graphic() && c != '[';
    let is_name = |name: &str| name.len() > 1 && name.chars().all(is_in_name);
    for (above, line) in text.lines().take_while(|line| !line.is_empty()).enumerate() {
        if line.starts_with([' ', '\t'])
            && above > 0
            && !line.trim().is_empty()
            && (from_a_program || notation::find_move(line).is_none())
        {
            continue;
        }
        let Some((name, _)) = line.split_once(':').filter(|(name, _)| is_name(name)) else {
            return false;
        };
        let name = name.to_ascii_lowercase();
        let is_known = is_known_header(&name);
        let is_turn = || notation::find_move(line).is_some() || is_turn_line(line, |_| false);
        if TagKey::of(&name) != TagKey::Other || (!is_known && !name.contains('-') && is_turn()) {
            return false;
        }
        known += usize::from(is_known);
        from_a_program |= is_technical_header(&name) || name.contains("signature");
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

/// The whole name of a tag must match, since the IRC line `<bruce> d6-e7` starts like `<br`.
fn is_html(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(8192)].to_ascii_lowercase();
    let names =
        "!doctype html head meta body div p br blockquote pre table article ol ul span h1 h2 h3";
    let is_known = |tag: &str| {
        let name = tag.split(['>', '/', ' ', '\t', '\n']).next();
        names.split(' ').any(|known| Some(known) == name)
    };
    text.starts_with('<') && start.split('<').any(is_known)
}

/// `rules: fast` could be a typed tag in notation, so only keys and values that notation lacks count.
fn is_yaml(text: &str) -> bool {
    let is_turn =
        |line: &str| line.starts_with(|c: char| c.is_ascii_digit()) || line.get(1..2) == Some(":");
    let has_turns = LazyCell::new(|| text.lines().any(is_turn));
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
            "ccn" => value.contains(',') || !*has_turns,
            "by" if Colour::parse(value).is_some() => true,
            "round" | "by" | "move" => line.starts_with("- {") || value.contains(", move:"),
            _ => false,
        }
    };
    // Below a bracketed tag, a line that looks like YAML is prose or part of a comment.
    let is_tag = |line: &str| line.starts_with('[') && line[1..].starts_with(char::is_alphabetic);
    text.lines()
        .take_while(|line| !is_tag(line))
        .take(2000)
        .any(|line| line.starts_with("%YAML 1.") || is_key(line))
}

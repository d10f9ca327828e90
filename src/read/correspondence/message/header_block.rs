//! A heading made of `From:`, `Date:` and similar lines, in any language.

use super::author::{Author, address};
use super::heading::{Heading, HeadingEvidence, HeadingMatch, HeadingShape, LineBelow};
use super::stamp::{self, Stamp};
use crate::ccn::link::has_path_or_link;
use crate::ccn::notation::is_turn_line;
use crate::ccn::parsers::lexer::is_labelled;
use crate::ccn::record::TagKey;
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::Colour;

/// The cells of a table's row, if it has two.
fn two_cells(line: &str) -> Option<(&str, &str)> {
    let cells = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    let (name, value) = cells.split_once('|')?;
    (!value.contains('|')).then_some((name, value))
}

/// One `Name: value` line.
struct HeaderField<'a> {
    name: &'a str,
    value: &'a str,
    /// How many lines below the block's first it stands.
    line_offset: usize,
}

impl<'a> HeaderField<'a> {
    /// `Sent: Monday` or `| Sent | Monday |`, unless it is a turn or a tag of the game.
    fn read(line: &'a str, line_offset: usize) -> Option<Self> {
        let (name, value) = two_cells(line).or_else(|| {
            let (name, _) = line[..line.floor_char_boundary(60)].split_once([':', '：'])?;
            let value = line[name.len()..].trim_start_matches([':', '：', '*']);
            Some((name, value))
        })?;
        let name = name.trim_matches(|c: char| c.is_whitespace() || c == '*');
        let field = Self {
            name,
            value: value.trim(),
            line_offset,
        };
        let is_word = name.starts_with(char::is_alphabetic)
            && name.split_whitespace().count() <= 3
            && !name.contains(|c: char| c.is_numeric() || "<>[(,!?@\"".contains(c));
        let is_tag = || {
            TagKey::of(name) != TagKey::Other
                || Colour::parse(name).is_some()
                || name.eq_ignore_ascii_case("event")
        };
        let has_move = || has_path_or_link(value) && !field.is_subject();
        (is_word && !value.starts_with("//") && !is_tag() && !has_move()).then_some(field)
    }

    fn is(&self, role: Role) -> bool {
        vocabulary::is(role, self.name)
    }

    fn is_subject(&self) -> bool {
        self.is(Role::SubjectHeader) || super::subject::strip_reply_prefixes(self.value).1
    }

    fn is_known(&self) -> bool {
        let roles = [Role::FromHeader, Role::DateHeader, Role::OtherHeader];
        self.is_subject() || roles.into_iter().any(|role| self.is(role))
    }

    /// The value's stamp, if the value is a date rather than a sentence with one in it.
    fn stamp(&self) -> Option<Stamp> {
        let found = stamp::find_dated(self.value)?;
        (found.other_words(self.value) <= 3).then_some(found.stamp)
    }
}

/// Whether a line below these fields is a turn. As a field it would be lost, since headers are not read
/// as notation.
fn is_turn(line: &str, fields: &[HeaderField<'_>]) -> bool {
    let from = fields.iter().find(|field| field.is(Role::FromHeader));
    let is_sender =
        |name: &str| from.is_some_and(|from| Author::named_in(from.value).is_called(name));
    is_labelled(line) || is_turn_line(line, is_sender)
}

/// The block of header lines that starts at `first`, if it heads a message.
pub(super) fn header_block<'a>(
    first: &'a str,
    below: impl Iterator<Item = LineBelow<'a>>,
) -> Option<HeadingMatch<'a>> {
    let top = HeaderField::read(first, 0)?;
    if !top.is_known() && is_turn(first, &[]) {
        return None;
    }
    let mut fields = vec![top];
    let mut lines = 1;
    let mut after_blank = false;
    let mut wrapped_lines = 0;
    for (number, (_, line)) in (1..).zip(below.take(16)) {
        let repeats = |new: &HeaderField<'_>| fields.iter().any(|old| old.name == new.name);
        match HeaderField::read(line, number) {
            _ if line.trim().is_empty() => after_blank = true,
            Some(field) if !field.is_known() && is_turn(line, &fields) => break,
            Some(field) if repeats(&field) || (after_blank && !field.is_known()) => break,
            Some(field) => {
                fields.push(field);
                lines = number + 1;
                after_blank = false;
                wrapped_lines = 0;
            }
            None if after_blank || wrapped_lines >= 3 => break,
            None if has_path_or_link(line) || is_turn(line, &fields) => break,
            // A long value is wrapped.
            None => {
                let is_notation = line.contains(['{', ':']) || line.trim().ends_with("\"]");
                if is_notation && !line.contains('@') {
                    break;
                }
                wrapped_lines += if line.contains('@') { 1 } else { 3 };
            }
        }
    }
    let field_that =
        |fits: &dyn Fn(&HeaderField<'a>) -> bool| fields.iter().find(|field| fits(field));
    let from = field_that(&|field| field.is(Role::FromHeader));
    let addressed = field_that(&|field| address(field.value).is_some());
    let dated = field_that(&|field| field.stamp().is_some())
        .or(field_that(&|field| field.is(Role::DateHeader)));
    let subject = field_that(&HeaderField::is_subject);
    let mut stamp = dated.and_then(HeaderField::stamp).unwrap_or_default();
    let evidence = match (from, addressed) {
        (Some(_), _) if addressed.or(dated).or(subject).is_some() => HeadingEvidence::Words,
        _ if fields.len() < 2 => return None,
        (_, Some(_)) => HeadingEvidence::of_address(stamp),
        _ => stamp.date.map(|_| HeadingEvidence::Date)?,
    };
    // A date with no time under another name, such as `Joined:`, need not be the date of the message.
    let dates_message = evidence > HeadingEvidence::Date
        || stamp.clock.is_some()
        || dated.is_some_and(|field| field.is(Role::DateHeader));
    if !dates_message {
        stamp = Stamp::default();
    }
    let sender = from.or(addressed.filter(|field| !field.is(Role::OtherHeader)));
    let author = sender.map(|field| Author::named_in(field.value));
    Some(HeadingMatch {
        heading: Heading {
            stamp,
            evidence,
            is_title: false,
        },
        shape: HeadingShape::Block,
        lines,
        author: author.unwrap_or_default(),
        date: dated.map(|field| field.value),
        subject: subject.map(|field| (field.line_offset, field.value)),
    })
}

/// Whether a line is one header that holds a date, such as `Date: 2026-11-02`.
pub(super) fn is_date_field(line: &str) -> bool {
    HeaderField::read(line, 0).is_some_and(|field| field.stamp().is_some())
}

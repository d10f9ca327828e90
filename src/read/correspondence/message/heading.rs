//! Where another message begins in a text that has no quote marks. Shape decides, and words help.

use super::author::{Author, address};
use super::stamp::{self, Stamp};
use crate::ccn::notation::is_turn_line;
use crate::ccn::notation::lexer::{has_path, is_labelled};
use crate::ccn::record::Key;
use crate::ccn::vocabulary::{self, Role, calendar};
use crate::game::board::Colour;

/// Longer lines are prose.
const LONGEST: usize = 400;

/// How sure it is that a heading begins a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    /// A ruled line with words in it, which could as well divide one text.
    Rule,
    Date,
    Address,
    /// An address, a date and a time of day, as mail programs give them.
    Sending,
    /// A known word bears the shape out, as `From:` or `wrote` does.
    Words,
}

impl Evidence {
    fn of_address(stamp: Stamp) -> Self {
        match stamp.date.and(stamp.clock) {
            Some(_) => Self::Sending,
            None => Self::Address,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub stamp: Stamp,
    pub evidence: Evidence,
}

impl Heading {
    /// One heading from two that stand together.
    pub(super) fn followed_by(self, next: Self) -> Self {
        Self {
            stamp: next.stamp.date.map_or(self.stamp, |_| next.stamp),
            evidence: self.evidence.max(next.evidence),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// `Word: value` lines.
    Block,
    /// A line, perhaps wrapped, that introduces what follows.
    Attribution,
    Ruled,
}

/// A heading with what it says.
pub(super) struct Headed<'a> {
    pub heading: Heading,
    pub shape: Shape,
    pub lines: usize,
    pub author: Author,
    /// As a block gives it.
    pub date: Option<&'a str>,
    /// With how many lines below the first it stands.
    pub subject: Option<(usize, &'a str)>,
}

/// A line without its quote marks, and how many more of those it has than the heading's first.
pub(super) type Below<'a> = (isize, &'a str);

/// The heading that starts at the line `first`.
pub(super) fn find<'a>(
    first: &'a str,
    below: impl Iterator<Item = Below<'a>> + Clone,
) -> Option<Headed<'a>> {
    let line = first.trim();
    // Tags, comments and labelled turns are most of all lines.
    let is_notation = line.starts_with(['{', '(']) || line.ends_with("\"]") || is_labelled(line);
    if line.is_empty() || line.len() > LONGEST || is_notation {
        return None;
    }
    ruled(line)
        .or_else(|| block(line, below.clone()))
        .or_else(|| attribution(line, below))
}

fn one_line<'a>(text: &str, shape: Shape, lines: usize, has_words: bool) -> Headed<'a> {
    let stamp = stamp::find(text).map(|it| it.stamp).unwrap_or_default();
    let evidence = match (address(text), stamp.date) {
        _ if has_words => Evidence::Words,
        (Some(_), _) => Evidence::of_address(stamp),
        (_, Some(_)) => Evidence::Date,
        _ if stamp::is_moment(text) => Evidence::Date,
        _ => Evidence::Rule,
    };
    // Without a verb or an address, nothing shows which word is a name.
    let names_author = address(text).is_some() || vocabulary::mentions(Role::Wrote, text);
    Headed {
        heading: Heading { stamp, evidence },
        shape,
        lines,
        author: Author::named_in(if names_author { text } else { "" }),
        date: None,
        subject: None,
    }
}

/// `----- Original Message -----`. Some phones run the earlier message's headers on after it.
fn ruled<'a>(line: &str) -> Option<Headed<'a>> {
    let is_rule = |c: char| "-=_~*#+–—―─━═".contains(c);
    let title = line.trim_start_matches(is_rule);
    let rule = &line[..line.len() - title.len()];
    let strokes = rule.chars().count();
    if strokes < 2 || !title.contains(char::is_alphabetic) || has_path(title) {
        return None;
    }
    let title = title.trim_start();
    let is_bold = strokes < 4 && rule.contains(['*', '_', '~']) && !line.contains("* ");
    let is_numbered = |role| {
        let rest = vocabulary::strip(role, title);
        rest.is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric))
    };
    if is_bold || is_numbered(Role::Game) || is_numbered(Role::Round) {
        return None;
    }
    let has_words = [Role::Message, Role::Wrote].map(|role| vocabulary::mentions(role, title));
    let found = one_line(title, Shape::Ruled, 1, has_words.contains(&true));
    let is_closed = title.ends_with(is_rule) || title.contains("--");
    // `-- Bo` signs a message, and `#### Notes` is a title.
    (is_closed || (strokes > 3 && !rule.contains('#'))).then_some(found)
}

/// The cells of a table's row, if it has two.
fn two_cells(line: &str) -> Option<(&str, &str)> {
    let cells = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    cells.split_once('|').filter(|it| !it.1.contains('|'))
}

struct Field<'a> {
    name: &'a str,
    value: &'a str,
    /// How many lines below the block's first it stands.
    below: usize,
}

impl<'a> Field<'a> {
    /// `Sent: Monday` or `| Sent | Monday |`, unless it is a turn or a tag of the game.
    fn read(line: &'a str, below: usize) -> Option<Self> {
        let (name, value) = two_cells(line).or_else(|| {
            let (name, _) = line[..line.floor_char_boundary(60)].split_once([':', '：'])?;
            Some((
                name,
                line[name.len()..].trim_start_matches([':', '：', '*']),
            ))
        })?;
        let name = name.trim_matches(|c: char| c.is_whitespace() || c == '*');
        let field = Self {
            name,
            value: value.trim(),
            below,
        };
        let is_word = name.starts_with(char::is_alphabetic)
            && name.split_whitespace().count() <= 3
            && !name.contains(|c: char| c.is_numeric() || "<>[(,!?@\"".contains(c));
        let is_tag = || {
            Key::of(name) != Key::Other
                || Colour::parse(name).is_some()
                || name.eq_ignore_ascii_case("event")
        };
        let has_move = || has_path(value) && !field.is_subject();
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
        let found = stamp::find(self.value).filter(|it| it.stamp.date.is_some())?;
        (other_words(self.value, &found) <= 3).then_some(found.stamp)
    }
}

/// How many words of a text are no part of its stamp.
fn other_words(text: &str, found: &stamp::Stamped) -> usize {
    let outside = [&text[..found.range.start], &text[found.range.end..]];
    let words = outside.into_iter().flat_map(str::split_whitespace);
    let is_word = |word: &&str| word.contains(char::is_alphabetic) && !calendar::is_filler(word);
    words.filter(is_word).count()
}

/// Whether a line under these fields is a turn. The lines of a block are not read, so it would be lost.
fn is_turn(line: &str, fields: &[Field<'_>]) -> bool {
    let from = fields.iter().find(|field| field.is(Role::FromHeader));
    let is_sender =
        |name: &str| from.is_some_and(|from| Author::named_in(from.value).is_called(name));
    is_labelled(line) || is_turn_line(line, is_sender)
}

fn block<'a>(first: &'a str, below: impl Iterator<Item = Below<'a>>) -> Option<Headed<'a>> {
    let mut fields =
        vec![Field::read(first, 0).filter(|field| field.is_known() || !is_turn(first, &[]))?];
    let (mut lines, mut after_blank, mut strays) = (1, false, 0);
    for (number, (_, line)) in (1..).zip(below.take(16)) {
        let repeats = |new: &Field<'_>| fields.iter().any(|old| old.name == new.name);
        match Field::read(line, number) {
            _ if line.trim().is_empty() => after_blank = true,
            Some(field) if !field.is_known() && is_turn(line, &fields) => break,
            Some(field) if repeats(&field) || (after_blank && !field.is_known()) => break,
            Some(field) => {
                fields.push(field);
                (lines, after_blank, strays) = (number + 1, false, 0);
            }
            // A long value is wrapped.
            None if !after_blank && strays < 3 && !has_path(line) && !is_turn(line, &fields) => {
                let is_notation = line.contains(['{', ':']) || line.trim().ends_with("\"]");
                if is_notation && !line.contains('@') {
                    break;
                }
                strays += if line.contains('@') { 1 } else { 3 };
            }
            None => break,
        }
    }
    let with = |fits: &dyn Fn(&Field<'a>) -> bool| fields.iter().find(|field| fits(field));
    let from = with(&|it| it.is(Role::FromHeader));
    let addressed = with(&|it| address(it.value).is_some());
    let dated = with(&|it| it.stamp().is_some()).or(with(&|it| it.is(Role::DateHeader)));
    let subject = with(&Field::is_subject);
    let stamp = dated.and_then(Field::stamp).unwrap_or_default();
    let evidence = match (from, addressed) {
        (Some(_), _) if addressed.or(dated).or(subject).is_some() => Evidence::Words,
        _ if fields.len() < 2 => return None,
        (_, Some(_)) => Evidence::of_address(stamp),
        _ => stamp.date.map(|_| Evidence::Date)?,
    };
    // A bare day under any other name, such as `Joined:`, need not be that of the message.
    let dates_message = evidence > Evidence::Date
        || stamp.clock.is_some()
        || dated.is_some_and(|it| it.is(Role::DateHeader));
    let stamp = if dates_message {
        stamp
    } else {
        Stamp::default()
    };
    let sender = from.or(addressed.filter(|it| !it.is(Role::OtherHeader)));
    let author = sender.map(|it| Author::named_in(it.value));
    Some(Headed {
        heading: Heading { stamp, evidence },
        shape: Shape::Block,
        lines,
        author: author.unwrap_or_default(),
        date: dated.map(|it| it.value),
        subject: subject.map(|it| (it.below, it.value)),
    })
}

fn ends_in_colon(line: &str) -> bool {
    line.trim_end().trim_end_matches('*').ends_with([':', '：'])
}

/// The line `first` with those that it is wrapped onto, and how many lines that makes.
fn unwrapped<'a>(first: &str, below: impl Iterator<Item = Below<'a>>) -> (String, usize) {
    let (mut text, mut lines) = (first.to_owned(), 1);
    for (number, (deeper, line)) in (1..).zip(below.take(5)) {
        let line = line.trim();
        let is_open = text.matches('<').count() > text.matches('>').count();
        if (ends_in_colon(&text) && !text.ends_with("mailto:")) || has_path(line) {
            break;
        }
        // The `>` that closes an address may be wrapped, and then looks like a quote mark.
        let closes = is_open && deeper == 1;
        if line.is_empty() && !closes {
            continue;
        }
        let is_full = text.contains('@') || first.chars().count() > 55;
        let is_about_moves = [Role::If, Role::LeadIn, Role::Heading]
            .into_iter()
            .any(|role| vocabulary::strip(role, line).is_some());
        let ends_it = ends_in_colon(line) && is_full && !is_about_moves;
        let adjoins = number == lines
            && (ends_it || line.contains('@') || vocabulary::mentions(Role::Wrote, line));
        let goes_on = is_open || line == "<" || adjoins;
        if !(closes || (deeper == 0 && goes_on && line.len() < 120)) {
            break;
        }
        text = format!("{text} {}{line}", if closes { "> " } else { "" });
        lines = number + 1;
    }
    (text, lines)
}

/// `On 2 November 2026, Ana <ana@example.org> wrote:`, or as little as `2026-11-02 09:00 Ana`.
fn attribution<'a>(first: &str, below: impl Iterator<Item = Below<'a>>) -> Option<Headed<'a>> {
    let is_dated = || stamp::find(first).is_some_and(|it| it.stamp.date.is_some());
    if has_path(first) || !(first.contains('@') || is_dated() || stamp::is_moment(first)) {
        return None;
    }
    let (text, lines) = unwrapped(first, below);
    let says_wrote = vocabulary::mentions(Role::Wrote, &text);
    let dated = stamp::find(&text).filter(|it| it.stamp.date.is_some());
    let has_year = dated.as_ref().and_then(|it| it.stamp.date?.year).is_some();
    let has_clock = dated.as_ref().is_some_and(|it| it.stamp.clock.is_some());
    let words = dated.as_ref().map(|it| other_words(&text, it));
    let after_address = address(&text).and_then(|address| text.rsplit(address).next());
    let is_sentence =
        text.ends_with(['!', '?', '。', '.']) && !text.ends_with("m.") && !(says_wrote && has_year);
    let introduces = match after_address {
        Some(_) if ends_in_colon(&text) || (has_year && has_clock) => true,
        _ if is_sentence => false,
        Some(rest) => {
            let has_verb = rest.starts_with(['>', ')', ']']) && rest.contains(char::is_alphabetic);
            has_year || says_wrote || (has_verb && text.split_whitespace().count() < 9)
        }
        None if ends_in_colon(&text) => {
            has_year || has_clock || says_wrote || stamp::is_moment(&text)
        }
        // `Date: 2026-11-02` alone is a tag.
        None if Field::read(first, 0).is_some_and(|field| field.stamp().is_some()) => false,
        None if has_clock => words.is_some_and(|words| words <= 7),
        None => has_year && words.is_some_and(|words| words <= 3 + usize::from(says_wrote)),
    };
    introduces.then(|| one_line(&text, Shape::Attribution, lines, says_wrote))
}

/// `Ana wrote:`, which has only its verb to show what it is.
pub(super) fn bare_attribution<'a>(line: &str) -> Option<Headed<'a>> {
    let is_short = line.len() < 80 && ends_in_colon(line) && line.split_whitespace().count() < 7;
    (is_short && vocabulary::mentions(Role::Wrote, line) && !has_path(line))
        .then(|| one_line(line.trim(), Shape::Attribution, 1, true))
}

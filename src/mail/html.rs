//! HTML to lines of text, with each quote between `[quote]` marks.

use crate::diagnostic::{Code, Diagnostic};
use html2text::render::TextDecorator;
use std::collections::HashMap;

/// Room for quotes 1,000 deep as Gmail writes them. The HTML parser's time grows with the depth.
const DEEPEST: usize = 4000;

/// html2text indents every line once for each list round it.
const DEEPEST_LIST: usize = 100;
/// Each element takes about 2 KB while the page is read.
const MOST_ELEMENTS: usize = 500_000;
/// The parser compares each attribute of an element with all the others.
const MOST_ATTRIBUTES: usize = 10_000;

/// Elements that never stay open, or that their next sibling closes.
const SHALLOW: [&str; 24] = [
    "area", "base", "br", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "link", "meta",
    "option", "p", "param", "path", "source", "td", "th", "tr", "track", "use", "wbr",
];

pub(crate) fn to_text(html: &str) -> Result<String, Diagnostic> {
    // html2text copies every line once for each quote round it, and wraps by the room that is left.
    let marked = mark_quotes(html)?;
    let config = html2text::config::with_decorator(Bare)
        .raw_mode(true)
        .no_table_borders()
        .allow_width_overflow()
        .unicode_strikeout(false);
    let text = config.string_from_read(marked.as_bytes(), 1 << 26);
    text.map_err(|error| {
        Diagnostic::new(Code::BadMail, format!("the HTML cannot be read: {error}"))
    })
}

/// What stands between an element's name and the end of its tag.
fn attributes(rest: &str) -> &str {
    rest.split('>').next().unwrap_or_default()
}

/// Whether an opening tag starts a quote. `gmail_quote` does not: replies between the quotes stand in it too.
fn is_quote(name: &str, rest: &str) -> bool {
    let classes = attributes(rest).split_once("class=").and_then(|it| {
        it.1.trim_start_matches(['"', '\''])
            .split(['"', '\''])
            .next()
    });
    let marks_quote = |class: &str| {
        ["quote", "quotecontent", "bbcode_quote"].contains(&class)
            || class.ends_with("yahoo_quoted")
    };
    name == "blockquote"
        || name == "gg-markup-quote"
        || (name == "div" && classes.is_some_and(|all| all.split(' ').any(marks_quote)))
}

/// Writes each quote as a `<div>` between BBCode marks. Fails past a limit.
fn mark_quotes(html: &str) -> Result<String, Diagnostic> {
    let (mut open, mut depth, mut elements) = (HashMap::<String, usize>::new(), 0, 0);
    // Each open quote's element, and how many of that name were open round it.
    let mut quotes: Vec<(String, usize)> = Vec::new();
    let mut parts = html.split('<');
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (closes, tag) = part
            .strip_prefix('/')
            .map_or((false, part), |tag| (true, tag));
        let (name, rest) = tag.split_at(
            tag.find(|c: char| !c.is_ascii_alphanumeric() && c != '-')
                .unwrap_or(tag.len()),
        );
        let name = name.to_ascii_lowercase();
        let alike = open.get(&name).copied().unwrap_or(0);
        elements += usize::from(!closes);
        if elements > MOST_ELEMENTS {
            return Err(Diagnostic::new(
                Code::TooLarge,
                "the HTML has more than 500,000 elements",
            ));
        } else if !name.is_empty()
            && attributes(rest)
                .split('"')
                .step_by(2)
                .flat_map(str::split_whitespace)
                .count()
                > MOST_ATTRIBUTES
        {
            return Err(Diagnostic::new(
                Code::TooLarge,
                "an HTML element has more than 10,000 attributes",
            ));
        } else if alike >= DEEPEST_LIST && !closes && ["dl", "ol", "ul"].contains(&name.as_str()) {
            return Err(Diagnostic::new(
                Code::TooDeep,
                "HTML lists are nested more than 100 deep",
            ));
        }
        if !closes && is_quote(&name, rest) {
            quotes.push((name.clone(), alike));
            out.extend(["<div>[quote]</div><div", rest]);
        } else if closes
            && let Some(index) = quotes
                .iter()
                .rposition(|quote| quote.0 == name)
                .filter(|&index| quotes[index].1 + 1 == alike)
        {
            out.extend(quotes.drain(index..).map(|_| "<div>[/quote]</div>"));
            out.extend(["</div", rest]);
        } else {
            // Style sheets give a quote's `<cite>` a line of its own.
            out.extend([
                if closes && name == "cite" {
                    "<br><"
                } else {
                    "<"
                },
                part,
            ]);
        }
        if name.starts_with(|c: char| c.is_ascii_alphabetic())
            && !SHALLOW.contains(&name.as_str())
            && !rest.starts_with([':', '@'])
        {
            let count = open.entry(name).or_default();
            depth -= *count;
            *count = if closes {
                count.saturating_sub(1)
            } else {
                *count + 1
            };
            depth += *count;
        }
        if depth > DEEPEST {
            return Err(Diagnostic::new(
                Code::TooDeep,
                "HTML elements are nested more than 4,000 deep",
            ));
        }
    }
    Ok(out)
}

/// Adds nothing to the text but list numbers, and a mark on what is struck out.
#[derive(Clone)]
struct Bare;

impl TextDecorator for Bare {
    type Annotation = ();

    fn decorate_link_start(&mut self, _: &str) -> (String, ()) {
        Default::default()
    }
    fn decorate_link_end(&mut self) -> String {
        String::new()
    }
    fn decorate_em_start(&self) -> (String, ()) {
        Default::default()
    }
    fn decorate_em_end(&self) -> String {
        String::new()
    }
    fn decorate_strong_start(&self) -> (String, ()) {
        Default::default()
    }
    fn decorate_strong_end(&self) -> String {
        String::new()
    }
    fn decorate_strikeout_start(&self) -> (String, ()) {
        ("~~".to_owned(), ())
    }
    fn decorate_strikeout_end(&self) -> String {
        "~~".to_owned()
    }
    fn decorate_code_start(&self) -> (String, ()) {
        Default::default()
    }
    fn decorate_code_end(&self) -> String {
        String::new()
    }
    fn decorate_preformat_first(&self) {}
    fn decorate_preformat_cont(&self) {}
    fn decorate_image(&mut self, _: &str, _: &str) -> (String, ()) {
        Default::default()
    }
    fn header_prefix(&self, _: usize) -> String {
        String::new()
    }
    fn quote_prefix(&self) -> String {
        String::new()
    }
    fn unordered_item_prefix(&self) -> String {
        String::new()
    }
    fn ordered_item_prefix(&self, number: i64) -> String {
        format!("{number}. ")
    }
    fn make_subblock_decorator(&self) -> Self {
        Self
    }
}

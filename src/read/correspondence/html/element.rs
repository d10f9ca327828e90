//! What an element means for the text in it.

use crate::ccn::link::has_link;
use html5gum::State;
use std::collections::HashSet;

const VOID_ELEMENTS: [&str; 13] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];
const QUOTE_ELEMENTS: [&str; 2] = ["blockquote", "gg-markup-quote"];
const PARAGRAPH_ELEMENTS: [&str; 14] = [
    "p", "pre", "hr", "ol", "ul", "dl", "table", "h1", "h2", "h3", "h4", "h5", "h6", "textarea",
];
/// The other blocks. Related ones share a row.
const LINE_ELEMENTS: [&[&str]; 7] = [
    &["div", "center", "address", "xmp", "listing", "aside"],
    &["article", "header", "footer", "main", "nav", "section"],
    &["li", "dd", "dt"],
    &["tr", "td", "th", "caption", "thead", "tbody", "tfoot"],
    &["figure", "figcaption", "details", "summary", "dialog"],
    &["form", "fieldset", "legend", "option"],
    &QUOTE_ELEMENTS,
];

/// The white space between an element's text and the text around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    Line,
    Paragraph,
}

/// What an element does to all the text in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TextEffect {
    /// The text is a script or the like. Hidden text is kept, since a spoiler may hold a move.
    pub is_code: bool,
    /// On a page, the text is no part of a post: a sidebar, a signature or a forwarded message.
    pub is_aside: bool,
    pub is_struck: bool,
    pub keeps_lines: bool,
}

/// A start tag, with the few attributes that matter, in lower case.
#[derive(Default)]
pub(super) struct StartTag {
    pub name: String,
    pub is_self_closing: bool,
    class: String,
    id: String,
    style: String,
    /// A list's `start`, or an item's `value`.
    pub number: Option<u32>,
    charset: String,
    content: String,
    /// An `href` that holds a game, as it is written.
    pub game_link: Option<String>,
}

impl StartTag {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    pub(super) fn set(&mut self, attribute: &[u8], value: &[u8]) {
        if attribute == b"href" {
            let address = str::from_utf8(value).ok();
            self.game_link = address.filter(|href| has_link(href)).map(str::to_owned);
        }
        let value = || String::from_utf8_lossy(value).trim().to_ascii_lowercase();
        match attribute {
            b"class" => self.class = value(),
            b"id" => self.id = value(),
            b"style" => self.style = value().replace(char::is_whitespace, ""),
            b"start" | b"value" => self.number = value().parse().ok(),
            b"charset" => self.charset = value(),
            b"content" => self.content = value(),
            _ => {}
        }
    }

    /// How the tokenizer reads the element's content, if not as markup. `<noscript>` is markup, since some
    /// forums keep their posts there.
    pub(super) fn content_state(&self) -> Option<State> {
        match &*self.name {
            _ if self.is_self_closing => None,
            "textarea" | "title" => Some(State::RcData),
            "script" => Some(State::ScriptData),
            "style" | "xmp" | "iframe" | "noembed" => Some(State::RawText),
            "plaintext" => Some(State::PlainText),
            _ => None,
        }
    }

    pub(super) fn charset(&self) -> Option<String> {
        let in_content = self.content.split_once("charset=").map(|(_, label)| label);
        let label = in_content.unwrap_or(&self.charset).split(';').next()?;
        (self.name == "meta" && !label.is_empty()).then(|| label.to_owned())
    }

    pub(super) fn has_no_content(&self) -> bool {
        VOID_ELEMENTS.contains(&&*self.name) || (self.is_self_closing && !self.is_quote())
    }

    /// The class `gmail_quote` does not count, since it also wraps replies between the quotes.
    pub(super) fn is_quote(&self) -> bool {
        let marks_quote = |class: &str| {
            ["quote", "quotecontent", "bbcode_quote"].contains(&class)
                || class.ends_with("yahoo_quoted")
        };
        QUOTE_ELEMENTS.contains(&&*self.name)
            || (self.name == "div" && self.class.split_whitespace().any(marks_quote))
    }

    /// Whether it holds the record of a page that `publish` wrote.
    pub(super) fn is_record(&self) -> bool {
        self.name == "pre" && self.id == "ccn-record"
    }

    pub(super) fn effect(&self, struck_classes: &HashSet<String>) -> TextEffect {
        let name = &*self.name;
        let is_code = ["script", "style", "title", "template", "iframe", "noembed"].contains(&name);
        let strikes_out = |class| class == "bbcode-s" || struck_classes.contains(class);
        let is_struck = matches!(name, "s" | "strike" | "del")
            || self.style.contains("line-through")
            || self.class.split_whitespace().any(strikes_out);
        let marks_aside = |class: &str| {
            class.ends_with("signature") && !class.contains("has") || class == "forwarded"
        };
        TextEffect {
            is_code,
            is_aside: name == "nav"
                || (name == "aside" && !self.class.contains("quote"))
                || self.class.split_whitespace().any(marks_aside),
            is_struck,
            keeps_lines: matches!(name, "pre" | "textarea" | "xmp" | "plaintext" | "listing")
                || self.style.contains("white-space:pre")
                || self.style.contains("white-space:break-spaces"),
        }
    }
}

/// The classes that a style sheet always strikes out. Word processors mark struck text this way.
pub(super) fn struck_classes(sheet: &str) -> Vec<String> {
    let rules = sheet.split('}').filter_map(|rule| rule.rsplit_once('{'));
    let selectors = rules
        .filter(|(_, body)| body.contains("line-through"))
        .flat_map(|(selectors, _)| selectors.split(','));
    let is_in_name = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let class = |selector: &str| {
        let (element, class) = selector.trim().split_once('.')?;
        let is_simple = element.chars().chain(class.chars()).all(is_in_name);
        is_simple.then(|| class.to_ascii_lowercase())
    };
    selectors.filter_map(class).collect()
}

pub(super) fn gap(name: &str) -> Gap {
    match name {
        _ if PARAGRAPH_ELEMENTS.contains(&name) => Gap::Paragraph,
        _ if LINE_ELEMENTS.iter().any(|kind| kind.contains(&name)) => Gap::Line,
        _ => Gap::None,
    }
}

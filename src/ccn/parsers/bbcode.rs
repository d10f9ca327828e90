//! The parser of BBCode tags: those that style text, such as `[b]`, and those that quote it.

/// Tags that only change how text looks. `[s]` is left out, since a struck-out move is not played.
const STYLES: [&str; 24] = [
    "b", "i", "u", "c", "code", "icode", "pre", "tt", "mono", "color", "colour", "size", "font",
    "center", "left", "right", "indent", "list", "li", "ol", "ul", "*", "spoiler", "plain",
];
const QUOTES: [&str; 2] = ["quote", "q"];

/// One opening or closing tag.
pub(crate) struct BbCodeTag<'a> {
    /// Everything between the name and the `]`, such as `=red`.
    argument: &'a [u8],
    pub is_closing: bool,
    /// In bytes, with the brackets.
    pub length: usize,
}

impl<'a> BbCodeTag<'a> {
    /// The style tag at the start of `text`.
    pub(crate) fn style(text: &'a [u8]) -> Option<Self> {
        Self::parse(text, &STYLES).filter(|tag| match tag.argument {
            [] => true,
            [b'=', value @ ..] => value.len() <= 60 && !value.contains(&b'\n'),
            _ => false,
        })
    }

    /// The quote tag at the start of `text`.
    pub(crate) fn quote(text: &'a [u8]) -> Option<Self> {
        Self::parse(text, &QUOTES).filter(|tag| match tag.argument {
            [] | [b'=' | b':', ..] => true,
            // `[Quote "..."]` is a tag of a record.
            [b' ', b'"', ..] => false,
            [b' ', attributes @ ..] => attributes.contains(&b'='),
            _ => false,
        })
    }

    /// The tag at the start of `text`, if it has one of these names.
    pub(crate) fn parse(text: &'a [u8], names: &[&str]) -> Option<Self> {
        let inside = text.strip_prefix(b"[")?;
        let is_closing = inside.starts_with(b"/");
        let inside = &inside[usize::from(is_closing)..];
        let ends_name = |byte: &u8| !byte.is_ascii_alphabetic() && *byte != b'*';
        let (name, rest) = inside.split_at(inside.iter().position(ends_name)?);
        let is_name = |known: &&str| name.eq_ignore_ascii_case(known.as_bytes());
        if !names.iter().any(is_name) {
            return None;
        }
        let end = closing_bracket(rest, QUOTES.iter().any(is_name))?;
        Some(Self {
            argument: &rest[..end],
            is_closing,
            length: text.len() - rest.len() + end + 1,
        })
    }

    pub(crate) fn has_argument(&self) -> bool {
        !self.argument.is_empty()
    }

    /// The name in `[quote="Ana, post: 12"]` or `[quote author=Ana link=...]`.
    pub(crate) fn author(&self) -> Option<&'a str> {
        let (_, value) = std::str::from_utf8(self.argument).ok()?.split_once('=')?;
        let value = value.trim_start_matches(['"', '\'']);
        let name = value.split(['"', '\'', ',', ';']).next()?;
        let name = name.split(" link=").next()?.split(" post_id=").next()?;
        (!name.is_empty() && !self.is_closing).then_some(name)
    }
}

/// The offset of the `]` after an argument. An author's name in quotes may hold brackets of its own.
fn closing_bracket(argument: &[u8], names_author: bool) -> Option<usize> {
    let first = memchr::memchr2(b'[', b']', argument)?;
    let near = &argument[..argument.len().min(first + 200)];
    let is_in_name = names_author && memchr::memchr_iter(b'"', &near[..first]).count() == 1;
    let closing_quote = is_in_name.then(|| memchr::memchr(b'"', &near[first..]));
    let from = first + closing_quote.flatten().unwrap_or(0);
    let end = from + memchr::memchr2(b'[', b']', &near[from..])?;
    (near[end] == b']').then_some(end)
}

//! The backslash escapes of tags and comments.

use crate::text::is_unsafe;
use std::borrow::Cow;

/// Removes the escapes. A backslash before anything else stands for itself.
pub(super) fn unescape(mut text: &str) -> Cow<'_, str> {
    if !text.as_bytes().contains(&b'\\') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('\\') {
        plain.push_str(before);
        let digits = after
            .strip_prefix('u')
            .and_then(|rest| rest.get(..4))
            .filter(|digits| !digits.starts_with('+'));
        let coded = digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
        let (c, length) = match (after.chars().next(), coded) {
            (Some(c @ ('"' | '{' | '}' | '\\')), _) => (c, 1),
            (_, Some(c)) if is_unsafe(c) => (c, 5),
            _ => ('\\', 0),
        };
        plain.push(c);
        text = &after[length..];
    }
    (plain + text).into()
}

/// Writes `text` with a backslash before each of `special`, and with unsafe characters as `\uXXXX`.
///
/// With `lines`, line ends are written as they are, unless a line could then be taken for a tag.
pub(super) fn escape(text: &str, special: &[char], lines: bool, out: &mut String) {
    let lines = lines && !text.contains(['[', '［']);
    for c in text.chars() {
        match c {
            '\t' => out.push(c),
            '\n' if lines => out.push(c),
            c if is_unsafe(c) => out.push_str(&format!("\\u{:04x}", c as u32)),
            c if c == '\\' || special.contains(&c) => out.extend(['\\', c]),
            c => out.push(c),
        }
    }
}

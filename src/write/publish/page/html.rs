//! Putting text into HTML.

use crate::game::board::Colour;
use crate::text::clean;

/// Text that stays text in an element or a quoted attribute. Its line ends are kept.
pub(super) fn escape(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(clean).collect();
    verbatim(&lines.join("\n"))
}

/// As [`escape`], for text that is known to hold no control characters.
pub(super) fn verbatim(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Text as a value in a `mailto:` address.
pub(super) fn percent_encoded(text: &str) -> String {
    let encode = |byte: u8| match byte {
        b'-' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(encode).collect()
}

/// Fills each `{{slot}}` of a template. What is put in is never searched for further slots.
pub(super) fn fill(template: &str, slots: &[(&str, &str)]) -> String {
    let mut parts = template.split("{{");
    let mut out = parts.next().unwrap_or_default().to_owned();
    for (name, rest) in parts.filter_map(|part| part.split_once("}}")) {
        let slot = slots.iter().find(|slot| slot.0 == name);
        debug_assert!(slot.is_some(), "nothing fills `{name}`");
        out.extend([slot.map_or("", |slot| slot.1), rest]);
    }
    out
}

/// An `<li>` for each piece of HTML.
pub(super) fn items(each: impl IntoIterator<Item = String>) -> String {
    let item = |html| format!("<li>{html}</li>\n");
    each.into_iter().map(item).collect()
}

pub(super) fn marbles(colours: &[Colour]) -> String {
    let marble = |letter| {
        format!(r#"<span class="marble" data-holds="{letter}" aria-hidden="true">{letter}</span>"#)
    };
    colours.iter().map(|it| marble(it.letter())).collect()
}

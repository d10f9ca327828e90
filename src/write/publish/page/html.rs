//! Putting text into HTML.

use crate::game::board::Colour;
use crate::text::clean;
use crate::write::render::escape_markup;

/// Makes a user's text safe for an element or a quoted attribute. Its line ends are kept.
pub(crate) fn escape(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(clean).collect();
    escape_markup(&lines.join("\n"))
}

/// Fills each `{{slot}}` of a template. What is put in is never searched for further slots.
pub(crate) fn fill_template(template: &str, slots: &[(&str, &str)]) -> String {
    let mut parts = template.split("{{");
    let mut out = parts.next().unwrap_or_default().to_owned();
    for (name, rest) in parts.filter_map(|part| part.split_once("}}")) {
        let slot = slots.iter().find(|(known, _)| *known == name);
        debug_assert!(slot.is_some(), "nothing fills `{name}`");
        out.extend([slot.map_or("", |(_, html)| html), rest]);
    }
    out
}

/// An `<li>` for each piece of HTML.
pub(super) fn list_items(each: impl IntoIterator<Item = String>) -> String {
    let item = |html| format!("<li>{html}</li>\n");
    each.into_iter().map(item).collect()
}

/// A small icon for each colour.
pub(super) fn marbles(colours: &[Colour]) -> String {
    let marble = |letter| {
        format!(r#"<span class="marble" data-holds="{letter}" aria-hidden="true">{letter}</span>"#)
    };
    let letters = colours.iter().map(|colour| colour.letter());
    letters.map(marble).collect()
}

//! Wrapping text so that a forum keeps it as it is. No name in it can end the wrapping.

/// A run of backticks that is longer than any in the text.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

pub(crate) fn markdown(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}\n{text}{fence}\n")
}

/// One line of text as Markdown's inline code.
pub(crate) fn code_span(text: &str) -> String {
    let fence = fence(text, 1);
    format!("{fence}{text}{fence}")
}

/// BBCode has no escape that every forum knows, so brackets become their full-width twins.
pub(crate) fn bbcode(text: &str) -> String {
    format!(
        "[code]\n{}[/code]\n",
        text.replace('[', "［").replace(']', "］")
    )
}

/// As [`bbcode`], for text to be read back: only a bracket that could end the block changes.
pub(crate) fn bbcode_notation(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let spare = |(at, c): (usize, char)| {
        let name = || lower[at + 1..].trim_start_matches(['/', ' ']);
        let is_code = c == '[' && name().starts_with("code") && !name().starts_with("code \"");
        if is_code { '［' } else { c }
    };
    let text: String = text.char_indices().map(spare).collect();
    format!("[code]\n{text}[/code]\n")
}

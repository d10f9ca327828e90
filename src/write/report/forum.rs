//! Code blocks for forums. Nothing in the text, such as a player's name, can end a block early.

/// A run of backticks that is longer than any in the text.
fn fence(text: &str, min_length: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(min_length.max(longest + 1))
}

pub(crate) fn markdown_block(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}\n{text}{fence}\n")
}

/// One line of text as Markdown's inline code.
pub(crate) fn code_span(text: &str) -> String {
    let fence = fence(text, 1);
    format!("{fence}{text}{fence}")
}

/// BBCode has no escape that every forum knows, so brackets become their full-width forms.
pub(crate) fn bbcode_block(text: &str) -> String {
    let text = text.replace('[', "［").replace(']', "］");
    format!("[code]\n{text}[/code]\n")
}

/// As [`bbcode_block`], for text to be read back: only a bracket that could end the block changes.
pub(crate) fn bbcode_notation_block(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let escape = |(at, c): (usize, char)| {
        let name = || lower[at + 1..].trim_start_matches(['/', ' ']);
        let is_code = c == '[' && name().starts_with("code") && !name().starts_with("code \"");
        if is_code { '［' } else { c }
    };
    let text: String = text.char_indices().map(escape).collect();
    format!("[code]\n{text}[/code]\n")
}

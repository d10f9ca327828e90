//! Wrapping text so that a forum keeps its spacing. No name in it can end the wrapping.

pub(crate) fn markdown(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{text}{fence}\n")
}

/// BBCode has no escape that every forum knows, so brackets become their full-width twins.
pub(crate) fn bbcode(text: &str) -> String {
    format!(
        "[code]\n{}[/code]\n",
        text.replace('[', "［").replace(']', "］")
    )
}

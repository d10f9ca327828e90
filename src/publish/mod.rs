//! A game for people who have no tool: a page, a write-up for a forum, and a few first words.

mod primer;

pub(crate) use primer::primer;

/// Whether a text is a page that this program made.
pub(crate) fn is_page(text: &str) -> bool {
    let mut head = text.lines().take(8);
    head.any(|line| line == r#"<meta name="generator" content="sternhalma">"#)
}

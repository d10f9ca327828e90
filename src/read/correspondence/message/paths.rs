//! The look of a move, which keeps a line from being taken for a
//! heading. Notation does the reading.

/// What follows a name such as `c6` or `m11` at the start of a text.
fn after_hole(text: &str) -> Option<&str> {
    let number = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = number.len() - rest.len();
    ((1..3).contains(&digits) && !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
        .then_some(rest)
}

/// What follows the further holes of a path, if there are any.
fn after_landings(mut rest: &str) -> Option<&str> {
    let mut end = None;
    loop {
        let joined = rest.trim_start_matches(' ');
        let next = joined.trim_start_matches(|c| "-‐‑–—−>→".contains(c));
        match after_hole(next.trim_start_matches(' ')).filter(|_| next.len() < joined.len()) {
            Some(after) => (rest, end) = (after, Some(after)),
            None => return end,
        }
    }
}

/// The paths of a text that name holes by a letter and a number.
pub(crate) fn paths(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            text = &text[text.find(|c: char| c.is_ascii_alphanumeric())?..];
            if let Some(rest) = after_hole(text).and_then(after_landings) {
                let path = &text[..text.len() - rest.len()];
                text = rest;
                return Some(path);
            }
            text = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        }
    })
}

pub(crate) fn has_path(text: &str) -> bool {
    paths(text).next().is_some()
}

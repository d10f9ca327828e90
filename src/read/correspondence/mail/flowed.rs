//! Unwraps `format=flowed` text (RFC 3676), which mail-parser leaves wrapped.

/// Joins each line that ends in a space to the next one of its quote depth. With `delete_space`
/// that space is removed.
pub(super) fn unwrap(text: &str, delete_space: bool) -> String {
    let mut out = String::with_capacity(text.len());
    // The quote depth of the previous line, if that line continues.
    let mut open = None;
    for line in text.lines() {
        let unquoted = line.trim_start_matches('>');
        let depth = line.len() - unquoted.len();
        let content = unquoted.strip_prefix(' ').unwrap_or(unquoted);
        let is_signature = content == "-- ";
        if open != Some(depth) || is_signature {
            if open.is_some() {
                out.push('\n');
            }
            out.push_str(&line[..depth]);
            out.push_str(if depth > 0 { " " } else { "" });
        }
        open = (content.ends_with(' ') && !is_signature).then_some(depth);
        match open {
            None => out.extend([content, "\n"]),
            Some(_) if delete_space => out.push_str(&content[..content.len() - 1]),
            Some(_) => out.push_str(content),
        }
    }
    out
}

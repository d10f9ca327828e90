//! A mailing list's digest in plain text (RFC 1153): mails one under another, between lines of hyphens.

use super::stored::starts_with_headers;

/// The table of contents ends with 70 hyphens, and each mail with 30.
const HYPHENS: [usize; 2] = [70, 30];

/// The mails of a digest. None for any other text.
pub(super) fn mails(text: &str) -> Option<Vec<&str>> {
    let is_separator = |line: &str, length| {
        line.trim_end().len() == length && line.trim_end().bytes().all(|byte| byte == b'-')
    };
    let mut mails = Vec::new();
    let mut start = None;
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        let line_start = at;
        at += line.len();
        let below = text[at..].trim_start_matches('\n');
        if is_separator(line, HYPHENS[usize::from(start.is_some())])
            && starts_with_headers(below.as_bytes())
        {
            let earlier = start.replace(text.len() - below.len());
            mails.extend(earlier.map(|start| &text[start..line_start]));
        }
    }
    // One mail below a separator may just be forwarded. A closing separator makes it a digest.
    let rest = &text[start?..];
    let end = rest.rfind(&format!("\n{}\n", "-".repeat(HYPHENS[1])));
    if end.is_none() && mails.is_empty() {
        return None;
    }
    mails.push(&rest[..end.unwrap_or(rest.len())]);
    Some(mails)
}

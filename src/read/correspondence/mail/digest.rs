//! A mailing list's digest in plain text (RFC 1153): mails one under another, between ruled lines.

use super::stored::starts_with_headers;

/// The table of contents ends with 70 hyphens, and each mail with 30.
const RULES: [usize; 2] = [70, 30];

/// The mails of a digest. None for any other text.
pub(super) fn mails(text: &str) -> Option<Vec<&str>> {
    let is_rule = |line: &str, length| {
        line.trim_end().len() == length && line.trim_end().bytes().all(|byte| byte == b'-')
    };
    let (mut mails, mut start, mut at) = (Vec::new(), None, 0);
    for line in text.split_inclusive('\n') {
        let (above, below) = (at, text[at + line.len()..].trim_start_matches('\n'));
        at += line.len();
        if is_rule(line, RULES[usize::from(start.is_some())])
            && starts_with_headers(below.as_bytes())
        {
            let earlier = start.replace(text.len() - below.len());
            mails.extend(earlier.map(|start| &text[start..above]));
        }
    }
    // The last rule tells a digest from a mail that forwards another below a line.
    let rest = &text[start?..];
    let end = rest.rfind(&format!("\n{}\n", "-".repeat(RULES[1])));
    if end.is_none() && mails.is_empty() {
        return None;
    }
    mails.push(&rest[..end.unwrap_or(rest.len())]);
    Some(mails)
}

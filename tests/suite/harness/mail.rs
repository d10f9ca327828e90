//! Builds mails and quotes.

/// Each line behind one more `>`.
pub fn quote(text: &str) -> String {
    text.lines().map(|line| format!("> {line}\n")).collect()
}

/// A mailbox's entry. Message `id` is sent on day `id`, and answers `parent` unless that is 0.
pub fn mail(from: &str, id: u32, parent: u32, subject: &str, body: &str) -> String {
    let reply = if parent == 0 {
        String::new()
    } else {
        format!("In-Reply-To: <{parent}@example.org>\n")
    };
    let address = format!("{}@example.org", from.to_lowercase());
    format!(
        "From {address} Mon Nov  2 09:00:00 2026\nFrom: {from} <{address}>\nSubject: {subject}\n\
         Date: {} Nov 2026 09:00:00 +0000\nMessage-ID: <{id}@example.org>\n{reply}\n{body}\n\n",
        id.min(30)
    )
}

/// One thread in which Ana and Bo take turns to write.
pub fn thread(bodies: &[impl AsRef<str>]) -> String {
    let each = (1..).zip(bodies);
    each.map(|(id, body)| {
        mail(
            ["Bo", "Ana"][id as usize % 2],
            id,
            id - 1,
            "Game",
            body.as_ref(),
        )
    })
    .collect()
}

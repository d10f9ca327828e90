//! Recognises an archive of tags, turns and comments by its bytes, so that it need not be read
//! twice to learn that it is no thread.
//!
//! This is only a shortcut for the canonical form. A move in any other spelling fails it, and the
//! text then takes the full test, which asks the lexer.

use crate::ccn::notation::after_tag_or_comment;

/// The only words that a canonical record has outside its tags and comments.
const KEYWORDS: [&[u8]; 3] = [b"pass", b"resign", b"if"];
/// Bytes that are tested together, in a form that the compiler can vectorise.
const BLOCK: usize = 32;

/// Whether the bytes are sure to be notation with no prose. They may still hold any fault.
pub(super) fn is_bare_notation(bytes: &[u8]) -> bool {
    let mut rest = bytes.trim_ascii_start();
    // JSON and YAML can look like one long comment.
    if rest.starts_with(b"{") {
        return false;
    }
    while let Some(at) = next_foreign_byte(rest) {
        match skip_canonical(&rest[at..]) {
            Some(after) => rest = after.trim_ascii_start(),
            None => return false,
        }
    }
    true
}

/// Whether the byte `one`, followed by `next`, cannot be part of canonical turns. Words have two
/// letters in a row, a time has a colon after a digit, and a ruled line has two hyphens.
fn is_foreign_to_turns(one: u8, next: u8) -> bool {
    let is_letter = |byte: u8| (byte | 0x20).wrapping_sub(b'a') < 26;
    let is_digit = one.wrapping_sub(b'0') < 10;
    let is_sign = (one.wrapping_sub(b'-') < 2) | (one == b':') | (one == b' ');
    let is_usual = is_letter(one) | is_digit | is_sign | (one == b'\n') | (one == b'\r');
    !is_usual
        | (is_letter(one) & is_letter(next))
        | (is_digit & (next == b':'))
        | ((one == b'-') & (next == b'-'))
}

fn next_foreign_byte(bytes: &[u8]) -> Option<usize> {
    let is_here =
        |at: usize| is_foreign_to_turns(bytes[at], bytes.get(at + 1).copied().unwrap_or(b'\n'));
    let has_any = |block: &[u8; BLOCK + 1]| {
        (0..BLOCK).fold(false, |any, at| {
            any | is_foreign_to_turns(block[at], block[at + 1])
        })
    };
    let mut start = 0;
    while bytes[start..]
        .first_chunk()
        .is_some_and(|block| !has_any(block))
    {
        start += BLOCK;
    }
    (start..bytes.len()).find(|&at| is_here(at))
}

/// What follows the tag, comment, mark or keyword that starts `bytes`.
fn skip_canonical(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'!' | b'?' | b'(' | b')', rest @ ..] => Some(rest),
        [b'{' | b'[', ..] => after_tag_or_comment(bytes),
        _ => KEYWORDS.iter().find_map(|word| bytes.strip_prefix(*word)),
    }
}

#[test]
fn anything_that_could_make_a_thread_is_noticed() {
    let game = "[Event \"Zoë > Bo\"]\r\n\n1. R: d6-e7!? {a\n> b}\n   G: pass (if 2. R: resign)\n";
    assert!(is_bare_notation(game.repeat(3).as_bytes()));
    for line in [
        "> R: d6-e7",
        "| R: d6-e7",
        "A> d6-e7",
        "[quote]",
        "[09:00] B: c6-e6",
        "09:00 B: c6-e6",
        "--- 2 ---",
        "Ana wrote:",
        "私",
        "a@b.c",
        "{open",
    ] {
        for padding in 0..2 * BLOCK {
            let text = format!("{game}{}\n{line}\nR: d6-e7 G: n12-m11", " ".repeat(padding));
            assert!(!is_bare_notation(text.as_bytes()), "{line}");
        }
    }
    assert!(!is_bare_notation(b"{\"turns\": []}"));
}

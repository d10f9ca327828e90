//! How mail programs keep mail in files, and mark what was deleted or never sent.

use super::headers::decode_words;
use crate::ccn::vocabulary::{self, Role};
use std::borrow::Cow;

/// Whether a header is one of mail's, as a person may type it or a program write it.
pub(crate) fn is_known_header(name: &str) -> bool {
    ["from", "to", "subject", "date"].contains(&name) || is_technical_header(name)
}

/// Whether only a program would write this header. `name` is in lower case.
pub(crate) fn is_technical_header(name: &str) -> bool {
    let of_delivery = ["received", "return-path", "delivered-to"];
    let of_thread = ["message-id", "in-reply-to", "references"];
    let of_content = ["mime-version", "content-type", "content-transfer-encoding"];
    let names = [of_delivery, of_thread, of_content];
    names.as_flattened().contains(&name) || name.starts_with("x-")
}

/// Why a stored mail is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DiscardReason {
    Deleted,
    Draft,
}

pub(super) fn lines(raw: &[u8]) -> impl Iterator<Item = &[u8]> {
    raw.split_inclusive(|&byte| byte == b'\n')
}

/// The headers that start `raw`, each as its name in lower case and the lines of its value.
fn headers(mut raw: &[u8]) -> impl Iterator<Item = (String, Cow<'_, str>)> {
    std::iter::from_fn(move || {
        let first = lines(raw).next()?;
        let is_name = |name: &&[u8]| name.len() > 1 && name.iter().all(u8::is_ascii_graphic);
        let name = Some(&first[..memchr::memchr(b':', first)?]).filter(is_name)?;
        let is_folded = |line: &&[u8]| matches!(line, [b' ' | b'\t', ..]);
        let folded = lines(raw).skip(1).take_while(is_folded);
        let header;
        (header, raw) = raw.split_at(first.len() + folded.map(<[u8]>::len).sum::<usize>());
        let value = String::from_utf8_lossy(header[name.len() + 1..].trim_ascii());
        Some((String::from_utf8_lossy(name).to_ascii_lowercase(), value))
    })
}

pub(super) fn starts_with_headers(raw: &[u8]) -> bool {
    headers(raw).any(|(name, _)| is_known_header(&name))
}

/// The mails of an mbox, the first line of which is a separator.
pub(crate) fn split_mbox(raw: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut rest = &raw[lines(raw).next().map_or(0, <[u8]>::len)..];
    std::iter::from_fn(move || {
        let mut mail = Vec::new();
        for line in lines(rest) {
            rest = &rest[line.len()..];
            // Some programs leave a body's own `From ` lines unescaped: those start no mail.
            if is_separator(line) && starts_with_headers(rest) {
                break;
            }
            let marks = line.iter().take_while(|&&byte| byte == b'>').count();
            let is_escaped = marks > 0 && line[marks..].starts_with(b"From ");
            mail.extend_from_slice(&line[usize::from(is_escaped)..]);
        }
        (!mail.is_empty() || !rest.is_empty()).then_some(mail)
    })
}

/// `From SENDER DATE`. Thunderbird leaves out the sender, or both.
fn is_separator(line: &[u8]) -> bool {
    let rest = line.strip_prefix(b"From");
    let Some(rest) = rest.filter(|rest| rest.first().is_some_and(u8::is_ascii_whitespace)) else {
        return false;
    };
    let rest = String::from_utf8_lossy(rest);
    let words: Vec<&str> = rest.split_whitespace().take(12).collect();
    let is_time = |word: &&str| word.contains(':') && word.starts_with(char::is_numeric);
    let is_year = |word: &&str| word.len() == 4 && word.parse::<u32>().is_ok();
    let is_sender = |word: &str| word.contains('@') || ["-", "MAILER-DAEMON"].contains(&word);
    match words[..] {
        [] => true,
        [sender] => is_sender(sender),
        [sender, ..] => {
            words.iter().any(is_time) && (is_sender(sender) || words.iter().any(is_year))
        }
    }
}

/// Apple's `.emlx` has the mail's length on its first line, and a property list after the mail.
pub(crate) fn parse_emlx(raw: &[u8]) -> Option<(&[u8], Option<DiscardReason>)> {
    let first = lines(raw).next()?;
    let length: usize = std::str::from_utf8(first).ok()?.trim().parse().ok()?;
    let rest = &raw[first.len()..];
    // A file whose line ends were changed has the wrong length.
    let is_plist = |list: &[u8]| list.is_empty() || list.starts_with(b"<?xml");
    let end = match rest.get(length..).map(<[u8]>::trim_ascii_start) {
        Some(list) if is_plist(list) => length,
        _ => memchr::memmem::rfind(rest, b"<?xml").unwrap_or(rest.len()),
    };
    let list = String::from_utf8_lossy(&rest[end..]);
    let flags = list.split_once("<key>flags</key>").and_then(|(_, after)| {
        let number = after.trim_start().strip_prefix("<integer>")?;
        number.split('<').next()?.parse::<u64>().ok()
    });
    let has_bit = |bit: u32| flags.is_some_and(|flags| flags >> bit & 1 == 1);
    let discarded = DiscardReason::from_flags(has_bit(1), has_bit(6));
    Some((&rest[..end], discarded))
}

/// `Deleted Messages` for `DeletedMessages`, `Deleted-Messages` or `Deleted%20Messages`.
fn as_words(folder: &str) -> String {
    let mut words = String::new();
    for c in folder.replace("%20", " ").replace('-', " ").chars() {
        words.extend((c.is_uppercase() && words.ends_with(char::is_lowercase)).then_some(' '));
        words.push(c);
    }
    words
}

impl DiscardReason {
    fn from_flags(is_deleted: bool, is_draft: bool) -> Option<Self> {
        let deleted = is_deleted.then_some(Self::Deleted);
        is_draft.then_some(Self::Draft).or(deleted)
    }

    /// By the marks of Thunderbird, Gmail, mutt and IMAP servers, Outlook and Apple Mail. A mail
    /// that was received is no draft, whatever marks its sender's program has left on it.
    pub(crate) fn by_headers(raw: &[u8]) -> Option<Self> {
        let reasons = headers(raw).filter_map(|(name, value)| {
            let has = |bits| u32::from_str_radix(&value, 16).is_ok_and(|flags| flags & bits != 0);
            match &*name {
                "x-mozilla-status" => has(0x8).then_some(Self::Deleted),
                "x-mozilla-status2" => has(0x20_0000).then_some(Self::Deleted),
                "x-mozilla-draft-info" => Some(Self::Draft),
                "x-gmail-labels" => Self::by_gmail_labels(&value),
                "x-status" => Self::from_flags(value.contains('D'), value.contains('T')),
                "x-unsent" => (value == "1").then_some(Self::Draft),
                "x-uniform-type-identifier" => value.ends_with("mail-draft").then_some(Self::Draft),
                _ => None,
            }
        });
        let is_received = || headers(raw).any(|(name, _)| name == "received");
        reasons
            .into_iter()
            .find(|&reason| reason == Self::Deleted || !is_received())
    }

    /// Gmail names its labels in the account's language, and encodes them like a subject.
    fn by_gmail_labels(value: &str) -> Option<Self> {
        let labels = decode_words(value)?;
        let labels = labels.split(',');
        let labels = labels.map(|label| label.trim().trim_start_matches('\\'));
        let lists = |role| labels.clone().any(|label| vocabulary::is(role, label));
        Self::from_flags(lists(Role::Trash), lists(Role::Drafts))
    }

    /// By the flags at the end of a Maildir file's name, or by the name of its Maildir.
    pub(crate) fn by_maildir_path(components: &[String]) -> Option<Self> {
        let [parents @ .., folder, file] = components else {
            return None;
        };
        // Servers write a subfolder as `.INBOX.Trash`.
        let maildir = parents
            .last()
            .and_then(|name| name.rsplit('.').next())
            .unwrap_or_default();
        // Windows allows no colon in a name, so programs there write `;` or `!`.
        let flags = match file.rsplit_once("2,") {
            Some((name, flags)) if name.ends_with([':', ';', '!']) => flags,
            _ => "",
        };
        let maildir = &as_words(maildir);
        let is_deleted = flags.contains('T') || vocabulary::is(Role::Trash, maildir);
        let is_draft = flags.contains('D') || vocabulary::is(Role::Drafts, maildir);
        Self::from_flags(is_deleted, is_draft).filter(|_| folder == "cur" || folder == "new")
    }
}

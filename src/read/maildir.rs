//! How mail programs name the files and folders of a mailbox: Maildir, Apple Mail and Thunderbird.
//!
//! These functions take bare names, without any folder before them. `cli` does the walking.

/// Thunderbird's mailbox `Inbox` has no extension, but the index `Inbox.msf` stands beside it.
pub(crate) const INDEX_EXTENSION: &str = "msf";

/// Apple Mail exports a mailbox as a folder `Name.mbox`, with the mail in a file of this name.
pub(crate) const EXPORTED_MAILBOX: &str = "mbox";

/// Apple Mail keeps attachments in folders of this name. A file there is never a message.
pub(crate) const ATTACHMENT_FOLDER: &str = "Attachments";

/// Whether a name has this extension, in either case. The hidden name `.mbox` has none.
pub(crate) fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(stem, end)| !stem.is_empty() && end.eq_ignore_ascii_case(extension))
}

/// Whether a folder is one mailbox: a Maildir, or one of Apple Mail's.
pub(crate) fn is_mail_folder(name: &str, has_subfolder: impl Fn(&str) -> bool) -> bool {
    has_extension(name, "mbox")
        || (has_subfolder("cur") && (has_subfolder("new") || has_subfolder("tmp")))
}

/// Whether a file within a mail folder holds mail, rather than an index or an attachment.
/// `parent` is the folder that holds the file directly.
pub(crate) fn holds_mail(parent: &str, name: &str) -> bool {
    let has_mail_extension = ["emlx", "eml", "mbox"]
        .iter()
        .any(|extension| has_extension(name, extension));
    let is_in_maildir = matches!(parent, "cur" | "new");
    !name.starts_with('.') && (is_in_maildir || name == EXPORTED_MAILBOX || has_mail_extension)
}

//! Commands for the user to paste into a shell.

use crate::text::join;

/// `sternhalma` with these arguments, each quoted if it must be.
pub(super) fn command_line(words: impl IntoIterator<Item = impl Into<String>>) -> String {
    let quoted = words.into_iter().map(|word| shell_quote(word.into()));
    format!("sternhalma {}", join(quoted, " "))
}

/// The command that writes a record for each game of the input that `arguments` name.
pub(super) fn split_command(arguments: &[String]) -> String {
    let input = arguments.iter().map(String::as_str);
    command_line(
        ["convert", "--split", "--out-dir", "games"]
            .into_iter()
            .chain(input),
    )
}

/// The command that adds that input's later turns to a record.
pub(super) fn update_command(record: &str, arguments: &[String]) -> String {
    let input = arguments.iter().map(String::as_str);
    command_line(
        ["move", &path_argument(record), "--from"]
            .into_iter()
            .chain(input),
    )
}

/// A path in a form that cannot be taken for an option.
pub(super) fn path_argument(path: &str) -> String {
    match path.starts_with('-') && path != "-" {
        true => format!("./{path}"),
        false => path.to_owned(),
    }
}

pub(super) fn shell_quote(word: String) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=+,:@".contains(c);
    match word.chars().all(is_plain) {
        true => word,
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

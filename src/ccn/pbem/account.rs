//! The commands for an account, such as `signup USER PASSWORD`. They name no game, so only their
//! shape tells them from a sentence.

use super::words::{CommandStart, CommandWord, CommandWords, start_of};
use std::ops::Range;

/// What a command has after the user and the password, up to the end of the line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ExtraArguments {
    Nothing,
    Addresses,
    NewPassword,
    Users,
}

/// The spans of a user's name and of a password.
pub(super) type Credentials = (Range<usize>, Range<usize>);

/// Where a command may start whose first `s` is at `anchor`.
pub(super) fn start_near(text: &[u8], anchor: usize) -> Option<usize> {
    let second_word = match text.get(anchor + 1)?.to_ascii_lowercase() {
        b'i' => return start_of("sign", text, anchor + 4),
        b's' => start_of("pa", text, anchor).or_else(|| start_of("addre", text, anchor))?,
        _ => return None,
    };
    let before = &text[..second_word];
    let last = before.iter().rposition(u8::is_ascii_alphanumeric)?;
    start_of("change", text, last + 1)
}

/// The credentials in the command at `start`. Verbs that are common words, such as `add`, count only
/// if the line `is_sent` to the server.
pub(super) fn credentials_at(text: &[u8], start: usize, is_sent: bool) -> Option<Vec<Credentials>> {
    let mut words = CommandWords::new(text, start);
    let verb = words.next()?;
    let extra = if verb.is("change") {
        let what = words.next().filter(|what| what.is("password address"))?;
        match what.is("password") {
            true => ExtraArguments::NewPassword,
            false => ExtraArguments::Addresses,
        }
    } else if verb.is("signup") || (is_sent && verb.is("add")) {
        ExtraArguments::Addresses
    } else if verb.is("signoff") || (is_sent && verb.is("delete broadcast")) {
        ExtraArguments::Nothing
    } else {
        (is_sent && verb.is("message")).then_some(ExtraArguments::Users)?
    };
    let mut argument = || {
        let word = words.next();
        word.filter(|word| word.line_breaks < 2 && !word.is_notation())
    };
    let user = argument().filter(|user| user.line_breaks == 0)?;
    let mut passwords = vec![argument()?];
    if extra == ExtraArguments::NewPassword {
        passwords.extend(argument());
    }
    let rest: Vec<CommandWord<'_>> = words.on_line().take(8).collect();
    let fits = match extra {
        ExtraArguments::Nothing | ExtraArguments::NewPassword => rest.is_empty(),
        ExtraArguments::Addresses => rest.iter().all(|word| word.bytes.contains(&b'@')),
        ExtraArguments::Users => !rest.is_empty() && !rest.iter().any(CommandWord::is_common_word),
    };
    let is_capital = |word: &CommandWord<'_>| word.bytes[0].is_ascii_uppercase();
    let ends_sentence = |word: &CommandWord<'_>| matches!(word.bytes, [.., b'.' | b'!' | b'?']);
    let reads_as_words =
        |password| ends_sentence(password) || (is_capital(&user) && is_capital(password));
    let is_sentence = CommandStart::of(text, start) == CommandStart::Sentence
        || passwords.iter().any(CommandWord::is_common_word)
        || (is_capital(&verb) && passwords.iter().any(reads_as_words));
    let has_shape = fits && !user.is_common_word() && (is_sent || !rest.is_empty() || !is_sentence);
    let user = user.without_markdown().range;
    let credentials = |password: &CommandWord<'_>| (user.clone(), password.password_span());
    (has_shape || passwords.iter().any(CommandWord::looks_like_password))
        .then(|| passwords.iter().map(credentials).collect())
}

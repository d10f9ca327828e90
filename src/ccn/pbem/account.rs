//! The commands for an account, such as `signup USER PASSWORD`. They name no game, so only their
//! shape tells them from a sentence.

use super::words::{Opening, Word, Words, start_of};
use std::ops::Range;

/// What follows the user and the password, as far as the line's end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tail {
    Nothing,
    Addresses,
    NewPassword,
    Users,
}

pub(super) struct AccountCommand {
    pub user: Range<usize>,
    pub passwords: Vec<Range<usize>>,
}

/// Where a command may start whose first `s` is at `anchor`.
pub(super) fn start_near(text: &[u8], anchor: usize) -> Option<usize> {
    let second_word = match text.get(anchor + 1)?.to_ascii_lowercase() {
        b'i' => return start_of("sign", text, anchor + 4),
        b's' => start_of("pa", text, anchor).or_else(|| start_of("addre", text, anchor))?,
        _ => return None,
    };
    let last = text[..second_word]
        .iter()
        .rposition(u8::is_ascii_alphanumeric)?;
    start_of("change", text, last + 1)
}

/// The command at `start`. Verbs that are everyday words count only in mail `for_server`.
pub(super) fn at(text: &[u8], start: usize, for_server: bool) -> Option<AccountCommand> {
    let mut words = Words::new(text, start);
    let verb = words.next()?;
    let opening = Opening::of(text, start);
    let is_sent = for_server && opening == Opening::Line;
    let tail = if verb.is("change") {
        let what = words.next().filter(|what| what.is("password address"))?;
        match what.is("password") {
            true => Tail::NewPassword,
            false => Tail::Addresses,
        }
    } else if verb.is("signup") || (is_sent && verb.is("add")) {
        Tail::Addresses
    } else if verb.is("signoff") || (is_sent && verb.is("delete broadcast")) {
        Tail::Nothing
    } else {
        (is_sent && verb.is("message")).then_some(Tail::Users)?
    };
    let mut argument = || {
        let word = words.next();
        word.filter(|word| word.breaks < 2 && !word.is_notation())
    };
    let user = argument().filter(|user| user.breaks == 0)?;
    let mut passwords = vec![argument()?];
    if tail == Tail::NewPassword {
        passwords.extend(argument());
    }
    let rest: Vec<Word<'_>> = words.on_line().take(8).collect();
    let fits = match tail {
        Tail::Nothing | Tail::NewPassword => rest.is_empty(),
        Tail::Addresses => rest.iter().all(|word| word.bytes.contains(&b'@')),
        Tail::Users => !rest.is_empty() && !rest.iter().any(Word::is_everyday),
    };
    let is_capital = |word: &Word<'_>| word.bytes[0].is_ascii_uppercase();
    let reads_as_words =
        |password| ends_sentence(password) || (is_capital(&user) && is_capital(password));
    let is_sentence = opening == Opening::Sentence
        || passwords.iter().any(Word::is_everyday)
        || (is_capital(&verb) && passwords.iter().any(reads_as_words));
    let has_shape = fits && !user.is_everyday() && (is_sent || !rest.is_empty() || !is_sentence);
    (has_shape || passwords.iter().any(Word::is_no_word)).then(|| AccountCommand {
        user: user.undressed().range,
        passwords: passwords.iter().map(Word::secret).collect(),
    })
}

fn ends_sentence(word: &Word<'_>) -> bool {
    matches!(word.bytes, [.., b'.' | b'!' | b'?'])
}

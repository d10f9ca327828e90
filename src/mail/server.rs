//! Commands for Richard's play-by-e-mail server, which carry a password in plain text.
//!
//! The commands' forms are from the server's own help, <http://www.gamerz.net/pbmserv/commands.html>.

use std::ops::Range;

const GAME: &[u8] = b"chinesecheckers";
/// Followed by a board number, a user and a password.
const ON_A_BOARD: [&str; 8] = [
    "move",
    "resign",
    "queue",
    "submit",
    "chat",
    "confirm",
    "subscribe",
    "unsubscribe",
];
/// Followed by a user and a password.
const FOR_A_USER: [&str; 2] = ["set", "showas"];

pub(super) struct Command<'a> {
    pub start: usize,
    pub board: Option<&'a str>,
    pub user: &'a str,
    password: Range<usize>,
}

/// The next word from `at` on. A command may be wrapped, inside a quote or a JSON string too.
fn word(text: &str, mut at: usize) -> Option<Range<usize>> {
    let mut line_start = false;
    loop {
        let c = text[at..].chars().next()?;
        at += match c {
            '\\' if text[at + 1..].starts_with('n') => 2,
            '>' if line_start => 1,
            c if c.is_whitespace() || c == '\u{200b}' => c.len_utf8(),
            _ => break,
        };
        line_start |= c == '\n' || c == '\\';
    }
    let length = text[at..]
        .find(char::is_whitespace)
        .unwrap_or(text.len() - at);
    Some(at..at + length)
}

pub(super) fn commands(text: &str) -> impl Iterator<Item = Command<'_>> {
    // No hole name has an `s`, so looking for the word's last letter skips the moves at memory speed.
    let ends = memchr::memchr2_iter(b's', b'S', text.as_bytes()).map(|last| last + 1);
    ends.filter_map(move |end| {
        let start = end
            .checked_sub(GAME.len())
            .filter(|&start| text.as_bytes()[start..end].eq_ignore_ascii_case(GAME))?;
        let marked = text[end..]
            .bytes()
            .take(3)
            .take_while(|byte| b"*_`".contains(byte))
            .count();
        let verb = word(text, end + marked).filter(|_| {
            text[end + marked..].starts_with(|c: char| c.is_whitespace() || c == '\\')
        })?;
        let is_one_of = |verbs: &[&str]| {
            verbs
                .iter()
                .any(|known| known.eq_ignore_ascii_case(&text[verb.clone()]))
        };
        let board = match is_one_of(&ON_A_BOARD) {
            true => Some(word(text, verb.end).filter(|board| {
                text[board.clone()]
                    .trim_start_matches('#')
                    .starts_with(char::is_numeric)
            })?),
            false => is_one_of(&FOR_A_USER).then_some(None)?,
        };
        let user = word(text, board.as_ref().map_or(verb.end, |board| board.end))?;
        let password = word(text, user.end)?;
        // A password holds no quote, so one that follows closes the tag, comment or string round the command.
        let written = text[password.clone()].trim_start_matches(['"', '\'']);
        let kept = written
            .split('"')
            .next()
            .unwrap_or_default()
            .trim_end_matches(['}', ']', '\\', '\'']);
        let from = password.end - written.len();
        Some(Command {
            start,
            board: board.map(|board| &text[board]),
            user: &text[user],
            password: from..from + kept.len(),
        })
    })
}

/// Puts `*` for each character of each password, so that lines and columns stay true.
pub(crate) fn blank_passwords(text: String) -> String {
    let (mut blanked, mut copied) = (String::new(), 0);
    for Range { start, end } in commands(&text)
        .map(|command| command.password)
        .filter(|range| !range.is_empty())
    {
        if start >= copied {
            blanked.push_str(&text[copied..start]);
            blanked.extend(text[start..end].chars().map(|_| '*'));
            copied = end;
        }
    }
    if copied == 0 {
        text
    } else {
        blanked + &text[copied..]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn passwords_are_blanked_however_the_command_is_laid_out() {
        for (text, blanked) in [
            (
                "ChineseCheckers move 4 ana s3crét d6-e7",
                "ChineseCheckers move 4 ana ****** d6-e7",
            ),
            (
                "> chinesecheckers set ana\n> > secret flip",
                "> chinesecheckers set ana\n> > ****** flip",
            ),
            (
                "{chinesecheckers\nresign 4 ana secret}",
                "{chinesecheckers\nresign 4 ana ******}",
            ),
            (
                "[\"chinesecheckers set ana secret\",1]",
                "[\"chinesecheckers set ana ******\",1]",
            ),
            (
                "chinesecheckers show 4 and more words",
                "chinesecheckers show 4 and more words",
            ),
        ] {
            assert_eq!(super::blank_passwords(text.to_owned()), blanked);
        }
    }
}

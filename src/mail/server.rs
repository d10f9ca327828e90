//! Commands for Richard's play-by-e-mail server, which carry a password in plain text.
//!
//! The commands' forms are from the server's own help, <http://www.gamerz.net/pbmserv/commands.html>.

use std::ops::Range;

/// Followed by a board number, a user and a password. Some are only what a player might try.
const ON_A_BOARD: [&str; 14] = [
    "move",
    "preview",
    "undo",
    "draw",
    "forfeit",
    "cancel",
    "comment",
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

/// Each account that is looked for outside its commands costs a pass over the text.
const MOST_ACCOUNTS: usize = 16;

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
            '>' | '|' if line_start => 1,
            _ if line_start
                && let Some(rest) = crate::message::marks::after_initials(&text[at..]) =>
            {
                text.len() - at - rest.len()
            }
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

/// Where the game's name that ends at `end` starts, and whether it is spelt as the server wants it.
fn game_name(text: &str, end: usize) -> Option<(usize, bool)> {
    ["chinesecheckers", "chinese checkers", "chinese-checkers"]
        .into_iter()
        .enumerate()
        .find_map(|(index, name)| {
            let start = end.checked_sub(name.len())?;
            text.as_bytes()[start..end]
                .eq_ignore_ascii_case(name.as_bytes())
                .then_some((start, index == 0))
        })
}

/// Mistyped commands count too: those are the ones that people check.
pub(super) fn commands(text: &str) -> impl Iterator<Item = Command<'_>> {
    // No hole name has an `s`, so looking for the word's last letter skips the moves at memory speed.
    let ends = memchr::memchr2_iter(b's', b'S', text.as_bytes()).map(|last| last + 1);
    ends.filter_map(move |end| {
        let (start, is_exact) = game_name(text, end)?;
        let markup = text[end..]
            .bytes()
            .take(40)
            .position(|byte| byte.is_ascii_whitespace() || byte == b'\\' || byte > 127)?;
        let verb = word(text, end + markup).filter(|verb| {
            verb.start > end && (markup == 0 || text[end..].starts_with(['*', '_', '`', '[', ':']))
        })?;
        let is_one_of = |verbs: &[&str]| {
            verbs
                .iter()
                .any(|known| known.eq_ignore_ascii_case(&text[verb.clone()]))
        };
        let for_a_user = is_one_of(&FOR_A_USER);
        if !for_a_user && !is_one_of(&ON_A_BOARD) {
            return None;
        }
        let first = word(text, verb.end)?;
        let first = if &text[first.clone()] == "#" {
            word(text, first.end)?
        } else {
            first
        };
        let board = Some(first).filter(|board| {
            !for_a_user
                && text[board.clone()]
                    .trim_start_matches('#')
                    .starts_with(char::is_numeric)
        });
        let user = word(text, board.as_ref().map_or(verb.end, |board| board.end))?;
        let password = word(text, user.end)?;
        // A command that is cut short ends with the comment, tag or string round it.
        let is_quoted = |word: &str| {
            word.strip_prefix('"')
                .is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
        };
        let mut before = text[verb.end..password.start].split_whitespace();
        let given = &text[password.clone()];
        if before.any(|word| word.contains(['}', '"']) && !(is_quoted(word) && word.ends_with('"')))
            || (given.starts_with(['}', '"']) && !is_quoted(given))
        {
            return None;
        }
        // Only a path after it tells a mistyped command from a sentence.
        let is_path = |next: Range<usize>| {
            text[next.clone()].contains('-') && text[next].contains(char::is_numeric)
        };
        if !(is_exact && (for_a_user || board.is_some())
            || word(text, password.end).is_some_and(is_path))
        {
            return None;
        }
        // A password holds no quote, so one that follows closes the tag, comment or string round the command.
        let written = given.trim_start_matches(['"', '\'']);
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
    let (mut passwords, mut accounts) = (Vec::new(), Vec::new());
    for Command { user, password, .. } in
        commands(&text).filter(|command| !command.password.is_empty())
    {
        let account = (user, &text[password.clone()]);
        if accounts.len() < MOST_ACCOUNTS && !accounts.contains(&account) {
            accounts.push(account);
        }
        passwords.push(password);
    }
    // The same account signs commands for the server's other games.
    for (user, password) in accounts {
        let signature = format!(" {user} {password}");
        let ends = text
            .match_indices(&signature)
            .map(|(start, _)| start + signature.len());
        passwords.extend(ends.map(|end| end - password.len()..end));
    }
    passwords.sort_by_key(|password| password.start);
    let (mut blanked, mut copied) = (String::new(), 0);
    for Range { start, end } in passwords {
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
                "[b]chinesecheckers[/b] move # 4 ana secret d6-e7",
                "[b]chinesecheckers[/b] move # 4 ana ****** d6-e7",
            ),
            (
                "| chinesecheckers move 4 ana\n| secret d6-e7",
                "| chinesecheckers move 4 ana\n| ****** d6-e7",
            ),
            (
                "Chinese checkers move ana secret d6-e7",
                "Chinese checkers move ana ****** d6-e7",
            ),
            (
                "chinesecheckers set ana secret\nhex move 7 ana secret d3",
                "chinesecheckers set ana ******\nhex move 7 ana ****** d3",
            ),
            (
                "Chinese checkers move 12 was a blunder",
                "Chinese checkers move 12 was a blunder",
            ),
            (
                "\"chinesecheckers move 4 \"\nturns:",
                "\"chinesecheckers move 4 \"\nturns:",
            ),
            (
                "[\"chinesecheckers set ana \",1]",
                "[\"chinesecheckers set ana \",1]",
            ),
            (
                "chinesecheckers set \"ana\" \"secret\"",
                "chinesecheckers set \"ana\" \"******\"",
            ),
            (
                "{chinesecheckers set ana}\n{****** flip}",
                "{chinesecheckers set ana}\n{****** flip}",
            ),
            (
                "note: \"chinesecheckers set ana\"\nturns:",
                "note: \"chinesecheckers set ana\"\nturns:",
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

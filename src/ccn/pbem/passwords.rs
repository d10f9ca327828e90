//! Blanking passwords before any text is read, so that none reaches a report or a record.

use super::account::{self, Credentials};
use super::command;
use super::words::{CommandStart, CommandWords, alphanumeric_length, offsets_of_s};
use std::collections::HashSet;
use std::ops::Range;

/// Whom a text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Addressee {
    Anyone,
    /// The PBeM server. A line such as `add ana secret`, or one for another game, is then a command too.
    Server,
}

impl Addressee {
    /// The addressee of a mail between these addresses.
    pub(crate) fn of<'a>(mut addresses: impl Iterator<Item = &'a str>) -> Self {
        match addresses.any(|address| address.starts_with("pbmserv@")) {
            true => Self::Server,
            false => Self::Anyone,
        }
    }

    /// Puts `*` for each character of each password, so that lines and columns stay true. Returns where
    /// they now stand.
    pub(crate) fn blank(self, text: &mut String) -> Vec<Range<usize>> {
        let mut passwords = self.passwords(text);
        let mut blanked = String::new();
        let mut copied = 0;
        for password in &mut passwords {
            blanked.push_str(&text[copied..password.start]);
            copied = password.end;
            let length = text[password.clone()].chars().count();
            *password = blanked.len()..blanked.len() + length;
            blanked.extend(std::iter::repeat_n('*', length));
        }
        if copied > 0 {
            *text = blanked + &text[copied..];
        }
        passwords
    }

    fn passwords(self, text: &str) -> Vec<Range<usize>> {
        let bytes = text.as_bytes();
        let mut found = Vec::new();
        for anchor in offsets_of_s(bytes) {
            if let Some(command) = command::with_name_ending_at(bytes, anchor)
                .or_else(|| command::with_misspelt_name_at(bytes, anchor))
            {
                found.push((command.user, command.password));
            } else if let Some(start) = account::start_near(bytes, anchor) {
                found.extend(account::credentials_at(bytes, start, false).unwrap_or_default());
            }
        }
        found.extend(command::with_any_name(bytes).map(|command| (command.user, command.password)));
        if self == Self::Server || !found.is_empty() {
            found.extend(self.implied_credentials(bytes, &found));
        }
        let mut passwords: Vec<_> = found.into_iter().map(|(_, password)| password).collect();
        passwords.retain(|range| {
            let written = text.get(range.clone());
            written.is_some_and(|password| password.contains(|c| c != '*'))
        });
        passwords.sort_by_key(|range| range.start);
        passwords.dedup_by(|later, earlier| later.start < earlier.end);
        passwords
    }

    /// The credentials in text that is a command only because it is sent to the server, or because it
    /// repeats a `known` user and password.
    fn implied_credentials(self, text: &[u8], known: &[Credentials]) -> Vec<Credentials> {
        let account =
            |(user, password): &Credentials| (&text[user.clone()], &text[password.clone()]);
        let accounts: HashSet<_> = known.iter().map(account).collect();
        let starts_word = |&at: &usize| {
            text[at].is_ascii_alphabetic()
                && !text[..at].last().is_some_and(u8::is_ascii_alphanumeric)
        };
        let mut found = Vec::new();
        for start in (0..text.len()).filter(starts_word) {
            let is_sent =
                self == Self::Server && CommandStart::of(text, start) == CommandStart::Line;
            if is_sent {
                found.extend(account::credentials_at(text, start, true).unwrap_or_default());
            }
            let name = start..start + alphanumeric_length(&text[start..]);
            let Some(command) = command::after_name(text, name, true) else {
                continue;
            };
            let credentials = (command.user, command.password);
            let first_word = CommandWords::new(text, start).next();
            let names_game = first_word.is_some_and(|word| !word.is_common_word());
            if accounts.contains(&account(&credentials)) || (is_sent && names_game) {
                found.push(credentials);
            }
        }
        found
    }
}

/// Blanks the passwords of a text that is not known to be for the server.
pub(crate) fn blank_passwords(text: &mut String) -> Vec<Range<usize>> {
    Addressee::Anyone.blank(text)
}

#[cfg(test)]
mod tests {
    use super::Addressee;

    /// Asserts that exactly the passwords listed below are blanked in each text.
    #[track_caller]
    fn assert_blanks(addressee: Addressee, texts: &[&str]) {
        for text in texts {
            let words = ["s3crét", "secret", "plum7", "plum", "r2-d2", "x\"y}z"].into_iter();
            let blanked = words.fold(text.to_string(), |text, word| {
                text.replace(word, &"*".repeat(word.chars().count()))
            });
            let mut text = text.to_string();
            addressee.blank(&mut text);
            assert_eq!(text, blanked);
            assert!(addressee.passwords(&blanked).is_empty(), "{blanked}");
        }
    }

    #[test]
    fn a_command_is_found_however_it_is_laid_out() {
        assert_blanks(
            Addressee::Anyone,
            &[
                "ChineseCheckers move 4 ana s3crét d6-e7",
                "> chinesecheckers set ana\n> > secret flip",
                "{chinesecheckers\nresign 4 ana secret}",
                "{chinesecheckers resign 4 ana secret}G: n12-m11",
                "chinesecheckers move 4 ana x\"y}z d6-e7",
                "mailto:a@example.org?subject=chinesecheckers%20move%204%20ana%20secret%20d6-e7",
                "[\"chinesecheckers set ana secret\",1]",
                "[b]chinesecheckers[/b] move # 4 ana secret d6-e7",
                "chinesecheckers [b]move[/b] 4 ana secret d6-e7",
                "[quote]chinesecheckers resign 4 ana secret[/quote]",
                "| chinesecheckers move 4 ana\n| secret d6-e7",
                "Bo> chinesecheckers move 4 ana\nBo> secret d6-e7",
                "chinesecheckers **move** 4 ana secret d6-e7",
                "**chinesecheckers move** 4 ana secret d6-e7",
                "`chinesecheckers` _resign_ 4 `ana` `secret`",
                "chinesecheckers\u{a0}move\u{a0}4\u{a0}ana\u{a0}secret\u{a0}d6-e7",
                "chinesecheckers set \"ana\" \"secret\"",
                "(chinesecheckers confirm 4 ana secret)",
                r#"{"comment": "chinesecheckers\nmove\n4\nana\nsecret\nd6-e7"}"#,
                r#"{"comment": "see\nchinesecheckers move 4 ana\r\n> secret d6-e7"}"#,
                r#"{"comment": "chinesecheckers set \"ana\" \"secret\""}"#,
                "comment: \"chinesecheckers move 4 ana\\\n  \\ secret d6-e7\"",
                "chinesecheckers move 4 ana secret resgin",
                "chinesecheckers move 4 ana\nsecret",
            ],
        );
    }

    #[test]
    fn a_mistyped_command_is_one_too() {
        assert_blanks(
            Addressee::Anyone,
            &[
                "Chinese checkers move ana secret d6-e7",
                "I sent Chinese checkers move 41 ana secret d6-e7",
                "Chinese checkers resign 41 ana secret",
                "Chinese checkers set ana secret rotate",
                "chinesecheckers move ana secret pass",
                "chinesecheckers move ana secret resign",
                "chinesecheckers move ana secret d6–e7",
                "chinese-checkers move ana secret d6→e7#3",
                "{chinesecheckers resign ana secret}",
                "chinesechekers move 41 ana secret d6-e7",
                "{I sent chinsecheckrs resign 41 ana secret}",
                "Chinese chequers move 41 ana secret d6-e7",
                "cc move 41 ana secret d6-e7",
                "I sent halma move 41 ana plum7 d6-e7",
                "chinesecheckers mvoe 41 ana secret d6-e7",
                "chinesecheckers move board 41 b2 secret d6-e7",
                "chinesecheckers move will plum7 d6-e7",
                "chinesecheckers move 41 ana r2-d2 d6-e7",
                "chinesecheckers set ana secret\nhex move 7 ana secret d3",
            ],
        );
    }

    #[test]
    fn so_are_the_commands_for_an_account() {
        assert_blanks(
            Addressee::Anyone,
            &[
                "signup ana secret",
                "Subject: Signup ana secret ana@example.org",
                "> signoff ana secret\nR: d6-e7",
                "{change password ana plum secret}",
                "change address ana secret ana@example.org bo@example.org",
                "I wrote signup may plum7 and sent it",
            ],
        );
    }

    #[test]
    fn everyday_verbs_count_only_in_mail_to_the_server() {
        let commands = [
            "add ana secret ana@example.org",
            "delete ana secret",
            "message ana secret bo",
            "broadcast ana secret",
            "hex resign 7 ana secret",
        ];
        assert_blanks(Addressee::Server, &commands);
        assert_blanks(Addressee::Server, &["add the rest", "I move 3 pieces now"]);
        for text in commands {
            assert!(Addressee::Anyone.passwords(text).is_empty(), "{text}");
        }
    }

    #[test]
    fn sentences_titles_and_moves_are_left_alone() {
        assert_blanks(
            Addressee::Anyone,
            &[
                "Chinese checkers move list:\nc7-e7\no12-m10",
                "Chinese checkers move list\nR: c7-e7\nG: o12-m10",
                "Chinese checkers move sheet winter\nc7-e7",
                "chinesecheckers move list\nc7-e7 o12-m10",
                "Chinese checkers move 12 was a blunder",
                "Chinese checkers move 12 should be c7-e7",
                "Chinese checkers move number one c7-e7",
                "{a Chinese checkers set at home} {at home}",
                "{my ChineseCheckers set at home}",
                "After move 12 Ana tried c7-e7",
                "around move 12 Ana tried c7-e7",
                "Red move 12 looks like c7-e7",
                "chinesecheckers move 4 ana c7-e7",
                "chinesecheckers move 4 ana pass",
                "chinesecheckers move 4 ana\nc7–e7",
                "chinesecheckers move 4 ana\n1. R: c7-e7",
                "chinesecheckers resign 4 ana\n[Red \"Ana\"]",
                "chinesecheckers move 4 ana\nMy move: c7-e7",
                "chinesecheckers preview 4 c7-e7 o12-m10",
                "\"chinesecheckers move 4 \"\nturns:",
                "[\"chinesecheckers set ana \",1]",
                "{chinesecheckers set ana}\n{rotate it}",
                "note: \"chinesecheckers set ana\"\nturns:",
                "chinesecheckers show 4 and more words",
                "signup closes Friday",
                "Signup went well.",
                "Signoff Ana Smith",
                "Chinese checkers move 12 Ana played\nc7-e7",
                "the signup went well",
                "signup\nc7-e7 o12-m10",
                "change password when you can",
                "change address book entries first",
                "{design up front}",
            ],
        );
    }

    #[test]
    fn the_same_word_elsewhere_stays() {
        let mut text = "chinesecheckers resign 4 ana home\n{is ana home yet?}".to_owned();
        Addressee::Anyone.blank(&mut text);
        assert_eq!(
            text,
            "chinesecheckers resign 4 ana ****\n{is ana home yet?}"
        );
    }
}

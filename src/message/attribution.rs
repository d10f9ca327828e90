//! The lines with which mail programs introduce an earlier message, in the languages that they use.

use super::Author;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Header {
    From,
    Date,
    Subject,
    Other,
}

const FROM: &[&str] = &[
    "from",
    "von",
    "de",
    "da",
    "van",
    "från",
    "fra",
    "od",
    "от",
    "lähettäjä",
    "feladó",
    "kimden",
    "差出人",
    "发件人",
    "寄件者",
    "보낸 사람",
];
const DATE: &[&str] = &[
    "sent",
    "date",
    "gesendet",
    "datum",
    "envoyé",
    "enviado",
    "enviado el",
    "enviada",
    "enviada em",
    "fecha",
    "data",
    "inviato",
    "verzonden",
    "skickat",
    "sendt",
    "dato",
    "wysłano",
    "odesláno",
    "отправлено",
    "дата",
    "lähetetty",
    "送信日時",
    "日時",
    "发送时间",
    "日期",
    "보낸 날짜",
];
const SUBJECT: &[&str] = &[
    "subject",
    "betreff",
    "objet",
    "asunto",
    "assunto",
    "oggetto",
    "onderwerp",
    "ämne",
    "emne",
    "temat",
    "předmět",
    "тема",
    "aihe",
    "件名",
    "主题",
    "主旨",
    "제목",
];
const OTHER: &[&str] = &[
    "to",
    "cc",
    "reply-to",
    "an",
    "à",
    "para",
    "a",
    "aan",
    "till",
    "til",
    "do",
    "komu",
    "кому",
    "宛先",
    "收件人",
    "받는 사람",
];

/// A line such as `Sent: Monday`, and its value.
pub(super) fn header(line: &str) -> Option<(Header, &str)> {
    let (name, value) = line[..line.floor_char_boundary(40)]
        .split_once([':', '：'])
        .map(|(name, _)| (name, &line[name.len()..]))?;
    let name = name
        .trim_matches(|c: char| c.is_whitespace() || c == '*')
        .to_lowercase();
    let kinds = [
        (Header::From, FROM),
        (Header::Date, DATE),
        (Header::Subject, SUBJECT),
        (Header::Other, OTHER),
    ];
    let kind = kinds
        .into_iter()
        .find(|(_, names)| names.contains(&name.as_str()))?
        .0;
    Some((kind, value.trim_start_matches([':', '：', '*']).trim()))
}

/// `-----Original Message-----`, `---------- Forwarded message ---------` and their translations.
pub(super) fn is_separator(line: &str) -> bool {
    const WORDS: [&str; 14] = [
        "messag",
        "mensaje",
        "mensagem",
        "nachricht",
        "bericht",
        "meddelande",
        "melding",
        "meddelelse",
        "wiadomość",
        "zpráva",
        "viesti",
        "сообщение",
        "メッセージ",
        "邮件",
    ];
    let line = line.trim();
    // Some phones run the earlier message's headers on after the closing dashes.
    let title = line
        .strip_prefix("--")
        .and_then(|rest| rest.trim_start_matches('-').split_once("--"))
        .filter(|(title, rest)| {
            title.len() < 160
                && (rest.trim_matches('-').is_empty()
                    || header(rest.trim_start_matches('-')).is_some())
        });
    title.is_some_and(|(title, _)| {
        WORDS.iter().any(|word| title.to_lowercase().contains(word))
            || (says_wrote(title) && title.contains(char::is_numeric))
    }) || line.eq_ignore_ascii_case("Begin forwarded message:")
}

fn says_wrote(line: &str) -> bool {
    const VERBS: [&str; 15] = [
        "wrote",
        "writes",
        "schrieb",
        "écrit",
        "escribió",
        "escreveu",
        "scritto",
        "schreef",
        "skrev",
        "napisał",
        "napsal",
        "kirjoitti",
        "написал",
        "пишет",
        "写道",
    ];
    VERBS.iter().any(|verb| line.contains(verb))
}

/// Whether a line such as `On 2 November, Ana <ana@example.org> wrote:` says that an earlier message follows.
///
/// It may be wrapped from the line `above`. In pasted text, one with no address could as well head a later post.
pub(super) fn introduces_message(above: &str, line: &str, in_mail: bool) -> bool {
    let line = line.trim_end();
    if !line.ends_with([':', '：']) || line.len() >= 300 {
        return false;
    }
    let wrapped = says_wrote(line) && above.len() < 300 && above.contains(['@', '<']);
    let has = |test: fn(char) -> bool| line.contains(test) || (wrapped && above.contains(test));
    let (address, date) = (has(|c| c == '@'), has(char::is_numeric));
    let dated = line.contains(['/', ',']) && line.chars().filter(|c| c.is_numeric()).count() > 3;
    (address && date && has(|c| c == '>')) || (in_mail && says_wrote(line) && (address || dated))
}

/// The author in an attribution, or in the value of a `From:` line.
pub(super) fn author(text: &str) -> Author {
    let is_edge = |c: char| c.is_whitespace() || "<>[]()\",;:".contains(c);
    let address = text
        .split(is_edge)
        .find(|word| word.len() > 3 && word[word.ceil_char_boundary(1)..].contains('@'));
    let before = address
        .and_then(|address| text.split(address).next())
        .unwrap_or(text);
    let before = before
        .trim_end_matches(is_edge)
        .trim_end_matches("[mailto")
        .trim_end_matches(" wrote")
        .trim_end_matches(" said");
    // The name stands after the date, if there is one.
    let after_date = before
        .rfind(|c: char| c.is_ascii_digit())
        .filter(|_| before.contains(' '))
        .map_or_else(
            || {
                before
                    .trim_start()
                    .strip_prefix("On ")
                    .map_or(before, |day| day.rsplit_once(',').map_or("", |it| it.1))
            },
            |last| &before[last + 1..],
        );
    let filler = ["AM", "PM", "Uhr", "schrieb", "schreef", "skrev", ",", "*"];
    let words = after_date
        .split_whitespace()
        .skip_while(|word| filler.contains(&word.trim_end_matches(',')) || *word == ",");
    let name = words
        .collect::<Vec<_>>()
        .join(" ")
        .trim_matches(is_edge)
        .to_owned();
    Author {
        name: (!name.is_empty() && name.len() < 60).then_some(name),
        id: address.map(str::to_lowercase),
    }
}

fn is_like_a_path(word: &str) -> bool {
    word.contains('-') && word.split('-').all(|part| part.ends_with(char::is_numeric))
}

/// The subject without `Re:`, `Fwd:`, their translations, a list's `[name]` or a filter's stamp, and whether it had one of the former.
pub(crate) fn strip_reply_prefixes(subject: &str) -> (&str, bool) {
    const PREFIXES: [&str; 21] = [
        "re", "отв", "ynt", "vá", "απ", "aw", "sv", "vs", "antw", "odp", "res", "rif", "fw", "fwd",
        "wg", "tr", "rv", "enc", "回复", "答复", "返信",
    ];
    let (mut rest, mut is_reply) = (subject.trim(), false);
    loop {
        let list = rest
            .strip_prefix('[')
            .and_then(|inside| inside.split_once(']'))
            .filter(|it| !it.0.contains(['"', ' ']) && !is_like_a_path(it.0))
            .or_else(|| {
                let (stamp, after) = rest.split_once(' ')?;
                let word = stamp.trim_matches(['*', ':']);
                (word != stamp
                    && ["external", "ext", "spam"]
                        .iter()
                        .any(|known| word.eq_ignore_ascii_case(known)))
                .then_some((stamp, after))
            });
        let prefix = rest.split_once([':', '：']).filter(|(word, after)| {
            let word = word
                .trim_end_matches(|c: char| c.is_ascii_digit() || "[]() ".contains(c))
                .to_lowercase();
            // Italian programs write `R:`, which is also Red's label.
            let first = after
                .split_whitespace()
                .next()
                .unwrap_or_default()
                .to_lowercase();
            PREFIXES.contains(&word.as_str())
                || (word == "r"
                    && !first.contains(char::is_numeric)
                    && first != "pass"
                    && first != "resign")
        });
        is_reply |= list.is_none() && prefix.is_some();
        match list.or(prefix) {
            Some((_, after)) => rest = after.trim_start(),
            None => return (rest, is_reply),
        }
    }
}

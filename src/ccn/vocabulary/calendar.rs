//! The words of dates and times, in lower case. They are only an aid: a date is found by its digits.

use std::collections::BTreeSet;
use std::sync::LazyLock;

type WordSet = LazyLock<BTreeSet<&'static str>>;

/// How each month's name starts, in the languages that have a row of words.
const MONTHS: [&str; 12] = [
    "jan jän ene gen янв",
    "feb fév fev фев",
    "mar mär mrz maa mrt мар",
    "apr avr abr апр",
    "may mai mag mei maj мая май",
    "jun juin giu июн",
    "jul juil lug июл",
    "aug aoû ago авг",
    "sep set сен",
    "oct okt ott out окт",
    "nov ноя",
    "dec dez déc dic дек",
];

/// What may follow such a start. Finnish `marraskuuta` is no March, and `Maria` is no month.
static MONTH_ENDINGS: WordSet = LazyLock::new(|| {
    word_set(
        "uary uar uari vier ero naio eiro ner ruary ruar ruari rier rero braio \
    ereiro ch z s zo ço rt il ile o gio e i y io gno ho let l lio ust ustus usti t sto tember \
    tembre tiembre tembro ober obre ubre ubro ember embre iembre embro r аря арь раля раль та т \
    еля ель я ь уста уст тября тябрь ября ябрь бря брь абря абрь",
    )
});

static MORNING: WordSet = LazyLock::new(|| word_set("am a.m vorm 上午 早上 凌晨 清晨 午前 오전 ص"));
static AFTERNOON: WordSet =
    LazyLock::new(|| word_set("pm p.m nachm 下午 晚上 傍晚 中午 午後 오후 م"));

static DATE_WORDS: WordSet = LazyLock::new(|| {
    word_set(
        "on at today yesterday utc gmt cet cest est edt pst pdt bst jst kst msk \
    mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday \
    um uhr heute gestern montag dienstag mittwoch donnerstag freitag samstag sonntag \
    le à hier aujourd'hui lundi mardi mercredi jeudi vendredi samedi dimanche \
    el las hoy ayer lunes martes miércoles jueves viernes sábado \
    alle ore oggi ieri às hoje ontem op om vandaag gisteren kl klo в г сегодня вчера \
    今天 昨天 今日 昨日 오늘 어제 年 月 日 년 월 일",
    )
});

fn word_set(words: &'static str) -> BTreeSet<&'static str> {
    words.split(' ').collect()
}

/// The month that a word names, from 1.
pub(crate) fn month(word: &str) -> Option<u8> {
    let word = word.to_lowercase();
    let fits = |start: &str| {
        let ending = word.strip_prefix(start);
        ending.is_some_and(|ending| ending.is_empty() || MONTH_ENDINGS.contains(ending))
    };
    let found = (1..)
        .zip(MONTHS)
        .find(|(_, starts)| starts.split(' ').any(fits));
    found.map(|(number, _)| number)
}

/// For a word such as `PM`, whether it means the afternoon.
pub(crate) fn is_afternoon(word: &str) -> Option<bool> {
    let word = word.trim_end_matches('.').to_lowercase();
    let afternoon = AFTERNOON.contains(&*word);
    (afternoon || MORNING.contains(&*word)).then_some(afternoon)
}

/// Whether a word belongs to a date or a time. Months are left out, since they are also people's names.
pub(crate) fn is_date_word(word: &str) -> bool {
    let plain = word.trim_end_matches(['.', ',']).to_lowercase();
    !plain.is_empty() && (DATE_WORDS.contains(&*plain) || is_afternoon(&plain).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_month_is_known_by_its_start_and_its_ending() {
        let names = "January févr März abril mei giugno juillet августа Sept outubro noviembre Dez";
        let months: Vec<u8> = names.split(' ').filter_map(month).collect();
        assert_eq!(months, (1..=12).collect::<Vec<u8>>());
        assert_eq!((month("marraskuuta"), month("Maria")), (None, None));
    }
}

//! Finding rows of the standings that may be one person's.

use super::players::name_key;
use super::standings::{Standings, StandingsRow};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Every pair of rows is compared, so longer standings are not searched.
const MOST_ROWS: usize = 500;
/// Only so much of a name is compared.
const MOST_CHARACTERS: usize = 60;
/// Shorter names, such as Dana and Dina, often differ in one letter.
const SHORTEST_MISSPELT: usize = 6;

/// Pairs of names that look alike and have never met in a game, the one with fewer games first.
pub(crate) fn similar_names(standings: &Standings) -> Vec<[&str; 2]> {
    let mut rows = standings.rows();
    if rows.len() > MOST_ROWS {
        return Vec::new();
    }
    rows.retain(|row| !row.key.contains(" (unnamed)"));
    let games = |row: &StandingsRow| row.scores.games() + row.scores.unfinished();
    rows.sort_by_key(|row| (games(row), row.key.len()));
    let words: Vec<Vec<String>> = rows.iter().map(|row| plain_words(&row.key)).collect();
    let pairs =
        (0..rows.len()).flat_map(|one| (one + 1..rows.len()).map(move |other| (one, other)));
    pairs
        .filter(|&(one, other)| {
            look_alike(&words[one], &words[other]) && rows[one].against(rows[other]).is_none()
        })
        .map(|(one, other)| [&*rows[one].key, &*rows[other].key])
        .collect()
}

/// The words of a name in lower case, with no accents or punctuation.
fn plain_words(name: &str) -> Vec<String> {
    let key = name_key(name);
    let letters = key.nfd().filter(|&c| !is_combining_mark(c));
    let letters: String = letters.take(MOST_CHARACTERS).collect();
    let words = letters.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether one name is the other shortened, in another order, or with a slip.
fn look_alike(one: &[String], other: &[String]) -> bool {
    let is_within = |short: &[String], long: &[String]| {
        let is_initial =
            |word: &String| word.chars().count() == 1 && !word.starts_with(char::is_numeric);
        let fits = |word: &String| match is_initial(word) {
            true => long.iter().any(|whole| {
                whole.starts_with(&**word) && (whole == word || !short.contains(whole))
            }),
            false => long.contains(word),
        };
        short.len() <= long.len() && short.iter().all(fits) && !short.iter().all(is_initial)
    };
    let is_slip = || {
        let [one_joined, other_joined] = [one.concat(), other.concat()];
        let numbers_or_initials = |words: &[String]| {
            let marks = words
                .iter()
                .filter(|word| word.chars().count() == 1 || word.contains(char::is_numeric));
            marks.cloned().collect::<Vec<_>>()
        };
        let is_long = one_joined.chars().count() >= SHORTEST_MISSPELT;
        let allowed =
            usize::from(is_long && numbers_or_initials(one) == numbers_or_initials(other));
        !one_joined.is_empty() && strsim::osa_distance(&one_joined, &other_joined) <= allowed
    };
    is_within(one, other) || is_within(other, one) || is_slip()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_may_be_one_persons() {
        let are_alike = |(one, other)| look_alike(&plain_words(one), &plain_words(other));
        for names in [
            ("Zoé", "Zoe"),
            ("Ana", "Ana Silva"),
            ("Silva, Ana", "Ana Silva"),
            ("A. Silva", "Ana Silva"),
            ("Ana S.", "Ana Silva"),
            ("Ana Sliva", "Ana Silva"),
            ("ana_silva", "AnaSilva"),
        ] {
            assert!(are_alike(names), "{names:?}");
        }
        for names in [
            ("Bo", "Jo"),
            ("A", "Ana"),
            ("Ana Silva", "Bo Silva"),
            ("Ana A.", "Ana Silva"),
            ("Player 1", "Player 2"),
            ("Player 1", "Player 12"),
            ("Maria K.", "Maria L."),
        ] {
            assert!(!are_alike(names), "{names:?}");
        }
    }
}

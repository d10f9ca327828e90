//! The encoding of text that names none. chardetng proposes one, and Windows-1252 stands unless
//! the text bears the proposal out: a few accents or no-break spaces fit almost any encoding.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1251, WINDOWS_1252};

/// So many bytes settle the matter.
const SAMPLE: usize = 1 << 16;
/// So many accented letters tell one Latin encoding from another.
const ENOUGH_LETTERS: usize = 40;
/// What Western text has besides its letters.
const TYPOGRAPHY: &str = "\u{a0}\u{ad}‘’‚“”„«»–—…•·°½¼¾×€£§©®™´¡¿";
const ALPHABETS: [&str; 4] = ["äöüß", "åäöæøé", "áéíóúüñ", "àâçéèêëîïôùûœ"];

pub(super) fn legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    let sample: Vec<u8> = lines
        .filter(|line| std::str::from_utf8(line).is_err())
        .flat_map(|line| {
            // A page may have all its markup on one line.
            let ascii = Encoding::ascii_valid_up_to(line);
            &line[ascii.saturating_sub(64)..]
        })
        .copied()
        .take(SAMPLE)
        .collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, sample.len() < SAMPLE);
    let read = |encoding: &'static Encoding| encoding.decode_without_bom_handling(&sample).0;
    let western = read(WINDOWS_1252);
    let proposed = detector.guess(None, Utf8Detection::Deny);
    if is_of_one_alphabet(&western) {
        WINDOWS_1252
    } else if is_borne_out(&western, &read(proposed)) {
        proposed
    } else if has_word_of_accents(&western) {
        // One Russian name, such as `Èâàí`, is too little for the detector.
        WINDOWS_1251
    } else {
        WINDOWS_1252
    }
}

/// Whether all beyond ASCII is typography, or the letters of one Western language.
fn is_of_one_alphabet(western: &str) -> bool {
    let western = western.to_lowercase();
    let others = western
        .chars()
        .filter(|&c| !c.is_ascii() && !TYPOGRAPHY.contains(c));
    ALPHABETS
        .iter()
        .any(|alphabet| others.clone().all(|c| alphabet.contains(c)))
}

fn has_word_of_accents(western: &str) -> bool {
    let mut words = western.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.chars().count() > 3 && !word.contains(|c: char| c.is_ascii()))
}

fn is_borne_out(western: &str, other: &str) -> bool {
    let is_latin = |c: char| c < '\u{370}';
    let letters = other.chars().filter(|c| !c.is_ascii() && c.is_alphabetic());
    if letters.clone().all(is_latin) {
        letters.count() >= ENOUGH_LETTERS || has_symbol_in_word(western)
    } else {
        // An accent stands among ASCII letters, and a word in another script does not.
        let mut words = other.split(|c: char| !c.is_alphabetic());
        let is_foreign = |word: &str| {
            let foreign = word.chars().filter(|&c| !is_latin(c)).count();
            foreign > 3 || (foreign > 1 && !word.contains(is_latin))
        };
        words.any(is_foreign)
    }
}

/// Polish `Micha³` is Windows-1250.
fn has_symbol_in_word(western: &str) -> bool {
    let is_odd = |c: char| c.is_control() && !c.is_ascii() || "³¹±¶¾¿¥£¯".contains(c);
    let has_odd = |word: &str| {
        let is_name = word.chars().count() > 4 && word.ends_with('³');
        is_name
            || word
                .chars()
                .skip(1)
                .zip(word.chars().skip(2))
                .any(|(c, next)| is_odd(c) && next.is_alphabetic())
    };
    western
        .split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic())
        .any(has_odd)
}

/// Whether a character beyond ASCII stands next to an ASCII letter, as an accented one does.
pub(super) fn touches_ascii_letter(text: &str) -> bool {
    text.as_bytes()
        .windows(2)
        .any(|pair| pair.iter().any(u8::is_ascii_alphabetic) && !pair.is_ascii())
}

#[cfg(test)]
mod tests {
    fn guess(text: &str, label: &str) -> String {
        let (bytes, _, lacks) = super::super::named(label).unwrap().encode(text);
        assert!(!lacks, "{text}");
        super::legacy_encoding(&bytes).decode(&bytes).0.into_owned()
    }

    #[test]
    fn western_text_stays_western() {
        for text in [
            "R:\u{a0}c7-e7 {½}",
            "R:\u{a0}\u{a0}\u{a0}\u{a0}c7–e7……",
            "[Red \"Zoë Müller\"]",
            "{très}",
            "{«\u{a0}à\u{a0}toi\u{a0}»}",
            "{AÇÃO, não é}",
            "{päätös, hääyö}",
            "{Þórður}",
            "{größer} {ÄÖÜäöüß}",
            "{5 cm³, bien¹}",
            "{¿Qué? ¡Sí!}",
        ] {
            assert_eq!(guess(text, "windows-1252"), text);
        }
    }

    #[test]
    fn other_scripts_are_recognised() {
        for (text, label) in [
            ("[Red \"山田太郎\"]\n{次は中央へ}", "shift_jis"),
            ("{この手が本命です}", "euc-jp"),
            ("[Red \"王小明\"]\n{这一步很好}", "gb18030"),
            ("{這一步棋走得很好，下一步要搭橋}", "big5"),
            ("[Red \"김민준\"]\n{좋은 수입니다}", "euc-kr"),
            ("[Red \"Иван Петров\"]", "windows-1251"),
            ("[Red \"Иван\"]", "windows-1251"),
            ("{этот ход кажется сильным}", "koi8-r"),
            (
                "[Red \"Michał Wałęsa\"] {świetny ruch, dziękuję}",
                "windows-1250",
            ),
        ] {
            assert_eq!(guess(text, label), text);
        }
    }
}

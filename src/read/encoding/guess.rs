//! Guesses the encoding of text that is not UTF-8 and names no encoding.
//!
//! chardetng makes the guess. A record has so few non-ASCII bytes that the guess is often wrong, so
//! it replaces Windows-1252 only if the text supports it. Each rule has a test that needs it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1251, WINDOWS_1252};

const SAMPLE_SIZE: usize = 1 << 16;

pub(super) fn legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = sample(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, sample.len() < SAMPLE_SIZE);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let as_guessed = guess.decode_without_bom_handling(&sample).0;
    let as_western = WINDOWS_1252.decode_without_bom_handling(&sample).0;
    if is_one_western_language(&as_western) {
        WINDOWS_1252
    } else if supports_guess(&as_guessed, &as_western) {
        guess
    } else if has_word_of_accents(&as_western) {
        WINDOWS_1251
    } else {
        WINDOWS_1252
    }
}

/// The lines that are not UTF-8, each from shortly before its first non-ASCII byte: a page may
/// have more markup on one line than the sample holds.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    lines
        .filter(|line| std::str::from_utf8(line).is_err())
        .flat_map(|line| &line[Encoding::ascii_valid_up_to(line).saturating_sub(64)..])
        .copied()
        .take(SAMPLE_SIZE)
        .collect()
}

/// Whether every non-ASCII character is punctuation or a letter of one Western language.
fn is_one_western_language(as_western: &str) -> bool {
    const PUNCTUATION: &str = "\u{a0}\u{ad}‘’‚“”„«»–—…•·°½¼¾×€£§©®™´¡¿";
    const ALPHABETS: [&str; 4] = ["äöüß", "åäöæøé", "áéíóúüñ", "àâçéèêëîïôùûœ"];
    let lower = as_western.to_lowercase();
    let is_letter = |c: char| !c.is_ascii() && !PUNCTUATION.contains(c);
    let has_all = |alphabet: &str| {
        lower
            .matches(is_letter)
            .all(|letter| alphabet.contains(letter))
    };
    ALPHABETS.into_iter().any(has_all)
}

/// Another Latin encoding needs many accented letters, or a word that Windows-1252 garbles.
/// Another script needs a word in that script, since one accent among ASCII letters is no word.
fn supports_guess(as_guessed: &str, as_western: &str) -> bool {
    let is_latin = |c: char| c < '\u{370}';
    let letters = as_guessed.matches(|c: char| !c.is_ascii() && c.is_alphabetic());
    if letters.clone().all(|letter| letter.starts_with(is_latin)) {
        return letters.count() >= 40 || has_symbol_in_word(as_western);
    }
    as_guessed.split(|c: char| !c.is_alphabetic()).any(|word| {
        let non_latin = word.chars().filter(|&c| !is_latin(c)).count();
        non_latin > 3 || (non_latin > 1 && !word.contains(is_latin))
    })
}

/// Windows-1252 shows Polish `Wałęsa` as `Wa³êsa`, and `Michał` as `Micha³`. `cm³` is Western.
fn has_symbol_in_word(as_western: &str) -> bool {
    let is_symbol = |c: char| c.is_control() && !c.is_ascii() || "³¹±¶¾¿¥£¯".contains(c);
    let mut words = as_western.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
    words.any(|word| {
        let mut inner_pairs = word.chars().skip(1).zip(word.chars().skip(2));
        (word.chars().count() > 4 && word.ends_with('³'))
            || inner_pairs.any(|(c, next)| is_symbol(c) && next.is_alphabetic())
    })
}

/// Windows-1252 shows the Russian name `Иван` as `Èâàí`. One name is too little for chardetng.
fn has_word_of_accents(as_western: &str) -> bool {
    let mut words = as_western.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.chars().count() > 3 && !word.contains(|c: char| c.is_ascii()))
}

#[cfg(test)]
mod tests {
    use encoding_rs::*;

    #[track_caller]
    fn assert_guessed(encoding: &'static Encoding, texts: &[&str]) {
        for text in texts {
            let (bytes, _, is_lossy) = encoding.encode(text);
            assert!(!is_lossy, "{text}");
            assert_eq!(super::legacy_encoding(&bytes).decode(&bytes).0, *text);
        }
    }

    #[test]
    fn one_western_language_is_not_taken_for_big5() {
        let texts = [
            "R:\u{a0}c7-e7 {½}",
            "R:\u{a0}\u{a0}\u{a0}\u{a0}c7–e7……",
            "{très}",
            "{«\u{a0}à\u{a0}toi\u{a0}»}",
            "{päätös, hääyö}",
            "{größer} {ÄÖÜäöüß}",
            "{¿Qué? ¡Sí!}",
        ];
        assert_guessed(WINDOWS_1252, &texts);
    }

    #[test]
    fn a_few_accents_or_symbols_support_no_other_encoding() {
        let texts = [
            "[Red \"Zoë Müller\"]",
            "{AÇÃO, não é}",
            "{Þórður}",
            "{5 cm³, bien¹}",
        ];
        assert_guessed(WINDOWS_1252, &texts);
    }

    #[test]
    fn many_accents_support_another_latin_encoding() {
        let czech = "{Černý táhne přes střed, ještě uvidíme}\n".repeat(6);
        assert_guessed(WINDOWS_1250, &[&czech]);
    }

    #[test]
    fn a_symbol_in_a_word_supports_another_latin_encoding() {
        for name in ["Michał", "Wałęsa", "Michał Wałęsa"] {
            let polish = format!("[Red \"{name}\"] {{świetny ruch, dziękuję}}");
            assert_guessed(WINDOWS_1250, &[&polish]);
        }
    }

    #[test]
    fn a_word_supports_another_script() {
        assert_guessed(
            SHIFT_JIS,
            &["[Red \"山田太郎\"]\n{次は中央へ}", "{Anaの手が本命です}"],
        );
        assert_guessed(EUC_JP, &["{この手が本命です}"]);
        assert_guessed(GB18030, &["[Red \"王小明\"]\n{这一步很好}"]);
        assert_guessed(BIG5, &["{這一步棋走得很好，下一步要搭橋}"]);
        assert_guessed(
            EUC_KR,
            &["[Red \"김민준\"]\n{좋은 수입니다}", "[Red \"김민준\"]"],
        );
        assert_guessed(WINDOWS_1251, &["[Red \"Иван Петров\"]"]);
        assert_guessed(KOI8_R, &["{этот ход кажется сильным}"]);
    }

    #[test]
    fn one_russian_name_is_enough() {
        assert_guessed(WINDOWS_1251, &["[Red \"Иван\"]"]);
    }

    #[test]
    fn markup_and_lines_of_utf8_stay_out_of_the_sample() {
        let japanese = SHIFT_JIS.encode("{この手が本命です}").0;
        for before in [
            "<br>".repeat(20_000),
            "{Zoë’s ladder – très bien}\n".repeat(3),
        ] {
            let bytes = [before.as_bytes(), &japanese].concat();
            assert_eq!(super::legacy_encoding(&bytes), SHIFT_JIS);
        }
    }
}

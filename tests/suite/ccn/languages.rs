//! Moves, colours and prose in other languages than English.

use super::lenient_notation::assert_readings;
use crate::harness::*;

#[test]
fn moves_are_announced_in_eleven_languages() {
    let turns = "Ich spiele n12-m11|Mein Zug: n12-m11|Grün: n12-m11|Grün zieht n12-m11|\
        Bon, je joue n12-m11|Vert : n12-m11|Mi jugada es n12-m11|La mia mossa è n12-m11|\
        Eu jogo n12-m11|Ik speel n12-m11|Мой ход: n12-m11|Зеленые: n12-m11|我走n12-m11|\
        绿方：n12-m11|私の手はn12-m11です|グリーン: n12-m11|n12-m11と指します|제 수는 n12-m11입니다|\
        초록: n12-m11|OK n12-m11|Danke! Ich ziehe n12-m11";
    for turn in turns.split('|') {
        assert_readings(&[(&format!("R: d6-e7\n{turn}\nR: b6-d6\n"), 3, &[])]);
    }
    let resignations = "Ich gebe auf|j’abandonne|me rindo|mi arrendo|desisto|ik geef op|\
        сдаюсь|我认输|投了|기권합니다";
    for words in resignations.split('|') {
        assert_eq!(
            verdict(format!("R: d6-e7\nG: {words}\n"))["over"],
            true,
            "{words}"
        );
    }
    assert_readings(&[
        (
            "[Rules \"passing=free\"]\nRot: passe\nVerde: paso\n红方：跳过\n",
            3,
            &[],
        ),
        ("R: d6-e7\nIch gebe auf.\n", 1, &["move-not-played"]),
        ("R: d6-e7\n2. Aufgabe\nG: Passo falso\n", 1, &[]),
        ("R: d6-e7\nFalls du\nn12-m11\n", 1, &["move-not-played"]),
        (
            "R: d6-e7\nFalls b6-d6, dann\nG: n12-m11\n",
            1,
            &["move-not-played"; 2],
        ),
        ("R: d6-e7\nSi vous voulez\nG: n12-m11\nb6-d6\n", 3, &[]),
        ("R: d6-e7\nAls Vorlage gedacht\nG: n12-m11\n", 2, &[]),
    ]);
}

#[test]
fn a_name_beats_a_foreign_colour() {
    for text in [
        "[Red \"Viola\"]\n[Green \"Bianca Neri\"]\nViola: d6-e7\nBianca: n12-m11\n",
        "Viola: d6-e7\nBianca: n12-m11\n",
        "Ana: d6-e7\nViola: n12-m11\n",
    ] {
        assert!(
            pipe("fmt", text)
                .ok()
                .ends_with("1. R: d6-e7\n   G: n12-m11\n"),
            "{text}"
        );
    }
    let by_colour = pipe("fmt", "Viola: d6-e7\nRosso: n12-m11\n").ok();
    assert!(by_colour.ends_with("1. P: d6-e7\n   R: n12-m11\n"));
}

#[test]
fn a_bare_path_that_runs_on_into_words_is_doubtful() {
    for talk in [
        "n12-m11 ist schlecht",
        "n12-m11は悪い手",
        "n12-m11 zxqv wbrt",
    ] {
        assert_readings(&[(&format!("R: d6-e7\n{talk}\n"), 2, &["doubtful-move"])]);
    }
    for turn in [
        "n12-m11, du bist dran",
        "n12-m11 your turn",
        "G: n12-m11 ist gut",
    ] {
        assert_readings(&[(&format!("R: d6-e7\n{turn}\n"), 2, &[])]);
    }
}

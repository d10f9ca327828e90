//! Any game, in any mix of the allowed forms, reads back as that game.

use super::{SampleGame, SampleTurn, record};
use crate::harness::quick_or_thorough;
use fastrand::Rng;

const PLAYERS: [(char, &str, &str); 8] = [
    ('R', "Red", "Ana"),
    ('O', "Orange", "Zoë"),
    ('Y', "Yellow", "Cy"),
    ('G', "Green", "Bo Li"),
    ('B', "Blue", "Dee"),
    ('P', "Purple", "Eli"),
    ('K', "Black", "Flo"),
    ('W', "White", "Gus"),
];

struct Typist(Rng);

impl Typist {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.usize(..choices.len())]
    }

    fn case(&mut self, word: &str) -> String {
        match self.0.u8(..4) {
            0 => word.to_uppercase(),
            1 => word.to_lowercase(),
            _ => word.to_owned(),
        }
    }

    fn tag(&mut self, name: &str, value: &str) -> String {
        let name = self.case(name);
        match self.0.u8(..6) {
            0 => format!("[{name} “{value}”]\n"),
            1 => format!("[{name} '{value}']\n"),
            2 => format!("[{name} {value}]\n\n"),
            3 => format!("{name}: {value}\n"),
            4 => format!("[{name} \"{}\"]\n", value.replacen(' ', "\n", 1)),
            _ => format!("[{name} \"{value}\"]\n"),
        }
    }

    fn turn(&mut self, turn: &SampleTurn, number: Option<u32>) -> String {
        let (letter, colour, name) = PLAYERS
            .into_iter()
            .find(|player| player.0 == turn.colour)
            .unwrap();
        let number =
            number.map(|number| format!("{number}{}", self.pick(&[". ", ") ", ".\n", ".\u{a0}"])));
        let label = match self.0.u8(..6) {
            0 if turn.action != "resign" => String::new(),
            1 => format!("{}: ", self.case(colour)),
            2 => format!("{}: ", self.case(name)),
            3 => format!("**{letter}:** "),
            _ => self.case(&format!("{letter}:")) + self.pick(&[" ", "", "\n", "\t"]),
        };
        let hyphen = self.pick(&[
            "-",
            "-",
            " - ",
            "–",
            "—",
            "−",
            "->",
            " => ",
            " → ",
            "-\n",
            "\u{200b}-",
            "－",
        ]);
        let action = self.case(&turn.action).replace('-', hyphen);
        let (open, close) = self
            .0
            .choice([("", ""), ("", ""), ("`", "`"), ("[b]", "[/b]"), ("", "!?")])
            .unwrap();
        format!("{}{label}{open}{action}{close}", number.unwrap_or_default())
    }

    fn game(&mut self, game: &SampleGame) -> String {
        let mut text = self
            .pick(&["", "Hi all,\n\n", "Our winter game\n"])
            .to_owned();
        for (name, value) in &game.tags {
            text += &self.tag(name, value);
        }
        let seats = &game.tags.iter().find(|tag| tag.0 == "Seats").unwrap().1;
        for (_, colour, name) in PLAYERS
            .into_iter()
            .filter(|player| seats.split(' ').any(|seat| seat.starts_with(player.0)))
        {
            text += &self.tag(colour, name);
        }
        let numbering = self.0.u8(..4);
        for (count, turn) in (1..).zip(&game.turns) {
            let number = [
                None,
                turn.opens_round.then_some(turn.round),
                Some(turn.round),
                Some(count),
            ][usize::from(numbering)];
            if text.ends_with('\n') {
                text += self.pick(&["", "", "", "  ", "- ", "* ", "• ", "My move: ", "I play "]);
            }
            text += &self.turn(turn, number);
            text += self.pick(&[
                "\n",
                "\n",
                "\n\n",
                " ",
                ", ",
                "; ",
                ".\n",
                " {a comment} ",
                " (so there)\n",
                " # hm\n",
                " good luck\n",
                "\nThanks for waiting.\n",
            ]);
        }
        text + self.pick(&["", "\n\n-- \nAna\n", "\nCheers\n"])
    }

    fn save(&mut self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.pick(&["\n", "\r\n", "\r"]));
        match (self.0.u8(..4), encoding_rs::WINDOWS_1252.encode(&text)) {
            (0, _) => format!("\u{feff}{text}").into(),
            (1, _) => format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            (_, (bytes, _, false)) => bytes.into(),
            _ => text.into(),
        }
    }
}

#[test]
fn any_mix_of_forms_is_the_same_game() {
    for seed in 0..quick_or_thorough(100, 1500) {
        let mut typist = Typist(Rng::with_seed(seed));
        let game = SampleGame::random(&mut typist.0);
        let typed = typist.game(&game);
        let wanted = record(game.plain().as_bytes()).replay();
        let found = record(&typist.save(&typed)).replay();
        let faults: Vec<_> = found
            .diagnostics()
            .iter()
            .filter(|found| found.severity() != sternhalma::Severity::Note)
            .collect();
        assert!(
            faults.is_empty(),
            "seed {seed}: line {:?}: {}\n{typed}",
            faults[0].line(),
            faults[0]
        );
        let state =
            |game: &sternhalma::Game| (game.to_string(), game.to_move(), game.places().to_vec());
        assert_eq!(
            (found.turns(), found.game().map(state)),
            (game.turns.len(), wanted.game().map(state)),
            "seed {seed}\n{typed}"
        );
    }
}

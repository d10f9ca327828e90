//! Random conversations, in random layouts, give their game or a warning.

use super::message_boundaries::{outcome, standing, warnings};
use crate::harness::*;
use sternhalma::Reader;

/// A thread's messages, each as its author and its text.
struct Conversation {
    turns: Vec<String>,
    messages: Vec<(&'static str, String)>,
    /// Whether a spectator or a guess gives a move that is not the game's.
    has_noise: bool,
}

fn made_up_word(random: &mut fastrand::Rng) -> String {
    let syllables = ["zu", "kra", "mox", "vel", "thi", "ђур", "ξαλ", "qwo"];
    (0..random.usize(2..4))
        .map(|_| syllables[random.usize(..8)])
        .collect()
}

impl Conversation {
    fn random(random: &mut fastrand::Rng) -> Self {
        let style = random.u8(..3);
        let is_noisy = random.u8(..3) == 0;
        let mut turns = Vec::<String>::new();
        let mut messages = Vec::new();
        let next_turn = |turns: &[String], random: &mut fastrand::Rng| {
            let so_far = outcome(&format!("[Seats \"R=N G=S\"]\n{}", turns.join("\n")));
            let moves = so_far.game().unwrap().legal_moves();
            let colour = ["R", "G"][turns.len() % 2];
            let path = random.choice(&moves).unwrap();
            match style {
                0 => path.to_string(),
                1 => format!("{colour}: {path}"),
                _ => format!("{}. {colour}: {path}", turns.len() / 2 + 1),
            }
        };
        let mut has_noise = false;
        for index in 0..random.usize(2..9) {
            if random.u8(..4) == 0 {
                let talk = ["Nice one!", "Back at 10:30.", "See you on 3 January 2027."];
                messages.push((
                    ["Ana", "Bo", "Kit"][random.usize(..3)],
                    talk[random.usize(..3)].into(),
                ));
            }
            if is_noisy && index > 1 && random.u8(..4) == 0 {
                messages.push(("Kit", next_turn(&turns, random)));
                has_noise = true;
            }
            turns.push(next_turn(&turns, random));
            let mut text = turns[index].clone();
            if is_noisy && index > 0 && random.u8(..4) == 0 {
                text = format!(
                    "{text}\n\n{}:\n{}",
                    made_up_word(random),
                    next_turn(&turns, random)
                );
                has_noise = true;
            }
            messages.push((["Ana", "Bo"][index % 2], text));
        }
        Self {
            turns,
            messages,
            has_noise,
        }
    }

    /// As a pasted reply, the last mail, a mailbox or a chat.
    fn written(&self, random: &mut fastrand::Rng) -> String {
        let [one, two, three] = [(); 3].map(|()| made_up_word(random));
        let shapes = [
            format!("{one}: NAME <ADDRESS>\n{two}x: DAY {three} 2026 09:00"),
            format!("{one} DAY.11.2026 09:00 NAME <ADDRESS> {two}:"),
            format!("{one} DAY {two} 2026, NAME\n<ADDRESS> {three}:"),
            format!("2026-11-DAY 09:00 {one} NAME"),
            format!("----- {one} {two} -----"),
        ];
        let shape = random.choice(&shapes).unwrap();
        let mut body = String::new();
        let mut mails = Vec::new();
        let mut chat = String::new();
        for (id, (name, text)) in (1..).zip(&self.messages) {
            let own = format!("{text}\n\n{name}\n\n{body}");
            mails.push((mail(name, id, id - 1, "Game", &own), own.clone()));
            let heading = shape.replace("DAY", &id.to_string()).replace("NAME", name);
            let address = format!("{}@example.org", name.to_lowercase());
            body = format!("{}\n\n{own}", heading.replace("ADDRESS", &address));
            chat += &format!("{id}.11.2026 {one} 09.00 - {name}: {text}\n");
        }
        match random.u8(..4) {
            0 => mails.pop().unwrap().1,
            1 => mails.pop().unwrap().0,
            2 => mails.into_iter().map(|mail| mail.0).collect(),
            _ => chat,
        }
    }
}

#[test]
fn a_random_thread_gives_its_game_or_a_warning() {
    for seed in 0..quick_or_thorough(40, 400) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let conversation = Conversation::random(random);
        let text = conversation.written(random);
        let game = conversation.turns.join("\n");
        let found: Vec<_> = Reader::new(text.as_bytes())
            .map(|record| record.unwrap().replay())
            .collect();
        let is_right = found.len() == 1 && standing(&found[0]) == standing(&outcome(&game));
        let is_silent = found.iter().all(|outcome| warnings(outcome).is_empty());
        assert!(
            is_right || !is_silent,
            "seed {seed} gives another game in silence:\n{text}"
        );
        // Only where nothing names the authors can a stray move not be told from a real one.
        let names_authors = text.contains("<kit@") || text.contains(" 09.00 - ");
        let is_plain = !conversation.has_noise || names_authors;
        assert!(
            is_right || !is_plain,
            "seed {seed} does not give its game:\n{text}\n{found:?}"
        );
    }
}

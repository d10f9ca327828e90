//! The one table of rulings and presets.

use super::{Ruleset, Setting};

/// A question on which printed rules differ.
#[derive(Debug)]
pub(crate) struct Ruling {
    pub topic: RulingId,
    pub name: &'static str,
    pub question: &'static str,
    /// Each answer's word and meaning, the default first.
    pub values: &'static [(&'static str, &'static str)],
    /// Whether it belongs to the set-up, which the `standard` preset leaves alone.
    pub is_set_up: bool,
}

/// Defines [`RULINGS`] and [`RulingId`], and for each ruling an enum and a getter on [`Ruleset`].
macro_rules! rulings {
    ($($topic:ident $getter:ident: $kind:ident, $name:literal, set_up: $set_up:literal,
    $question:literal {
        $($variant:ident $word:literal $meaning:literal,)+
    })+) => {
        pub(crate) const RULINGS: &[Ruling] = &[
            $(Ruling {
                topic: RulingId::$topic,
                name: $name,
                question: $question,
                values: &[$(($word, $meaning)),+],
                is_set_up: $set_up,
            }),+
        ];

        /// Which of the rulings one is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum RulingId { $($topic),+ }

        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub(crate) enum $kind { $($variant),+ }

            impl From<$kind> for Setting {
                fn from(value: $kind) -> Self {
                    Self { ruling: RulingId::$topic as usize, value: value as u8 }
                }
            }

            impl Ruleset {
                #[inline]
                pub(crate) fn $getter(&self) -> $kind {
                    const VALUES: &[$kind] = &[$($kind::$variant),+];
                    let chosen = usize::from(self.values[RulingId::$topic as usize]);
                    VALUES.get(chosen).copied().unwrap_or(VALUES[0])
                }
            }
        )+
    };
}

rulings! {
    Game game: GameKind, "game", set_up: true, "which game is played" {
        Race "race" "race your pieces to the opposite camp",
        Capture "capture" "hop to take pieces; the most taken wins",
        Chaos "chaos" "race from a scatter in the hexagon to your own camp",
    }
    Board holes: BoardSize, "board", set_up: true, "the size of the star" {
        Large "121" "the usual board",
        Small "73" "the small board of the diamond game",
    }
    Pieces pieces: PieceCount, "pieces", set_up: true, "the pieces of each colour" {
        Ten "10" "ten pieces",
        Fifteen "15" "fifteen pieces; needs the 121-hole board",
    }
    Hop hop: Hop, "hop", set_up: false, "how far a hop goes" {
        Short "short" "over a piece in the next hole",
        Long "long" "over one piece at any distance, landing as far past it",
    }
    Blocked blocked: BlockedHome, "blocked", set_up: false, "a rival's piece in your home" {
        None "none" "it keeps you from finishing",
        Fill "fill" "its hole counts as filled (Ruling A)",
        Swap "swap" "you may land on it and swap places (Ruling B)",
        SwapWhenFull "swap-when-full" "you may swap only while your home has no empty hole",
    }
    LeaveHome leave_home: LeaveHome, "leave-home", set_up: false,
    "whether a piece may leave its home" {
        Never "never" "from its home it lands only in its home",
        MidChain "mid-chain" "a chain may leave if it comes back",
        Freely "freely" "it may leave",
    }
    OtherPoints other_points: OtherPoints, "other-points", set_up: false,
    "other players' starts and homes" {
        Open "open" "you may stop there",
        Through "through" "you may hop through, but not stop",
        Closed "closed" "you may not land there",
    }
    UnusedPoints unused_points: UnusedPoints, "unused-points", set_up: false,
    "points that are nobody's start or home" {
        Open "open" "you may stop there",
        Through "through" "you may hop through, but not stop",
        Filled "filled" "spare pegs fill them, so nobody lands there",
    }
    Finish finish: Finish, "finish", set_up: false, "what follows the first finish" {
        PlayOn "play-on" "the others play on for places",
        First "first" "the game is over",
    }
    Passing passing: Passing, "passing", set_up: false, "when a player may pass" {
        Forced "forced" "only with no legal move",
        Free "free" "on any turn",
    }
    Resigned resigned: ResignedPieces, "resigned", set_up: false, "the pieces of a side that resigns" {
        Stay "stay" "they stay where they are",
        Remove "remove" "they leave the board, if the others play on",
    }
    Repetition repetition: Repetition, "repetition", set_up: false, "a position that recurs" {
        Allowed "allowed" "play goes on",
        Draw "draw" "its third time, the sides still playing share a place",
    }
    Turns turns: TurnOrder, "turns", set_up: true, "the order of play" {
        Clockwise "clockwise" "clockwise round the star",
        Listed "listed" "as in the Seats tag, else as in the first round",
    }
    Seating seating: SeatLayout, "seating", set_up: true, "who may sit where" {
        Standard "standard" "two opposite, three alternate, two opposite pairs, or six",
        Apart "apart" "two or three colours, none in neighbouring points",
        Pair "pair" "two colours, anywhere",
        Free "free" "one to six colours, anywhere",
    }
}

/// A name for some rulings.
#[derive(Debug)]
pub(crate) struct Preset {
    pub name: &'static str,
    /// `ruling=value` words. `standard` has none: it restores every default outside the set-up.
    pub sets: &'static str,
    pub meaning: &'static str,
}

const fn preset(name: &'static str, sets: &'static str, meaning: &'static str) -> Preset {
    Preset {
        name,
        sets,
        meaning,
    }
}

pub(crate) const PRESETS: &[Preset] = &[
    preset("standard", "", "every default, leaving the set-up as it is"),
    preset(
        "basic",
        "leave-home=freely",
        "steps and hops with no further rule",
    ),
    preset("fast", "hop=long", "the fast game"),
    preset("fifteen", "pieces=15", "fifteen pieces each"),
    preset("ruling-a", "blocked=fill", "a blocker cannot stop the win"),
    preset("ruling-b", "blocked=swap", "swap places with a blocker"),
    preset("capture", "game=capture", "Capture"),
    preset("chaos", "game=chaos", "Order Out of Chaos"),
    preset(
        "diamond",
        "board=73 pieces=10 seating=apart",
        "the diamond game",
    ),
    preset(
        "diamond-15",
        "board=121 pieces=15 seating=apart",
        "the large diamond game",
    ),
    preset("yin-yang", "seating=pair", "Yin and Yang"),
];

//! The values that several commands take, and the words for enums that are defined outside `cli`.

use crate::game::board::Coords;
use crate::season::{DuplicateRule, GameStatus, GroupBy};
use crate::write::actions::trim::RecordPart;
use clap::ValueEnum;
use clap::builder::PossibleValue;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum ReportFormat {
    Human,
    Json,
}

impl ValueEnum for Coords {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.word()))
    }
}

impl ValueEnum for GameStatus {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Playing, Self::Over, Self::Invalid]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.word()))
    }
}

impl ValueEnum for GroupBy {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Player, Self::Seat, Self::Opening, Self::Rules]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.word()).help(match self {
            Self::Player => "A player's name",
            Self::Seat => "A place in the order of play, from 1",
            Self::Opening => "The first move, with the results of whoever made it",
            Self::Rules => "The ruleset, with the first mover's results",
        }))
    }
}

impl ValueEnum for DuplicateRule {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Exact, Self::Mirror]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (word, help) = match self {
            Self::Exact => ("exact", "The same rules and positions"),
            Self::Mirror => ("mirror", "Also turned, mirrored, or in other colours"),
        };
        Some(PossibleValue::new(word).help(help))
    }
}

impl ValueEnum for RecordPart {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::SideLines, Self::Comments, Self::Marks]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::SideLines => "lines",
            Self::Comments => "comments",
            Self::Marks => "marks",
        }))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum TableFormat {
    /// Columns that fit the terminal
    Table,
    /// For a spreadsheet
    Csv,
    /// An object for each row, one a line
    Json,
    /// For a forum
    #[value(alias = "md")]
    Markdown,
    /// For a forum
    Bbcode,
}

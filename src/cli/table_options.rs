//! The options that say who plays under which rules, for `new`, `play` and `match`.

use super::console::Failure;
use super::reading::parse_rule_words;
use crate::ccn::record::{Tag, TagKey, values};
use crate::write::actions::new_game::{ColourGrouping, NewGameSettings, StartingPosition};

#[derive(Default, PartialEq, clap::Args)]
pub(super) struct TableOptions {
    /// How many play [default: 2, or as the other options imply]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    players: Option<u8>,
    /// Presets and rulings, such as "fast ruling-b"; `sternhalma rules` lists them
    #[arg(long, value_name = "WORDS", value_parser = parse_rule_words)]
    rules: Vec<String>,
    /// Who sits where, such as "R=N G=S"
    #[arg(long)]
    seats: Option<String>,
    /// Play in teams: opposite partners, or groups such as "R+G O+B"
    #[arg(long, value_name = "GROUPS", num_args = 0..=1, default_missing_value = "")]
    teams: Option<String>,
    /// Several colours each: 2, 3, or groups such as "R+O G+B"
    #[arg(long, value_name = "N|GROUPS", conflicts_with = "teams")]
    sets: Option<String>,
}

impl TableOptions {
    pub(super) fn settings<'a>(
        &'a self,
        start: &'a StartingPosition,
    ) -> Result<NewGameSettings<'a>, Failure> {
        Ok(NewGameSettings {
            start,
            players: self.players.map(usize::from),
            rules: &self.rules,
            names: &[],
            seats: self.seats.as_deref(),
            grouping: self.grouping()?,
            first: None,
            tags: &[],
            coords: None,
        })
    }

    /// The same, with so many sides unless the options say who plays.
    pub(super) fn settings_for_sides<'a>(
        &'a self,
        start: &'a StartingPosition,
        sides: usize,
    ) -> Result<NewGameSettings<'a>, Failure> {
        let mut settings = self.settings(start)?;
        let implied = match settings.grouping {
            _ if self.seats.is_some() => None,
            None | Some(ColourGrouping::PerPlayer(_)) => Some(sides.max(2)),
            Some(ColourGrouping::OppositePartners) => Some(2 * sides.max(2)),
            Some(ColourGrouping::Sets(_) | ColourGrouping::Teams(_)) => None,
        };
        settings.players = settings.players.or(implied);
        Ok(settings)
    }

    fn grouping(&self) -> Result<Option<ColourGrouping>, Failure> {
        let groups = |key, value: &str| Tag::new(key, value).parse(values::groups);
        Ok(Some(match (self.teams.as_deref(), self.sets.as_deref()) {
            (Some(""), _) => ColourGrouping::OppositePartners,
            (Some(teams), _) => ColourGrouping::Teams(groups(TagKey::Teams, teams)?),
            (None, Some(sets)) if let Ok(each) = sets.parse() => ColourGrouping::PerPlayer(each),
            (None, Some(sets)) => ColourGrouping::Sets(groups(TagKey::Sets, sets)?),
            (None, None) => return Ok(None),
        }))
    }
}

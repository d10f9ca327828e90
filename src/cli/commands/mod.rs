//! A module for each subcommand. Each parses its flags, calls the library and prints.

mod analyse;
mod check;
mod completions;
mod convert;
mod diff;
mod end;
mod engine;
mod explain;
mod fmt;
mod hint;
mod legal;
mod list;
mod make_move;
mod man;
mod new;
mod play;
mod play_match;
mod publish;
mod rules;
mod show;
mod stats;
mod undo;
mod view;

use super::console::{Console, Failure};

// Only the chosen command's options are built, which keeps the start quick.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    Play(play::PlayCommand),
    Hint(hint::HintCommand),
    #[command(visible_alias = "validate")]
    Check(check::CheckCommand),
    #[command(visible_alias = "render")]
    Show(show::ShowCommand),
    List(list::ListCommand),
    #[command(visible_alias = "standings")]
    Stats(stats::StatsCommand),
    Diff(diff::DiffCommand),
    Convert(convert::ConvertCommand),
    Fmt(fmt::FmtCommand),
    New(new::NewCommand),
    Move(make_move::MoveCommand),
    Undo(undo::UndoCommand),
    End(end::EndCommand),
    Legal(legal::LegalCommand),
    View(view::ViewCommand),
    Publish(publish::PublishCommand),
    #[command(visible_alias = "analyze")]
    Analyse(analyse::AnalyseCommand),
    Engine(engine::EngineCommand),
    Match(play_match::MatchCommand),
    Rules(rules::RulesCommand),
    Explain(explain::ExplainCommand),
    Completions(completions::CompletionsCommand),
    Man(man::ManCommand),
}

impl Command {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        match self {
            Self::Play(command) => command.run(console),
            Self::Hint(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Show(command) => command.run(console),
            Self::List(command) => command.run(console),
            Self::Stats(command) => command.run(console),
            Self::Diff(command) => command.run(console),
            Self::Convert(command) => command.run(console),
            Self::Fmt(command) => command.run(console),
            Self::New(command) => command.run(console),
            Self::Move(command) => command.run(console),
            Self::Undo(command) => command.run(console),
            Self::End(command) => command.run(console),
            Self::Legal(command) => command.run(console),
            Self::Analyse(command) => command.run(console),
            Self::Publish(command) => command.run(console),
            Self::View(command) => command.run(console),
            Self::Engine(command) => command.run(console),
            Self::Match(command) => command.run(console),
            Self::Rules(command) => command.run(console),
            Self::Explain(command) => command.run(console),
            Self::Completions(command) => command.run(console),
            Self::Man(command) => command.run(console),
        }
    }
}

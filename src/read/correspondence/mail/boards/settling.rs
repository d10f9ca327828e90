//! Rewriting each board's messages to the moves that stand.

use crate::ccn::diagnostic::wording::input::{CommandFault, InputFault};
use crate::ccn::diagnostic::{Site, Source};
use crate::ccn::pbem::{
    self, Challenge, GameCommand, Instruction, Sent, Upshot, challenges, commands,
};
use crate::read::correspondence::message::{Message, Passage, Section};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

const DRAW: &str = "[Result \"draw\"]\n[Termination \"agreed\"]\n";
/// So many of a user's latest challenges are tried for a board.
const OPEN_CHALLENGES: usize = 1000;

/// A command, and where it stands.
struct Located {
    message: usize,
    /// Its message's place in the order of sending.
    rank: usize,
    passage: usize,
    command: GameCommand,
    sent: Sent,
}

#[derive(Default)]
struct BoardCommands {
    own: Vec<Located>,
    quoted: Vec<Located>,
}

/// What to write over in each passage of each message: a word, or else spaces.
type Edits = HashMap<(usize, usize), Vec<(Range<usize>, &'static str)>>;

pub(crate) fn settle(messages: &mut [Message]) {
    let has_board = |message: &Message| {
        message
            .envelope
            .as_ref()
            .is_some_and(|it| it.board.is_some())
    };
    if !messages.iter().any(has_board) {
        return;
    }
    let order = order_of_sending(messages);
    let (mut challenges, mut edits) = (Challenges::of(messages, &order), Edits::new());
    // The server numbers boards as it is challenged, so the last board has the last challenge.
    for board in boards(messages, &order).values().rev() {
        let Some(first) = board.own.first() else {
            continue;
        };
        if let Some(rules) = challenges.take(board).and_then(|it| it.rules()) {
            attach(
                &mut messages[first.message],
                format!("[Rules \"{rules}\"]\n"),
            );
        }
        settle_board(board, messages, &mut edits);
    }
    for ((message, passage), edits) in edits {
        rewrite(&mut messages[message].passages[passage], &edits);
    }
}

/// By time. A message with none stays behind the one before it.
fn order_of_sending(messages: &[Message]) -> Vec<usize> {
    let times = messages.iter().scan(i64::MIN, |time, message| {
        *time = message.time.unwrap_or(*time);
        Some(*time)
    });
    let mut order: Vec<(i64, usize)> = times.zip(0..).collect();
    order.sort_unstable();
    order.into_iter().map(|it| it.1).collect()
}

/// The commands of each board, in the order of their numbers.
fn boards(messages: &[Message], order: &[usize]) -> BTreeMap<(usize, String), BoardCommands> {
    let (mut boards, mut seen) = (BTreeMap::<_, BoardCommands>::new(), HashSet::new());
    for (rank, &message) in order.iter().enumerate() {
        let envelope = messages[message].envelope.as_ref();
        let id = envelope.and_then(|it| it.id.as_ref());
        let is_copy = id.is_some_and(|id| !seen.insert(id));
        for (index, passage) in messages[message].passages.iter().enumerate() {
            let text = &passage.source.text;
            for command in commands(text).filter(GameCommand::stands_alone) {
                let number = command.board(text).unwrap_or_default();
                let board = boards.entry((number.len(), number.to_owned())).or_default();
                let has_prefix = || !text[..command.whole.start].trim_start().is_empty();
                let sent = Sent {
                    order: command.order,
                    user: text[command.user.clone()].to_lowercase(),
                    action: text[command.action.clone()].to_lowercase(),
                    number: command.number.as_ref().map(|it| it.0),
                    may_be_copy: passage.part == Section::Subject && has_prefix(),
                };
                let list = match passage.is_quoted() || is_copy {
                    true => &mut board.quoted,
                    false => &mut board.own,
                };
                list.push(Located {
                    message,
                    rank,
                    passage: index,
                    command,
                    sent,
                });
            }
        }
    }
    boards
}

fn settle_board(board: &BoardCommands, messages: &mut [Message], edits: &mut Edits) {
    let sent: Vec<Sent> = board.own.iter().map(|entry| entry.sent.clone()).collect();
    let mut stands: HashMap<(&str, &str), bool> = HashMap::new();
    for (entry, upshot) in board.own.iter().zip(pbem::settle(&sent)) {
        let message = &mut messages[entry.message];
        *stands
            .entry((&entry.sent.user, &entry.sent.action))
            .or_default() |= upshot.is_played();
        if let Some(fault) = fault_of(upshot) {
            let site = Site::new(
                &message.passages[entry.passage].source,
                entry.command.whole.clone(),
            );
            message.faults.push(InputFault::Command(fault, site).into());
        } else if upshot == Upshot::Drawn {
            attach(message, DRAW.to_owned());
        }
        edit(entry, upshot.is_played(), edits);
    }
    // A quote must not bring back a move that was taken back.
    for entry in &board.quoted {
        let known = stands.get(&(&*entry.sent.user, &*entry.sent.action));
        let is_move = matches!(entry.command.order, Instruction::Play | Instruction::Resign);
        edit(entry, is_move && known != Some(&false), edits);
    }
}

fn fault_of(upshot: Upshot) -> Option<CommandFault> {
    Some(match upshot {
        Upshot::Played | Upshot::Spent | Upshot::Drawn => return None,
        Upshot::PlayedAfterGap { expected } => CommandFault::NumberSkips { expected },
        Upshot::TakenBack => CommandFault::TakenBack,
        Upshot::NumberTaken => CommandFault::NumberTaken,
        Upshot::Unconfirmed => CommandFault::Unconfirmed,
        Upshot::Unanswered => CommandFault::Unanswered,
        Upshot::WithoutObject => CommandFault::WithoutObject,
    })
}

fn edit(entry: &Located, is_played: bool, edits: &mut Edits) {
    let (command, edits) = (
        &entry.command,
        edits.entry((entry.message, entry.passage)).or_default(),
    );
    match command.order {
        Instruction::Other => {}
        _ if !is_played => edits.push((command.whole.clone(), "")),
        order => {
            edits.extend((order == Instruction::Submit).then(|| (command.verb.clone(), "move")));
            edits.extend(command.number.clone().map(|number| (number.1, "")));
        }
    }
}

/// Lines and columns stay as they were.
fn rewrite(passage: &mut Passage, edits: &[(Range<usize>, &str)]) {
    let (old, mut text, mut copied) = (&passage.source, String::new(), 0);
    let mut edits = edits.to_vec();
    edits.sort_by_key(|edit| edit.0.start);
    for (range, word) in edits {
        if let Some(before) = old.text.get(copied..range.start) {
            let rest = old.text[range.clone()].chars().skip(word.len());
            text.extend([before, word]);
            text.extend(rest.map(|c| if c == '\n' { c } else { ' ' }));
            copied = range.end;
        }
    }
    passage.source = Source::new(
        text + &old.text[copied..],
        old.locate(0),
        old.origin.clone(),
    );
}

/// Adds the tags that a command stands for.
fn attach(message: &mut Message, tags: String) {
    let origin = message
        .passages
        .first()
        .and_then(|it| it.source.origin.clone());
    let origin = origin.unwrap_or_else(|| Arc::from("a command"));
    let passage = Passage::own(tags, Section::Attachment, origin, &message.author);
    message.passages.push(passage);
}

/// The challenges that have no board yet, each with its rank, and for each user those that name
/// them.
#[derive(Default)]
struct Challenges {
    open: Vec<Option<(usize, Challenge)>>,
    by_user: HashMap<String, Vec<usize>>,
}

impl Challenges {
    fn of(messages: &[Message], order: &[usize]) -> Self {
        let mut all = Self::default();
        for (rank, &message) in order.iter().enumerate() {
            let own = messages[message]
                .passages
                .iter()
                .filter(|it| !it.is_quoted());
            for challenge in own.flat_map(|passage| challenges(&passage.source.text)) {
                for user in &challenge.users {
                    all.by_user
                        .entry(user.clone())
                        .or_default()
                        .push(all.open.len());
                }
                all.open.push(Some((rank, challenge)));
            }
        }
        all
    }

    /// The last challenge before a board's first command that names all its players.
    fn take(&mut self, board: &BoardCommands) -> Option<Challenge> {
        let first = board.own.first()?;
        let moves = board
            .own
            .iter()
            .filter(|it| it.sent.order != Instruction::Other);
        let players: HashSet<&String> = moves.map(|entry| &entry.sent.user).collect();
        let fits = |(rank, challenge): &(usize, Challenge)| {
            *rank <= first.rank && players.iter().all(|it| challenge.users.contains(it))
        };
        let mut latest = self
            .by_user
            .get(&first.sent.user)?
            .iter()
            .rev()
            .take(OPEN_CHALLENGES);
        let &index = latest.find(|&&index| self.open[index].as_ref().is_some_and(fits))?;
        self.open[index].take().map(|it| it.1)
    }
}

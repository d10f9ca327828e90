//! The one catalogue of diagnostic codes. Codes are public: never rename or remove one.

use super::Severity;

/// Defines [`Code`]. An entry with an extension has its example in `fixtures/faults/CODE.EXTENSION`.
macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident $(.$extension:ident)?, $rule:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Code { $($variant),+ }

        impl Code {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            pub(crate) fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity),+ }
            }

            /// The rule behind the code, in a player's words.
            pub(crate) fn rule(self) -> &'static str {
                match self { $(Self::$variant => $rule),+ }
            }

            pub(crate) fn example(self) -> Option<&'static str> {
                match self { $(Self::$variant => codes!(@example $name $($extension)?)),+ }
            }
        }
    };
    (@example $name:literal) => { None };
    (@example $name:literal $extension:ident) => {
        Some(include_str!(concat!("../../../fixtures/faults/", $name, ".", stringify!($extension))))
    };
}

codes! {
    UnreadableFile "unreadable-file" Error,
        "A file or folder could not be opened or read. The other files are still checked.";
    NotText "not-text" Error,
        "Input must be plain text, which may be compressed with gzip. Save a word processor's document as plain text first.";
    TooLarge "too-large" Error,
        "One game, message or thread is past a size limit. The limits are far above real use.";
    TooDeep "too-deep" Error .yaml,
        "Side lines, quotes, message parts or YAML collections are nested past a limit.";
    NoGame "no-game" Error .ccn,
        "The input holds no tag and no move. A move is two or more holes joined by hyphens.";
    BrokenMove "broken-move" Error .ccn,
        "Text that starts like a move must be one: two or more hole names joined by hyphens, `pass` or `resign`.";
    StrayHole "stray-hole" Error .ccn,
        "A hole name straight after a move may be a landing that lost its hyphen, so it is not taken for a comment.";
    BrokenTag "broken-tag" Error .ccn,
        "A tag is a name and a quoted value between square brackets.";
    UnclosedComment "unclosed-comment" Error .ccn,
        "A comment that opens with `{` must close with `}` before another `{`, a tag line or the end.";
    UnknownPlayer "unknown-player" Error .ccn,
        "A move's label is a colour's letter, a colour's name, or a player's name from the tags.";
    AmbiguousLabel "ambiguous-label" Error .ccn,
        "A label must fit one player only. A colour's letter always does.";
    BadYaml "bad-yaml" Error .yaml,
        "A YAML or JSON record must be well formed, and each value must be of the kind that its key takes.";
    BadKey "bad-key" Error .yaml,
        "In YAML and JSON every key must be a known one, and stand once. Other tags go under `tags`.";
    BadMail "bad-mail" Error .eml,
        "A message could not be decoded, so a move in it might be lost.";
    BadLink "bad-link" Error .txt,
        "A link holds a whole game, so every character of it counts. In a quote, or once a move follows it, one that is cut short or damaged gets only a warning.";
    LaterVersion "later-version" Error .ccn,
        "The `CCN` tag gives the format's version. This release reads versions 1 and 2, and links of version 1.";
    UnknownRule "unknown-rule" Error .ccn,
        "A ruleset is a list of presets and `ruling=value` words. `sternhalma rules` lists them.";
    BadTagValue "bad-tag-value" Error .ccn,
        "Each tag that sets up the table takes values of a fixed form.";
    FivePlayers "five-players" Error .ccn,
        "Five is no standard count: one player alone would race into an empty point. `seating=free` allows it.";
    BadSeating "bad-seating" Error .ccn,
        "The seats, sets and teams must form a layout that the `seating` ruling allows, and camps may not overlap.";
    SeatsNeeded "seats-needed" Error .ccn,
        "Without `Seats`, seats are read from the first moves. Where that leaves a choice that changes the verdict, the record must say.";
    BadPosition "bad-position" Error .ccn,
        "`Position` gives each seated colour all its pieces, one to a hole, none in a filled point. Order Out of Chaos needs it, with every piece in the hexagon.";
    WrongResult "wrong-result" Error .ccn,
        "`Result` must agree with the replay. To end an unfinished game by declaration, add `Termination`.";
    NoSuchHole "no-such-hole" Error .ccn,
        "Every name in a move must be a hole of the board, in the record's coordinates.";
    NamelessHole "nameless-hole" Error .ccn,
        "`rhombus` names only the N and S points and the hexagon, so `--to-coords rhombus` refuses a record that uses another hole.";
    UnseatedColour "unseated-colour" Error .ccn,
        "Only a colour with a seat takes turns.";
    WrongTurn "wrong-turn" Error .ccn,
        "Players take one turn each, clockwise unless `turns=listed`. Only a resignation may come out of turn.";
    PlayerOut "player-out" Error .ccn,
        "A player who has finished or resigned takes no more turns.";
    GameOver "game-over" Error .ccn,
        "No turn may follow the end of the game.";
    CannotPass "cannot-pass" Error .ccn,
        "A player may pass only with no legal move, unless `passing=free`.";
    NoPiece "no-piece" Error .ccn,
        "A move starts at a hole that holds a piece.";
    NotYourPiece "not-your-piece" Error .ccn,
        "Players move only their own colours, even in a team.";
    HoleOccupied "hole-occupied" Error .ccn,
        "A step or a hop ends in an empty hole. The one exception is a swap under Ruling B.";
    NothingToHop "nothing-to-hop" Error .ccn,
        "A step goes one hole. To go two, a piece must hop over a piece in the hole between.";
    TwoInARow "two-in-a-row" Error .ccn,
        "A hop goes over exactly one piece, into the empty hole straight behind it.";
    BadLongHop "bad-long-hop" Error .ccn,
        "A hop over a distant piece needs `hop=long`, and lands as far past the piece as it began before it.";
    StepInChain "step-in-chain" Error .ccn,
        "A turn is one step or a chain of hops, never both, and never two steps.";
    StepInCapture "step-in-capture" Error .ccn,
        "In Capture every move is a hop.";
    NoRoute "no-route" Error .ccn,
        "Landings may be left out only where a chain of plain hops joins the holes. A swap, and each hop in Capture, must be written out.";
    GoesNowhere "goes-nowhere" Error .ccn,
        "A chain may revisit a hole, but may not end where it began (except in Capture) or name one hole twice running.";
    LeavesHome "leaves-home" Error .ccn,
        "A piece that has reached its home may move only within it, unless `leave-home` says otherwise.";
    ClosedPoint "closed-point" Error .ccn,
        "The `other-points` and `unused-points` rulings can forbid stopping in a point, or landing there at all.";
    OtherPosition "other-position" Error,
        "A program that uses the library may play a move only in the position for which it was made, and take back only the last one.";
    BadArgument "bad-argument" Error,
        "A program that uses the library must give a function what it asks for: a colour, a tag's name, a turn that the record has, or the text of one game.";
    HistoryDiffers "history-differs" Error .txt,
        "A turn that a thread quotes or restates must be the turn that was played.";
    MissingTurn "missing-turn" Error .txt,
        "A thread must hold every turn from the first, in a message or in a quote.";
    RulesChanged "rules-changed" Error .txt,
        "Once a thread's game has begun, no message may change its rules or its table.";
    Prose "prose" Error .ccn,
        "With `--strict`, every line must be a tag, a move or a comment.";
    LandingsLeftOut "landings-left-out" Error .ccn,
        "With `--strict`, every landing of a chain must be written. `sternhalma fmt` fills them in.";
    MoveNotPlayed "move-not-played" Warning .ccn,
        "A move in a sentence, in a signature or after `If` is talk about a move. To play it, give it a line of its own. In a thread, one in a sentence also counts once it is answered.";
    DoubtfulMove "doubtful-move" Warning .ccn,
        "A path with no label or number that runs straight on into words is played, but may be only talk about a move.";
    UnclosedLine "unclosed-line" Warning .ccn,
        "A `(` that is left open is a comment to the end of its line, so moves on the lines below it are played in the game.";
    IllegalLine "illegal-line" Warning .ccn,
        "A side line is judged like the game. An illegal one leaves the game valid.";
    EmptyTurn "empty-turn" Warning .ccn,
        "A label with no move after it plays nothing.";
    LateTag "late-tag" Warning .ccn,
        "A tag typed as `Rules: fast` counts only before the game's first move.";
    TagInSentence "tag-in-sentence" Warning .ccn,
        "A tag counts only at the start of a line, or after another tag or a turn. Inside a sentence it has no effect.";
    MisspeltTag "misspelt-tag" Warning .ccn,
        "A tag whose name is nearly that of a table tag is kept as text, and has no effect on the game.";
    WrongRound "wrong-round" Warning .ccn,
        "Numbers count rounds. One that disagrees with the replay may mean that a round is missing or doubled.";
    OpenResult "open-result" Warning .ccn,
        "`*` says that the game goes on, but the replay shows that it is over.";
    MoveReplaced "move-replaced" Warning .txt,
        "Until it is answered, a player may replace their last move with another. Of several, the one counts with which the game goes on legally.";
    WrongAuthor "wrong-author" Warning .mbox,
        "Each side's moves should come from one sender, and each sender's moves should be for one side.";
    DoubtfulOrder "doubtful-order" Warning .txt,
        "Where messages can be read in two orders, both legal, and no date or round number decides, the newest is taken to be on top.";
    ResultClaimed "result-claimed" Warning .txt,
        "A draw, or a result that a side declares in its own favour, is a claim until every other side has agreed in a message.";
    HeldBack "held-back" Warning .txt,
        "A message plays one turn, its author's. Any other move that is written as a turn is not played, and `move --from` adds only what is certain.";
    ServerCommand "server-command" Warning .mbox,
        "On the PBeM server, `submit` needs `confirm`, `undo` and `propose` need `accept`, and `#N` must be the number of the next move.";
    SlowTurn "slow-turn" Warning .mbox,
        "With `--time-limit 7`, a player has seven days for each turn, counted from the message with the turn before it.";
    Overruled "overruled" Note,
        "A record with a thread's `ThreadId` overrules that thread: its tags, turns and result stand. It is a warning if the record may be out of date: a player has corrected its last turn, or two have played on after its end.";
    BareWord "bare-word" Note .ccn,
        "`pass`, `resign` and a path in `index` names are turns only after a label, a round number or a lead-in.";
    LineAsComment "line-as-comment" Note .ccn,
        "In format 1 all parentheses are comments. Side lines need `[CCN \"2\"]`, or no `CCN` tag.";
    Score "score" Note .ccn,
        "A score such as `1-0` after the last move is kept as a comment. Only the `Result` tag gives a result.";
    Swap "swap" Note .ccn,
        "Under Ruling B a piece may land on a rival's piece in its home. The rival's piece goes to the hole just left.";
    JammedHome "jammed-home" Note .ccn,
        "Most printed rules do not say what happens when only a rival's pieces keep a player from finishing. Rulings A and B each settle it.";
    UnfillableHome "unfillable-home" Note .ccn,
        "The pieces of a player who has resigned or finished stay on the board, and can block a home for good. The note names each ruling that would help.";
    MessageMissing "message-missing" Note .mbox,
        "Without round numbers or quotes, only the reply headers can show that messages are lost.";
    RulesCarriedOver "rules-carried-over" Note .txt,
        "A rematch in a thread that gives none of the table's tags is played under the rules of the game before it.";
    TakenBack "taken-back" Note .mbox,
        "On the PBeM server, a move is taken back once every other player has accepted its `undo`.";
    DrawMentioned "draw-mentioned" Note .txt,
        "Words about a draw end no game. One side writes `[Result \"draw\"]`, and every other side agrees.";
    PasswordBlanked "password-blanked" Note .ccn,
        "The password in a command for the PBeM server is replaced with `*` before anything is read.";
    EncodingGuessed "encoding-guessed" Note,
        "Text that is not UTF-8 and names no encoding is read in the one that fits it best. `--encoding` names another.";
    MoreReports "more-reports" Note,
        "A game keeps its first 100 errors, 100 warnings and 1,000 notes. This note counts the rest.";
}

impl Code {
    pub(crate) fn parse(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|code| code.name().eq_ignore_ascii_case(name))
    }
}

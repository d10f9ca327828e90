//! Turns, and the side lines within them.

use super::{Input, NO_MATCH, Parsed, comment, indent};
use crate::ccn::record::{Action, MAX_SIDE_LINE_DEPTH, SideLineKind};
use crate::game::board::{Colour, HoleName};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, satisfy, u8, u32};
use nom::combinator::{map_opt, opt, value, verify};
use nom::multi::{many0, many1};
use nom::sequence::{preceded, terminated};

pub(crate) struct TurnText<'a> {
    pub play: UnannotatedTurn,
    pub annotations: Vec<Annotation<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct UnannotatedTurn {
    pub round: Option<u32>,
    pub by: Option<Colour>,
    pub action: Action,
    /// How many bytes of the text were left at its start, at its action and after it.
    pub bytes_left: [u32; 3],
}

/// What stands after a turn. Comments have their braces.
pub(crate) enum Annotation<'a> {
    Marks(Input<'a>),
    Comment(Input<'a>),
    /// A comment that is on no turn.
    OwnLineComment(Input<'a>),
    Side(SideLineText<'a>),
}

pub(crate) struct SideLineText<'a> {
    /// With its brackets.
    pub written: Input<'a>,
    pub kind: SideLineKind,
    /// The comments before its first turn.
    pub opening: Vec<Input<'a>>,
    pub turns: Vec<TurnText<'a>>,
    /// The holes of its own turns' paths.
    pub holes: Vec<HoleName>,
}

/// `turn = play , annotations ;`
///
/// `depth` is the number of side lines round it.
pub(crate) fn turn<'a>(
    input: Input<'a>,
    holes: &mut Vec<HoleName>,
    depth: usize,
) -> Parsed<'a, TurnText<'a>> {
    let (rest, play) = play(input, holes)?;
    let (rest, annotations) = annotations(rest, depth)?;
    Ok((rest, TurnText { play, annotations }))
}

/// `play = [ round ] , [ label ] , action ;`
///
/// The holes of a path go to the end of `holes`, which the caller cuts back after a failure.
fn play<'a>(start: Input<'a>, holes: &mut Vec<HoleName>) -> Parsed<'a, UnannotatedTurn> {
    let (at, (round, label)) = (opt(round), opt(label)).parse(start)?;
    let (end, action) = action(at, holes, round.is_some() || label.is_some())?;
    let play = UnannotatedTurn {
        round,
        by: label.flatten(),
        action,
        bytes_left: [start, at, end].map(|rest| rest.len() as u32),
    };
    Ok((end, play))
}

/// `round = number , ". " ;`
fn round(input: Input<'_>) -> Parsed<'_, u32> {
    terminated(number, (char('.'), char(' '))).parse(input)
}

/// `number = digit , { digit } ;`
pub(crate) fn number(input: Input<'_>) -> Parsed<'_, u32> {
    u32(input)
}

/// `label = ( colour | "Move" ) , ": " ;`
fn label(input: Input<'_>) -> Parsed<'_, Option<Colour>> {
    terminated(alt((colour.map(Some), value(None, tag("Move")))), tag(": ")).parse(input)
}

/// `colour = "R" | "O" | "Y" | "G" | "B" | "P" | "K" | "W" ;`
///
/// A small letter is taken too, since it can mean nothing else before a colon.
pub(crate) fn colour(input: Input<'_>) -> Parsed<'_, Colour> {
    map_opt(anychar, |letter| Colour::from_letter(letter as u8)).parse(input)
}

/// `action = path | "pass" | "resign" ;`
///
/// Only a path of lettered holes may stand without being `introduced` by a number or a label.
fn action<'a>(input: Input<'a>, holes: &mut Vec<HoleName>, introduced: bool) -> Parsed<'a, Action> {
    if let Ok(found) = path(input, lettered_hole, holes) {
        return Ok(found);
    } else if !introduced {
        return Err(NO_MATCH);
    }
    alt((
        value(Action::Pass, tag("pass")),
        value(Action::Resign, tag("resign")),
        |input| path(input, numbered_hole, holes),
    ))
    .parse(input)
}

/// `path = hole , "-" , hole , { "-" , hole } ;`
fn path<'a>(
    input: Input<'a>,
    hole: fn(Input<'a>) -> Parsed<'a, HoleName>,
    holes: &mut Vec<HoleName>,
) -> Parsed<'a, Action> {
    let (rest, (origin, landings)) = (hole, many1(preceded(char('-'), hole))).parse(input)?;
    let start = holes.len() as u32;
    holes.push(origin);
    holes.extend(landings);
    let end = holes.len() as u32;
    Ok((rest, Action::Path { start, end }))
}

/// `hole = ( "a" … "z" ) , digit , [ digit ] ;`
pub(crate) fn lettered_hole(input: Input<'_>) -> Parsed<'_, HoleName> {
    let letter = satisfy(|letter| letter.is_ascii_lowercase());
    let digits = take_while_m_n(1, 2, |byte: u8| byte.is_ascii_digit());
    (letter, digits.and_then(u8))
        .map(|(letter, number)| HoleName::new(Some(letter as u8), number))
        .parse(input)
}

/// `hole = number ;`, in `index` names.
pub(crate) fn numbered_hole(input: Input<'_>) -> Parsed<'_, HoleName> {
    u8.map(|number| HoleName::new(None, number)).parse(input)
}

/// `marks = ( "!" | "?" ) , { "!" | "?" } ;`
pub(crate) fn marks(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    take_while1(|byte| byte == b'!' || byte == b'?').parse(input)
}

/// `annotations = [ marks ] , { " " , comment } , { " " , side } ;`
fn annotations(input: Input<'_>, depth: usize) -> Parsed<'_, Vec<Annotation<'_>>> {
    let (rest, (marks, comments, sides)) = (
        opt(marks.map(Annotation::Marks)),
        many0(preceded(char(' '), comment.map(Annotation::Comment))),
        |input| sides(input, depth),
    )
        .parse(input)?;
    Ok((
        rest,
        marks.into_iter().chain(comments).chain(sides).collect(),
    ))
}

/// `{ " " , side }`
fn sides(input: Input<'_>, depth: usize) -> Parsed<'_, Vec<Annotation<'_>>> {
    let one = preceded(char(' '), |input| side(input, depth));
    many0(one.map(Annotation::Side)).parse(input)
}

/// `side = "(" , [ "if " ] , { comment , " " } , side turn , { " " , side turn } , ")" ;`
pub(crate) fn side(input: Input<'_>, depth: usize) -> Parsed<'_, SideLineText<'_>> {
    let kind = opt(value(SideLineKind::Conditional, tag("if ")));
    let (rest, (_, kind, opening)) = (
        verify(char('('), |_| depth < MAX_SIDE_LINE_DEPTH),
        kind.map(|kind| kind.unwrap_or(SideLineKind::Alternative)),
        many0(terminated(comment, char(' '))),
    )
        .parse(input)?;
    let mut holes = Vec::new();
    let (rest, first) = side_turn(rest, &mut holes, depth + 1)?;
    let next = preceded(char(' '), |input| side_turn(input, &mut holes, depth + 1));
    let (rest, mut turns) = terminated(many0(next), char(')')).parse(rest)?;
    turns.insert(0, first);
    let side = SideLineText {
        written: &input[..input.len() - rest.len()],
        kind,
        opening,
        turns,
        holes,
    };
    Ok((rest, side))
}

/// `side turn = turn , { "\n" , indent , comment , { " " , side } } ;`
fn side_turn<'a>(
    input: Input<'a>,
    holes: &mut Vec<HoleName>,
    depth: usize,
) -> Parsed<'a, TurnText<'a>> {
    let (rest, mut found) = turn(input, holes, depth)?;
    let own_line = preceded(
        (char('\n'), indent),
        comment.map(Annotation::OwnLineComment),
    );
    let (rest, groups) = many0((own_line, |input| sides(input, depth))).parse(rest)?;
    for (comment, sides) in groups {
        found.annotations.push(comment);
        found.annotations.extend(sides);
    }
    Ok((rest, found))
}

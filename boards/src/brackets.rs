//! Finds the list that is a board among the brackets of a piece of code.

use std::ops::Range;

use crate::notation::number;
use crate::scan::{CLOSING, OPENING, Scan};

/// A list with fewer numbers than this, beside a longer one, is a size or a position.
const SMALLEST_BOARD: usize = 4;
/// Deeper brackets hold no board, and looking into them takes long.
const MOST_WRAPPERS: usize = 8;

/// The outermost pairs of brackets in a part of the text, or `None` if they do not match.
pub(crate) fn groups(text: &str, part: Range<usize>) -> Option<Vec<Range<usize>>> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (offset, character) in text[part.clone()].char_indices() {
        if OPENING.contains(&character) {
            (start, depth) = (if depth == 0 { part.start + offset } else { start }, depth + 1);
        } else if CLOSING.contains(&character) {
            depth = depth.checked_sub(1)?;
            found.extend((depth == 0).then_some(start..part.start + offset + 1));
        }
    }
    (depth == 0).then_some(found)
}

/// How many more brackets a text opens than it closes.
pub(crate) fn balance(text: &str) -> isize {
    text.matches(OPENING).count() as isize - text.matches(CLOSING).count() as isize
}

pub(crate) enum Search {
    None,
    One(Range<usize>),
    Several,
}

/// The list with the most numbers, out of any calls and keyword arguments. Constructors' names must be gone.
pub(crate) fn board_list(text: &str, mut part: Range<usize>) -> Search {
    let numbers = |list: &Range<usize>| Scan::of([(0, &text[list.clone()])]).words().filter_map(number).count();
    let mut found = Search::None;
    for _ in 0..MOST_WRAPPERS {
        let mut lists: Vec<_> = runs(text, part).into_iter().map(|run| (numbers(&run), run)).collect();
        lists.sort_by_key(|(count, _)| *count);
        let Some((_, list)) = lists.pop().filter(|(count, _)| *count > 1) else { break };
        if lists.last().is_some_and(|(count, _)| *count >= SMALLEST_BOARD) {
            return Search::Several;
        }
        (part, found) = (list.start + 1..list.end - 1, Search::One(list.clone()));
        let Some(inner) = groups(text, part.clone()) else { break };
        let is_call = text[list].starts_with('(') && runs(text, part.clone()).len() == 1;
        let gaps = [part.start].into_iter().chain(inner.iter().map(|group| group.end));
        let mut gaps = gaps.zip(inner.iter().map(|group| group.start).chain([part.end]));
        if !is_call && !gaps.any(|(start, end)| text[start..end].contains(['=', ':'])) {
            break;
        }
    }
    found
}

/// Groups with nothing but separators between them are the rows of one list.
fn runs(text: &str, part: Range<usize>) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for group in groups(text, part).unwrap_or_default() {
        let is_separator = |character: char| character.is_whitespace() || ",;/".contains(character);
        match runs.last_mut().filter(|run| text[run.end..group.start].chars().all(is_separator)) {
            Some(run) => run.end = group.end,
            None => runs.push(group),
        }
    }
    runs
}

/// Where the bracket at `start` closes, or else the end of the text.
pub(crate) fn end_of_group(text: &str, start: usize) -> usize {
    let mut depth = 0;
    let closes = |character: char| {
        depth += isize::from(OPENING.contains(&character)) - isize::from(CLOSING.contains(&character));
        depth == 0
    };
    text[start..].find(closes).map_or(text.len(), |offset| start + offset)
}

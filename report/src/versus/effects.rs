//! What each term adds, in a study of subsets.

use tune2048_tuner::stats::Verdict;
use tune2048_tuner::study::Effect;

use super::Section;
use super::ablation::verdict;
use super::pairs::{p_value, ratio};
use crate::table::{Cell, Table};

const EFFECTS: &str = "A ratio is the score of the sums that have the term over that of the same sums without it.";
const INTERACTIONS: &str =
    "A ratio is one term's effect beside the other over its effect without it. Undecided ones are left out.";

/// What an interaction's verdict says of its terms.
pub fn interaction(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Better => "reinforce",
        Verdict::Worse => "overlap",
        Verdict::Undecided => "undecided",
    }
}

pub(super) fn table<'a>(effects: impl IntoIterator<Item = &'a Effect>, with_partners: bool) -> Table {
    let row = |it: &Effect| {
        let words = if it.beside.is_some() { interaction } else { verdict };
        let beside = with_partners.then(|| ("Beside", it.beside.as_ref().map_or(Cell::empty(), Cell::text)));
        let depth = ("Depth", it.depth.map_or(Cell::empty(), |depth| Cell::count(depth.into())));
        let figures = [
            depth,
            ("Ratio", ratio(it.ratio)),
            ("p-value", p_value(it.ratio.p_value)),
            ("Verdict", Cell::text(words(it.ratio.verdict))),
        ];
        [("Term", Cell::text(&it.term))].into_iter().chain(beside).chain(figures).collect()
    };
    Table::of([], effects.into_iter().map(row))
}

pub(super) fn sections(effects: &[Effect]) -> Vec<Section> {
    let own = table(effects.iter().filter(|it| it.beside.is_none()), false);
    let notable =
        table(effects.iter().filter(|it| it.beside.is_some() && it.ratio.verdict != Verdict::Undecided), true);
    let sections =
        [Section::new("What each term adds", own, EFFECTS), Section::new("Interactions", notable, INTERACTIONS)];
    sections.into_iter().filter(|section| !section.table.rows.is_empty()).collect()
}

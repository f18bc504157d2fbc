//! Verdicts on pairs, with the higher ranked first.

use tune2048_plots::{Estimate, format};
use tune2048_tuner::stats::{Interval, Pair, Verdict};

use super::Section;
use crate::table::{Cell, Table};

/// Past this many pairs, only neighbours in the ranking are shown.
const MOST_SHOWN: usize = 15;
const MOST_NAMES: usize = 4;

pub(super) struct Pairs<'a> {
    /// From the best down.
    names: Vec<&'a str>,
    /// By places in `names`.
    pairs: Vec<Pair>,
    tolerance: Option<f64>,
}

impl<'a> Pairs<'a> {
    /// `ranked` holds each player's index in `pairs` and its name, from the best down.
    pub fn new(ranked: impl IntoIterator<Item = (usize, &'a str)>, pairs: &[Pair], tolerance: Option<f64>) -> Self {
        let (indices, names): (Vec<usize>, _) = ranked.into_iter().unzip();
        let place = |index: usize| indices.iter().position(|&ranked| ranked == index).unwrap_or(index);
        let placed = |&(mut pair): &Pair| {
            (pair.a, pair.b) = (place(pair.a), place(pair.b));
            if pair.a > pair.b {
                (pair.a, pair.b, pair.difference) = (pair.b, pair.a, -pair.difference);
                pair.ci95 = pair.ci95.map(|ends| Interval { low: -ends.high, high: -ends.low });
                pair.verdict = Verdict::of(pair.ci95);
            }
            pair
        };
        let mut pairs: Vec<Pair> = pairs.iter().map(placed).collect();
        pairs.sort_by_key(|pair| (pair.a, pair.b));
        Self { names, pairs, tolerance }
    }

    /// Who leads, and whether that is decided.
    pub fn headline(&self) -> String {
        let Some(leader) = self.names.first() else { return "Nothing has a score yet.".to_owned() };
        let open: Vec<&Pair> =
            self.pairs.iter().filter(|pair| pair.a == 0 && pair.verdict != Verdict::Better).collect();
        let rivals = match open.len() {
            count if count > MOST_NAMES => format!("{count} others"),
            _ => open.iter().map(|pair| self.names[pair.b]).collect::<Vec<_>>().join(" or "),
        };
        match (&self.names[..], self.tolerance) {
            ([_], _) => format!("There is nothing to rank {leader} against."),
            ([_, other], _) if open.is_empty() => format!("{leader} is better than {other}."),
            _ if open.is_empty() => format!("{leader} is better than each of the others."),
            (_, Some(share)) if open.iter().all(|pair| pair.within_margin) => {
                format!(
                    "{leader} has the highest mean, but differs by less than {} from {rivals}.",
                    format::percent(share)
                )
            }
            _ => format!("{leader} has the highest mean, but these results cannot tell it from {rivals}."),
        }
    }

    /// Every pair, for a file.
    pub fn export(&self) -> Table {
        self.table(|_| true, true)
    }

    /// As many pairs as a person reads. `advice` is for when some are undecided and no number of games is known.
    pub fn section(&self, advice: &str) -> Option<Section> {
        let count = self.pairs.len();
        let mut notes = Vec::new();
        if count > MOST_SHOWN {
            notes.push(format!("These are the neighbours in the ranking; pairs.csv has all {count} pairs."));
        }
        if count > 1 {
            notes.push(format!("The 95% intervals and the p-values are corrected for {count} pairs."));
        }
        if self.pairs.iter().any(|pair| !pair.is_settled() && pair.more_games.is_none()) {
            notes.push(advice.to_owned());
        }
        let table = self.table(|pair| count <= MOST_SHOWN || pair.b == pair.a + 1, false);
        (count > 0).then(|| Section { heading: "Verdicts", table, note: notes.join("\n") })
    }

    fn table(&self, shows: impl Fn(&Pair) -> bool, with_advice_column: bool) -> Table {
        let advice = with_advice_column && self.pairs.iter().any(|pair| pair.more_games.is_some());
        let headers = ["A", "B", "A minus B", "p-value", "Verdict"];
        let mut table = Table::new(headers.into_iter().chain(advice.then_some("More games")));
        for pair in self.pairs.iter().filter(|pair| shows(pair)) {
            let names = [pair.a, pair.b].map(|place| Cell::text(self.names[place]));
            let verdict = Cell::text(pair.verdict.to_string());
            let verdict = match self.tolerance.filter(|_| pair.within_margin) {
                Some(share) => verdict.shown_as(format!("{}: within {}", pair.verdict, format::percent(share))),
                None if advice => verdict,
                None => verdict.shown_as(advised(&pair.verdict.to_string(), pair)),
            };
            let more =
                advice.then(|| pair.more_games.filter(|_| !pair.within_margin).map_or(Cell::empty(), Cell::count));
            table.row(names.into_iter().chain([difference(pair), p_value(pair), verdict]).chain(more));
        }
        table
    }
}

pub(super) fn difference(pair: &Pair) -> Cell {
    interval_cell(Estimate::within(pair.difference, pair.ci95))
}

pub(super) fn interval_cell(estimate: Estimate) -> Cell {
    Cell::estimate(estimate).shown_as(estimate.or_no_interval())
}

pub(super) fn p_value(pair: &Pair) -> Cell {
    let shown = |p: f64| if p < 0.001 { "<0.001".to_owned() } else { format::fixed(p, 3) };
    pair.p_value.map_or(Cell::empty(), |p| Cell::number(p).shown_as(shown(p)))
}

/// A verdict's words, and the games that would settle it, to two digits since they are a rough guide.
pub(super) fn advised(verdict: &str, pair: &Pair) -> String {
    let Some(games) = pair.more_games else { return verdict.to_owned() };
    let unit = 10_u64.pow(games.max(10).ilog10() - 1);
    format!("{verdict}: needs about {} each", format::counted(games.div_ceil(unit).saturating_mul(unit), "more game"))
}

//! The groups of tiles that an invented formula looks at.

use serde::{Deserialize, Serialize};
use tune2048_heuristic::term::Per;

/// Formulas are told apart by what they make of ranks below this. Three tiles in order, two doublings apart, fit.
const RANKS: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Frame {
    Cell,
    Pair,
    PackedPairs,
    /// The pairs of a line, read from the end that gives less.
    LesserWay,
    Triples,
    PackedTriples,
    /// A line's ends and extremes.
    Line,
    Block,
    /// Each cell of a block, between its two neighbours there.
    Corners,
    Diagonals,
}

impl Frame {
    pub const ALL: [Self; 10] = [
        Self::Cell,
        Self::Pair,
        Self::PackedPairs,
        Self::LesserWay,
        Self::Triples,
        Self::PackedTriples,
        Self::Line,
        Self::Block,
        Self::Corners,
        Self::Diagonals,
    ];

    pub fn per(self) -> Per {
        match self {
            Self::Cell => Per::Cell,
            Self::Pair => Per::Pair,
            Self::Block | Self::Corners | Self::Diagonals => Per::Block,
            _ => Per::Line,
        }
    }

    /// What a formula calls its tiles.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Cell => &["v"],
            Self::Pair | Self::PackedPairs | Self::LesserWay => &["a", "b"],
            Self::Triples | Self::PackedTriples => &["a", "b", "c"],
            Self::Line => &["line[0]", "line[-1]", "max(line)", "min(line)"],
            Self::Block => &["a", "b", "c", "d"],
            Self::Corners => &["x", "y", "z"],
            Self::Diagonals => &["x", "y"],
        }
    }

    /// What a sentence calls them.
    pub fn nouns(self) -> &'static [&'static str] {
        if self == Self::Line { &["its first", "its last", "its largest", "its smallest"] } else { self.names() }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Cell => "for each cell v",
            Self::Pair => "for each cell a, with b to its right or below it",
            Self::PackedPairs => "for neighbours a, b in a line once gaps are closed",
            Self::LesserWay => "for neighbours a, b in a line, read from the end that makes the sum smaller",
            Self::Triples => "for three cells a, b, c in a line",
            Self::PackedTriples => "for three tiles a, b, c in a line once gaps are closed",
            Self::Line => "for the cells of each line",
            Self::Block => "for each 2x2 block, with a, b above c, d",
            Self::Corners => "for each cell y of a 2x2 block, between its neighbours x and z",
            Self::Diagonals => "for each diagonal of a 2x2 block, from x down to y",
        }
    }

    /// The formula of `amount` wherever `test` holds.
    pub fn formula(self, is_negative: bool, amount: &str, test: Option<&str>) -> String {
        let sign = if is_negative { "-" } else { "" };
        let source = match self {
            Self::PackedPairs => "pairs(tiles(line))",
            Self::LesserWay => "pairs(l)",
            Self::Triples => "triples(line)",
            Self::PackedTriples => "triples(tiles(line))",
            Self::Corners => "triples((a, b, d, c, a, b))",
            Self::Diagonals => "zip((a, b), (d, c))",
            _ => return test.map_or(format!("{sign}{amount}"), |test| format!("{sign}{amount} if {test} else 0")),
        };
        let test = test.map(|test| format!(" if {test}")).unwrap_or_default();
        let sum = format!("sum({amount} for {} in {source}{test})", self.names().join(", "));
        if self == Self::LesserWay {
            format!("{sign}min({sum} for l in (line, line[::-1]))")
        } else {
            format!("{sign}{sum}")
        }
    }

    /// Every group of low ranks that it can see.
    pub fn groups(self) -> impl Iterator<Item = [u32; 4]> {
        let count = self.names().len() as u32;
        let least = u32::from(matches!(self, Self::PackedPairs | Self::PackedTriples));
        let base = RANKS - least;
        (0..base.pow(count)).map(move |code| {
            let ranks = [0, 1, 2, 3].map(|place| least + code / base.pow(place) % base);
            let [smallest, largest] = [u32::min, u32::max].map(|pick| ranks.into_iter().fold(ranks[0], pick));
            if self == Self::Line { [ranks[0], ranks[3], largest, smallest] } else { ranks }
        })
    }
}

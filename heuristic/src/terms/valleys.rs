use super::shared::positive;
use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "valleys",
        "per line, minus the depth of every cell between two larger ones",
        Extent::Lines,
        1.5,
        |size, _| {
            let depth = move |three: &[u8]| positive(size.at(three[0].min(three[2])) - size.at(three[1]));
            Feature::per_line(move |ranks| -ranks.windows(3).map(&depth).sum::<f64>())
        },
    )
    .written_as(|_| sized::formula(Per::Line, "-sum(max(0, size(min(a, c)) - size(b)) for a, b, c in triples(line))"))
}

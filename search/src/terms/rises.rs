use super::{positive, sized};
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term("rises", "minus every rise in size away from the top-left corner", Extent::Pairs, 1.5, |size, _| {
        Feature::per_pair(move |a, b| -positive(size.at(b) - size.at(a)))
    })
}

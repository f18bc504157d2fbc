//! The built-in terms, one a file. Each is a formula, and docs/terms.md tells it in words.

mod axis_monotonicity;
mod bends;
mod bridges;
mod chains;
mod constant;
mod corner;
mod descent;
mod disorder;
mod drops;
mod edges;
mod empty;
mod floors;
mod grid;
mod holes;
mod log_empty;
mod mass;
mod measure;
mod merges;
mod monotonicity;
mod peaks;
mod pits;
mod rises;
mod roughness;
mod score;
mod sized;
mod skews;
mod slants;
mod smoothness;
mod snake;
mod splits;
mod steps;
mod tiles;
mod top_tile;
mod valleys;
mod zigzag;

use crate::term::Term;

pub(crate) fn built_in() -> Vec<Term> {
    vec![
        grid::term(),
        snake::term(),
        empty::term(),
        smoothness::term(),
        score::term(),
        top_tile::term(),
        corner::term(),
        constant::term(),
        merges::term(),
        monotonicity::term(),
        mass::term(),
        descent::term(),
        log_empty::term(),
        roughness::term(),
        axis_monotonicity::term(),
        tiles::term(),
        rises::term(),
        zigzag::term(),
        valleys::term(),
        steps::term(),
        bridges::term(),
        chains::term(),
        peaks::term(),
        splits::term(),
        bends::term(),
        pits::term(),
        floors::term(),
        skews::term(),
        slants::term(),
        edges::term(),
        disorder::term(),
        drops::term(),
        holes::term(),
    ]
}

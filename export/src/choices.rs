//! What the templates are told, so that they write just the code that a player needs.

use minijinja::{Value, context};
use tune2048_formula::Per;
use tune2048_game::Shape;
use tune2048_game::packed::Packing;
use tune2048_heuristic::weights::{Budget, Chance, DepthBy, Leaf};
use tune2048_heuristic::{Search, Weights};

use crate::Language;
use crate::sums::{Sums, cache_in_python};

/// Moves count as equal within this share of their value, which rounding alone can explain.
const TIE: &str = "1e-14";

pub fn of_board(shape: Shape) -> Value {
    let (width, height) = (shape.length(0), shape.length(1));
    let is_small = Packing::of(shape).is_some();
    let key_shifts: Vec<usize> =
        (0..shape.cells()).filter(|_| is_small).map(|it| 4 * Packing::slot(shape, it)).collect();
    context! {
        width, height, is_small,
        // On a square board, a column slides as a row does.
        ways => if width == height { 2 } else { 4 },
        cache => cache_in_python(shape),
        // Sampling draws its cells by the engine's key of a board.
        key_shifts,
        key_cells => if shape.cells() <= 32 { 32 } else { Shape::MAX_CELLS },
    }
}

pub fn of_search(weights: &Weights) -> Value {
    let search = weights.search;
    let (margin, futility, worst) =
        (search.margin.is_some(), search.futility.is_some(), search.chance == Chance::Worst);
    let alpha_beta = worst && search.fixed_depth().is_some_and(|depth| depth > 1);
    let (by_sum, cutoff) = (search.depth_by == DepthBy::Sum, search.spelt_out().cutoff.is_some());
    let last_layer = Packing::of(weights.rules.complete().shape).is_some() && !worst && search.fixed_depth() != Some(1);
    context! {
        margin, futility, worst, alpha_beta, by_sum, cutoff,
        last_layer,
        // Besides the last layer, a cutoff or a large spawn can leave a position just one move.
        last_position => !last_layer || cutoff || by_sum,
        narrows_root => alpha_beta && !margin && !futility,
        after_spawn => search.leaf == Leaf::AfterSpawn,
        sampling => search.sampling.is_some(),
        budget => search.nodes.map(|_| if search.budget == Budget::Average { "average" } else { "ceiling" }),
        table => table_entries(search),
        loss => weights.loss.parts().0,
        phases => if weights.phases.is_empty() { 0 } else { weights.phases.len() + 1 },
        max_depth => Search::MAX_DEPTH,
        tie => TIE,
    }
}

/// As many as the engine's transposition table has, since hits decide how deep a budget reaches.
fn table_entries(search: Search) -> u64 {
    match (search.fixed_depth(), search.nodes) {
        (Some(..=2), _) => 0,
        (Some(depth), _) => 1 << (3 * depth + 1).min(20),
        (None, nodes) => (nodes.unwrap_or(0) / 8).clamp(1 << 8, 1 << 22),
    }
}

pub fn of_sums(sums: &Sums, shape: Shape, language: Language) -> Value {
    let (lines, blocks) = (sums.lines().len(), sums.blocks().len());
    let longest = |kind: usize, least| sums.terms().map(|term| term.longest[kind]).fold(least, usize::max);
    let Keys { interleaved, keys } = Keys::new(lines, blocks, shape, language);
    context! {
        lines, blocks, keys,
        places => lines + blocks,
        whole => sums.has(Per::Board),
        interleaved => interleaved.into_iter().map(Vec::from).collect::<Vec<_>>(),
        longest_list => longest(0, shape.cells()),
        longest_table => longest(1, shape.lines().count()),
    }
}

/// How the key of each place comes from the rows `a` to `d` of a small board, which hold a rank in each byte.
///
/// Two rows interleave into one word of four bits a cell, in which a block's cells lie side by side.
#[derive(Default)]
struct Keys {
    /// The name and the code of each such word.
    interleaved: Vec<[String; 2]>,
    keys: Vec<String>,
}

impl Keys {
    fn new(lines: usize, blocks: usize, shape: Shape, language: Language) -> Self {
        let (mut it, [width, height]) = (Self::default(), [0, 1].map(|axis| shape.length(axis)));
        if Packing::of(shape).is_none() {
            return it;
        }
        let rows = ["a", "b", "c", "d"];
        let key_at = |word: &str, shift: usize| {
            let key = if shift == 0 { format!("{word} & 0xFFFF") } else { format!("({word} >> {shift}) & 0xFFFF") };
            // JavaScript adds the key to its table's start.
            if language == Language::JavaScript { format!("({key})") } else { key }
        };
        it.keys.extend(rows[..lines.min(height)].iter().map(|row| format!("{}({row})", language.identifier("key_of"))));
        if lines > height {
            let words = [
                ["ac", "a | (c << 4)"],
                ["bd", "b | (d << 4)"],
                ["even", "(ac & 0xFF00FF) | ((bd & 0xFF00FF) << 8)"],
                ["odd", "((ac >> 8) & 0xFF00FF) | (bd & 0xFF00FF00)"],
            ];
            it.interleaved.extend(words.into_iter().take(2 + width.min(2)).map(|word| word.map(str::to_owned)));
            it.keys.extend((0..width).map(|column| key_at(["even", "odd"][column % 2], 16 * (column / 2))));
        }
        for two in rows[..height].windows(2).filter(|_| blocks > 0) {
            it.keys.extend((0..width - 1).map(|column| key_at(&two.concat(), 8 * column)));
            it.interleaved.push([two.concat(), format!("{} | ({} << 4)", two[0], two[1])]);
        }
        it
    }
}

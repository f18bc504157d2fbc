//! Built-in players: published heuristics, the starts of the `blend` families, and our tuned ones.

use tune2048_game::Shape;

use crate::term::{Extent, Registry, factors};
use crate::{Loss, Setting, TermUse, UnknownName, Weights};

const SHARED_BY_BLENDS: [&str; 6] = ["tiles", "rises", "zigzag", "bridges", "chains", "peaks"];
/// As a multiple of the geometric mean of those terms' weights.
const MARGIN_PER_WEIGHT: f64 = 30.0;
/// `edges` outweighs those terms, and doubles the usual difference between two moves.
const MARGIN_PER_WEIGHT_OF_EDGES: f64 = 15.0;

/// A built-in player.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    name: &'static str,
    summary: &'static str,
    mean_score: u32,
    source: Source,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    /// Defined for every shape.
    Built(fn(Shape) -> Weights),
    /// A weights file that the tuner wrote for 4x4.
    Tuned(&'static str),
}

const fn built(name: &'static str, mean_score: u32, summary: &'static str, build: fn(Shape) -> Weights) -> Preset {
    Preset { name, summary, mean_score, source: Source::Built(build) }
}

const fn tuned(name: &'static str, mean_score: u32, summary: &'static str, file: &'static str) -> Preset {
    Preset { name, summary, mean_score, source: Source::Tuned(file) }
}

const PRESETS: &[Preset] = &[
    built("kaufer", 22_100, "Aaron Kaufer's weighted grid, empty cells and smoothness", kaufer),
    built("snake", 32_300, "Nicola Pezzotti's geometric snake", |_| snake(0.25, 8.0)),
    built("snake4", 32_800, "A gentler snake on four paths, after xtrntr", |_| snake(0.5, 4.0)),
    built("nneonneo", 32_000, "Robert Xiao's heuristic, tuned with CMA-ES by xificurk", nneonneo),
    built("macroxue", 39_400, "macroxue's heuristic of lines that descend from a corner", macroxue),
    built("ovolve", 25_500, "ovolve's heuristic of monotonicity, smoothness and free cells", ovolve),
    built("blend", 36_900, "An untuned start of seven terms that read lines", blend),
    built("wide-blend", 37_900, "The untuned start of the champions, for long runs", wide_blend),
    built("block-blend", 49_900, "An untuned start that reads blocks too", block_blend),
    built("edge-blend", 68_000, "The untuned start of the default family", edge_blend),
    tuned(
        "compact-5",
        64_400,
        "Three terms, small enough to write by hand",
        include_str!("../champions/compact-5.json"),
    ),
    tuned("compact-10", 69_000, "compact-5 with a fourth term", include_str!("../champions/compact-10.json")),
    tuned("compact-30", 81_100, "Twelve terms that favour no corner", include_str!("../champions/compact-30.json")),
    tuned("champion-d1", 45_600, "wide-blend, tuned for depth 1", include_str!("../champions/champion-d1.json")),
    tuned("champion-d2", 87_300, "wide-blend, tuned for depth 2", include_str!("../champions/champion-d2.json")),
    tuned("champion-d3", 129_000, "wide-blend, tuned for depth 3", include_str!("../champions/champion-d3.json")),
    tuned("champion-d4", 166_000, "wide-blend, tuned for depth 4", include_str!("../champions/champion-d4.json")),
    tuned("champion", 252_000, "wide-blend, tuned for its own node budget", include_str!("../champions/champion.json")),
    tuned("master-d2", 113_000, "Our best weights for depth 2", include_str!("../champions/master-d2.json")),
    tuned("master-d3", 152_000, "Our best weights for depth 3", include_str!("../champions/master-d3.json")),
    tuned(
        "master",
        373_000,
        "Our strongest built-in player, with its own node budget",
        include_str!("../champions/master.json"),
    ),
];

impl Preset {
    /// Every preset.
    pub fn all() -> &'static [Self] {
        PRESETS
    }

    /// The preset of this name, in any letter case.
    pub fn find(name: &str) -> Result<Self, UnknownName> {
        let found = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name)).copied();
        found.ok_or_else(|| UnknownName::new("preset", name, PRESETS.iter().map(|preset| preset.name)))
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it is and who made it, in one line.
    pub fn summary(self) -> &'static str {
        self.summary
    }

    /// Its mean score under its own search and the standard rules, to two or three digits.
    pub fn mean_score(self) -> u32 {
        self.mean_score
    }

    /// Whether it can play on this shape. A tuned preset with lists of factors plays on 4x4 alone.
    pub fn fits(self, shape: Shape) -> bool {
        shape == Shape::STANDARD
            || matches!(self.source, Source::Built(_))
            || self.weights(shape).check(&Registry::default()).is_ok()
    }

    /// Its weights for boards of this shape. If it does not fit, [`Weights::check`] says why.
    pub fn weights(self, shape: Shape) -> Weights {
        let mut weights = match self.source {
            Source::Built(build) => build(shape),
            Source::Tuned(file) => {
                Weights::read(file.as_bytes(), &Registry::default()).expect("champions are valid files")
            }
        };
        weights.name = Some(self.name.to_owned());
        weights.description = Some(self.summary.to_owned());
        if shape != Shape::STANDARD {
            // A recorded score is one of 4x4.
            (weights.rules.shape, weights.tuned) = (Some(shape), None);
        }
        weights
    }
}

/// The `margin` and `futility` that suit a deep search with these weights. They are in a heuristic's own units, so they
/// are known only for one that has the terms which all the blends share.
pub fn pruning_margin(weights: &Weights) -> Option<f64> {
    let weight = |term: &str| match weights.terms.iter().find(|used| used.term == term)?.get("weight") {
        Some(&Setting::Number(weight)) if weight > 0.0 => Some(weight),
        _ => None,
    };
    let logs: f64 = SHARED_BY_BLENDS.into_iter().map(|term| weight(term).map(libm::log)).sum::<Option<f64>>()?;
    let margin = MARGIN_PER_WEIGHT * libm::exp(logs / SHARED_BY_BLENDS.len() as f64);
    let margin = margin.max(MARGIN_PER_WEIGHT_OF_EDGES * weight("edges").unwrap_or(0.0));
    format!("{margin:.1e}").parse().ok()
}

/// A built-in term with the defaults of its tunable numbers written out.
fn written(term: &str, shape: Shape) -> TermUse {
    Registry::default().find(term).map_or_else(|_| TermUse::new(term), |term| term.with_defaults(shape))
}

fn weighted(term: &str, weight: f64) -> TermUse {
    TermUse::new(term).with("weight", weight)
}

fn kaufer(shape: Shape) -> Weights {
    Weights::new(vec![written("grid", shape), weighted("empty", 20.0), weighted("smoothness", 5.0)])
}

fn snake(ratio: f64, paths: f64) -> Weights {
    Weights::new(vec![weighted("snake", 1.0).with("ratio", ratio).with("paths", paths)])
}

fn with_loss(loss: Loss, terms: Vec<TermUse>) -> Weights {
    let mut weights = Weights::new(terms);
    weights.loss = loss;
    weights
}

fn nneonneo(shape: Shape) -> Weights {
    let terms = vec![
        weighted("constant", 200_000.0),
        // The original counts an empty cell once in each of its lines.
        weighted("empty", 270.0 * shape.axes() as f64),
        weighted("merges", 700.0),
        weighted("monotonicity", 47.0).with("power", 4.0),
        weighted("mass", 11.0).with("power", 3.5),
    ];
    with_loss(Loss::Floor(0.0), terms)
}

fn macroxue(shape: Shape) -> Weights {
    with_loss(Loss::Value(-f64::from(1 << 22)), vec![written("descent", shape)])
}

fn ovolve(_: Shape) -> Weights {
    let terms = vec![
        weighted("log-empty", 2.7),
        weighted("top-tile", 1.0).with("of", "rank"),
        weighted("roughness", 0.1),
        weighted("axis-monotonicity", 1.0),
    ];
    with_loss(Loss::Floor(-10_000.0), terms)
}

/// A term of `blend` with its list of factors written out, so that tuning moves them.
fn with_factors(term: &str, extent: Extent, shape: Shape) -> TermUse {
    written(term, shape).with(&factors(extent).name, extent.setting(shape, |_| 1.0))
}

fn with_growth_by_band(mut used: TermUse, shape: Shape) -> TermUse {
    if let Some(&Setting::Number(growth)) = used.get("growth") {
        used.set("growth", Extent::Bands.setting(shape, |_| growth));
    }
    used
}

fn blend(shape: Shape) -> Weights {
    let mut terms = vec![with_factors("tiles", Extent::Cells, shape), with_factors("rises", Extent::Pairs, shape)];
    terms
        .extend(["zigzag", "steps", "bridges", "chains", "peaks"].map(|term| with_factors(term, Extent::Lines, shape)));
    with_loss(Loss::Penalty(1000.0), terms)
}

fn wide_blend(shape: Shape) -> Weights {
    let mut weights = blend(shape);
    weights.terms = weights.terms.into_iter().map(|used| with_growth_by_band(used, shape)).collect();
    weights.terms.extend([with_factors("valleys", Extent::Lines, shape), with_factors("empty", Extent::Cells, shape)]);
    weights
}

fn block_blend(shape: Shape) -> Weights {
    let mut terms = blend(shape).terms;
    terms.retain(|used| used.term != "steps");
    terms.push(with_factors("splits", Extent::Lines, shape));
    terms.extend(["bends", "floors", "pits", "skews", "slants"].map(|term| with_factors(term, Extent::Blocks, shape)));
    with_loss(Loss::Penalty(100_000.0), terms.into_iter().map(|used| with_growth_by_band(used, shape)).collect())
}

/// Its weights are round figures near those that tuning finds.
fn edge_blend(shape: Shape) -> Weights {
    let terms = [
        ("edges", Extent::Pairs, 400.0),
        ("tiles", Extent::Cells, 70.0),
        ("rises", Extent::Pairs, 40.0),
        ("zigzag", Extent::Lines, 40.0),
        ("bridges", Extent::Lines, 120.0),
        ("chains", Extent::Lines, 300.0),
        ("peaks", Extent::Lines, 100.0),
        ("disorder", Extent::Lines, 30.0),
        ("drops", Extent::Lines, 90.0),
        ("bends", Extent::Blocks, 350.0),
        ("floors", Extent::Blocks, 40.0),
        ("skews", Extent::Blocks, 40.0),
        ("slants", Extent::Blocks, 150.0),
        ("holes", Extent::Blocks, 30.0),
    ];
    let used =
        |(term, extent, weight)| with_growth_by_band(with_factors(term, extent, shape).with("weight", weight), shape);
    with_loss(Loss::Penalty(100_000.0), terms.map(used).into())
}

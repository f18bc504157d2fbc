use serde::{Deserialize, Serialize};
use tune2048_heuristic::term::Scale;

/// A log range that holds zero is linear within this share of its largest magnitude.
const KNEE: f64 = 1e-4;
/// No range reaches further, so that no width or product overflows.
pub(super) const LARGEST: f64 = 1e100;

/// One number that is open for tuning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dimension {
    /// Its name, such as `empty.weight`, `grid.weights[3]` or `loss.penalty`.
    pub name: String,
    /// Its value in the starting weights.
    pub start: f64,
    /// Its lowest and highest value.
    pub range: [f64; 2],
    /// How the tuner moves through the range.
    pub scale: Scale,
    /// Whether it takes whole numbers only. Its start and its ends are whole then.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub whole: bool,
}

/// The map from a range to an even scale, and back.
#[derive(Clone, Copy)]
enum Warp {
    Linear,
    Log { sign: f64 },
    LogThroughZero { knee: f64 },
}

impl Warp {
    fn of([low, high]: [f64; 2], scale: Scale) -> Self {
        match scale {
            Scale::Log if low > 0.0 || high < 0.0 => Self::Log { sign: low.signum() },
            Scale::Log => Self::LogThroughZero { knee: KNEE * high.max(-low) },
            _ => Self::Linear,
        }
    }

    fn apply(self, value: f64) -> f64 {
        match self {
            Self::Linear => value,
            Self::Log { sign } => sign * libm::log(sign * value),
            Self::LogThroughZero { knee } => libm::asinh(value / knee),
        }
    }

    fn undo(self, even: f64) -> f64 {
        match self {
            Self::Linear => even,
            Self::Log { sign } => sign * libm::exp(sign * even),
            Self::LogThroughZero { knee } => knee * libm::sinh(even),
        }
    }
}

impl Dimension {
    /// Where a value lies, from 0 at the range's low end to 1 at its high end.
    pub fn position(&self, value: f64) -> f64 {
        let (warp, [low, high]) = (self.warp(), self.ends());
        let [low, high, value] = [low, high, self.within_range(value)].map(|end| warp.apply(end));
        if high > low { (value - low) / (high - low) } else { 0.5 }
    }

    /// The value at a position from 0 to 1.
    pub fn value(&self, position: f64) -> f64 {
        let warp = self.warp();
        let [low, high] = self.ends().map(|end| warp.apply(end));
        let value = warp.undo(low + position * (high - low));
        self.within_range(if self.whole { value.round() + 0.0 } else { value })
    }

    fn warp(&self) -> Warp {
        match Warp::of(self.ends(), self.scale) {
            // No whole number lies between 0 and 1, so that stretch needs little room.
            Warp::LogThroughZero { .. } if self.whole => Warp::LogThroughZero { knee: 1.0 },
            warp => warp,
        }
    }

    /// What lies at the positions 0 and 1. The outer whole numbers get as much room as the others.
    fn ends(&self) -> [f64; 2] {
        if self.whole { [self.range[0] - 0.5, self.range[1] + 0.5] } else { self.range }
    }

    /// Why it cannot take whole numbers only, if it is to.
    pub fn conflict(&self) -> Option<&'static str> {
        let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
        let fits = [self.start, self.range[0], self.range[1]].iter().all(is_whole);
        (self.whole && !fits).then_some("a whole number needs a whole start and whole ends, of at most 15 digits")
    }

    pub(crate) fn within_range(&self, value: f64) -> f64 {
        value.max(self.range[0]).min(self.range[1])
    }
}

/// The declared range if it suits `starts`, and else one that holds them with room on both sides.
pub(super) fn range_holding(declared: [f64; 2], scale: Scale, starts: &[f64]) -> [f64; 2] {
    let [low, high] = declared;
    let (least, most) =
        starts.iter().fold((LARGEST, -LARGEST), |(least, most), &start| (start.min(least), start.max(most)));
    let (size, declared_size) = (most.max(-least), high.max(-low));
    let probe = Dimension { name: String::new(), start: 0.0, range: declared, scale, whole: false };
    let has_room = |start: f64| (0.05..=0.95).contains(&probe.position(start));
    let range = match Warp::of(declared, scale) {
        Warp::Linear if starts.len() > 1 && size > 0.0 && size < declared_size / 50.0 => {
            [least - 3.0 * size, most + 3.0 * size]
        }
        _ if has_room(least) && has_room(most) => declared,
        Warp::Log { .. } if least > 0.0 || most < 0.0 => {
            let reach = (high / low).max(low / high).sqrt();
            if least > 0.0 { [least / reach, most * reach] } else { [least * reach, most / reach] }
        }
        Warp::Linear if size > 2.0 * declared_size => [least - 2.0 * size, most + 2.0 * size],
        Warp::Linear if low <= least && most <= high => declared,
        Warp::Linear => [low.min(least - (high - low) / 4.0), high.max(most + (high - low) / 4.0)],
        _ => [low.min(0.0).min(30.0 * least), high.max(0.0).max(30.0 * most)],
    };
    range.map(|end| end.clamp(-LARGEST, LARGEST))
}

/// To five digits, or more where the range is narrow.
pub(crate) fn round(value: f64, dimension: &Dimension) -> f64 {
    if dimension.whole {
        return value;
    }
    let narrowness = libm::log10(value.abs() / (dimension.range[1] - dimension.range[0])).ceil().clamp(0.0, 12.0);
    format!("{value:.*e}", 4 + narrowness as usize).parse().unwrap_or(value)
}

use serde::Serialize;
use tune2048_game::{Bounds, Rules, Shape, Spawn};

#[derive(clap::Args)]
pub struct BoundsRequest {
    /// Rows x columns, with more axes if you like: 3x3, 2x2x2
    #[arg(long, default_value_t, help_heading = "Rules")]
    pub shape: Shape,
    /// The tiles that appear; their odds change no bound
    #[arg(long, value_name = "ODDS", default_value_t, help_heading = "Rules")]
    pub spawn: Spawn,
}

#[derive(Serialize)]
pub struct Limits {
    #[serde(flatten)]
    pub bounds: Bounds,
    pub exact: Exact,
    #[serde(skip)]
    pub rules: Rules,
}

/// Whether some game reaches each bound.
#[derive(Serialize)]
pub struct Exact {
    pub max_tile: bool,
    pub max_score: bool,
    pub max_moves: bool,
    pub max_merges: bool,
}

impl BoundsRequest {
    pub fn run(self) -> Limits {
        let bounds = Bounds::of(self.shape, &self.spawn);
        let [max_tile, max_score, max_moves, max_merges] =
            [&bounds.max_tile, &bounds.max_score, &bounds.max_moves, &bounds.max_merges].map(|it| it.is_exact());
        let exact = Exact { max_tile, max_score, max_moves, max_merges };
        Limits { bounds, exact, rules: Rules::new(self.shape, self.spawn) }
    }
}

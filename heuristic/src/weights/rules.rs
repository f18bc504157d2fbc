use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tune2048_game::{Bounds, Rules, Shape, Spawn};

use super::play_setting::{Kind, PlaySetting};

/// The rules that a weights file records. Those that it leaves out are the standard ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IntendedRules {
    /// The size of the board, such as `4x4`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub shape: Option<Shape>,
    /// The spawn odds, such as `2:0.9,4:0.1`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub spawn: Option<Spawn>,
    /// The moves after which a game is stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = u32::MAX))]
    pub max_moves: Option<u32>,
    /// The tile that wins a game and ends it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 4))]
    pub goal: Option<u64>,
}

impl IntendedRules {
    /// One for each field.
    pub const SETTINGS: &[PlaySetting] = &[
        PlaySetting::new(
            "shape",
            Kind::Shape,
            "SHAPE",
            "Rows x columns, with more axes if you like: 3x3, 2x2x2 [default: 4x4]",
        ),
        PlaySetting::new("spawn", Kind::Spawn, "ODDS", "The tiles that appear, and their odds [default: 2:0.9,4:0.1]"),
        PlaySetting {
            flag: "max-moves",
            ..PlaySetting::new(
                "max_moves",
                Kind::Count(u32::MAX as u64),
                "N",
                "Stop a game after N moves [default: 200000, which no 4x4 game reaches]",
            )
        },
        PlaySetting::new("goal", Kind::Tile, "TILE", "End a game, won, once it makes this tile, or off [default: off]"),
    ];

    /// These rules, with `fallback`'s where they say nothing.
    #[must_use]
    pub fn or(self, fallback: &Self) -> Self {
        let spawn = self.spawn.or_else(|| fallback.spawn.clone());
        let (max_moves, goal) = (self.max_moves.or(fallback.max_moves), self.goal.or(fallback.goal));
        Self { shape: self.shape.or(fallback.shape), spawn, max_moves, goal }
    }

    /// The game to play.
    pub fn complete(&self) -> Rules {
        let mut rules = Rules::new(self.shape.unwrap_or_default(), self.spawn.clone().unwrap_or_default());
        rules.max_moves = self.max_moves.unwrap_or(rules.max_moves);
        rules.goal = self.goal;
        rules
    }

    /// The game to play, with the move cap lowered to the longest game, so that caps out of reach compare equal.
    pub(super) fn in_effect(&self) -> Rules {
        let mut rules = self.complete();
        let longest_game = Bounds::of(rules.shape, &rules.spawn).max_moves.to_u64();
        rules.max_moves = longest_game.and_then(|moves| moves.try_into().ok()).unwrap_or(u32::MAX).min(rules.max_moves);
        rules
    }
}

impl From<&Rules> for IntendedRules {
    fn from(rules: &Rules) -> Self {
        let max_moves = Some(rules.max_moves).filter(|&moves| moves != Rules::DEFAULT_MAX_MOVES);
        Self { shape: Some(rules.shape), spawn: Some(rules.spawn.clone()), max_moves, goal: rules.goal }
    }
}

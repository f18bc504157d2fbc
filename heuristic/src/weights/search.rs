use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use tune2048_game::Shape;

use super::play_setting::{Kind, PlaySetting, is_default};
use super::{Problem, WeightsError};

/// How to search. The default looks two moves ahead and skips nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    /// The player's moves to look ahead.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = Search::MAX_DEPTH))]
    pub depth: Option<u32>,
    /// In place of a depth: search each position as deep as about this many nodes allow.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = Search::MAX_NODES))]
    pub nodes: Option<u64>,
    /// The most empty cells to try at a chance node.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "sampling_schema")]
    pub sampling: Option<u32>,
    /// A position less likely than this is worth its best move's static value.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub cutoff: Option<f64>,
    /// A move is not searched if its static value lies more than this below a move that was.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = Search::MAX_MARGIN))]
    pub margin: Option<f64>,
    /// The same, wherever three moves or more are left to search, and always against the best searched value.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = Search::MAX_MARGIN))]
    pub futility: Option<f64>,
    /// What depth counts.
    #[serde(skip_serializing_if = "is_default")]
    pub depth_by: DepthBy,
    /// What a node budget means.
    #[serde(skip_serializing_if = "is_default")]
    pub budget: Budget,
    /// Which boards the evaluator values.
    #[serde(skip_serializing_if = "is_default")]
    pub leaf: Leaf,
    /// What a board is worth before its spawn.
    #[serde(skip_serializing_if = "is_default")]
    pub chance: Chance,
}

/// What depth counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum DepthBy {
    /// The player's moves.
    #[default]
    Moves,
    /// The growth of the tiles' sum: a spawned 4 uses up as much depth as two 2s.
    Sum,
}

/// What a node budget means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Budget {
    /// A search stops at the last depth that is forecast to fit it.
    #[default]
    Ceiling,
    /// A search goes to the depth whose cost is forecast to lie nearest to it.
    Average,
}

/// Which boards the evaluator values, where the search ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Leaf {
    /// The board after the last move, before its spawn.
    #[default]
    AfterMove,
    /// The board after each spawn that can follow the last move.
    AfterSpawn,
}

/// What a board is worth before its spawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Chance {
    /// The mean over its spawns, as in expectimax.
    #[default]
    Mean,
    /// Its worst spawn, as in minimax.
    Worst,
}

impl Search {
    /// The depth where neither a depth nor a node budget is set.
    pub const DEFAULT_DEPTH: u32 = 2;
    /// The deepest search.
    pub const MAX_DEPTH: u32 = 20;
    /// The largest node budget.
    pub const MAX_NODES: u64 = 1_000_000_000_000;
    /// Nearer to the leaves, futility pruning would cost more than it saves.
    pub const FUTILITY_DEPTH: u32 = 3;
    const MAX_MARGIN: f64 = 1e30;

    /// One for each field.
    pub const SETTINGS: &[PlaySetting] = &[
        PlaySetting::new(
            "depth",
            Kind::Count(Self::MAX_DEPTH as u64),
            "N",
            "Moves to look ahead; 1 is greedy [default: 2]",
        ),
        PlaySetting::new(
            "nodes",
            Kind::Count(Self::MAX_NODES),
            "N",
            "In place of a depth: search each position as deep as about N nodes allow",
        ),
        PlaySetting::new(
            "sampling",
            Kind::Cells,
            "K",
            "Try at most K empty cells at a chance node, or all [default: all]",
        ),
        PlaySetting::new(
            "cutoff",
            Kind::Probability,
            "P",
            "Value a branch statically once its probability is below P; 0 is off [default: 0]",
        ),
        PlaySetting::new(
            "margin",
            Kind::Amount,
            "X",
            "Skip a move whose static value lies more than X below a searched one's, or off [default: off]",
        ),
        PlaySetting::new(
            "futility",
            Kind::Amount,
            "X",
            "With 3 or more moves left, skip one whose static value lies over X below the best searched value [default: off]",
        ),
        PlaySetting {
            flag: "depth-by",
            ..PlaySetting::new(
                "depth_by",
                Kind::Choice(&["moves", "sum"]),
                "WHAT",
                "Count depth in moves, or by the sum of the spawns, so that a 4 uses up two levels [default: moves]",
            )
        },
        PlaySetting::new(
            "budget",
            Kind::Choice(&["ceiling", "average"]),
            "RULE",
            "Take --nodes, if given, as a ceiling, or as the average to spend [default: ceiling]",
        ),
        PlaySetting::new(
            "leaf",
            Kind::Choice(&["after-move", "after-spawn"]),
            "WHEN",
            "Value the search's last boards after-move or after-spawn [default: after-move]",
        ),
        PlaySetting::new(
            "chance",
            Kind::Choice(&["mean", "worst"]),
            "RULE",
            "Take the mean over spawns, or the worst one, as minimax does [default: mean]",
        ),
    ];

    /// The same, at a fixed depth.
    #[must_use]
    pub fn at_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), nodes: None, ..self }
    }

    /// The same, under a node budget.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { depth: None, nodes: Some(nodes), ..self }
    }

    /// The depth of every search, unless a node budget chooses it.
    pub fn fixed_depth(&self) -> Option<u32> {
        self.nodes.is_none().then(|| self.depth.unwrap_or(Self::DEFAULT_DEPTH))
    }

    /// The same, with its depth stated and a cutoff of 0 switched off.
    #[must_use]
    pub fn spelt_out(self) -> Self {
        Self { depth: self.fixed_depth(), cutoff: self.cutoff.filter(|&cutoff| cutoff > 0.0), ..self }
    }

    /// The same, without the settings that change no move on this shape.
    pub(super) fn in_effect(self, shape: Shape) -> Self {
        let mut search = self.spelt_out();
        // At depth 2, a position after a spawn is searched one move deep anyway.
        search.cutoff = search.cutoff.filter(|_| search.depth != Some(2));
        if search.depth.is_some() {
            search.budget = Budget::Ceiling;
        }
        if search.depth.is_some_and(|depth| depth < Self::FUTILITY_DEPTH) {
            (search.futility, search.depth_by) = (None, DepthBy::Moves);
        }
        // A board after a move holds a tile.
        search.sampling = search.sampling.filter(|&cells| cells as usize + 1 < shape.cells());
        match (search.depth, search.leaf) {
            (Some(1), Leaf::AfterMove) => Self::default().at_depth(1),
            (Some(1), _) => Self { sampling: None, cutoff: None, margin: None, ..search },
            _ => search,
        }
    }

    /// The settings that all players share in a comparison, given each one's own.
    pub fn common(own: &[Self]) -> Self {
        fn agreed<T: PartialEq>(mut values: impl Iterator<Item = Option<T>>) -> Option<T> {
            let first = values.next()?;
            if values.all(|value| value == first) { first } else { None }
        }
        let depth = own.iter().filter_map(|search| search.depth).min();
        let nodes = own.iter().map(|search| search.nodes).min().flatten();
        let alike = || own.iter().filter(|search| (search.depth, search.nodes) == (depth, nodes));
        Self {
            depth,
            nodes,
            sampling: agreed(alike().map(|search| search.sampling)),
            cutoff: agreed(alike().map(|search| search.cutoff)),
            // A margin is in one evaluator's units.
            margin: agreed(own.iter().map(|search| search.margin)),
            futility: agreed(own.iter().map(|search| search.futility)),
            depth_by: agreed(alike().map(|search| Some(search.depth_by))).unwrap_or_default(),
            budget: agreed(alike().map(|search| Some(search.budget))).unwrap_or_default(),
            leaf: agreed(own.iter().map(|search| Some(search.leaf))).unwrap_or_default(),
            chance: agreed(own.iter().map(|search| Some(search.chance))).unwrap_or_default(),
        }
    }

    /// Refuses settings that are out of range, or that exclude each other.
    pub fn check(&self) -> Result<(), WeightsError> {
        let within = |key: &str, number: Option<f64>, low: f64, high: f64| match number {
            Some(found) if !(low..=high).contains(&found) => {
                Err(WeightsError::at(format!("search.{key}"), Problem::OutOfRange { low, high, found }))
            }
            _ => Ok(()),
        };
        within("depth", self.depth.map(f64::from), 1.0, f64::from(Self::MAX_DEPTH))?;
        within("nodes", self.nodes.map(|nodes| nodes as f64), 1.0, Self::MAX_NODES as f64)?;
        within("sampling", self.sampling.map(f64::from), 1.0, f64::from(u32::MAX))?;
        within("cutoff", self.cutoff, 0.0, 1.0)?;
        within("margin", self.margin, 0.0, Self::MAX_MARGIN)?;
        within("futility", self.futility, 0.0, Self::MAX_MARGIN)?;
        if self.depth.is_some() && self.nodes.is_some() {
            return Err(WeightsError::at("search.nodes", Problem::DepthAndNodes));
        }
        Ok(())
    }
}

fn sampling_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "anyOf": [{ "type": ["integer", "null"], "minimum": 1, "maximum": u32::MAX }, { "const": "all" }] })
}

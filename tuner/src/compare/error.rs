use tune2048_heuristic::weights::WeightsError;

pub(super) const MAX_PLAYERS: usize = 200;
pub(super) const MAX_GAMES: u64 = 1_000_000_000_000;

/// Why players cannot be compared.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ContestError {
    #[error("a comparison takes 2 to {MAX_PLAYERS} players, counting each setting of a sweep, and this one has {0}")]
    Players(usize),
    #[error("each player takes 1 to {MAX_GAMES} games")]
    Games,
    #[error("the tolerance is a share of the mean score, at least 0% and below 100%")]
    Tolerance,
    #[error("{name:?} cannot play: {cause}")]
    Weights { name: String, cause: Box<WeightsError> },
    #[error("scores under different rules cannot be compared: {:?} has {rule} {}, and {:?} has {}; set one for all with --{rule}", names[0], values[0], names[1], values[1])]
    Rules { rule: &'static str, names: [String; 2], values: [String; 2] },
}

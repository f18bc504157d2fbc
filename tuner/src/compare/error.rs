use tune2048_search::weights::WeightsError;

pub(super) const MAX_PLAYERS: usize = 200;
pub(super) const MAX_GAMES: u64 = 1_000_000_000_000;

/// Why players cannot be compared.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ContestError {
    /// Too few players, or too many.
    #[error("a comparison takes 2 to {MAX_PLAYERS} players, counting each setting of a sweep, and this one has {0}")]
    Players(usize),
    /// A number of games that is out of range.
    #[error("each player takes 1 to {MAX_GAMES} games")]
    Games,
    /// A tolerance that is out of range.
    #[error("the tolerance is a share of the mean score, at least 0% and below 100%")]
    Tolerance,
    /// A player's weights are refused.
    #[error("{name:?} cannot play: {cause}")]
    Weights {
        /// The player.
        name: String,
        /// What is wrong.
        cause: Box<WeightsError>,
    },
    /// Two players play different games.
    #[error("scores under different rules cannot be compared: {:?} has {rule} {}, and {:?} has {}; set one for all with --{rule}", names[0], values[0], names[1], values[1])]
    Rules {
        /// `shape`, `spawn` or `max-moves`.
        rule: &'static str,
        /// The two players.
        names: [String; 2],
        /// What each has.
        values: [String; 2],
    },
}

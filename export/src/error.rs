use tune2048_game::Shape;
use tune2048_heuristic::weights::WeightsError;
use tune2048_search::SearchError;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("exported code takes boards of rows and columns, and {0} has more axes")]
    Axes(Shape),
    #[error("the term {0:?} is defined in Rust alone, so it cannot be exported as code; write it as a formula")]
    NoFormula(String),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    Search(#[from] SearchError),
}

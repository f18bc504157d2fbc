use tune2048_game::Shape;
use tune2048_heuristic::network::NetworkError;
use tune2048_heuristic::weights::WeightsError;
use tune2048_search::SearchError;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("exported code takes boards of rows and columns, and {0} has more axes")]
    Axes(Shape),
    #[error("the term {0:?} is defined in Rust alone, so it cannot be exported as code; write it as a formula")]
    NoFormula(String),
    #[error("a network's code needs its tables in a file beside it, so write it with export -o FILE")]
    NoTables,
    #[error("JavaScript reads no tables of 2 GiB or more: give --max-size")]
    TooLargeForJavaScript,
    #[error("a template of the code is faulty: {0}")]
    Template(#[from] minijinja::Error),
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    Search(#[from] SearchError),
}

//! One file a request, with its result.

pub mod ablate;
pub mod analyze;
pub mod bounds;
pub mod compare;
pub mod eval;
pub mod export;
pub mod grow;
pub mod learn;
pub mod list;
pub mod optimize;
pub mod plot;
pub mod resume;
pub mod review;
pub mod serve;
pub mod solve;
pub mod study;
pub mod tune;
pub mod watch;

pub use self::ablate::{Ablate, TermLosses};
pub use self::analyze::Analyze;
pub use self::bounds::BoundsRequest;
pub use self::compare::Compare;
pub use self::eval::Eval;
pub use self::export::Export;
pub use self::grow::Grow;
pub use self::learn::Learn;
pub use self::list::List;
pub use self::optimize::Optimize;
pub use self::plot::Plot;
pub use self::resume::Resume;
pub use self::serve::Offer;
pub use self::solve::Solve;
pub use self::study::StudyRequest;
pub use self::tune::Tune;
pub use self::watch::Watch;

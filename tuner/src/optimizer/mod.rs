//! Ask/tell optimizers that maximise a noisy fitness over the unit box `[0, 1]^n`.
//!
//! ```
//! use tune2048_tuner::optimizer::{AnyOptimizer, Method, Optimizer, Setup};
//!
//! let mut optimizer = AnyOptimizer::new(Method::Cma, &Setup::new(vec![0.5, 0.5], 0.2, 12, 1))?;
//! for _ in 0..40 {
//!     let fitness: Vec<f64> = optimizer.ask().iter().map(|x| -(x[0] - 0.3).abs() - (x[1] - 0.8).abs()).collect();
//!     optimizer.tell(&fitness);
//! }
//! assert!((optimizer.estimate()[0] - 0.3).abs() < 0.01);
//! # Ok::<(), tune2048_tuner::optimizer::SetupError>(())
//! ```

mod ask_tell;
pub(crate) mod chance;
mod cma;
mod ga;
mod method;
mod random;
mod setup;

pub use ask_tell::Optimizer;
use cma::{Cma, Form, NoisyCma};
use ga::Ga;
pub use method::{Method, UnknownMethod};
use random::RandomSearch;
use serde::{Deserialize, Serialize};
pub use setup::{Setup, SetupError};

/// The optimizer of any [`Method`]. It serializes whole, so a restored one continues bit for bit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnyOptimizer(State);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Cma(Cma),
    NoisyCma(NoisyCma),
    Ga(Ga),
    Random(RandomSearch),
}

impl AnyOptimizer {
    /// Starts an optimizer, or says what is wrong with `setup`.
    pub fn new(method: Method, setup: &Setup) -> Result<Self, SetupError> {
        setup.validate()?;
        Ok(Self(match method {
            Method::Cma => State::Cma(Cma::new(setup, Form::suited_to(setup.start.len()))),
            Method::CmaFull => State::Cma(Cma::new(setup, Form::Full)),
            Method::CmaDiagonal => State::Cma(Cma::new(setup, Form::Diagonal)),
            Method::CmaNoisy => State::NoisyCma(NoisyCma::new(setup)),
            Method::Ga => State::Ga(Ga::new(setup)),
            Method::Random => State::Random(RandomSearch::new(setup)),
        }))
    }

    /// Checks a deserialized optimizer. One that passes never panics, and asks for points of `dimensions` coordinates.
    pub fn validate(&self, dimensions: usize) -> Result<(), SetupError> {
        if dimensions == 0 {
            return Err(SetupError::NoDimensions);
        }
        match &self.0 {
            State::Cma(cma) => cma.validate(dimensions),
            State::NoisyCma(cma) => cma.validate(dimensions),
            State::Ga(ga) => ga.validate(dimensions),
            State::Random(random) => random.validate(dimensions),
        }
    }

    fn inner(&self) -> &dyn Optimizer {
        match &self.0 {
            State::Cma(cma) => cma,
            State::NoisyCma(cma) => cma,
            State::Ga(ga) => ga,
            State::Random(random) => random,
        }
    }

    fn inner_mut(&mut self) -> &mut dyn Optimizer {
        match &mut self.0 {
            State::Cma(cma) => cma,
            State::NoisyCma(cma) => cma,
            State::Ga(ga) => ga,
            State::Random(random) => random,
        }
    }
}

impl Optimizer for AnyOptimizer {
    fn ask(&mut self) -> Vec<Vec<f64>> {
        self.inner_mut().ask()
    }

    fn tell(&mut self, fitness: &[f64]) {
        self.inner_mut().tell(fitness);
    }

    fn estimate(&self) -> Vec<f64> {
        self.inner().estimate()
    }

    fn step_size(&self) -> f64 {
        self.inner().step_size()
    }

    fn leaders(&self) -> Vec<Vec<f64>> {
        self.inner().leaders()
    }
}

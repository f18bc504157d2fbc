//! The optimizers' names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Which optimizer to run. It parses from, prints as and serializes as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Method {
    /// `cma`: CMA-ES, with the covariance that suits the number of parameters.
    #[default]
    Cma,
    /// `cma-full`: CMA-ES that learns how parameters vary together.
    CmaFull,
    /// `cma-diagonal`: CMA-ES that learns only each parameter's scale, and so learns faster.
    CmaDiagonal,
    /// `ga`: a real-valued genetic algorithm.
    Ga,
    /// `random`: uniform random search, the control.
    Random,
    /// `cma-noisy`: diagonal CMA-ES for rankings that are mostly luck. Runs that play games use it by default.
    CmaNoisy,
}

impl Method {
    /// Every method.
    pub const ALL: &'static [Method] =
        &[Self::Cma, Self::CmaFull, Self::CmaDiagonal, Self::CmaNoisy, Self::Ga, Self::Random];

    /// The name used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cma => "cma",
            Self::CmaFull => "cma-full",
            Self::CmaDiagonal => "cma-diagonal",
            Self::CmaNoisy => "cma-noisy",
            Self::Ga => "ga",
            Self::Random => "random",
        }
    }
}

/// A name that is no [`Method`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown optimizer {name:?}; choose one of {}", valid_names())]
pub struct UnknownMethod {
    name: String,
}

fn valid_names() -> String {
    Method::ALL.iter().map(|method| method.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Method {
    type Err = UnknownMethod;

    fn from_str(name: &str) -> Result<Self, UnknownMethod> {
        let found = Self::ALL.iter().find(|method| method.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| UnknownMethod { name: name.to_owned() })
    }
}

impl TryFrom<String> for Method {
    type Error = UnknownMethod;

    fn try_from(name: String) -> Result<Self, UnknownMethod> {
        name.parse()
    }
}

impl From<Method> for &'static str {
    fn from(method: Method) -> Self {
        method.name()
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

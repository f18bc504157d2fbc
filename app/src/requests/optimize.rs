use tune2048_tuner::run::{Routine, Subject};

use crate::{Context, Result, RunOptions, Tuning, tuning};

/// Tunes the arguments of a function, which the context's runner calls in place of playing a game.
pub struct Optimize {
    pub function: Routine,
    pub options: RunOptions,
}

impl Optimize {
    pub fn run(self, context: &Context) -> Result<Tuning> {
        let settings = self.options.settings(Subject::Function(self.function.clone()), context)?;
        tuning::begin(settings, &self.function.name, self.options, Vec::new(), context)
    }
}

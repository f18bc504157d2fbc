use tune2048_tuner::run::Settings;
use tune2048_tuner::run::function::Argument;

use crate::{Context, Result, RunOptions, Tuning, tuning};

/// Tunes the arguments of a function, which the context's runner calls in place of playing a game.
pub struct Optimize {
    pub function: String,
    pub arguments: Vec<Argument>,
    pub options: RunOptions,
}

impl Optimize {
    pub fn run(self, context: &Context) -> Result<Tuning> {
        self.options.check()?;
        let mut settings = Settings::for_function(&self.function, &self.arguments, self.options.seed.pick(context));
        self.options.apply(&mut settings);
        tuning::begin(settings, &self.function, self.options, Vec::new(), context)
    }
}

use tune2048_game::Cancel;
use tune2048_tuner::batch::{Platform, Runner};

use crate::stopwatch::now;

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A runner with this machine's clock.
pub fn platform<'a>(runner: &'a dyn Runner, cancel: &'a Cancel, played: &'a (dyn Fn(u64) + Sync)) -> Platform<'a> {
    Platform { runner, cancel, played, clock: now, cores: cores() as u64 }
}

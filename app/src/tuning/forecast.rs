//! A few trial games before a run, to say how long it will take.

use std::time::Duration;

use tune2048_runtime::run::Run;
use tune2048_runtime::{Error as RunError, SpeedTrial};
use tune2048_text::format;
use tune2048_tuner::batch::Strategy;
use tune2048_tuner::run::{Best, slowdown};

use crate::context::Context;

/// Trial games take a tenth of this, unless they are so long that none ends.
const PATIENCE: Duration = Duration::from_secs(2);
/// Games on a large board may run to the move cap, and the trial must last long enough to see that.
const PATIENCE_ON_LARGE_BOARDS: Duration = Duration::from_secs(10);
const LONG_RUN_SECONDS: f64 = 7200.0;

pub fn announce(run: &Run, context: &Context) -> Result<(), RunError> {
    let settings = &run.state().settings;
    let Best::Weights(best) = run.best() else { return Ok(()) };
    let rules = best.rules.complete();
    let is_large = rules.shape.is_large();
    let patience = if is_large { PATIENCE_ON_LARGE_BOARDS } else { PATIENCE };
    let patience = settings.time.map_or(patience, |time| patience.min(time / 10));

    let (mut seconds, mut most_seconds, mut capped, mut endless) = (0.0, 0.0, false, false);
    for (course, games) in run.state().whole_games_by_search() {
        let player = course.player(Strategy::from(*best.clone()));
        let trial = SpeedTrial::play(&player, context.runner, patience, context.cancel)?;
        let untuned_seconds = games as f64 / trial.games_per_second();
        seconds += untuned_seconds;
        most_seconds += slowdown(&course.search(best.search), settings.is_tuned()) * untuned_seconds;
        capped |= 2 * trial.truncated > trial.games;
        endless |= trial.games == 0;
    }

    let (cap, least) = (format::counted(rules.max_moves.into(), "move"), rough(seconds));
    if capped {
        context.warn(format_args!(
            "most games will be capped at {cap}, where candidates score alike; raise --max-moves, \
             or make games shorter with a smaller --shape, a lower --depth or larger --spawn tiles"
        ));
    }
    if settings.time.is_some() {
        return Ok(());
    } else if endless {
        let cause =
            if is_large { format!(", and games on this board may last to the cap of {cap}") } else { String::new() };
        context.warn(format_args!(
            "no trial game ended within {}{cause}. The run will take over {least}; \
             --time, or a lower --depth, --games or --max-moves, shortens it",
            rough(patience.as_secs_f64())
        ));
    } else if seconds >= 1.0 {
        let shorter = if most_seconds < LONG_RUN_SECONDS {
            ""
        } else if best.search.fixed_depth() == Some(1) {
            ". --time sets a limit, and --depth 1 is the fastest already"
        } else {
            ". --time sets a limit, and a lower --depth is far faster"
        };
        context.note(format_args!("Likely duration: {least} to {}{shorter}", rough(most_seconds)));
    }
    Ok(())
}

/// A guess deserves no more than whole units.
fn rough(seconds: f64) -> String {
    let units = [(86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (length, unit) = units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    format!("{} {unit}", format::number((seconds / length).round().max(1.0)))
}

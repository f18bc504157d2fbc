//! Candidates whose numbers give some board no value. Such a one counts as the worst, and the run goes on.

use std::num::NonZeroU64;

use tune2048_heuristic::Weights;

use crate::batch::{BatchError, Job, Outcome, Play};

/// Each job's outcomes, and the first fault. A candidate that faults loses every game at once.
///
/// It fails if all do, or if a formula does with the parameters of `start` too. Such a fault comes with the boards, and
/// not with the candidate, so the run would only learn to lose before it meets them.
pub(crate) fn play_sinking(
    jobs: &[Job],
    start: Option<&Weights>,
    play: Play,
) -> Result<(Vec<Vec<Outcome>>, Option<String>), BatchError> {
    match play(jobs) {
        Err(error) if error.is_players_fault() => {}
        outcomes => return Ok((outcomes?, None)),
    }
    let (mut outcomes, mut faults) = (Vec::new(), Vec::new());
    for job in jobs {
        outcomes.push(match play(std::slice::from_ref(job)) {
            Err(error) if error.is_players_fault() => {
                if let Some(weights) = job.strategy.weights().and_then(|it| with_formulas_of(start?, it)) {
                    play(&[Job { strategy: weights.into(), ..job.clone() }])?;
                }
                faults.push(error);
                vec![Outcome { lost_at: Some(NonZeroU64::MIN), ..Outcome::default() }; job.seeds.len() as usize]
            }
            played => played?.concat(),
        });
    }
    let has_all_sunk = faults.len() == jobs.len();
    match faults.into_iter().next() {
        Some(fault) if has_all_sunk => Err(fault),
        fault => Ok((outcomes, fault.map(|fault| fault.to_string()))),
    }
}

/// The candidate with the start's numbers inside its formulas, if it has any formula.
fn with_formulas_of(start: &Weights, candidate: &Weights) -> Option<Weights> {
    let (mut start, mut weights, mut has_formula) = (start.clone(), candidate.clone(), false);
    for (used, at_start) in weights.term_lists_mut().flatten().zip(start.term_lists_mut().flatten()) {
        let Some(formula) = at_start.formula() else { continue };
        has_formula = true;
        for (name, number) in at_start.numbers().filter(|(name, _)| formula.parameters.iter().any(|it| it == name)) {
            used.set(name, number);
        }
    }
    has_formula.then_some(weights)
}

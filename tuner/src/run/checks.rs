//! The settings that a run refuses.

use tune2048_game::Rules;
use tune2048_heuristic::Search;

use super::crises::Crises;
use super::{Course, Episodes, RunError, Settings, Stage};
use crate::Objective;

pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;
const MAX_STAGES: usize = 20;

pub(super) fn check(settings: &Settings, planned_games: u64) -> Result<(), RunError> {
    let refuse = |reason: String| Err(RunError::Setting(reason));
    let counts = [
        ("the budget", settings.games),
        ("the planned budget", Some(planned_games)),
        ("the final scoring", settings.final_games),
    ];
    if let Some((what, _)) =
        counts.iter().find(|(_, games)| games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games)))
    {
        return refuse(format!("{what} takes 1 to {MAX_GAMES} games"));
    }
    let plans = || settings.stages.iter().filter_map(|stage| stage.generations);
    for [first, most] in plans().map(|generations| generations.games_per_candidate).chain(settings.games_per_candidate)
    {
        if first < 1 || first.max(most) > MAX_GAMES {
            return refuse(format!("a candidate takes 1 to {MAX_GAMES} games"));
        } else if most < first {
            return refuse(format!("a candidate's games can only be raised, and not from {first} to {most}"));
        }
    }
    if settings.games.is_some() && settings.time.is_some() {
        return refuse("give either a number of games or a time, not both".to_owned());
    }
    if settings.stages.len() > MAX_STAGES {
        return refuse(format!("a run has at most {MAX_STAGES} stages"));
    }
    for (index, stage) in settings.stages.iter().enumerate() {
        if let Some(fault) = stage_fault(settings, stage, index + 1 == settings.stages.len()) {
            return refuse(format!("the stage {stage} {fault}"));
        }
    }
    if plans().map(|generations| generations.step).chain(settings.step).any(|step| !(step > 0.0 && step <= 1.0)) {
        return refuse("the step is a share of each range, above 0 and at most 1".to_owned());
    }
    let rules = settings.subject.rules();
    if let Some(conflict) = settings.objective.conflict_with(&rules) {
        return refuse(conflict);
    }
    for course in (0..=settings.warm_ups().count()).map(|stage| settings.course(stage)) {
        let episodes = match course.episodes {
            Episodes::Whole => continue,
            Episodes::Late => "late games",
            Episodes::Crises => "crises",
        };
        let is_fit =
            settings.objective == Objective::Mean || (course.for_mean && settings.objective != Objective::Median);
        let objective = (!is_fit).then_some("an objective other than mean");
        if let Some(what) = episodes_conflict(settings).or(objective) {
            return refuse(format!("tuning on {episodes} does not go with {what}"));
        }
    }
    let shape = rules.shape;
    match settings.starts.iter().find(|board| board.shape() != shape) {
        Some(board) => refuse(format!("the run plays on {shape}, and a start position is {}", board.shape())),
        None => Ok(()),
    }
}

fn stage_fault(settings: &Settings, stage: &Stage, is_last: bool) -> Option<String> {
    let Course { depth, nodes, phase, .. } = stage.course;
    let has_phases = settings.phase.is_some() || settings.subject.weights().is_some_and(|it| !it.phases.is_empty());
    Some(match (depth, nodes) {
        (Some(1..=Search::MAX_DEPTH), None) | (None, Some(1..=Search::MAX_NODES)) => match phase {
            _ if stage.games.is_none() && !is_last => "must come last",
            _ if stage.games.is_none() && settings.crises => "says how the last stage plays, so leave out --crises",
            Some(_) if has_phases => "adds a phase, so it does not go with --phase or with a player that has phases",
            Some(phase) if !phase.is_possible(&settings.subject.rules()) => "has a phase that no game comes to",
            _ => return None,
        }
        .to_owned(),
        _ => format!("needs a depth from 1 to {}, or a number of nodes", Search::MAX_DEPTH),
    })
}

/// What keeps a run from playing parts of games, if anything does.
pub(super) fn episodes_conflict(settings: &Settings) -> Option<&'static str> {
    let rules = settings.subject.rules();
    let unfit = [
        (rules.goal.is_some(), "a goal"),
        (rules.max_moves < Rules::DEFAULT_MAX_MOVES, "a move cap"),
        (!settings.starts.is_empty(), "start positions"),
        (settings.subject.routine().is_some(), "a function or a program"),
        (rules.shape.cells() > Crises::MAX_CELLS, "a board of more than 16 cells"),
    ];
    unfit.into_iter().find_map(|(applies, what)| applies.then_some(what))
}

//! How a budget is spent. docs/tuning.md gives the reasons.

use serde::{Deserialize, Serialize};
use tune2048_game::Rules;
use tune2048_heuristic::Search;

use super::crises::Crises;
use super::{GenerationPlan, RunError, Settings};
use crate::Objective;
use crate::optimizer::Method;

pub(super) const MAX_GAMES: u64 = 1_000_000_000_000;
const MAX_GENERATION_GAMES: u64 = 10_000_000;
/// By default, games per candidate rise at most so many times.
const MOST_RISE: u64 = 8;
const MAX_STAGES: usize = 20;
const FRESH_STEP: f64 = 0.06;
const REFINING_STEP: f64 = 0.03;
/// A user's own ranges say where a number may be good, so the first candidates of a routine spread over them. Its first
/// step is this over the number of its arguments, since more of them take longer to close in.
const ROUTINE_SPREAD: f64 = 1.2;
const WIDEST_STEP: f64 = 0.33;
/// A timed run scores at least so many games, and stops there if its time is up.
pub(super) const LEAST_TIMED_FINAL_GAMES: u64 = 8;
/// The share of the last stage's games that picks the result.
const PICKING_SHARE: u64 = 16;
const MOST_PICKING_GAMES: u64 = 200_000;

/// Fixed when a run starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Schedule {
    pub planned_games: u64,
    pub stages: Vec<StagePlan>,
    pub picking_games: u64,
    pub final_games: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StagePlan {
    /// None in the last stage, which searches as the run does.
    pub depth: Option<u32>,
    /// The last stage goes on for as long as the budget lasts.
    pub games: u64,
    pub population: usize,
    /// At first, and at most.
    pub games_per_candidate: [u64; 2],
    pub step: f64,
}

/// The default budget and final scoring: about a minute of two cores, up to depth 3.
fn default_games(search: &Search) -> [u64; 2] {
    match search.fixed_depth() {
        Some(1) => [600_000, 20_000],
        Some(2) => [50_000, 2_000],
        Some(3) => [2_000, 200],
        _ => [1_000, 100],
    }
}

impl Schedule {
    pub fn default_budget(settings: &Settings) -> u64 {
        warm_up_games(settings)
            .saturating_add(default_games(&settings.subject.search())[0] * settings.episodes_per_game())
    }

    pub fn default_final_games(settings: &Settings, planned_games: u64) -> u64 {
        let share = planned_games.saturating_sub(warm_up_games(settings)) / 20 / settings.episodes_per_game();
        let least = if settings.time.is_some() { (2 * share).clamp(LEAST_TIMED_FINAL_GAMES, 400) } else { 400 };
        settings.final_games.unwrap_or(default_games(&settings.subject.search())[1].min(share.max(least)))
    }

    pub fn new(settings: &Settings, dimensions: usize, planned_games: u64) -> Result<Self, RunError> {
        check(settings, planned_games)?;
        let last_games = planned_games.saturating_sub(warm_up_games(settings));
        let picking_games = (last_games / PICKING_SHARE).clamp(super::pick::LEAST_GAMES, MOST_PICKING_GAMES);
        let warm_ups = settings.stages.iter().map(|stage| (Some(stage.depth), stage.games, 0, stage.generations));
        let mut stages = Vec::new();
        for (depth, games, reserved, generations) in warm_ups.chain([(None, last_games, picking_games, None)]) {
            let refining = settings.refine || !stages.is_empty();
            let usable = games.saturating_sub(reserved);
            let GenerationPlan { population, games_per_candidate, step } =
                generations.unwrap_or_else(|| GenerationPlan::chosen(settings, dimensions, depth, usable, refining));
            let stage = StagePlan { depth, games: usable, population, games_per_candidate, step };
            let needed = stage.generation_games().saturating_add(reserved);
            if games < needed {
                let what = depth.map_or("this run".to_owned(), |depth| format!("the stage at depth {depth}"));
                let earlier = if depth.is_none() { warm_up_games(settings) } else { 0 };
                let games = if depth.is_none() { planned_games } else { games };
                return Err(RunError::Budget { what, games, needed: needed.saturating_add(earlier) });
            }
            if stage.generation_games() > MAX_GENERATION_GAMES {
                return Err(RunError::Setting(format!("a generation has at most {MAX_GENERATION_GAMES} games")));
            }
            if games_per_candidate[1].saturating_mul(population as u64) > MOST_RISE * MAX_GENERATION_GAMES {
                let most = MOST_RISE * MAX_GENERATION_GAMES;
                return Err(RunError::Setting(format!("a generation may rise to at most {most} games")));
            }
            stages.push(stage);
        }
        Ok(Self {
            planned_games,
            stages,
            picking_games,
            final_games: Self::default_final_games(settings, planned_games),
        })
    }

    /// The settings with every choice written out, since a later version may choose otherwise.
    pub fn spelt_out(&self, mut settings: Settings, budget: Option<u64>) -> Settings {
        for (stage, &StagePlan { population, games_per_candidate, step, .. }) in
            settings.stages.iter_mut().zip(&self.stages)
        {
            stage.generations = Some(GenerationPlan { population, games_per_candidate, step });
        }
        let (last, games) = (self.stages[self.stages.len() - 1], budget.unwrap_or(self.planned_games));
        Settings {
            games: Some(games),
            time: None,
            planned_games: Some(self.planned_games).filter(|&planned| planned != games),
            population: Some(last.population),
            games_per_candidate: Some(last.games_per_candidate),
            step: Some(last.step),
            final_games: Some(self.final_games),
            ..settings
        }
    }

    /// The least budget that plays every warm-up stage, one generation of the last stage, and the pick.
    pub fn least_budget(&self) -> u64 {
        let games = |stage: &StagePlan| if stage.depth.is_some() { stage.games } else { stage.generation_games() };
        self.stages.iter().map(games).fold(self.picking_games, u64::saturating_add)
    }
}

impl GenerationPlan {
    fn chosen(settings: &Settings, dimensions: usize, depth: Option<u32>, games: u64, refining: bool) -> Self {
        // More games buy both more generations and larger ones.
        let generation = (2.0 * (games as f64).sqrt()).max(8.0);
        // Baking a candidate's tables costs about as much as its shallow games, more so in a large family, so each
        // plays more games. That is capped, because small populations tune worse.
        let least_games = match (settings.method, depth.or(settings.subject.search().fixed_depth())) {
            (Method::Random, _) => 32.0,
            (_, Some(1)) => (generation / 40.0).clamp(2.0, 24.0).floor(),
            (_, Some(2)) => (generation / 64.0).min(dimensions as f64 / 15.0).clamp(2.0, 6.0).floor(),
            _ => 2.0,
        };
        let most_candidates = (8.0 * dimensions as f64).clamp(24.0, 400.0);
        let each = settings.games_per_candidate.map_or(least_games, |[first, _]| first as f64);
        let population = settings.population.unwrap_or((generation / each).clamp(8.0, most_candidates) as usize);
        let fitting = games / population.max(1) as u64;
        let first = ((generation / population.max(1) as f64).max(least_games) as u64).min(fitting / 4).max(1);
        let games_per_candidate =
            settings.games_per_candidate.unwrap_or([first, (fitting / 40).clamp(first, MOST_RISE * first)]);
        let is_narrow = refining || settings.method == Method::CmaNoisy;
        let step = settings.step.unwrap_or(match settings.subject.routine() {
            _ if is_narrow => REFINING_STEP,
            Some(_) => ((100.0 * ROUTINE_SPREAD / dimensions as f64).round() / 100.0).clamp(FRESH_STEP, WIDEST_STEP),
            None => FRESH_STEP,
        });
        Self { population, games_per_candidate, step }
    }
}

impl StagePlan {
    fn generation_games(&self) -> u64 {
        self.games_per_candidate[0].saturating_mul(self.population as u64)
    }
}

fn warm_up_games(settings: &Settings) -> u64 {
    settings.stages.iter().map(|stage| stage.games).fold(0, u64::saturating_add)
}

fn check(settings: &Settings, planned_games: u64) -> Result<(), RunError> {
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
    if let Some(stage) = settings.stages.iter().find(|stage| !(1..=Search::MAX_DEPTH).contains(&stage.depth)) {
        return refuse(format!("the stage {stage} needs a depth from 1 to {}", Search::MAX_DEPTH));
    }
    if plans().map(|generations| generations.step).chain(settings.step).any(|step| !(step > 0.0 && step <= 1.0)) {
        return refuse("the step is a share of each range, above 0 and at most 1".to_owned());
    }
    let rules = settings.subject.rules();
    if let Some(conflict) = settings.objective.conflict_with(&rules) {
        return refuse(conflict);
    }
    let shape = rules.shape;
    let unfit = [
        (rules.goal.is_some(), "a goal"),
        (rules.max_moves < Rules::DEFAULT_MAX_MOVES, "a move cap"),
        (settings.objective != Objective::Mean, "an objective other than mean"),
        (!settings.starts.is_empty(), "start positions"),
        (settings.subject.routine().is_some(), "a function or a program"),
        (shape.cells() > Crises::MAX_CELLS, "a board of more than 16 cells"),
    ];
    if let Some((_, what)) = unfit.iter().find(|(applies, _)| *applies && settings.crises) {
        return refuse(format!("tuning on crises does not go with {what}"));
    }
    match settings.starts.iter().find(|board| board.shape() != shape) {
        Some(board) => refuse(format!("the run plays on {shape}, and a start position is {}", board.shape())),
        None => Ok(()),
    }
}

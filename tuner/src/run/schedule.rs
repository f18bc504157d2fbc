//! How a budget is spent. docs/tuning.md gives the reasons.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tune2048_heuristic::Search;

use super::checks::check;
use super::pick::LEAST_GAMES;
use super::plan::Ladder;
use super::{GenerationPlan, RunError, Settings};
use crate::optimizer::Method;

const MAX_GENERATION_GAMES: u64 = 10_000_000;
/// By default, games per candidate rise at most so many times.
const MOST_RISE: u64 = 8;
const FRESH_STEP: f64 = 0.06;
const REFINING_STEP: f64 = 0.03;
/// A user's own ranges say where a number may be good, so the first candidates of a routine spread over them. Its first
/// step is this over the number of its arguments, since more of them take longer to close in.
const ROUTINE_SPREAD: f64 = 1.2;
const WIDEST_STEP: f64 = 0.33;
/// In the first of several stages, and in the later ones. A faster warm-up wanders where its own search is indifferent,
/// and the next search pays for that.
const STAGED_MEAN_RATES: [f64; 2] = [1.2, 1.5];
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
    /// How long the fewest games of the pick and the scoring take, in a run that goes by the clock.
    #[serde(default)]
    pub least_ending: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StagePlan {
    /// The last stage goes on for as long as the budget lasts.
    pub games: u64,
    pub population: usize,
    /// At first, and at most.
    pub games_per_candidate: [u64; 2],
    pub step: f64,
    /// Whether an earlier stage has tuned its start.
    #[serde(default)]
    pub follows_another: bool,
    /// The optimizer's speed, unless it is the usual one.
    pub mean_rate: Option<f64>,
    /// The most games that check its result under the search that follows, beyond `games`.
    #[serde(default)]
    pub checking_games: u64,
    /// When it ends, in a run that goes by the clock.
    pub deadline: Option<Duration>,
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
    /// The schedule of a run with no time, whose stages it plans if the settings allow that.
    pub fn untimed(settings: &mut Settings, numbers: usize) -> Result<Self, RunError> {
        let (mut games, own) = (settings.planned_games.or(settings.games), settings.subject.search());
        if let Some(ladder) = Ladder::of(settings, numbers) {
            let plan = games.map_or_else(|| ladder.by_default(), |games| ladder.for_games(games));
            (settings.stages, games) = (ladder.stages(&plan), Some(plan.iter().map(|stage| stage.games).sum()));
        }
        let last = settings.last_course();
        let default = default_games(&last.search(own))[0] * last.episodes.per_game();
        Self::new(settings, numbers, games.unwrap_or(settings.warm_up_games().saturating_add(default)))
    }

    pub fn default_final_games(settings: &Settings, planned_games: u64) -> u64 {
        let last_games = planned_games.saturating_sub(settings.warm_up_games());
        let share = (last_games as f64 / 20.0 / settings.last_games_per_own_game()) as u64;
        let least = if settings.time.is_some() { (2 * share).clamp(LEAST_TIMED_FINAL_GAMES, 400) } else { 400 };
        settings.final_games.unwrap_or(default_games(&settings.subject.search())[1].min(share.max(least)))
    }

    pub fn new(settings: &Settings, numbers: usize, planned_games: u64) -> Result<Self, RunError> {
        check(settings, planned_games)?;
        let (warm_up, last) = (settings.warm_up_games(), settings.warm_ups().count());
        let last_games = planned_games.saturating_sub(warm_up);
        let picking_games = (last_games / PICKING_SHARE).clamp(LEAST_GAMES, MOST_PICKING_GAMES);
        let is_own_search = settings.search(last) == settings.subject.search().spelt_out();
        let last_check = (picking_games as f64 / settings.last_games_per_own_game()) as u64 + LEAST_GAMES;
        let last_check = if is_own_search { 0 } else { last_check };
        let mut stages = Vec::new();
        for index in 0..=last {
            let given = settings.stages.get(index).filter(|_| index < last);
            let (games, reserved) =
                given.and_then(|stage| stage.games).map_or((last_games, picking_games + last_check), |it| (it, 0));
            let usable = games.saturating_sub(reserved);
            let GenerationPlan { population, games_per_candidate, step } = given
                .and_then(|stage| stage.generations)
                .unwrap_or_else(|| GenerationPlan::chosen(settings, numbers, index, usable));
            let stage = StagePlan {
                games: usable,
                population,
                games_per_candidate,
                step,
                follows_another: index > 0,
                mean_rate: (last > 0 && !settings.refine).then_some(STAGED_MEAN_RATES[index.min(1)]),
                checking_games: if index == last { last_check } else { 0 },
                deadline: None,
            };
            let needed = stage.generation_games().saturating_add(reserved);
            if games < needed {
                let (what, games, needed) = match given {
                    Some(given) => (format!("the stage {given}"), games, needed),
                    None => ("this run".to_owned(), planned_games, needed.saturating_add(warm_up)),
                };
                return Err(RunError::Budget { what, games, needed });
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
        // A check costs at most a generation of the stage that follows, and all of them a quarter of the last stage.
        let most = (stages[last].games - stages[last].generation_games()) / 4 / last.max(1) as u64;
        for index in 0..last {
            let games = stages[index + 1].generation_games() / settings.course(index + 1).episodes.per_game();
            if settings.search(index) != settings.search(index + 1) && most >= LEAST_GAMES {
                stages[index].checking_games = games.clamp(LEAST_GAMES, most);
            }
        }
        let final_games = Self::default_final_games(settings, planned_games);
        Ok(Self { planned_games, stages, picking_games, final_games, least_ending: Duration::ZERO })
    }

    /// The settings with every choice written out, since a later version may choose otherwise.
    pub fn spelt_out(&self, mut settings: Settings, budget: Option<u64>) -> Settings {
        for (stage, &StagePlan { population, games_per_candidate, step, .. }) in
            settings.stages.iter_mut().filter(|stage| stage.games.is_some()).zip(&self.stages)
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
        let (warm_ups, last) = self.stages.split_at(self.stages.len() - 1);
        let games = warm_ups.iter().map(|stage| stage.games.saturating_add(stage.checking_games));
        games.chain([last[0].generation_games()]).fold(self.ending_games(), u64::saturating_add)
    }

    /// The games of the budget that follow the last generation.
    pub fn ending_games(&self) -> u64 {
        self.picking_games.saturating_add(self.stages[self.stages.len() - 1].checking_games)
    }
}

impl GenerationPlan {
    fn chosen(settings: &Settings, dimensions: usize, stage: usize, games: u64) -> Self {
        let refining = settings.refine || stage > 0;
        // More games buy both more generations and larger ones.
        let generation = (2.0 * (games as f64).sqrt()).max(8.0);
        // Baking a candidate's tables costs about as much as its shallow games, more so in a large family, so each
        // plays more games. That is capped, because small populations tune worse.
        let least_games = match (settings.method, settings.search(stage).depth) {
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

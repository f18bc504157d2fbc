//! The stages that a run chooses for itself. docs/tuning.md gives the reasons.

use tune2048_game::Shape;
use tune2048_heuristic::Search;
use tune2048_heuristic::weights::PhaseRule;

use super::checks::{MAX_GAMES, episodes_conflict};
use super::cost::{seconds_a_game, share_on_small_board};
use super::crises::SURVEY_GAMES;
use super::{Course, Episodes, Settings, Stage};
use crate::Objective;

/// A family of so many numbers has much to learn that holds at any depth. A smaller one only fits itself to depth 1.
const LARGE_FAMILY: usize = 64;
/// A family of so many numbers plays longer games, and its tables take longer to fill.
const LARGEST_FAMILIES: usize = 200;
/// A stand-in, such as depth 1 or the mean score, has taught what it can after so many games for each number.
pub(super) const SATURATING_GAMES: f64 = 4000.0;
/// A stage is worth its time if that buys so many whole games for each number.
const LEAST_GAMES: f64 = 12.0;
const LEAST_GENERATIONS: u64 = 10;
/// About the least search that meets the positions which a deep one does.
const DEEP_NODES: u64 = 1500;
const LATE_PHASES: [PhaseRule; 2] = [PhaseRule { tiles: 4, at_least: 1024 }, PhaseRule { tiles: 5, at_least: 1024 }];

/// A stage that a run may have, and its claim on the time.
#[derive(Clone, Copy, Debug)]
struct Rung {
    course: Course,
    claim: f64,
}

/// The stages that a run may have, from the cheapest search to its own.
pub(super) struct Ladder {
    rungs: Vec<Rung>,
    own: Search,
    shape: Shape,
    numbers: f64,
    /// The fewest games that the settings allow a generation.
    generation_games: u64,
}

/// A stage of a plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allotment {
    pub course: Course,
    pub seconds: f64,
    pub games: u64,
}

impl Ladder {
    /// None if the settings leave nothing to plan.
    pub fn of(settings: &Settings, numbers: usize) -> Option<Self> {
        let start = settings.subject.weights().filter(|_| settings.is_open_to_planning())?;
        let (own, is_large) = (start.search, numbers >= LARGE_FAMILY);
        // A score tells far more than whether a game made a tile, and nearly the same numbers are best for both.
        let for_mean = matches!(settings.objective, Objective::Reach(_)) && start.rules.goal.is_none();
        // On a small board or with large spawns, a game is too few stretches long.
        let rules = start.rules.complete();
        let is_usual_game = rules.shape == Shape::STANDARD && rules.spawn.top_rank() <= 2;
        let is_for_score = for_mean || settings.objective == Objective::Mean;
        let has_episodes = is_usual_game && is_for_score && episodes_conflict(settings).is_none();
        let is_fresh = !settings.is_tuned();
        let rung = |search: Search, episodes, phase, claim| {
            let episodes = if has_episodes { episodes } else { Episodes::Whole };
            Rung { course: Course { episodes, phase, for_mean, ..Course::under(search) }, claim }
        };
        let is_cheaper = |search: &Search| 2.0 * seconds_a_game(search) < seconds_a_game(&own);
        let [greedy, shallow, middle, deep] =
            [own.at_depth(1), own.at_depth(2), own.at_depth(3), own.with_nodes(DEEP_NODES)];
        let mut rungs = Vec::new();
        // On a smaller board, what depth 1 teaches is soon learnt without it, and harms the rest.
        let warms_up = is_large && is_fresh && rules.shape.cells() >= Shape::STANDARD.cells();
        rungs.extend((warms_up && is_cheaper(&greedy)).then(|| rung(greedy, Episodes::Whole, None, 1.0)));
        rungs.extend((is_fresh && is_cheaper(&shallow)).then(|| rung(shallow, Episodes::Late, None, 3.5)));
        rungs.extend((is_fresh && is_cheaper(&middle)).then(|| rung(middle, Episodes::Crises, None, 7.0)));
        if is_cheaper(&deep) {
            if is_large && has_episodes && start.phases.is_empty() {
                rungs.extend(
                    LATE_PHASES
                        .iter()
                        .zip([16.0, 7.0])
                        .map(|(&it, claim)| rung(deep, Episodes::Crises, Some(it), claim)),
                );
            }
            rungs.push(rung(deep, Episodes::Crises, None, 7.0));
        }
        let episodes = match own.fixed_depth() {
            Some(1) => Episodes::Whole,
            Some(2) => Episodes::Late,
            _ => Episodes::Crises,
        };
        rungs.push(rung(own, episodes, None, 3.5));
        let each = settings.games_per_candidate.map_or(2, |[first, _]| first);
        let generation_games = each.saturating_mul(settings.population.unwrap_or(8) as u64);
        Some(Self { rungs, own, shape: rules.shape, numbers: numbers as f64, generation_games })
    }

    /// The courses that may be played.
    pub fn courses(&self) -> impl Iterator<Item = Course> {
        self.rungs.iter().map(|rung| rung.course)
    }

    /// What a whole game of a course is taken to cost where no clock may be asked.
    fn nominal_cost(&self, course: Course) -> f64 {
        let by_size = match self.numbers as usize {
            ..LARGE_FAMILY => 0.4,
            LARGE_FAMILY..LARGEST_FAMILIES => 1.0,
            LARGEST_FAMILIES.. => 1.35,
        };
        seconds_a_game(&course.search(self.own)) * by_size
    }

    /// The plan of a run that is given no budget.
    pub fn by_default(&self) -> Vec<Allotment> {
        let seconds = match self.own.fixed_depth() {
            Some(1 | 2) => 75.0,
            Some(3) => 240.0,
            _ => 600.0,
        };
        self.for_time(seconds, &|course| self.nominal_cost(course) * share_on_small_board(self.shape))
    }

    /// Shares out a time, given what a whole game of each course costs. The costliest stages go until the rest fit.
    pub fn for_time(&self, seconds: f64, cost: &dyn Fn(Course) -> f64) -> Vec<Allotment> {
        let mut rungs = self.rungs.clone();
        loop {
            let plan = self.share_out(&rungs, seconds, cost);
            // Depth 1 is no stand-in for a search.
            let has_stand_in = |index| plan[..index].iter().any(|it: &Allotment| it.course.depth != Some(1));
            let is_warm_up = |index: usize| plan[index].course.depth == Some(1) && plan.len() > 1;
            let starved =
                (0..plan.len()).rev().find(|&at| self.is_starved(&plan[at]) && (has_stand_in(at) || is_warm_up(at)));
            match starved {
                Some(index) => give_up(&mut rungs, index),
                None => return self.ending_on_the_objective(plan),
            }
        }
    }

    /// Shares out a number of games. The run's own search gets the first of them, since it learns most from each.
    pub fn for_games(&self, games: u64) -> Vec<Allotment> {
        let kept = match self.own.fixed_depth() {
            Some(1 | 2) => 30_000,
            Some(3) => 2_000,
            _ => 1_000,
        };
        let cost = |course| self.nominal_cost(course);
        let spare = games.saturating_sub(kept);
        let mut rungs = self.rungs.clone();
        loop {
            let total = |seconds| self.share_out(&rungs, seconds, &cost).iter().map(|it| it.games).sum::<u64>();
            let mut seconds = 0.0;
            for power in (-8..40).rev() {
                let longer = seconds + libm::exp2(f64::from(power));
                seconds = if total(longer) <= spare { longer } else { seconds };
            }
            let mut plan = self.share_out(&rungs, seconds, &cost);
            let last = plan.len() - 1;
            if let Some(index) = plan[..last].iter().rposition(|it| self.is_starved(it)) {
                give_up(&mut rungs, index);
                continue;
            }
            plan[last].games = games - plan[..last].iter().map(|it| it.games).sum::<u64>();
            // A crisis tells a fraction of what a game does, and counts as much.
            let episodes =
                if rungs[last].course.episodes == Episodes::Whole { Episodes::Whole } else { Episodes::Late };
            plan[last].course.episodes = worthwhile(episodes, plan[last].games as f64 / episodes.per_game() as f64);
            return self.ending_on_the_objective(plan);
        }
    }

    fn is_starved(&self, stage: &Allotment) -> bool {
        ((stage.games / stage.course.episodes.per_game()) as f64) < LEAST_GAMES * self.numbers
            || stage.games / LEAST_GENERATIONS < self.generation_games
    }

    /// Once the mean score has taught what it can, the run's own objective takes over.
    fn ending_on_the_objective(&self, mut plan: Vec<Allotment>) -> Vec<Allotment> {
        let Some(last) = plan.last_mut().filter(|last| last.course.for_mean) else { return plan };
        let (all, games) = (*last, (SATURATING_GAMES * self.numbers) as u64 * last.course.episodes.per_game());
        if all.games >= 2 * games {
            (last.games, last.seconds) = (games, all.seconds * games as f64 / all.games as f64);
            let course = Course { episodes: Episodes::Whole, for_mean: false, ..all.course };
            let rest = Allotment { course, seconds: all.seconds - last.seconds, games: all.games - games };
            plan.push(rest);
        }
        plan
    }

    fn share_out(&self, rungs: &[Rung], seconds: f64, cost: &dyn Fn(Course) -> f64) -> Vec<Allotment> {
        let (mut seconds_left, mut claims_left) = (seconds, rungs.iter().map(|rung| rung.claim).sum::<f64>());
        let allot = |&Rung { course, claim }: &Rung| {
            let is_warm_up = course.depth == Some(1) && rungs.len() > 1;
            let most = if is_warm_up { SATURATING_GAMES * self.numbers * cost(course) } else { f64::INFINITY };
            let seconds = (seconds_left * claim / claims_left).min(most);
            (seconds_left, claims_left) = (seconds_left - seconds, claims_left - claim);
            let course = Course { episodes: worthwhile(course.episodes, seconds / cost(course)), ..course };
            let games = (seconds / cost(course) * course.episodes.per_game() as f64) as u64;
            Allotment { course, seconds, games: games.min(MAX_GAMES) }
        };
        rungs.iter().map(allot).collect()
    }

    /// A plan as the settings spell it.
    pub fn stages(&self, plan: &[Allotment]) -> Vec<Stage> {
        let mut stages: Vec<Stage> =
            plan.iter().map(|it| Stage { course: it.course, games: Some(it.games), generations: None }).collect();
        let last = stages.pop().filter(|last| last.course != Course::under(self.own));
        stages.extend(last.map(|last| Stage { games: None, ..last }));
        stages
    }
}

/// Parts of games need a survey, which pays only in a stage that is far longer.
fn worthwhile(episodes: Episodes, whole_games: f64) -> Episodes {
    if whole_games < 10.0 * SURVEY_GAMES { Episodes::Whole } else { episodes }
}

/// A phase goes before the numbers that it is built on.
fn give_up(rungs: &mut Vec<Rung>, starved: usize) {
    let phase = rungs.iter().rposition(|rung| rung.course.phase.is_some());
    rungs.remove(phase.filter(|_| rungs[starved].course.nodes == Some(DEEP_NODES)).unwrap_or(starved));
}

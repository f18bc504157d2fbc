use serde_json::json;
use tune2048_game::Rules;
use tune2048_plots::table::{Cell, Table};
use tune2048_plots::{Estimate, format};
use tune2048_search::solve::{Solution, solve};
use tune2048_tuner::batch::{Job, Seeds};
use tune2048_tuner::tally::{Summary, Tally};

use crate::context::Context;
use crate::error::Result;
use crate::flags::{PlayFlags, SeedFlag, parse};
use crate::players::{self, Resolved};
use crate::scores;

const PROGRESS_STEPS: u64 = 10_000;

/// Find the exact optimum of a shape with up to 9 cells
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tune2048 solve --shape 2x3
  tune2048 solve --shape 3x3 --against macroxue --depth 3")]
pub struct Args {
    /// Also say what share of the optimum this player reaches
    #[arg(long, value_name = "PLAYER")]
    against: Option<String>,
    /// Games for that player
    #[arg(long, value_name = "N", value_parser = parse::games, default_value = "10k", requires = "against")]
    games: u64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    play: PlayFlags,
}

/// How the player of `--against` fared.
struct Attempt {
    player: Resolved,
    seed: u64,
    summary: Summary,
}

pub fn run(args: Args, context: &Context) -> Result {
    let player = args.against.map(|player| players::resolve(&player, &args.play, context)).transpose()?;
    let rules = player.as_ref().map_or_else(|| args.play.rules.intended().complete(), |it| it.player.rules().clone());
    let solution = {
        let progress = context.output.progress("Solving", PROGRESS_STEPS);
        let show = |share: f64| progress.set((share * PROGRESS_STEPS as f64) as u64, PROGRESS_STEPS);
        context.local.install(|| solve(rules.shape, &rules.spawn, &context.cancel, show))?
    };
    let attempt =
        player.map(|player| attempt(player, args.games, args.seed.pick(context.output), context)).transpose()?;
    if !context.global.json {
        return show(&rules, &solution, attempt.as_ref(), context);
    }
    let mut json = json!(solution);
    if let Some(Attempt { player, seed, summary }) = &attempt {
        let (mean, share) = (Estimate::mean_of(summary), share(summary, &solution));
        json["against"] = json!({
            "name": player.name, "games": args.games, "mean_score": mean.value, "ci95": mean.interval,
            "share": share.value, "share_ci95": share.interval, "seed": seed,
        });
    }
    context.output.json(&json)
}

fn attempt(player: Resolved, games: u64, seed: u64, context: &Context) -> Result<Attempt> {
    let job = Job::new(player.strategy.clone(), Seeds::evaluation(seed, 0, games));
    let progress = context.output.progress("Playing", games);
    let summary = Tally::of(context.runner(), &job, &context.cancel, &|games| progress.advance(games))?.summary();
    scores::warn_if_capped(&player.name, &summary, context.output);
    Ok(Attempt { player, seed, summary })
}

fn share(summary: &Summary, solution: &Solution) -> Estimate {
    let (mean, share) = (Estimate::mean_of(summary), |score: f64| score / solution.optimal_mean_score);
    // A few games can beat the optimum by luck, but no true mean does. An interval wholly above it says nothing.
    let possible = mean.interval.map(|ends| ends.map(share)).filter(|&[low, _]| low < 1.0);
    Estimate { value: share(mean.value), interval: possible.map(|[low, high]| [low, high.min(1.0)]) }
}

fn show(rules: &Rules, solution: &Solution, attempt: Option<&Attempt>, context: &Context) -> Result {
    let output = context.output;
    let [states, distinct] = [solution.states, solution.states_up_to_symmetry].map(format::count);
    let figures = [
        ("Optimal mean score", format::fixed(solution.optimal_mean_score, 2)),
        ("Random mean score", format::fixed(solution.random_mean_score, 2)),
        ("Largest tile", solution.max_tile.to_string()),
        ("Highest score", format::count(solution.max_score)),
        ("Most moves", format::count(solution.max_moves)),
        ("Positions", format!("{states}, or {distinct} up to symmetry")),
    ];
    output.line(format_args!("{} with the spawns {}", rules.shape, rules.spawn))?;
    figures.iter().try_for_each(|(name, figure)| output.line(format_args!("  {name:<20}{figure}")))?;

    let mut table = Table::new(["Tile", "Best chance"].into_iter().chain(attempt.map(|it| it.player.name.as_str())));
    for best in &solution.best_chances {
        let rate = |it: &Attempt| it.summary.games_reaching(best.tile) as f64 / it.summary.moments.count() as f64;
        let cells = [Cell::count(best.tile).shown_as(best.tile.to_string()), Cell::percent(best.chance)];
        table.row(cells.into_iter().chain(attempt.map(rate).map(Cell::percent)));
    }
    output.write(&format!("\n{}", table.to_text()))?;

    let Some(Attempt { player, summary, .. }) = attempt else { return Ok(()) };
    let (mean, share) = (Estimate::mean_of(summary).or_no_interval(), share(summary, solution));
    let interval = |ends: [f64; 2]| format!("95% interval: {}", ends.map(format::percent).join(" to "));
    output.line("")?;
    output.line(format_args!(
        "{} averages {mean} in {}: {} of the optimum ({}).",
        player.description(),
        format::counted(summary.moments.count(), "game"),
        format::percent(share.value),
        share.interval.map_or("no interval".to_owned(), interval),
    ))
}

use std::collections::HashSet;

use tune2048_game::{Cancel, Rules};
use tune2048_heuristic::Search;
use tune2048_heuristic::term::Registry;
use tune2048_runtime::platform;
use tune2048_tuner::batch::{BatchError, Job, Outcome, Runner, Strategy};
use tune2048_tuner::compare::{Comparison, Contest, ContestError, Contestant, GameLog};
use tune2048_tuner::stats::Verdict;

use crate::{players, runner};

fn contest(names: &[&str], games: u64, seed: u64) -> Contest {
    Contest::new(players(names), &Registry::default(), games, seed).unwrap()
}

fn play(contest: &Contest, runner: &dyn Runner) -> Comparison {
    contest.play(platform(runner, &Cancel::new(), &|_| ()), &mut |_, _, _| ()).unwrap()
}

fn games(comparison: &Comparison) -> Vec<u64> {
    comparison.players.iter().map(|(_, score)| score.summary.moments.count()).collect()
}

/// Skewed scores straight from the seeds. The random player gets this share of what any other does.
struct Simulated(f64);

impl Runner for Simulated {
    fn run(&self, jobs: &[Job], _: &Cancel, _: &(dyn Fn(u64) + Sync)) -> Result<Vec<Vec<Outcome>>, BatchError> {
        let score =
            |seed: u64| [7e3, 15e3, 15e3, 33e3, 33e3, 33e3, 33e3, 70e3][seed as usize % 8] + (seed >> 54) as f64;
        let share = |job: &Job| if job.strategy.weights().is_some() { 1.0 } else { self.0 };
        Ok(jobs
            .iter()
            .map(|job| job.seeds.iter().map(|seed| Outcome::scored(share(job) * score(seed))).collect())
            .collect())
    }
}

#[test]
fn a_players_own_interval_holds_after_an_early_stop() {
    const MEAN: f64 = 29_875.0 + 511.5;
    for share in [0.5, 0.8] {
        let holds = |seed: &u64| {
            let contest = contest(&["empty", "random"], 5000, *seed).until_decided(0.02).unwrap();
            play(&contest, &Simulated(share)).players[0].1.summary.mean_interval().unwrap().contains(MEAN)
        };
        let held = (0..1000).filter(holds).count();
        println!("own mean after an early stop, against {share} of it: {held} of 1000");
        assert!((950..995).contains(&held), "{held}");
    }
}

#[test]
fn ranks_players_and_leaves_twins_undecided() {
    let comparison = play(&contest(&["random", "kaufer", "kaufer"], 300, 1), &runner(2));
    let names: Vec<&str> = comparison.players.iter().map(|(player, _)| player.name.as_str()).collect();
    assert_eq!(names, ["random", "kaufer", "kaufer #2"]);
    assert_eq!(comparison.ranking()[2], 0);
    let verdicts: Vec<Verdict> = comparison.pairs.iter().map(|pair| pair.verdict).collect();
    assert_eq!(verdicts, [Verdict::Worse, Verdict::Worse, Verdict::Undecided]);
    assert!(comparison.pairs[2].more_games.is_some());
}

#[test]
fn no_game_is_played_twice_and_threads_change_nothing() {
    let contest = contest(&["kaufer", "kaufer"], 100, 2).until_decided(0.0).unwrap();
    let log = |threads| {
        let mut rows = Vec::new();
        let mut log = GameLog::new(&mut rows);
        contest
            .play(platform(&runner(threads), &Cancel::new(), &|_| ()), &mut |name, seed, game| {
                log.record(name, seed, game)
            })
            .unwrap();
        log.finish().unwrap();
        String::from_utf8(rows).unwrap()
    };
    let rows = log(1);
    assert_eq!(rows, log(3));
    assert_eq!(rows.lines().skip(1).map(|row| row.split(',').nth(1)).collect::<HashSet<_>>().len(), 200);
}

#[test]
fn a_settled_player_stops_and_the_others_go_on() {
    let contest = contest(&["random", "kaufer", "kaufer"], 50_000, 3);
    let capped = play(&contest.clone().until_decided(0.0).unwrap(), &Simulated(0.5));
    assert!(games(&capped)[0] < 300);
    assert_eq!(games(&capped)[1..], [50_000, 50_000]);

    let tolerant = play(&contest.until_decided(0.1).unwrap(), &Simulated(0.5));
    assert!(games(&tolerant)[1] < 5_000 && tolerant.pairs[2].within_margin);
}

#[test]
fn stopping_early_rarely_calls_equals_different() {
    let errs = |&seed: &u64| {
        let contest = contest(&["kaufer", "kaufer", "kaufer"], 1_000, seed).until_decided(0.02).unwrap();
        play(&contest, &Simulated(0.5)).pairs.iter().any(|pair| pair.verdict != Verdict::Undecided)
    };
    let errors = (0..400).filter(errs).count();
    assert!(errors <= 20, "{errors} of 400");
}

#[test]
fn a_numbered_name_takes_no_other_players() {
    let named = ["a", "a", "a #2"].map(|name| Contestant::new(name, Strategy::Random(Rules::default())));
    let comparison = play(&Contest::new(named.to_vec(), &Registry::default(), 1, 1).unwrap(), &Simulated(0.5));
    assert!(comparison.players.iter().map(|(player, _)| &player.name).eq(["a", "a #3", "a #2"]));
    assert!(comparison.pairs.iter().all(|pair| pair.ci95.is_none() && pair.verdict == Verdict::Undecided));
}

#[test]
fn refuses_what_cannot_be_compared() {
    let refusal = |players, games| Contest::new(players, &Registry::default(), games, 1).unwrap_err();
    assert_eq!(refusal(players(&["kaufer"]), 10), ContestError::Players(1));
    assert_eq!(refusal(players(&["kaufer", "snake"]), 0), ContestError::Games);
    assert_eq!(contest(&["kaufer", "snake"], 10, 1).until_decided(f64::NAN).unwrap_err(), ContestError::Tolerance);

    let mut mixed = players(&["kaufer"]);
    mixed.push(Contestant::new("small", Strategy::Random(Rules::new("3x3".parse().unwrap(), Default::default()))));
    assert!(refusal(mixed, 10).to_string().contains(r#""kaufer" has shape 4x4, and "small" has 3x3"#));
}

#[test]
fn sweeps_name_only_what_varies() {
    let [kaufer, random] = players(&["kaufer", "random"]).try_into().unwrap();
    let settings = |player: Contestant| (player.search().map(|s| (s.depth, s.sampling)).unwrap(), player.name);
    let swept: Vec<_> = kaufer.sweep(&[2, 3], &[Some(4)]).into_iter().map(settings).collect();
    let expected = [((Some(2), Some(4)), "kaufer, depth 2".into()), ((Some(3), Some(4)), "kaufer, depth 3".into())];
    assert_eq!(swept, expected);
    assert_eq!(random.clone().sweep(&[2, 3], &[None, Some(2)]), [random]);
}

#[test]
fn the_common_search_is_the_cheapest_one_stated() {
    let plain = Search::default();
    let mut pruned = plain.at_depth(3);
    pruned.margin = Some(500.0);
    assert_eq!(Search::common(&[pruned, pruned]), pruned);
    assert_eq!(Search::common(&[plain, pruned, plain.at_depth(4)]), plain.at_depth(3));
    assert_eq!(Search::common(&[plain.with_nodes(900), plain.with_nodes(80)]), plain.with_nodes(80));
    assert_eq!(Search::common(&[plain.with_nodes(900), plain]), plain);

    let mut sampled = plain.at_depth(5);
    sampled.sampling = Some(4);
    assert_eq!(Search::common(&[plain, sampled]), sampled);
    assert_eq!(Search::common(&[sampled, plain.at_depth(5)]), plain.at_depth(5));
}

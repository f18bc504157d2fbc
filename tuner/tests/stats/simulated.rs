//! Coverage and false verdicts on simulated scores. Run with `--nocapture` for the figures.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use tune2048_tuner::Objective;
use tune2048_tuner::batch::Outcome;
use tune2048_tuner::stats::*;
use tune2048_tuner::tally::Tally;

type Rng = Xoshiro256PlusPlus;

/// Games tend to end just short of a new top tile, so scores cluster.
const CLUSTERS: [f64; 4] = [7_000.0, 15_000.0, 33_000.0, 70_000.0];

/// A player's chance of ending in each cluster.
#[derive(Clone, Copy)]
struct Player([f64; 4]);

const WEAK: Player = Player([0.18, 0.5, 0.3, 0.02]);
const MIDDLING: Player = Player([0.07, 0.25, 0.52, 0.16]);
const STRONG: Player = Player([0.02, 0.1, 0.38, 0.5]);

impl Player {
    fn score(self, rng: &mut Rng) -> f64 {
        let (mut luck, shortfall): (f64, f64) = rng.random();
        let cluster = self.0.iter().position(|chance| {
            luck -= chance;
            luck < 0.0
        });
        CLUSTERS[cluster.unwrap_or(3)] * (1.1 - 0.35 * shortfall * shortfall)
    }

    fn mean(self) -> f64 {
        self.0.iter().zip(CLUSTERS).map(|(chance, score)| chance * score).sum::<f64>() * (1.1 - 0.35 / 3.0)
    }

    /// The scores of `games` games, each multiplied by `strength`.
    fn play(self, games: u64, strength: f64, rng: &mut Rng) -> Moments {
        (0..games).map(|_| strength * self.score(rng)).collect()
    }
}

#[track_caller]
fn assert_rate(name: &str, trials: u32, percent: RangeInclusive<f64>, mut event: impl FnMut(&mut Rng) -> bool) {
    let mut rng = Rng::seed_from_u64(2048);
    let rate = 100.0 * (0..trials).filter(|_| event(&mut rng)).count() as f64 / f64::from(trials);
    println!("{name}: {rate:.1}% of {trials}");
    assert!(percent.contains(&rate), "{name}: {rate}%");
}

fn any_decided(pairs: &[Pair]) -> bool {
    for pair in pairs {
        assert_eq!(pair.verdict != Verdict::Undecided, pair.p_value.is_some_and(|p| p < 0.05), "{pair:?}");
    }
    pairs.iter().any(|pair| pair.verdict != Verdict::Undecided)
}

#[test]
fn mean_intervals_cover() {
    for games in [10, 30, 100] {
        for player in [WEAK, MIDDLING, STRONG] {
            assert_rate(&format!("mean, {games} games"), 3000, 94.0..=97.0, |rng| {
                player.play(games, 1.0, rng).mean_interval().unwrap().contains(player.mean())
            });
        }
    }
}

#[test]
fn median_and_rate_intervals_cover() {
    let scores = |games: usize, rng: &mut Rng| (0..games).map(|_| MIDDLING.score(rng)).collect::<Vec<_>>();
    let truth = median(&scores(200_000, &mut Rng::seed_from_u64(1))).unwrap();
    assert_rate("median, 30 games", 3000, 94.5..=97.5, |rng| {
        median_interval(&scores(30, rng)).unwrap().contains(truth)
    });
    assert_rate("rate, 30 games", 3000, 93.5..=97.5, |rng| {
        let top = scores(30, rng).iter().filter(|&&score| score > 45_000.0).count();
        wilson_interval(top as u64, 30).unwrap().contains(MIDDLING.0[3])
    });
}

#[test]
fn difference_intervals_cover() {
    for games in [10, 100] {
        assert_rate(&format!("difference, {games} games"), 3000, 93.5..=96.5, |rng| {
            let result = difference(&MIDDLING.play(games, 1.0, rng), &WEAK.play(games, 1.0, rng));
            result.ci95.unwrap().contains(MIDDLING.mean() - WEAK.mean())
        });
    }
}

#[test]
fn equal_players_are_rarely_called_different() {
    for (count, games) in [(2, 10), (2, 100), (5, 30)] {
        assert_rate(&format!("false verdict, {count} players, {games} games"), 2000, 2.0..=6.0, |rng| {
            any_decided(&all_pairs(&(0..count).map(|_| MIDDLING.play(games, 1.0, rng)).collect::<Vec<_>>()))
        });
    }
}

#[test]
fn the_suggested_games_usually_decide() {
    assert_rate("decided after the suggested games", 500, 72.0..=90.0, |rng| {
        // The first games show a gap of 20%, which is the true one but too small for them to prove.
        let seen = |strength| MIDDLING.play(30, strength, &mut Rng::seed_from_u64(5));
        let games = 30 + all_pairs(&[seen(1.2), seen(1.0)])[0].more_games.unwrap();
        any_decided(&all_pairs(&[MIDDLING.play(games, 1.2, rng), MIDDLING.play(games, 1.0, rng)]))
    });
}

/// Plays until every pair is settled or `cap` is reached, looking after each game at first and then after each 2% more.
fn peek(strengths: &[f64], margin: f64, cap: u64, rng: &mut Rng, mut look: impl FnMut(&[Pair])) -> Vec<Pair> {
    let mut players = vec![Moments::new(); strengths.len()];
    loop {
        let games = 1 + players[0].count() / 50;
        for (player, &strength) in players.iter_mut().zip(strengths) {
            player.merge(&MIDDLING.play(games, strength, rng));
        }
        let pairs = sequential_pairs(&players, margin);
        look(&pairs);
        if pairs.iter().all(Pair::is_settled) || players[0].count() >= cap {
            return pairs;
        }
    }
}

#[test]
fn peeking_rarely_finds_a_false_verdict() {
    for (count, trials) in [(2, 600), (3, 300)] {
        assert_rate(&format!("false verdict at any look, {count} players"), trials, 0.5..=5.0, |rng| {
            let mut fooled = false;
            peek(&vec![1.0; count], 0.0, 2000, rng, |pairs| fooled |= any_decided(pairs));
            fooled
        });
    }
}

#[test]
fn peeking_stops_at_a_real_gap_or_within_the_margin() {
    assert_rate("a 20% gap found in 1,000 games", 200, 97.0..=100.0, |rng| {
        peek(&[1.2, 1.0], 0.02, 1000, rng, |_| ())[0].verdict == Verdict::Better
    });
    assert_rate("equal players within 10% in 3,000 games", 200, 92.0..=100.0, |rng| {
        peek(&[1.0, 1.0], 0.1, 3000, rng, |_| ())[0].within_margin
    });
    assert_rate("a 10% gap called smaller than 10%", 200, 0.0..=5.0, |rng| {
        peek(&[1.0, 0.9], 0.1, 3000, rng, |_| ())[0].within_margin
    });
}

/// A family whose runs end with strengths that deviate by 12%, twice the error of their 100 games.
fn tuned(repeats: usize, rng: &mut Rng) -> FamilyMean {
    let run = |_| MIDDLING.play(100, 0.7 + 0.6 * rng.random::<f64>().midpoint(rng.random()), rng);
    FamilyMean::of(&(0..repeats).map(run).collect::<Vec<_>>()).unwrap()
}

#[test]
fn family_intervals_cover_the_spread_between_runs() {
    for (repeats, percent) in [(1, 0.0..=75.0), (3, 94.0..=99.8), (5, 93.5..=97.5)] {
        assert_rate(&format!("family mean, {repeats} runs"), 1000, percent, |rng| {
            tuned(repeats, rng).ci95.unwrap().contains(MIDDLING.mean())
        });
    }
}

#[test]
fn equal_families_are_rarely_called_different() {
    assert_rate("false verdict, 3 families of 3 runs and a fixed one", 1000, 0.0..=5.0, |rng| {
        let fixed = FamilyMean::of(&[MIDDLING.play(100, 1.0, rng)]).unwrap();
        any_decided(&family_pairs(&[tuned(3, rng), tuned(3, rng), tuned(3, rng), fixed]))
    });
}

/// The pairs of a default study of equal families, whose runs deviate by these shares, after its further runs.
fn study_of_equals(deviations: &[f64], rng: &mut Rng) -> Vec<Pair> {
    let mut run = |family: usize| {
        let deviation = deviations[family].hypot(0.02);
        let strength = (deviation * rng.sample::<f64, _>(StandardNormal) - deviation * deviation / 2.0).exp();
        // Games that measure it to 2%.
        Moments::of(&[0.8, 1.2].repeat(50).iter().map(|score| score * strength).collect::<Vec<_>>())
    };
    let mut runs: Vec<Vec<Moments>> =
        (0..deviations.len()).map(|family| (0..3).map(|_| run(family)).collect()).collect();
    let means = |runs: &[Vec<Moments>]| runs.iter().map(|runs| FamilyMean::of(runs).unwrap()).collect::<Vec<_>>();
    for _ in 1..deviations.len() {
        let Some(family) = most_in_doubt(&means(&runs)) else { break };
        runs[family].push(run(family));
    }
    family_pairs(&means(&runs))
}

#[test]
fn further_runs_and_unequal_spreads_do_not_make_false_verdicts_common() {
    let one_wide = [&[0.2][..], &[0.02; 10]].concat();
    let graded: Vec<f64> = (0..11).map(|step| 0.01 * 1.35_f64.powi(step)).collect();
    let studies: [(&[f64], _); 7] = [
        (&[0.08; 2], 3000),
        (&[0.2, 0.01], 3000),
        (&[0.2, 0.01, 0.01, 0.01], 1000),
        (&[0.08; 11], 300),
        (&[0.25; 6], 300),
        (&one_wide, 300),
        (&graded, 300),
    ];
    for (deviations, trials) in studies {
        assert_rate(&format!("false verdict, deviations {deviations:.2?}"), trials, 0.0..=5.0, |rng| {
            any_decided(&study_of_equals(deviations, rng))
        });
    }
}

#[test]
fn other_objectives_rarely_give_a_false_verdict() {
    let rate = Objective::Reach(2048);
    for (objective, games) in [(Objective::Median, 100), (rate, 10), (rate, 20), (rate, 100)] {
        // Rates move in steps, which at some numbers of games puts the true level a little above 5%.
        assert_rate(&format!("false verdict by {objective}, {games} games"), 2000, 0.5..=6.0, |rng| {
            let player = |_| {
                let mut tally = Tally::default();
                for _ in 0..games {
                    let mut game = Outcome::scored(MIDDLING.score(rng));
                    game.top_rank = if game.score > 25_000.0 { 11 } else { 10 };
                    tally.push(game);
                }
                objective.moments(&tally.summary())
            };
            any_decided(&all_pairs(&[0, 1].map(player)))
        });
    }
}

/// A family with a run for each number of games, of 300, that made a tile.
fn reaching(hits: [usize; 3]) -> FamilyMean {
    let run = |hits| {
        let mut tally = Tally::default();
        for index in 0..300 {
            let mut game = Outcome::scored(1.0);
            game.top_rank = if index < hits { 11 } else { 10 };
            tally.push(game);
        }
        Objective::Reach(2048).moments(&tally.summary())
    };
    FamilyMean::of(&hits.map(run)).unwrap().as_rate(900)
}

#[test]
fn a_rate_of_zero_is_told_apart_and_blurs_no_other_pair() {
    let pairs = family_pairs(&[[128, 120, 135], [75, 80, 70], [1, 0, 2], [0, 0, 0]].map(reaching));
    let decided: Vec<bool> = pairs.iter().map(|pair| pair.verdict == Verdict::Better).collect();
    assert_eq!(decided, [true, true, true, true, true, false]);
    assert!(pairs.iter().all(|pair| pair.ci95.is_some_and(|it| it.contains(pair.difference) && it.high < 1.0)));
    for rate in [0.01, 0.4] {
        assert_rate(&format!("false verdict, 4 families at a rate of {rate}"), 200, 0.0..=5.0, |rng| {
            let mut run = |()| (0..300).filter(|_| rng.random_bool(rate)).count();
            any_decided(&family_pairs(&[(); 4].map(|()| reaching([(); 3].map(&mut run)))))
        });
    }
}

#[test]
fn a_difference_of_families_is_as_uncertain_in_either_order() {
    let family = |means: [f64; 3]| FamilyMean::of(&means.map(|mean| Moments::of(&[mean - 1.0, mean + 1.0]))).unwrap();
    let [weak, strong] = [[999.0, 1000.0, 1001.0], [9000.0, 10_000.0, 11_000.0]].map(family);
    let [forth, back] = [[weak, strong], [strong, weak]].map(|families| family_pairs(&families)[0].ci95.unwrap());
    assert!((forth.low + back.high).abs() < 1e-6 && back.high - back.low > 4000.0, "{forth:?} {back:?}");
}

#[test]
fn intervals_stop_at_zero_unless_a_value_is_negative() {
    let low = |values: &[f64]| Moments::of(values).mean_interval().unwrap().low;
    assert!(low(&[10.0, 90.0]) == 0.0 && low(&[-10.0, 90.0]) < -100.0 && low(&[90.0, -10.0]) < -100.0);
    let runs = [Moments::of(&[10.0, 12.0]), Moments::of(&[90.0, 92.0])];
    assert_eq!(FamilyMean::of(&runs).unwrap().ci95.unwrap().low, 0.0);
}

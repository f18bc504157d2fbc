//! Agreement with SciPy 1.17.1 on recorded cases, and data that can tell nothing.

use tune2048_tuner::stats::*;

const A: [f64; 12] = [7120., 15480., 33012., 36240., 14876., 32544., 70988., 27310., 16204., 34120., 60432., 35008.];
const B: [f64; 8] = [6980., 14320., 16012., 7244., 31876., 15544., 12100., 27020.];

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-9 * expected.abs(), "{actual} is not {expected}");
}

#[track_caller]
fn assert_interval(actual: Option<Interval>, low: f64, high: f64) {
    assert_close(actual.unwrap().low, low);
    assert_close(actual.unwrap().high, high);
}

#[test]
fn moments_agree_however_they_are_split() {
    for split in 0..=A.len() {
        let mut moments = Moments::of(&A[..split]);
        moments.merge(&Moments::of(&A[split..]));
        assert_eq!(moments.count(), 12);
        assert_close(moments.mean(), 31944.5);
        assert_close(moments.variance(), 347082894.6363636);
    }
    assert_close(Moments::of(&[1e12 + 1.0, 1e12 + 2.0, 1e12 + 3.0]).variance(), 1.0);
}

#[test]
fn the_mean_interval_is_students_with_a_higher_top() {
    // t.interval(0.95, 11, mean(A), sem(A))
    let interval = Moments::of(&A).mean_interval().unwrap();
    assert_close(interval.low, 20107.46050297474);
    assert!((2700.0..2800.0).contains(&(interval.high - 43781.53949702526)), "{interval:?}");
}

#[test]
fn welch_agrees() {
    // ttest_ind(A, B, equal_var=False)
    let (a, b) = (Moments::of(&A), Moments::of(&B));
    assert_close(difference(&a, &b).p_value.unwrap(), 0.023144543772106504);
    assert_interval(difference(&a, &b).ci95, 2411.3554367536053, 28703.644563246395);
    assert_eq!([all_pairs(&[a, b])[0].verdict, all_pairs(&[b, a])[0].verdict], [Verdict::Better, Verdict::Worse]);

    // The same, with confidence_interval(1 - 0.05 / 3)
    let pairs = all_pairs(&[a, b, a]);
    assert_eq!(pairs.iter().map(|pair| (pair.a, pair.b)).collect::<Vec<_>>(), [(0, 1), (0, 2), (1, 2)]);
    assert_interval(pairs[0].ci95, -995.0468193231682, 32110.04681932319);
    assert_close(pairs[0].p_value.unwrap(), 3.0 * 0.023144543772106504);
    assert_eq!(pairs[0].verdict, Verdict::Undecided);
    assert_eq!((pairs[1].p_value, pairs[1].more_games), (Some(1.0), None));
}

#[test]
fn wilson_agrees() {
    // binomtest(k, n).proportion_ci(method="wilson")
    assert_interval(wilson_interval(0, 10), 0.0, 0.27753279986288926);
    assert_interval(wilson_interval(7, 20), 0.1811918241010821, 0.5671457233147637);
    assert_interval(wilson_interval(1999, 2000), 0.9971731374967339, 0.9999117322692945);
    assert_interval(wilson_interval(5, 5), 0.5655175352168251, 1.0);
}

#[test]
fn the_median_agrees() {
    // quantile_test(range(1, n + 1)).confidence_interval()
    let ranks = |count: u32| (1..=count).rev().map(f64::from).collect::<Vec<_>>();
    assert_eq!(median_interval(&ranks(5)), None);
    for (count, low, high) in [(6, 1.0, 6.0), (12, 3.0, 10.0), (101, 41.0, 61.0), (5000, 2431.0, 2570.0)] {
        assert_interval(median_interval(&ranks(count)), low, high);
        assert_eq!(median(&ranks(count)), Some(f64::from(count + 1) / 2.0));
    }
}

#[test]
fn families_agree() {
    let family = |means: &[f64]| {
        let runs: Vec<Moments> = means.iter().map(|mean| Moments::of(&[mean - 10.0, mean + 10.0])).collect();
        FamilyMean::of(&runs).unwrap()
    };
    // t.interval on the runs' means, and t.sf on the formulas of docs/statistics.md
    let families = [family(&[51700.0, 56300.0, 54100.0]), family(&[46200.0, 49900.0, 47000.0, 48100.0])];
    assert_interval(families[0].ci95, 48318.01677999674, 59748.64988666993);
    assert_close(family_pairs(&families)[0].p_value.unwrap(), 0.04624267728784707);
    assert_eq!(families[0].spread, Spread::BetweenRuns);
    assert!(family(&[500.0, 500.0]).ci95.unwrap().contains(510.0));
}

#[test]
fn one_run_falls_back_on_its_games() {
    let family = FamilyMean::of(&[Moments::of(&A)]).unwrap();
    assert_eq!((family.spread, family.ci95), (Spread::BetweenGames, Moments::of(&A).mean_interval()));
}

#[test]
fn too_little_data_gives_no_interval() {
    for values in [&[][..], &[4.0], &[0.1; 30], &[1.0, f64::NAN], &[1.0, f64::INFINITY], &[f64::MAX, 0.0]] {
        let players = [Moments::of(values); 2];
        assert_eq!(players[0].mean_interval(), None);
        for pair in [all_pairs(&players)[0], sequential_pairs(&players, 0.1)[0]] {
            assert_eq!((pair.ci95, pair.p_value, pair.more_games, pair.is_settled()), (None, None, None, false));
        }
    }
    assert_eq!(difference(&Moments::of(&A), &Moments::of(&[4.0])).ci95, None);
    assert!(difference(&Moments::of(&A), &Moments::of(&[4.0, 4.0])).ci95.is_some());
    assert_eq!([wilson_interval(0, 0), wilson_interval(3, 2), median_interval(&[])], [None; 3]);
    assert_eq!((median(&[f64::NAN]), FamilyMean::of(&[]), FamilyMean::of(&[Moments::new()])), (None, None, None));
    assert!(all_pairs(&[]).is_empty() && all_pairs(&[Moments::of(&A)]).is_empty());
}

#[test]
fn intervals_and_verdicts_serialize_plainly() {
    let value = (Interval { low: 1.5, high: 2.0 }, [Verdict::Better, Verdict::Worse, Verdict::Undecided]);
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, r#"[[1.5,2.0],["better","worse","undecided"]]"#);
    assert_eq!(serde_json::from_str::<(Interval, [Verdict; 3])>(&json).unwrap(), value);
}

//! How fast the optimizers get there, counted in evaluations. Run with `--nocapture` for the figures.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tune2048_tuner::optimizer::{Method, Optimizer};

use crate::{run, start};

fn sphere(y: &[f64]) -> f64 {
    y.iter().map(|y| (y - 1.0) * (y - 1.0)).sum()
}

fn rosenbrock(y: &[f64]) -> f64 {
    y.windows(2).map(|y| 100.0 * (y[1] - y[0] * y[0]).powi(2) + (1.0 - y[0]).powi(2)).sum()
}

/// Condition 10^6, with each plane (i, j) turned by 10 i + j radians.
fn rotated_ellipsoid() -> impl Fn(&[f64]) -> f64 {
    let planes = (0..10).flat_map(|i| (0..i).map(move |j| (i, j)));
    let turns: Vec<_> = planes.map(|(i, j)| (i, j, libm::sincos((10 * i + j) as f64))).collect();
    let weights: Vec<f64> = (0..10).map(|i| libm::pow(1e6, f64::from(i) / 9.0)).collect();
    move |y| {
        let mut z: Vec<f64> = y.iter().map(|y| y - 1.0).collect();
        for &(i, j, (sin, cos)) in &turns {
            (z[i], z[j]) = (cos * z[i] - sin * z[j], sin * z[i] + cos * z[j]);
        }
        z.iter().zip(&weights).map(|(z, weight)| weight * z * z).sum()
    }
}

/// Evaluations until `cost`, over [-5, 5]^10, falls below 1e-8.
fn evaluations(cost: &impl Fn(&[f64]) -> f64, seed: u64) -> Option<usize> {
    let mut optimizer = start(Method::CmaFull, &[0.4; 10], 0.1, 10, seed);
    let solved = (1..=1000).find(|_| {
        let scaled = optimizer.ask().into_iter().map(|x| x.iter().map(|x| 10.0 * x - 5.0).collect::<Vec<_>>());
        let fitness: Vec<f64> = scaled.map(|y| -cost(&y)).collect();
        optimizer.tell(&fitness);
        fitness.iter().any(|&fitness| fitness > -1e-8)
    });
    solved.map(|generations| 10 * generations)
}

/// `pycma` is the median of pycma on the same problem, as docs/optimizers.md describes.
fn assert_keeps_up(name: &str, cost: impl Fn(&[f64]) -> f64, pycma: usize) {
    let mut solved: Vec<usize> = (1..=21).filter_map(|seed| evaluations(&cost, seed)).collect();
    solved.sort_unstable();
    println!("{name}: median {:?}, {} of 21 solved", solved.get(10), solved.len());
    assert!(solved.get(10).is_some_and(|median| 10 * median <= 13 * pycma));
}

#[test]
fn cma_keeps_up_with_pycma() {
    assert_keeps_up("sphere", sphere, 1450);
    assert_keeps_up("rotated ellipsoid", rotated_ellipsoid(), 3860);
    assert_keeps_up("Rosenbrock", rosenbrock, 5210);
}

/// The share of the possible gain that 30,000 noisy samples win, averaged over seeds. The 19 parameters differ a
/// hundredfold in how much they matter, the start scores 40% of the peak, and a sample deviates by half its mean.
fn gain_under_noise(method: Method) -> f64 {
    const POPULATION: usize = 128;
    const SAMPLES: usize = 3;
    const SEEDS: u32 = 10;
    let origin = [0.5; 19];
    let gain = |seed: u64| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1000 + seed);
        let peak: Vec<f64> = origin.iter().map(|_| rng.random_range(0.1..0.9)).collect();
        let weights: Vec<f64> = (0..19).map(|i| libm::pow(100.0, f64::from(i) / 18.0)).collect();
        let cost = |x: &[f64]| (0..19).map(|i| weights[i] * (x[i] - peak[i]).powi(2)).sum::<f64>();
        let cost_at_origin = cost(&origin);
        let mean = |x: &[f64]| 1.0 / (1.0 + 1.5 * cost(x) / cost_at_origin);
        // The mean of four exponential draws is skewed to the right, and deviates by half its mean.
        let mut noise =
            || -> f64 { (0..SAMPLES).map(|_| -libm::log((0..4).map(|_| rng.random::<f64>()).product()) / 4.0).sum() };
        let mut optimizer = start(method, &origin, 0.2, POPULATION, seed);
        run(&mut optimizer, 30_000 / (POPULATION * SAMPLES), |x| noise() * mean(x));
        (mean(&optimizer.estimate()) - 0.4) / 0.6
    };
    (0..SEEDS).map(|seed| gain(seed.into())).sum::<f64>() / f64::from(SEEDS)
}

#[test]
fn heavy_noise_is_overcome() {
    let methods = [Method::CmaNoisy, Method::CmaFull, Method::CmaDiagonal, Method::Ga, Method::Random];
    let [noisy, full, diagonal, ga, random] = methods.map(gain_under_noise);
    println!("gain: noisy {noisy:.2}, full {full:.2}, diagonal {diagonal:.2}, ga {ga:.2}, random {random:.2}");
    assert!(noisy > 0.9 && full > 0.85 && diagonal > 0.9 && ga > 0.9 * diagonal);
    assert!(random > 0.0 && random < 0.5);
}

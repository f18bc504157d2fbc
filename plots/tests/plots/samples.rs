//! Every kind of chart, filled from any numbers.

use tune2048_plots::Estimate;
use tune2048_plots::chart::*;

pub const AWKWARD_NAME: &str = "=<b>&\"x\"|]]>\u{1b}[2J\0\n\u{202e}\u{ffff}";

/// Series `i` is named `name` and `i`, and holds the numbers, starting from the `i`-th.
pub fn every_kind(name: &str, series: usize, numbers: &[f64]) -> Vec<(&'static str, Picture)> {
    let named = |i: usize| format!("{name}{i}");
    let values = |i: usize| numbers.iter().copied().cycle().skip(i).take(numbers.len());
    let estimate = |value: f64| Estimate::new(value, value * 0.9, value * 1.2);
    let nth = |i: usize| estimate(values(i).next().unwrap_or(f64::NAN));
    let (title, subtitle) = (|| name.to_owned(), || name.to_owned());
    let lines = |scale, style| {
        let points = |i| numbers.iter().zip(values(i)).map(|(&x, y)| Point::new(x, estimate(y)).labelled(name));
        let marks = || values(0).take(3).map(|value| Mark::new(name, value)).collect();
        let series = (0..series).map(|i| Series::new(named(i), style, points(i))).collect();
        let (x, y) = (Axis::new(name, scale), Axis::new(name, scale));
        Lines { title: title(), subtitle: subtitle(), x, y, series, levels: marks(), stages: marks() }.draw()
    };
    let x = || Axis::new(name, AxisScale::Linear);
    let parameters = (0..series).map(|i| ParameterPath {
        name: named(i),
        range: [nth(0).value, nth(1).value],
        scale: [AxisScale::Linear, AxisScale::Log][i % 2],
        values: values(i).collect(),
        on_bound: i % 3 == 0,
    });
    let rows =
        (0..series).map(|i| RankingRow { name: named(i), bars: vec![(i % 2 == 0).then(|| nth(i + 1)), Some(nth(i))] });
    let histograms =
        (0..series).map(|i| Distribution { name: named(i), counts: values(i).zip(1..).collect(), median: None });
    let tiles = [0, 2, 2048, 4096, u64::MAX];
    let rates = (0..series)
        .map(|i| PlayerRates { name: named(i), rates: tiles.into_iter().zip(values(i).map(estimate)).collect() });
    let cells: Vec<f64> = values(0).take(256).collect();
    let (steps, shape) = (numbers.to_vec(), vec![1, cells.len()]);
    let charts = [
        ("curves", lines(AxisScale::Linear, Style::Curve)),
        ("markers", lines(AxisScale::Log, Style::Markers)),
        (
            "paths",
            ParameterPaths { title: title(), subtitle: subtitle(), x: x(), steps, parameters: parameters.collect() }
                .draw(),
        ),
        ("heat", HeatMap { title: title(), subtitle: subtitle(), value_title: title(), shape, values: cells }.draw()),
        (
            "ranking",
            Ranking {
                title: title(),
                subtitle: subtitle(),
                x: x(),
                series: vec![named(0), named(1)],
                rows: rows.collect(),
            }
            .draw(),
        ),
        (
            "scores",
            Distributions { title: title(), subtitle: subtitle(), x_title: title(), players: histograms.collect() }
                .draw(),
        ),
        ("tiles", TileRates { title: title(), subtitle: subtitle(), players: rates.collect() }.draw()),
    ];
    charts.into_iter().map(|(kind, picture)| (kind, picture.unwrap())).collect()
}

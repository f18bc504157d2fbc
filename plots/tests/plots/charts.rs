use tune2048_plots::chart::*;
use tune2048_plots::{Error, Estimate};

use crate::samples::{AWKWARD_NAME, every_kind};
use crate::svg::{assert_tidy, texts};

const EXTREMES: [f64; 15] = [
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    f64::MIN,
    5e-324,
    1e-300,
    -1e-9,
    0.0,
    1.0,
    1.0 + 1e-15,
    1.000_000_001,
    -3.5,
    21_137.0,
    9.9e11,
];

fn assert_all_tidy(name: &str, series: usize, numbers: &[f64]) {
    for (kind, picture) in every_kind(name, series, numbers) {
        let svg = picture.to_svg().unwrap();
        assert_tidy(&svg, &format!("{kind}, {series} series of {:?}", &numbers[..numbers.len().min(4)]));
        assert!(svg.len() < 2_000_000, "{kind} takes {} bytes", svg.len());
    }
}

fn assert_shows(picture: Result<Picture, Error>, wanted: &[&str]) {
    let texts = texts(&picture.unwrap().to_svg().unwrap());
    let mut rest = texts.iter();
    assert!(wanted.iter().all(|wanted| rest.any(|text| text == wanted)), "{wanted:?} are not in order in {texts:?}");
}

fn curve(points: impl IntoIterator<Item = (f64, f64)>) -> Lines {
    let points = points.into_iter().map(|(x, y)| Point::new(x, y));
    Lines { series: vec![Series::new("", Style::Curve, points)], ..Lines::default() }
}

#[test]
fn any_pair_of_extreme_numbers_draws_tidily() {
    for (index, &a) in EXTREMES.iter().enumerate() {
        assert_all_tidy("a", 1, &[a]);
        EXTREMES[index..].iter().for_each(|&b| assert_all_tidy("a", 3, &[a, b]));
    }
}

#[test]
fn many_series_long_names_and_many_points_draw_tidily() {
    let many: Vec<f64> = (0..20_000).map(|i| f64::from(i * 7919 % 100_003)).collect();
    assert_all_tidy("a", 2, &many);
    for series in [1, 2, 20, 60] {
        assert_all_tidy(&"Wide 名前 ".repeat(40), series, &many[..5]);
    }
}

#[test]
fn a_chart_without_data_says_so() {
    for (series, numbers) in [(0, &[][..]), (2, &[]), (2, &[f64::NAN, f64::INFINITY])] {
        every_kind("a", series, numbers).into_iter().for_each(|(_, p)| assert_shows(Ok(p), &["No data to draw"]));
    }
}

#[test]
fn names_stay_text() {
    for (_, picture) in every_kind(AWKWARD_NAME, 2, &[1.0, 2.0]) {
        assert_shows(Ok(picture), &[r#"=<b>&"x"|]]>\u{1b}[2J\u{0}\n\u{202e}\u{ffff}"#]);
    }
}

#[test]
fn the_same_data_gives_the_same_bytes() {
    let files = || every_kind("a", 9, &EXTREMES[7..]).into_iter().map(|(_, p)| (p.to_svg(), p.to_png()));
    assert!(files().eq(files()));
}

#[test]
fn an_svg_can_stand_inside_html() {
    for (kind, picture) in every_kind("Title", 2, &[1.0, 2.0]) {
        let svg = picture.to_svg().unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let [role, label] = ["role", "aria-label"].map(|name| document.root_element().attribute(name));
        assert_eq!((role, label), (Some("img"), Some("Title")), "{kind}");
        assert!(svg.starts_with("<svg") && !svg.contains("url(") && !svg.contains("href"), "{kind}");
    }
}

#[test]
fn noisy_dashed_lines_make_a_small_file() {
    let noise = || (0..5000).map(|i| Point::new(f64::from(i), f64::from(i % 2)));
    let chart = Lines { series: vec![Series::new("", Style::Thin, noise()); 28], ..Lines::default() };
    assert!(chart.draw().unwrap().to_svg().unwrap().len() < 2_000_000);
}

#[test]
fn every_png_decodes_with_its_title_and_its_data_in_ink() {
    for (kind, picture) in every_kind("Title", 8, &EXTREMES) {
        let mut reader = png::Decoder::new(std::io::Cursor::new(picture.to_png().unwrap())).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 1350);
        let (heading, body) = pixels.split_at(3 * 1350 * 55);
        assert!(heading.iter().filter(|&&channel| channel < 100).count() > 500, "{kind} has no title");
        assert!(body.chunks(3).filter(|rgb| rgb[0].abs_diff(rgb[2]) > 60).count() > 100, "{kind} has no colour");
    }
}

#[test]
fn axes_have_round_ticks_with_separators() {
    let mut chart = curve([(0.0, 0.002), (30_000.0, 0.3)]);
    chart.y.scale = AxisScale::Log;
    assert_shows(chart.draw(), &["0.002", "0.01", "0.1", "0.2", "0", "5,000", "30,000"]);
}

#[test]
fn thinning_keeps_a_lone_spike() {
    let svg = curve((0..100_000).map(|i| (f64::from(i), f64::from(i == 54_321)))).draw().unwrap().to_svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let line = document.descendants().find(|node| node.attribute("stroke") == Some("#0072B2")).unwrap();
    let points = line.attribute("points").unwrap().split_whitespace();
    let heights: std::collections::HashSet<_> = points.map(|point| point.split_once(',').unwrap().1).collect();
    assert_eq!(heights.len(), 2);
}

#[test]
fn crowded_labels_are_placed_or_counted() {
    let points = (0..40).map(|_| Point::new(1.0, 1.0).labelled("depth"));
    let chart = Lines { series: vec![Series::new("", Style::Markers, points)], ..Lines::default() };
    let placed = texts(&chart.draw().unwrap().to_svg().unwrap()).iter().filter(|text| *text == "depth").count();
    assert!(placed >= 4);
    assert_shows(chart.draw(), &[&format!("Labels left out for lack of room: {}", 40 - placed)]);
}

#[test]
fn heat_maps_of_any_shape_show_every_number() {
    let shapes: [&[usize]; 9] =
        [&[4, 4], &[16, 16], &[1, 256], &[256, 1], &[2, 128], &[7], &[3, 3, 3], &[4; 4], &[2; 8]];
    for shape in shapes {
        let values: Vec<f64> = (0..shape.iter().product()).map(|cell: usize| -100_000.0 - cell as f64).collect();
        let svg = HeatMap { shape: shape.to_vec(), values: values.clone(), ..HeatMap::default() }
            .draw()
            .unwrap()
            .to_svg()
            .unwrap();
        assert_tidy(&svg, &format!("{shape:?}"));
        let texts = texts(&svg);
        assert!(values.iter().all(|&value| texts.contains(&tune2048_text::format::number(value))), "{shape:?}");
    }
}

#[test]
fn data_that_cannot_fit_is_refused_by_name() {
    let mismatched = HeatMap { shape: vec![4, 4], values: vec![0.0; 15], ..HeatMap::default() };
    assert_eq!(mismatched.draw().unwrap_err().to_string(), "a heat map of shape [4, 4] cannot show 15 values");
    let crowded = Lines { series: vec![Series::default(); 201], ..Lines::default() };
    assert_eq!(crowded.draw().unwrap_err().to_string(), "cannot draw 201 series in one chart: the limit is 200");
}

#[test]
fn a_ranking_puts_the_highest_first_and_the_unknown_last() {
    let rows = [("unknown", f64::NAN), ("low", -5.0), ("high", 9.0)];
    let rows = rows.map(|(name, value)| RankingRow { name: name.into(), bars: vec![Some(value.into())] });
    assert_shows(
        Ranking { rows: rows.into(), ..Ranking::default() }.draw(),
        &["high", "low", "unknown", "9", "-5", "n/a"],
    );
}

#[test]
fn a_distribution_marks_its_median() {
    let counts = [vec![(3000.0, 2), (1000.0, 1), (2000.0, 1)], vec![(8.0, 1), (4.0, 2)], vec![(5.0, 0)]];
    let players = counts.map(|counts| Distribution { name: "a".into(), counts, median: None }).into();
    assert_shows(
        Distributions { players, ..Distributions::default() }.draw(),
        &["median about 2,500", "median about 4", "no games"],
    );
}

#[test]
fn tile_rates_start_at_the_last_certain_tile() {
    let rates = [(256, 1.0), (512, 1.0), (1024, 0.5), (2048, 0.1)].map(|(tile, rate)| (tile, Estimate::from(rate)));
    let chart =
        TileRates { players: vec![PlayerRates { name: "a".into(), rates: rates.into() }], ..TileRates::default() };
    assert_shows(chart.draw(), &["0%", "100%", "512", "1,024", "2,048"]);
    assert!(!texts(&chart.draw().unwrap().to_svg().unwrap()).contains(&"256".to_owned()));
}

#[test]
fn a_parameter_on_a_bound_is_flagged_in_words() {
    let path = ParameterPath {
        name: "ratio".into(),
        range: [0.0, 2.0],
        values: vec![1.0, 2.0],
        on_bound: true,
        ..Default::default()
    };
    let chart = ParameterPaths { steps: vec![0.0, 1.0], parameters: vec![path], ..Default::default() };
    assert_shows(chart.draw(), &["ratio", "2, on a bound"]);
}

//! Weights files that are read, and written.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use tune2048_game::{Board, Shape};
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::play_setting::Kind;
use tune2048_heuristic::weights::{IntendedRules, Problem, Provenance};
use tune2048_heuristic::{Loss, Preset, Search, TermUse, Weights};
use tune2048_search::{Engine, Player};

use crate::{analyze, player, preset};

pub const EVERY_KEY: &str = include_str!("../data/format-1/every-key.json");
const KAUFER: &str = r#"{
  "format": 1,
  "name": "kaufer",
  "terms": [
    { "term": "grid", "weights": [[1, 2, 3, 4], [2, 3, 4, 5], [3, 4, 5, 6], [4, 5, 6, 7]] },
    { "term": "empty", "weight": 20 },
    { "term": "smoothness", "weight": 5 }
  ],
  "loss": { "penalty": 0 },
  "search": { "depth": 3, "sampling": 5 }
}
"#;

pub fn read(text: impl AsRef<[u8]>) -> Weights {
    Weights::read(text.as_ref(), &Registry::default()).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn weights_in_a_markdown_fence_are_read() {
    for text in [
        format!("```json\n{KAUFER}```"),
        format!("Here is kaufer's file:\n\n~~~\n// tuned\n{KAUFER}~~~\n\nRun:\n```sh\ntune2048 eval it\n```\n"),
        format!("```JSON\n{KAUFER}```\n").replace('\n', "\r\n"),
    ] {
        assert_eq!(read(&text), read(KAUFER), "{text}");
    }
    let refusal = |text: String| Weights::read(text.as_bytes(), &Registry::default()).unwrap_err().to_string();
    assert!(refusal(format!("```\n{KAUFER}```\n```\n{KAUFER}```")).contains("several fenced blocks"));
    assert!(refusal(format!("Mine:\n```\n{}```", KAUFER.replace("name", "nome"))).contains("line 5, column 3"));
}

#[test]
fn saved_files_of_format_1_open_and_are_written_as_they_were() {
    for name in ["every-key.json", "node-budget.json"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1").join(name);
        let (weights, text) =
            (Weights::open(&path, &Registry::default()).unwrap(), std::fs::read_to_string(path).unwrap());
        assert_eq!(weights, serde_json::from_str(&text).unwrap());
        assert_eq!(weights.to_json(), text.replace("\r\n", "\n"));
    }
}

#[test]
fn short_terms_take_one_line_and_long_ones_a_line_a_row() {
    let mut weights = preset("kaufer", Shape::STANDARD, 3);
    (weights.description, weights.search.sampling) = (None, Some(5));
    assert_eq!(weights.to_json(), KAUFER);
    weights.terms[0].get_mut("weights").unwrap().numbers_mut().into_iter().for_each(|number| *number += 0.125);
    let spread = "    {\n      \"term\": \"grid\",\n      \"weights\": [\n        [1.125, 2.125, 3.125, 4.125],\n";
    assert!(weights.to_json().contains(spread), "{}", weights.to_json());
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = KAUFER.replace("kaufer", "käufer 🎲");
    let expected = read(&text);
    assert_eq!(expected.name.as_deref(), Some("käufer 🎲"));
    for (mark, line_end) in [("", "\r\n"), ("\u{feff}", "\r\n"), ("\u{feff}", "\n"), ("", "\r")] {
        let text = format!("{mark}// a comment\n{text}").replace('\n', line_end);
        assert_eq!(read(&text), expected);
        for order in [u16::to_le_bytes, u16::to_be_bytes].into_iter().filter(|_| !mark.is_empty()) {
            assert_eq!(read(text.encode_utf16().flat_map(order).collect::<Vec<_>>()), expected);
        }
    }
}

#[test]
fn a_file_may_be_typed_loosely() {
    let typed = r#"{ "$schema": "weights.schema.json", /* any order */
        "Search": { "sampling": 5e0, "DEPTH": 3.0, "cutoff": 0, "margin": null, },
        terms: [
            { "Weights": [[1, 2, 3, 4], [2, 3, 4, 5], [3, 4, 5, 6], [4, 5, 6, +7.,],], "term": "Grid" }, // the corner
            { 'term': 'empty', 'weight': 2E1 },
            { "term": "smoothness", "weight": .5e1 },
        ], "name": "kaufer", }"#;
    assert_eq!(read(typed), read(KAUFER));
    let reordered = EVERY_KEY.replace(r#""ratio": 0.25, "paths": 4"#, r#""paths": 4, "ratio": 0.25"#);
    assert_eq!(read(reordered).to_json(), read(EVERY_KEY).to_json());
    let budget = read(r#"{ "terms": [{ "term": "empty" }], "search": { "nodes": 1e6, "sampling": "All" } }"#);
    assert_eq!(budget.search, Search::default().with_nodes(1_000_000));
}

fn grid(numbers: &str) -> Weights {
    read(format!(r#"{{ "terms": [{{ "term": "grid", "weights": {numbers} }}] }}"#))
}

#[test]
fn a_nested_grid_gives_the_shape() {
    let shape = |numbers| grid(numbers).rules.shape.map(|shape| shape.to_string());
    assert_eq!(shape("[[1, 2, 3], [4, 5, 6]]").unwrap(), "2x3");
    assert_eq!(shape("[[1, 2, 3, 4]]").unwrap(), "1x4");
    assert_eq!(shape("[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]").unwrap(), "2x2x2");
    assert_eq!(shape("[[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]]"), None);
    assert_eq!(read(KAUFER).rules.shape, None);
}

#[test]
fn a_flat_grid_waits_for_its_shape_and_then_plays_as_a_nested_one() {
    let (mut flat, nested) = (grid("[1, 2, 3, 4, 5, 6]"), grid("[[1, 2, 3], [4, 5, 6]]"));
    let misfit = Player::new(&flat, &Registry::default()).unwrap_err();
    assert!(matches!(misfit.problem, Problem::Misfit { .. }), "{misfit}");
    flat.rules.shape = nested.rules.shape;
    let (mut engine, board): (_, Board) = (Engine::new(), "2 0 4 / 8 16 0".parse().unwrap());
    assert_eq!(analyze(&mut engine, &player(&flat), &board), analyze(&mut engine, &player(&nested), &board));
}

#[test]
fn every_preset_reads_back_equal_on_every_shape() {
    for shape in ["4x4", "3x3", "1x4", "4x1", "2x3x4", "16x16"] {
        for preset in Preset::all().iter().filter(|preset| preset.fits(shape.parse().unwrap())) {
            let weights = preset.weights(shape.parse().unwrap());
            assert_eq!(read(weights.to_json()), weights);
        }
    }
}

fn finite() -> impl Strategy<Value = f64> {
    use prop::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    prop_oneof![POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO, any::<i64>().prop_map(|whole| whole as f64), -9.0..9.0]
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(any::<char>(), 0..12).prop_map(String::from_iter)
}

fn reads_or_is_refused_printably(bytes: &[u8]) -> bool {
    match Weights::read(bytes, &Registry::default()) {
        Ok(weights) => read(weights.to_json()) == weights,
        Err(error) => !error.to_string().contains(char::is_control),
    }
}

const PIECES: &[&str] = &[
    "", "[", "]", "{", "}", ",", ":", "\"", "'", "\\", "\\u", "\\ud800", "\\u001b", "\u{1b}", "\u{9b}", "é", "/*",
    "//", "-", ".", "0", "1e999", "NaN", "null", "[]", "[[]]", "\r", "x",
];

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_written_reads_back_equal(
        cells in prop::collection::vec(finite(), 16), numbers in [finite(), finite(), finite()],
        name in text(), label in text(), games: u64,
    ) {
        // Larger numbers than these overflow the search, and are refused.
        let playable = |number: f64| number % 1e290;
        let cells: Vec<f64> = cells.into_iter().map(playable).collect();
        let mut grid = TermUse::new("grid").with("weights", cells).with("power", numbers[0] % 1.5);
        grid.label = Some(label);
        let (mut weights, mut tuned) = (Weights::new(vec![grid]), Provenance::default());
        (tuned.command, tuned.games, tuned.ci95) = (name.clone(), games, Some([numbers[1], numbers[2]]));
        (weights.name, weights.loss, weights.tuned) = (Some(name), Loss::Floor(playable(numbers[1])), Some(tuned));
        prop_assert!(!weights.to_json().contains(|c: char| c.is_control() && c != '\n'));
        prop_assert_eq!(read(weights.to_json()), weights);
    }

    #[test]
    fn any_bytes_are_read_or_refused(bytes: Vec<u8>) {
        prop_assert!(reads_or_is_refused_printably(&bytes));
    }

    #[test]
    fn a_damaged_file_is_read_or_refused(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, prop::sample::select(PIECES)), 1..3),
        shaped: bool,
    ) {
        let mut bytes = Vec::from(if shaped { EVERY_KEY } else { KAUFER });
        for (place, length, piece) in edits {
            let start = place.index(bytes.len() - length);
            bytes.splice(start..start + length, piece.bytes());
        }
        prop_assert!(reads_or_is_refused_printably(&bytes));
    }
}

#[test]
fn serde_reads_what_the_reader_of_files_reads() {
    let serde = |text: &str| serde_json::from_str::<Weights>(text).map_err(|error| error.to_string());
    let all_cells = r#"{ "terms": [{ "term": "empty" }], "Search": { "sampling": "all" } }"#;
    for text in [KAUFER, all_cells, &read(EVERY_KEY).to_json()] {
        assert_eq!(serde(text), Ok(read(text)));
    }
    let mut switched_off = read(KAUFER);
    switched_off.search.cutoff = Some(0.0);
    assert_eq!(serde(&switched_off.to_json()), Ok(switched_off), "a checkpoint must come back as it was");
    for (key, cause) in [(r#""format": 99"#, "upgrade"), (r#""search": { "depth": 0 }"#, "search.depth")] {
        let error = serde(&format!(r#"{{ "terms": [{{ "term": "empty" }}], {key} }}"#)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_search_setting_and_rule_is_described_and_takes_the_largest_value_of_its_kind() {
    let schema = Weights::schema(&Registry::default());
    for (name, settings) in [("Search", Search::SETTINGS), ("IntendedRules", IntendedRules::SETTINGS)] {
        let fields: Vec<_> = schema["definitions"][name]["properties"].as_object().unwrap().keys().collect();
        assert_eq!(fields, settings.iter().map(|setting| setting.key).collect::<Vec<_>>());
        for setting in settings {
            assert_eq!(setting.flag, setting.key.replace('_', "-"));
            let (value, text) = match setting.kind {
                Kind::Tile => (json!(1_u64 << 52), (1_u64 << 52).to_string()),
                Kind::Count(most) => (json!(most), most.to_string()),
                Kind::Cells => (json!(u32::MAX), u32::MAX.to_string()),
                Kind::Probability | Kind::Amount => (json!(1), "1".to_owned()),
                Kind::Choice(words) => (json!(words[words.len() - 1]), words[words.len() - 1].to_owned()),
                Kind::Shape => (json!("3x5"), "3x5".to_owned()),
                Kind::Spawn => (json!("2:0.5,8:0.5"), "2:0.5,8:0.5".to_owned()),
            };
            let group = if name == "Search" { "search" } else { "rules" };
            let weights = read(json!({ "terms": [{ "term": "empty" }], group: { setting.key: value } }).to_string());
            let (search, rules) = (weights.search.spelt_out(), weights.rules.complete());
            assert_eq!(if name == "Search" { setting.text(&search) } else { setting.text(&rules) }, Some(text));
        }
    }
}

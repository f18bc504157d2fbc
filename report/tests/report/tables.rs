use serde_json::{Value, json};
use tune2048_plots::Estimate;
use tune2048_report::table::{Cell, Table};

use crate::AWKWARD_NAME;

fn scores() -> Table {
    let mut table = Table::new(["Player", "Mean", "2048"]);
    table.row([Cell::text("名前"), Cell::estimate(Estimate::new(2000.5, 1900.5, 2100.5)), Cell::percent(0.5)]);
    table.row([Cell::text("a,b"), Cell::number(-3.0)]);
    table
}

fn column_of(names: &[&str]) -> Table {
    let mut table = Table::new(["@"]);
    for name in names {
        table.row([Cell::text(*name)]);
    }
    table
}

#[test]
fn terminal_text_aligns_by_display_width() {
    let expected = "\
Player         Mean   2048
------  -----------  -----
名前    2,000 ± 100  50.0%
a,b              -3
";
    assert_eq!(scores().to_text(), expected);
}

#[test]
fn markdown_carries_the_alignment() {
    let markdown = scores().to_markdown();
    assert_eq!(markdown.lines().nth(1), Some("| ------ | ----------: | ----: |"));
}

#[test]
fn csv_and_json_hold_plain_numbers_and_interval_ends() {
    let csv = "Player,Mean,Mean low,Mean high,2048\n名前,2000.5,1900.5,2100.5,0.5\n\"a,b\",-3.0,,,\n";
    assert_eq!(scores().to_csv(), csv);
    let rows: Value = serde_json::from_str(&scores().to_json()).unwrap();
    assert_eq!(rows[1], json!({"Player": "a,b", "Mean": -3.0, "Mean low": null, "Mean high": null, "2048": null}));
}

#[test]
fn repeated_headers_and_long_rows_lose_nothing() {
    let mut table = Table::new(["n", "n"]);
    table.row([Cell::number(f64::NAN)]).row([1, 2, u64::MAX].map(Cell::count));
    let rows: Value = serde_json::from_str(&table.to_json()).unwrap();
    assert_eq!(rows, json!([{"n": null, "n-2": null, "": null}, {"n": 1, "n-2": 2, "": u64::MAX}]));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let csv = column_of(&["=1+1", "+1", "-1", " @a", "\t=1", "a-b"]).to_csv();
    assert_eq!(csv, "'@\n'=1+1\n'+1\n'-1\n' @a\n\\t=1\na-b\n");
}

#[test]
fn names_stay_text_in_a_terminal_markdown_and_json() {
    let table = column_of(&[AWKWARD_NAME]);
    assert_eq!(table.to_text().lines().nth(2), Some(r#"=<b>&"x"|]]>\u{1b}[2J\u{0}\n\u{202e}\u{ffff}"#));
    let escaped = r#"| =\<b\>\&"x"\|\]\]\>\\u{1b}\[2J\\u{0}\\n\\u{202e}\\u{ffff} |"#;
    assert_eq!(table.to_markdown().lines().nth(2), Some(escaped));
    assert_eq!(serde_json::from_str::<Value>(&table.to_json()).unwrap(), json!([{"@": AWKWARD_NAME}]));
}

//! Search settings and rules, in words.

use serde_json::{Value, json};
use tune2048_game::Rules;
use tune2048_heuristic::Search;
use tune2048_heuristic::weights::IntendedRules;
use tune2048_heuristic::weights::play_setting::PlaySetting;
use tune2048_text::format;

/// Each setting that is on, such as `depth 3` and `sampling 4`, after its key.
pub fn named_search_words(search: &Search) -> Vec<(&'static str, String)> {
    let values = json!(search.spelt_out());
    let words = |setting: &PlaySetting| match (setting.key, &values[setting.key]) {
        ("nodes", Value::Number(nodes)) => Some(format!("{} nodes a move", format::count(nodes.as_u64()?))),
        (key, Value::Number(number)) => Some(format!("{key} {}", format::number(number.as_f64()?))),
        (key, word) => Some(format!("{key} {}", word.as_str()?)),
    };
    Search::SETTINGS.iter().filter_map(|setting| Some((setting.key, words(setting)?))).collect()
}

/// How far it looks: `depth 3`, or `40,000 nodes`.
pub fn reach_words(search: &Search) -> String {
    search
        .fixed_depth()
        .map_or_else(|| format::counted(search.nodes.unwrap_or(0), "node"), |depth| format!("depth {depth}"))
}

pub fn search_words(search: &Search) -> Vec<String> {
    named_search_words(search).into_iter().map(|(_, words)| words).collect()
}

/// The rules that are not standard.
pub(crate) fn rule_words(rules: &Rules) -> Vec<String> {
    let words = |rule: &PlaySetting| match rule
        .text(rules)
        .filter(|text| rule.text(&Rules::default()).as_ref() != Some(text))?
    {
        _ if rule.key == "max_moves" => Some(format!("at most {}", format::counted(rules.max_moves.into(), "move"))),
        text => Some(format!("{} {text}", rule.key)),
    };
    IntendedRules::SETTINGS.iter().filter_map(words).collect()
}

/// `what`, then the search settings, the rules that are not standard, and the seed.
pub(super) fn sentence(what: String, search: Vec<String>, rules: &Rules, seed: u64) -> String {
    format!("{what}; {}.", [search, rule_words(rules), vec![format!("seed {seed}")]].concat().join(", "))
}

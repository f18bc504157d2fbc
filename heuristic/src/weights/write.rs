//! The one writer of weights files.

use serde_json::{Value, json};

use super::Weights;

/// A list or an object that would pass this column gets a line for each item.
const WIDTH: usize = 100;
const INDENT: usize = 2;

impl Weights {
    /// The text of its weights file. Every number reads back exactly.
    pub fn to_json(&self) -> String {
        let mut tree = serde_json::to_value(self).expect("weights hold only text keys");
        if let Some(keys) = tree.as_object_mut().filter(|_| self.network.is_some() && self.terms.is_empty()) {
            keys.retain(|key, _| key != "terms" && key != "loss");
        }
        spread(&tree, 0) + "\n"
    }

    /// How many numbers that file holds in its terms, its phases and its loss rule.
    pub fn numbers(&self) -> usize {
        numbers_in(&json!([self.terms, self.phases, self.loss]))
    }
}

fn numbers_in(value: &Value) -> usize {
    usize::from(value.is_number()) + items(value).into_iter().map(|(_, item)| numbers_in(item)).sum::<usize>()
}

/// The items of a list or the members of an object, each with the text that leads up to it.
fn items(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::Array(items) => items.iter().map(|item| (String::new(), item)).collect(),
        Value::Object(members) => members.iter().map(|(key, item)| (quoted(key) + ": ", item)).collect(),
        _ => Vec::new(),
    }
}

fn spread(value: &Value, indent: usize) -> String {
    let inner = indent + INDENT;
    let line = |(lead, item): (String, &Value)| {
        let compact = one_line(item);
        let fits = inner + lead.len() + compact.chars().count() < WIDTH;
        let text = match item {
            Value::Array(items) if items.iter().all(Value::is_number) => compact,
            Value::Array(items) if items.iter().any(Value::is_object) => spread(item, inner),
            Value::Array(_) | Value::Object(_) if !fits => spread(item, inner),
            _ => compact,
        };
        format!("{:inner$}{lead}{text}", "")
    };
    let lines: Vec<String> = items(value).into_iter().map(line).collect();
    let (open, close) = if value.is_array() { ('[', ']') } else { ('{', '}') };
    format!("{open}\n{}\n{:indent$}{close}", lines.join(",\n"), "")
}

fn one_line(value: &Value) -> String {
    let inside = || items(value).into_iter().map(|(lead, item)| lead + &one_line(item)).collect::<Vec<_>>().join(", ");
    match value {
        Value::Array(_) => format!("[{}]", inside()),
        Value::Object(_) => format!("{{ {} }}", inside()),
        Value::String(text) => quoted(text),
        _ => value.to_string().trim_end_matches(".0").to_owned(),
    }
}

/// JSON lets the control characters from 127 up stand as they are, but a terminal would obey them.
fn quoted(text: &str) -> String {
    let escaped = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    Value::from(text).to_string().chars().map(escaped).collect()
}

//! The JSON Schema of weights files, for editors and other programs.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};
use tune2048_formula::Per;

use super::Weights;
use crate::limits::MAX_TERMS;
use crate::term::Written;
use crate::term::sizes::{USUAL_GROWTH, growth};
use crate::term::{Choice, Extent, Parameter, Registry, Term};

impl Weights {
    /// The JSON Schema (draft 7) of files that use the terms of `registry`, with names in their usual letter case.
    pub fn schema(registry: &Registry) -> Value {
        // Strict validators refuse formats such as `uint32`.
        let without_formats = RecursiveTransform(|schema: &mut Schema| _ = schema.remove("format"));
        let generator = SchemaSettings::draft07().with_transform(without_formats).into_generator();
        let mut schema = generator.into_root_schema_for::<Self>().to_value();
        schema["title"] = json!("tune2048 weights");
        schema["properties"]["$schema"] =
            json!({ "description": "Where an editor finds this schema.", "type": "string" });
        let has_formulas = registry.find(Written::TERM).is_err();
        let terms = &mut schema["properties"]["terms"];
        terms["minItems"] = json!(1);
        terms.as_object_mut().map(|keys| keys.shift_remove("default"));
        terms["maxItems"] = json!(MAX_TERMS);
        terms["items"] = json!({
            "type": "object",
            "required": ["term"],
            "properties": {
                "term": { "enum": registry.terms().iter().map(Term::name).chain(has_formulas.then_some(Written::TERM)).collect::<Vec<_>>() },
                "label": { "description": "Tells two uses of a term apart.", "type": ["string", "null"] },
            },
            "allOf": registry.terms().iter().map(own_keys).chain(has_formulas.then(formula_keys)).collect::<Vec<_>>(),
        });
        schema["oneOf"] = json!([{ "required": ["terms"] }, { "required": ["network"] }]);
        schema["definitions"]["Phase"]["properties"]["terms"] = json!({ "$ref": "#/properties/terms" });
        schema["definitions"]["Numbers"] = json!({ "type": ["number", "array"], "items": numbers() });
        schema
    }
}

/// With `if` rather than `oneOf`, a validator names the faulty key instead of every term that does not match.
fn own_keys(term: &Term) -> Value {
    let mut properties = json!({ "term": { "description": term.summary() }, "label": true });
    term.parameters().iter().for_each(|known| properties[&known.name] = parameter(known));
    term.choices().iter().for_each(|known| properties[&known.name] = choice(known));
    json!({
        "if": { "properties": { "term": { "const": term.name() } }, "required": ["term"] },
        "then": { "properties": properties, "additionalProperties": false },
    })
}

fn formula_keys() -> Value {
    let range = json!({ "type": "array", "minItems": 2, "maxItems": 3, "items": [{ "type": "number" }, { "type": "number" }, { "enum": ["log", "linear"] }] });
    let mut properties = json!({
        "term": { "description": "The sum of a formula over the places of a board." },
        "label": true,
        "per": { "description": "The places.", "enum": Per::ALL },
        "value": { "description": "The formula, in the syntax of Python.", "type": "string" },
        "weight": parameter(&Parameter::weight(1.0)),
        "parameters": { "description": "The formula's own numbers.", "type": "object", "additionalProperties": { "type": "number" } },
        "ranges": { "description": "Where each number is tuned.", "type": "object", "additionalProperties": range },
    });
    for list in
        Per::ALL.into_iter().filter_map(Extent::of_places).map(crate::term::factors).chain([growth(USUAL_GROWTH)])
    {
        properties[&list.name] = parameter(&list);
    }
    json!({
        "if": { "properties": { "term": { "const": Written::TERM } }, "required": ["term"] },
        "then": { "properties": properties, "required": ["per", "value"], "additionalProperties": false },
    })
}

fn parameter(parameter: &Parameter) -> Value {
    match parameter.extent {
        Extent::One => json!({ "description": parameter.summary, "type": "number" }),
        _ => json!({ "description": parameter.summary, "type": ["number", "array"], "items": numbers() }),
    }
}

fn numbers() -> Value {
    json!({ "$ref": "#/definitions/Numbers" })
}

fn choice(choice: &Choice) -> Value {
    let words = choice.options.iter().map(|option| json!(option));
    let numbers = choice.options.iter().filter_map(|option| option.parse().ok().map(Value::Number));
    json!({ "description": choice.summary, "enum": numbers.chain(words).collect::<Vec<_>>() })
}

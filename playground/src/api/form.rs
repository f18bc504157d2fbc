//! Weights as the page edits them. Their form comes from the term registry.

use serde_json::{Value, json};
use tune2048_app::requests::Export;
use tune2048_app::{Language, PlayerRef};
use tune2048_formula::{Per, function_names, names};
use tune2048_game::Shape;
use tune2048_heuristic::term::{Choice, Extent, Parameter};
use tune2048_heuristic::{Preset, Setting, TermUse, Weights};

use crate::Playground;
use crate::reply::{Outcome, Refusal, Reply};

pub fn catalog(playground: &Playground, reply: &Reply) -> Outcome {
    let players = playground.players.iter().map(|(name, weights)| json!({ "name": name, "weights": weights }));
    let terms =
        playground.registry.terms().iter().map(|term| json!({ "name": term.name(), "summary": term.summary() }));
    reply.send(json!({
        "players": players.collect::<Value>(),
        "terms": terms.collect::<Value>(),
        "names": Per::ALL.into_iter().map(|per| (per.name(), names(per))).collect::<Value>(),
        "functions": function_names().collect::<Value>(),
        "seed": playground.seed.to_string(),
    }));
    Ok(())
}

pub fn check(playground: &Playground, weights: &Value, shape: Option<&str>, reply: &Reply) -> Outcome {
    let (mut weights, mut reset) = (playground.weights(weights)?, Vec::new());
    if let Some(shape) = shape {
        let (shape, own) =
            (shape.parse().map_err(|error| Refusal::at("rules.shape", error))?, weights.rules.complete().shape);
        if shape != own && (weights.network.is_some() || preset_of(&weights).is_some_and(|preset| !preset.fits(shape)))
        {
            return Err(Refusal::at("rules.shape", format!("this player is for {own} only")));
        }
        reset = reshape(playground, &mut weights, shape);
    }
    let mut checked = describe(playground, &weights)?;
    checked["reset"] = reset.into();
    reply.send(checked);
    Ok(())
}

pub fn read(playground: &Playground, bytes: &[u8], reply: &Reply) -> Outcome {
    let weights = playground.with_offered_network(Weights::read(bytes, playground.registry).map_err(Refusal::new)?)?;
    describe(playground, &weights).map(|checked| reply.send(checked))
}

pub fn export(playground: &Playground, weights: &Value, language: &str, reply: &Reply) -> Outcome {
    let language: Language = language.parse().map_err(|error| Refusal::at("language", error))?;
    let player = PlayerRef::Given("the player".to_owned(), playground.weights(weights)?.into());
    let request = Export { language: Some(language), ..Export::of(player) };
    let file = request.run(&playground.context(&reply.cancel, &|_| {})).map_err(Refusal::new)?;
    reply.send(json!({ "file": file, "extension": language.extension() }));
    Ok(())
}

/// The preset that has just these numbers.
pub fn preset_of(weights: &Weights) -> Option<Preset> {
    let preset = Preset::find(weights.name.as_deref()?).ok()?;
    let own = preset.weights(weights.rules.complete().shape);
    (own.terms == weights.terms && own.loss == weights.loss && own.phases == weights.phases).then_some(preset)
}

/// A preset has numbers for every shape. Otherwise, the lists that depend on the shape return to their defaults.
/// Gives the labels of the terms whose lists did.
fn reshape(playground: &Playground, weights: &mut Weights, shape: Shape) -> Vec<String> {
    let mut reset = Vec::new();
    if shape == weights.rules.complete().shape {
        return reset;
    }
    if let Some(preset) = preset_of(weights) {
        let rebuilt = preset.weights(shape);
        (weights.terms, weights.phases) = (rebuilt.terms, rebuilt.phases);
    } else {
        for terms in weights.term_lists_mut() {
            for (label, used) in Weights::new(terms.clone()).labels().into_iter().zip(terms) {
                for parameter in playground.registry.term_of(used).iter().flat_map(|term| term.parameters()) {
                    let is_shaped = !matches!(parameter.extent, Extent::One | Extent::Bands);
                    if is_shaped && matches!(used.get(&parameter.name), Some(Setting::List(_))) {
                        used.set(&parameter.name, parameter.default(shape));
                        reset.extend((!reset.contains(&label)).then(|| label.clone()));
                    }
                }
            }
        }
    }
    (weights.rules.shape, weights.tuned) = (Some(shape), None);
    reset
}

/// The weights, their file, their rules, and the fields of each term: their own, and then those of each phase.
pub fn describe(playground: &Playground, weights: &Weights) -> Outcome<Value> {
    let rules = playground.player(weights)?.rules().clone();
    let term = |(used, label): (&TermUse, String)| {
        let term = playground.registry.term_of(used).map_err(Refusal::new)?;
        Ok(json!({
            "label": label,
            "summary": term.summary(),
            "parameters": term.parameters().iter().map(|it| parameter(it, used, rules.shape)).collect::<Value>(),
            "choices": term.choices().iter().map(|it| choice(it, used)).collect::<Value>(),
        }))
    };
    let of_phase = |phase: usize| {
        let weights = weights.in_phase(phase.checked_sub(1));
        weights.terms.iter().zip(weights.labels()).map(term).collect::<Outcome<Value>>()
    };
    let terms = (0..=weights.phases.len()).map(of_phase).collect::<Outcome<Value>>()?;
    Ok(json!({ "weights": weights, "file": weights.to_json(), "rules": rules, "terms": terms }))
}

/// A parameter's numbers in rows, with one number that stands for a whole list written out.
fn parameter(parameter: &Parameter, used: &TermUse, shape: Shape) -> Value {
    let setting = used.get(&parameter.name).cloned().unwrap_or_else(|| parameter.default(shape));
    let mut numbers = setting.numbers().unwrap_or_default().into_iter().cycle();
    let row = |length| numbers.by_ref().take(length).collect();
    let rows: Vec<Vec<f64>> = parameter.extent.groups(shape).into_iter().map(row).collect();
    json!({
        "name": parameter.name,
        "summary": parameter.summary,
        "extent": parameter.extent,
        "is_nested": used.formula().is_some_and(|formula| formula.parameters.contains(&parameter.name)),
        "unused": parameter.optional && used.get(&parameter.name).is_none(),
        "rows": rows,
    })
}

fn choice(choice: &Choice, used: &TermUse) -> Value {
    let chosen = match used.get(&choice.name) {
        Some(Setting::Number(number)) => number.to_string(),
        Some(Setting::Word(word)) => word.clone(),
        _ => String::new(),
    };
    let chosen = choice.options.iter().position(|option| option.eq_ignore_ascii_case(&chosen)).unwrap_or(0);
    json!({ "name": choice.name, "summary": choice.summary, "options": choice.options, "chosen": chosen })
}

//! What the keys of one term mean.

use jsonc_parser::ast::Value;
use tune2048_formula::Per;

use super::node::{Fault, Node, optional};
use crate::term::{Range, Registry, Scale, Term, Written};
use crate::weights::Problem;
use crate::weights::play_setting::chosen;
use crate::{Setting, TermUse, UnknownName};

pub(super) fn term_use(node: &Node, registry: Option<&Registry>) -> Result<TermUse, Fault> {
    node.value.as_object().ok_or_else(|| node.wrong_type(r#"an object such as { "term": "empty" }"#))?;
    let name = node.member("term").ok_or_else(|| unnamed_term(node, registry))?;
    let text = name.text()?;
    // A program's own term of that name comes first.
    let is_formula = text.eq_ignore_ascii_case(Written::TERM);
    match registry.map(|registry| registry.find(&text)) {
        Some(Ok(term)) => term_with_keys(node, term.name(), term.keys().chain(["label", "term"]).collect()),
        Some(Err(_)) if is_formula => formula(node),
        Some(Err(unknown)) => {
            let names = unknown.valid.iter().map(String::as_str).chain([Written::TERM]);
            Err(name.fault(Problem::Unknown(UnknownName::new("term", &text, names))))
        }
        None if is_formula && node.member("per").is_some() => formula(node),
        None => term_with_keys(node, &text, node.children().map(|child| child.key).collect()),
    }
}

fn formula(node: &Node) -> Result<TermUse, Fault> {
    let per = node.member("per").ok_or_else(|| node.fault(Problem::MissingKey("per")))?;
    let names = Per::ALL.map(Per::name);
    let name = chosen(&names, &per.text()?).map_err(|unknown| per.fault(Problem::Unknown(unknown)))?;
    let per = Per::ALL.into_iter().find(|per| per.name() == name).unwrap_or(Per::Cell);
    let factors_key = Written::factors_key(per);
    let keys = ["term", "per", "label", "value", "weight", "growth", "parameters", "ranges"];
    node.members(&keys.into_iter().chain(factors_key.as_deref()).collect::<Vec<_>>())?;
    let member = |key: &str| node.member(key).and_then(Node::unless_null);
    let entries = |key: &str| optional(member(key), Node::entries).map(Option::unwrap_or_default);

    let mut used = TermUse::new(Written::TERM);
    used.label = optional(member("label"), Node::text)?;
    for key in ["weight"].into_iter().chain(factors_key.as_deref()) {
        optional(node.member(key), setting)?.into_iter().for_each(|setting| used.set(key, setting));
    }
    let mut parameters = Vec::<String>::new();
    for parameter in entries("parameters")? {
        Written::check_parameter(per, parameter.key, &parameters)
            .map_err(|it| parameter.fault(Problem::Parameter(it)))?;
        used.set(parameter.key, parameter.number()?);
        parameters.push(parameter.key.to_owned());
    }
    let value = member("value").ok_or_else(|| node.fault(Problem::MissingKey("value")))?;
    let mut formula =
        Written::new(per, value.text()?, parameters).map_err(|error| value.fault(Problem::Formula(error)))?;
    if let Some(growth) = node.member("growth") {
        if !formula.has_growth() {
            let cause =
                "this sets the sizes of a formula that calls size, and has no parameter of this name: remove it";
            return Err(growth.fault(Problem::Parameter(cause)));
        }
        used.set("growth", setting(&growth)?);
    }
    let own_keys = ["weight"].into_iter().chain(formula.has_growth().then_some("growth")).map(str::to_owned);
    let tuned: Vec<String> = formula.parameters.iter().cloned().chain(own_keys).chain(factors_key).collect();
    let tuned: Vec<&str> = tuned.iter().map(String::as_str).collect();
    for (place, member) in optional(member("ranges"), |ranges| ranges.members(&tuned))?.unwrap_or_default() {
        formula.ranges.insert(tuned[place].to_owned(), range(&member)?);
    }
    used.formula = Some(formula.into());
    Ok(used)
}

fn range(node: &Node) -> Result<Range, Fault> {
    let expected = r#"[low, high] with low below high, within ±1e100, and perhaps "log" or "linear" after them"#;
    let refusal = || node.fault(Problem::WrongType { expected, found: "something else" });
    let items: Vec<Node> = node.value.as_array().map(|_| node.children().collect()).unwrap_or_default();
    let ([low, high] | [low, high, _]) = &items[..] else { return Err(refusal()) };
    let ends = [low.number()?, high.number()?];
    let scale = match items.get(2).map(Node::text).transpose()?.map(|word| word.to_lowercase()).as_deref() {
        None => None,
        Some("log") => Some(Scale::Log),
        Some("linear") => Some(Scale::Linear),
        Some(_) => return Err(refusal()),
    };
    if -1e100 <= ends[0] && ends[0] < ends[1] && ends[1] <= 1e100 { Ok((ends, scale)) } else { Err(refusal()) }
}

fn term_with_keys(node: &Node, name: &str, keys: Vec<&str>) -> Result<TermUse, Fault> {
    let mut used = TermUse::new(name);
    let mut members = node.members(&keys)?;
    // In the term's own order, so that the order in a file changes nothing that is made from it.
    members.sort_by_key(|&(place, _)| place);
    for (place, member) in members {
        match keys[place] {
            "term" => {}
            "label" => used.label = optional(member.unless_null(), Node::text)?,
            key => used.set(key, setting(&member)?),
        }
    }
    Ok(used)
}

/// A key that no term takes is likely `term`, misspelt.
fn unnamed_term(node: &Node, registry: Option<&Registry>) -> Fault {
    let known = || {
        registry.into_iter().flat_map(Registry::terms).flat_map(Term::keys).chain([
            "label",
            "per",
            "value",
            "parameters",
        ])
    };
    match node.children().find(|child| !known().any(|key| key.eq_ignore_ascii_case(child.key))) {
        Some(stray) if registry.is_some() => stray.unknown_key(&["term"]),
        _ => node.fault(Problem::MissingKey("term")),
    }
}

/// A null is refused rather than given the default, since programs write NaN as null.
fn setting(node: &Node) -> Result<Setting, Fault> {
    match node.value {
        Value::StringLit(_) => node.text().map(Setting::Word),
        Value::NumberLit(_) | Value::Array(_) => numbers(node),
        _ => Err(node.wrong_type("a number, a list of numbers or the name of an option")),
    }
}

fn numbers(node: &Node) -> Result<Setting, Fault> {
    match node.value {
        Value::Array(_) => node.list(numbers).map(Setting::List),
        _ => node.number().map(Setting::Number),
    }
}

//! What each key of a weights file means.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tune2048_game::{Shape, Spawn};

use super::node::{Fault, Node, optional};
use super::term::term_use;
use crate::limits::FORMAT;
use crate::term::Registry;
use crate::weights::play_setting::{Kind, PlaySetting, chosen, is_tile};
use crate::weights::{IntendedRules, NetworkFile, Phase, PhaseRule, Problem, Provenance};
use crate::{Loss, Search, UnknownName, Weights};

/// Without a registry, terms are taken as they are written.
pub(super) fn weights(root: &Node, registry: Option<&Registry>) -> Result<Weights, Fault> {
    // A newer format may have keys that this one lacks, so it is checked first.
    let format = optional(root.member("format").and_then(Node::unless_null), format)?;
    if root.member("function").and(root.member("parameters")).is_some() {
        return Err(root.fault(Problem::ParametersOnly));
    }
    let [_, name, description, terms, network, loss, phases, search, rules, tuned, schema] = root.fields([
        "format",
        "name",
        "description",
        "terms",
        "network",
        "loss",
        "phases",
        "search",
        "rules",
        "tuned",
        "$schema",
    ])?;
    optional(schema, Node::text)?;
    if terms.is_none() && network.is_none() {
        return Err(root.fault(Problem::MissingKey("terms")));
    }
    let loss = optional(loss, self::loss)?.unwrap_or_default();
    Ok(Weights {
        format: format.unwrap_or(FORMAT),
        name: optional(name, Node::text)?,
        description: optional(description, Node::text)?,
        terms: optional(terms, |terms| terms.list(|node| term_use(node, registry)))?.unwrap_or_default(),
        network: optional(network, self::network)?,
        loss,
        phases: optional(phases, |phases| phases.list(|node| phase(node, loss, registry)))?.unwrap_or_default(),
        search: optional(search, |node| play_settings(node, Search::SETTINGS))?.unwrap_or_default(),
        rules: optional(rules, |node| play_settings(node, IntendedRules::SETTINGS))?.unwrap_or_default(),
        tuned: optional(tuned, provenance)?,
    })
}

fn format(node: &Node) -> Result<u32, Fault> {
    match node.whole(1, u32::MAX)? {
        newer if newer > FORMAT => Err(node.fault(Problem::NewerFormat(newer))),
        _ => Ok(FORMAT),
    }
}

fn network(node: &Node) -> Result<NetworkFile, Fault> {
    let [tuples, tables, sha256] = node.fields(["tuples", "tables", "sha256"])?;
    let missing = |key| node.fault(Problem::MissingKey(key));
    let tuples = tuples.ok_or_else(|| missing("tuples"))?;
    Ok(NetworkFile::new(
        tuples.list(Node::text)?.try_into().map_err(|error| tuples.fault(Problem::Network(error)))?,
        tables.ok_or_else(|| missing("tables"))?.text()?.into(),
        sha256.ok_or_else(|| missing("sha256"))?.text()?,
    ))
}

fn loss(node: &Node) -> Result<Loss, Fault> {
    node.value.as_object().ok_or_else(|| node.wrong_type(r#"an object such as { "penalty": 1000 }"#))?;
    match node.members(&["penalty", "value", "floor"])?.as_slice() {
        [(0, penalty)] => penalty.number().map(Loss::Penalty),
        [(1, value)] => value.number().map(Loss::Value),
        [(_, floor)] => floor.number().map(Loss::Floor),
        _ => Err(node.fault(Problem::LossRule)),
    }
}

fn phase(node: &Node, own_loss: Loss, registry: Option<&Registry>) -> Result<Phase, Fault> {
    let [when, terms, loss] = node.fields(["when", "terms", "loss"])?;
    let when = when.ok_or_else(|| node.fault(Problem::MissingKey("when")))?;
    let [tiles, at_least] = when.fields(["tiles", "at_least"])?;
    let missing = |key| when.fault(Problem::MissingKey(key));
    Ok(Phase {
        when: PhaseRule {
            tiles: tiles.ok_or_else(|| missing("tiles"))?.whole(1, PhaseRule::MAX_TILES)?,
            at_least: tile(&at_least.ok_or_else(|| missing("at_least"))?)?,
        },
        terms: terms.ok_or_else(|| node.fault(Problem::MissingKey("terms")))?.list(|node| term_use(node, registry))?,
        loss: optional(loss, self::loss)?.unwrap_or(own_loss),
    })
}

fn tile(node: &Node) -> Result<u64, Fault> {
    let number = node.number()?;
    Some(number as u64)
        .filter(|&tile| is_tile(tile) && number.fract() == 0.0)
        .ok_or_else(|| node.fault(Problem::NotATile))
}

fn play_settings<T: Default + Serialize + DeserializeOwned>(node: &Node, table: &[PlaySetting]) -> Result<T, Fault> {
    let (keys, mut settings) = (table.iter().map(|setting| setting.key).collect::<Vec<_>>(), T::default());
    for (place, member) in node.members(&keys)? {
        if let Some(member) = member.unless_null() {
            table[place].set(&mut settings, play_value(&member, table[place].kind)?);
        }
    }
    Ok(settings)
}

fn play_value(node: &Node, kind: Kind) -> Result<serde_json::Value, Fault> {
    Ok(match kind {
        Kind::Count(most) => json!(node.whole(1, most)?),
        Kind::Tile => json!(tile(node)?),
        Kind::Cells => json!(cells(node)?),
        Kind::Probability | Kind::Amount => json!(node.number()?),
        Kind::Choice(words) => {
            json!(chosen(words, &node.text()?).map_err(|error| node.fault(Problem::Unknown(error)))?)
        }
        Kind::Shape => json!(node.text()?.parse::<Shape>().map_err(|error| node.fault(Problem::Shape(error)))?),
        Kind::Spawn => json!(node.text()?.parse::<Spawn>().map_err(|error| node.fault(Problem::Spawn(error)))?),
    })
}

fn cells(node: &Node) -> Result<Option<u32>, Fault> {
    match node.text() {
        Ok(word) if word.eq_ignore_ascii_case("all") => Ok(None),
        Ok(word) if word.trim().parse::<f64>().is_err() => {
            Err(node.fault(Problem::Unknown(UnknownName::new("value", &word, ["all"]))))
        }
        _ => node.whole(1, u32::MAX).map(Some),
    }
}

fn provenance(node: &Node) -> Result<Provenance, Fault> {
    let [version, earlier_commands, command, games, mean_score, ci95] =
        node.fields(["version", "earlier_commands", "command", "games", "mean_score", "ci95"])?;
    Ok(Provenance {
        version: optional(version, Node::text)?.unwrap_or_default(),
        earlier_commands: optional(earlier_commands, |commands| commands.list(Node::text))?.unwrap_or_default(),
        command: optional(command, Node::text)?.unwrap_or_default(),
        games: optional(games, |games| games.whole(0, u64::MAX))?.unwrap_or_default(),
        mean_score: optional(mean_score, Node::number)?,
        ci95: optional(ci95, interval)?,
    })
}

fn interval(node: &Node) -> Result<[f64; 2], Fault> {
    let problem = Problem::WrongType { expected: "[low, high]", found: "a list of another length" };
    node.list(Node::number)?.try_into().map_err(|_| node.fault(problem))
}

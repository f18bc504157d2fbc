//! What a PLAYER or a FAMILY means.

use std::collections::HashSet;
use std::path::Path;

use serde_json::json;
use tune2048_export::Language;
use tune2048_game::Shape;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::term::Written;
use tune2048_heuristic::{Preset, Search, Setting, UnknownName, Weights};
use tune2048_runtime::CommandLine;
use tune2048_runtime::files::BEST;
use tune2048_tuner::batch::{Program, Strategy};
use tune2048_tuner::family::{Dimension, Family};

use crate::context::Context;
use crate::error::{Error, Result, needs};
use crate::overrides::Overrides;

const RANDOM: &str = "random";
/// Before a name, it means the built-in player even where a file has that name.
pub const BUILT_IN_PREFIX: &str = "builtin:";
const PATH_MARKS: [char; 3] = ['.', '/', '\\'];

pub const PLAYER_HELP: &str =
    "A preset's name, a weights file, a run folder, a term, several of those joined by +, or random";
pub const ANY_PLAYER_HELP: &str =
    "A preset's name, a weights file, a run folder, a term, several of those joined by +, random, or exec:COMMAND";

/// How a request names a player or a family.
#[derive(Clone, Debug)]
pub enum PlayerRef {
    /// A preset, `random`, terms joined by `+`, a weights file or a run folder.
    Named(String),
    /// Weights that are in no file, and what tables and recorded commands call them.
    Given(String, Box<Weights>),
}

impl From<&str> for PlayerRef {
    fn from(text: &str) -> Self {
        Self::Named(text.to_owned())
    }
}

impl PlayerRef {
    /// The content of a weights file, as if it had this name.
    pub fn read(name: String, content: &str, registry: &Registry) -> Result<Self> {
        let weights = Weights::read(content.as_bytes(), registry);
        let weights = weights.map_err(|error| Error::BadInput(format!("{name}: {error}")))?;
        Ok(Self::Given(name, weights.into()))
    }

    pub(crate) fn resolve(&self, overrides: &Overrides, context: &Context) -> Result<Resolved> {
        let player = Source::find(self, context)?.resolve(overrides, context)?;
        player.load()?;
        Ok(player)
    }

    /// The same, where it may also be a program, which is then given these `parameters`.
    pub(crate) fn resolve_any(
        &self,
        overrides: &Overrides,
        parameters: &[Dimension],
        context: &Context,
    ) -> Result<Resolved> {
        let Some(name) = self.program_name() else {
            needs(("--parameter", !parameters.is_empty()), ("a player of the form exec:COMMAND", false))?;
            return self.resolve(overrides, context);
        };
        let mut names = HashSet::new();
        if let Some(twin) = parameters.iter().find(|it| !names.insert(it.name.to_lowercase())) {
            return Err(Error::BadInput(format!("the parameter {} is named twice", twin.name)));
        }
        if overrides.search(Search::default()) != Search::default() {
            context.warn(format_args!("{name} searches in its own way, so search settings do not apply to it"));
        }
        let parameters = parameters.iter().map(|it| (it.name.clone(), json!(Setting::Number(it.start)))).collect();
        let program = Program {
            command: name[Program::PREFIX.len()..].to_owned(),
            parameters,
            rules: overrides.rules.complete(),
        };
        Ok(Resolved {
            name: name.to_owned(),
            source: name.to_owned(),
            strategy: Strategy::Program(program.into()),
            joined_terms: 0,
        })
    }

    pub(crate) fn command(&self) -> Option<&str> {
        self.program_name()?.strip_prefix(Program::PREFIX)
    }

    /// `exec:COMMAND`, if it is that.
    pub(crate) fn program_name(&self) -> Option<&str> {
        match self {
            Self::Named(name) if name.starts_with(Program::PREFIX) => Some(name),
            _ => None,
        }
    }
}

/// A player with the overrides applied, and checked.
#[derive(Clone, Debug)]
pub struct Resolved {
    /// What tables call it: a built-in name, or the path as it was given.
    pub name: String,
    /// What a recorded command calls it: the same, but a path always looks like one.
    pub source: String,
    pub strategy: Strategy,
    /// How many of its last terms were joined to a preset or a file by `+`.
    pub joined_terms: usize,
}

impl Resolved {
    /// The random player has none.
    pub fn weights(&self) -> Option<&Weights> {
        self.strategy.weights()
    }

    /// Reads a network's tables, which would otherwise happen within the time of its first games.
    pub fn load(&self) -> Result {
        let network = self.weights().and_then(|weights| weights.network.as_ref());
        network.map_or(Ok(()), |it| it.load().map(drop).map_err(|error| Error::of_network(&self.name, &error)))
    }

    /// Its weights, for a command that has no use for the random player.
    pub fn require_weights(&self) -> Result<Weights> {
        self.weights().cloned().ok_or_else(|| Error::bad_input("the random player has no weights: name another"))
    }

    /// Such as `kaufer at depth 2 on 3x3`.
    pub fn description(&self) -> String {
        self.description_with(self.weights().map(|weights| weights.search))
    }

    /// The same, for a run that may have chosen another search.
    pub(crate) fn description_with(&self, search: Option<Search>) -> String {
        let rules = self.strategy.rules();
        let mut text = self.name.clone();
        if let Some(search) = search {
            text += &match search.fixed_depth() {
                Some(depth) => format!(" at depth {depth}"),
                None => format!(" with {} a move", tune2048_text::format::counted(search.nodes.unwrap_or(0), "node")),
            };
        }
        if rules.shape != Shape::STANDARD {
            text += &format!(" on {}", rules.shape);
        }
        text
    }
}

/// A player before its shape is known.
pub enum Source {
    Random,
    Preset(Preset),
    Terms(String),
    /// One term of a sum that also has a preset or a file.
    Addend(String),
    /// The first gives the loss rule and the settings.
    Sum(Vec<Source>),
    File {
        name: String,
        source: String,
        weights: Box<Weights>,
    },
}

impl Source {
    pub fn find(player: &PlayerRef, context: &Context) -> Result<Self> {
        let held = |name: &str, weights, is_plain: bool| {
            let source = if is_plain && !name.starts_with('-') { name.to_owned() } else { format!("./{name}") };
            Self::File { name: name.to_owned(), source, weights }
        };
        let text = match player {
            PlayerRef::Named(text) if text.starts_with(Program::PREFIX) => {
                return Err(Error::bad_input(
                    "a program has no weights, so only eval, compare, watch and tune take exec:COMMAND",
                ));
            }
            PlayerRef::Named(text) => text.as_str(),
            PlayerRef::Given(name, weights) => return Ok(held(name, weights.clone(), true)),
        };
        let (path, registry) = (Path::new(text), context.registry);
        let name = text.strip_prefix(BUILT_IN_PREFIX).map_or_else(|| unambiguous(text, registry), Ok)?;
        let file = |file: &Path| Ok(held(text, Weights::open(file, registry)?.into(), text.contains(PATH_MARKS)));
        let terms = || Family::sum_of_terms(name, registry, Shape::STANDARD).map(|_| Self::Terms(name.to_owned()));
        let built_in = match Preset::find(name) {
            Ok(preset) => Ok(Self::Preset(preset)),
            Err(_) if name.eq_ignore_ascii_case(RANDOM) => Ok(Self::Random),
            Err(_) => terms(),
        };
        match built_in {
            Ok(source) => Ok(source),
            Err(unknown) if name != text && !text.contains('+') => Err(unknown.into()),
            Err(_) if path.is_dir() => file(&path.join(BEST)),
            Err(_) if text.contains('+') && !path.exists() => {
                let part = |part: &str| match part.trim() {
                    "" => Err(Error::BadInput(format!("{text} lacks a player or a term on one side of a +"))),
                    part => match registry.find(part.trim_start_matches(BUILT_IN_PREFIX)) {
                        Ok(term) => Ok(Self::Addend(term.name().to_owned())),
                        Err(_) => Self::find(&part.into(), context),
                    },
                };
                text.split('+').map(part).collect::<Result<_>>().map(Self::Sum)
            }
            Err(_) if path.exists() || text.contains(PATH_MARKS) => file(path).map_err(|error| match is_code(path) {
                true => Error::BadInput(format!(
                    "{error}\nTo play a program, write 'exec:COMMAND', such as 'exec:python3 bot.py'"
                )),
                false => error,
            }),
            Err(_) if text.eq_ignore_ascii_case(Written::TERM) => Err(Error::bad_input(
                r#"a formula is written in a weights file, as in { "terms": [{ "term": "formula", "per": "cell", "value": "v * row" }] }"#,
            )),
            Err(_) => {
                let presets = Preset::all().iter().map(|preset| preset.name());
                let names = presets.chain([RANDOM]).chain(registry.terms().iter().map(|term| term.name()));
                Err(UnknownName::new("preset, term or file", text, names).into())
            }
        }
    }

    pub fn resolve(&self, overrides: &Overrides, context: &Context) -> Result<Resolved> {
        if let Self::Random = self {
            let (name, strategy) = (RANDOM.to_owned(), Strategy::Random(overrides.rules.complete()));
            return Ok(Resolved { source: name.clone(), name, strategy, joined_terms: 0 });
        }
        let (mut weights, [name, source]) = self.weights(overrides.rules.shape, context)?;
        let own_shape = weights.rules.complete().shape;
        overrides.apply(&mut weights);
        if weights.network.is_some() && weights.rules.complete().shape != own_shape {
            return Err(Error::BadInput(format!("{name} is a network for {own_shape} boards, and plays on no others")));
        }
        let player = weights.check(context.registry);
        player.map_err(|error| Error::BadInput(format!("{name} cannot play as asked: {error}")))?;
        let joined_terms = match self {
            Self::Sum(parts) if !matches!(parts[0], Self::Addend(_)) => {
                weights.terms.len() - parts[0].weights(overrides.rules.shape, context)?.0.terms.len()
            }
            _ => 0,
        };
        Ok(Resolved { name, source, strategy: weights.into(), joined_terms })
    }

    /// Its weights on a shape, unless that is its own to choose, and its name and source as [`Resolved`] has them.
    fn weights(&self, shape: Option<Shape>, context: &Context) -> Result<(Weights, [String; 2])> {
        let weights = match self {
            Self::Random => return Err(Error::bad_input("the random player has no terms to add to")),
            Self::Preset(preset) => preset.weights(shape.unwrap_or_default()),
            Self::Terms(terms) => Family::sum_of_terms(terms, context.registry, shape.unwrap_or_default())?,
            Self::Addend(term) => {
                let mut weights = Family::sum_of_terms(term, context.registry, shape.unwrap_or_default())?;
                weights.terms = vec![context.registry.find(term)?.in_a_sum(shape.unwrap_or_default())];
                weights
            }
            Self::File { name, source, weights } => {
                return Ok((Weights::clone(weights), [name.clone(), source.clone()]));
            }
            Self::Sum(parts) => {
                let (mut sum, mut names) = parts[0].weights(shape, context)?;
                for part in &parts[1..] {
                    let (weights, own) = part.weights(shape.or(sum.rules.shape), context)?;
                    sum.require_terms().and(weights.require_terms())?;
                    if !weights.phases.is_empty() {
                        return Err(Error::BadInput(format!("{} has phases, so it must come first in a sum", own[0])));
                    }
                    sum.term_lists_mut().for_each(|terms| terms.extend(weights.terms.iter().cloned()));
                    names = [0, 1].map(|index| format!("{}+{}", names[index], own[index]));
                }
                (sum.name, sum.description, sum.tuned) = (Some(names[0].clone()), None, None);
                return Ok((sum, names));
            }
        };
        let name = weights.name.clone().unwrap_or_default();
        Ok((weights, [name.clone(), name]))
    }

    /// The weights of `player`, which it resolved to, for a file. A recorded score holds only for the games that it was
    /// measured on, so if overrides changed those, it gives way to the command that did.
    pub fn export(&self, player: &Resolved, context: &Context) -> Result<Weights> {
        let mut weights = player.require_weights()?;
        let as_tuned = self.resolve(&Overrides::default(), context).and_then(|player| player.require_weights());
        if !as_tuned.is_ok_and(|as_tuned| as_tuned.plays_like(&weights)) {
            let command = CommandLine::new(context.program_name, "export").word(&player.source).playing_as(&weights);
            if let Some(tuned) = &mut weights.tuned {
                tuned.earlier_commands.push(std::mem::replace(&mut tuned.command, command.into()));
                (tuned.games, tuned.mean_score, tuned.ci95) = (0, None, None);
            }
        }
        Ok(weights)
    }
}

/// Refuses a built-in name, alone or in a sum, under which the user has weights too.
fn unambiguous<'a>(text: &'a str, registry: &Registry) -> Result<&'a str> {
    let is_twofold = |name: &&str| {
        let is_built_in =
            Preset::find(name).is_ok() || registry.find(name).is_ok() || name.eq_ignore_ascii_case(RANDOM);
        let files = [Path::new(name).to_owned(), Path::new(name).join(BEST)];
        is_built_in && files.iter().any(|file| file.is_file() && Weights::open(file, registry).is_ok())
    };
    text.split('+').map(str::trim).find(is_twofold).map_or(Ok(text), |name| {
        let ways = format!("write ./{name} for yours, or {BUILT_IN_PREFIX}{name}");
        Err(Error::BadInput(format!("{name} is a built-in player and one of yours: {ways}")))
    })
}

fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.to_string_lossy().parse::<Language>().is_ok())
}

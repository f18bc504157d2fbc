use std::cell::OnceCell;

use tune2048_game::Shape;

use super::{Choice, Extent, Parameter};
use crate::weights::{Problem, TermSettings};
use crate::{Setting, UnknownName};

/// The values of a term's parameters and choices in one evaluator, with the defaults filled in.
#[derive(Debug)]
pub struct Arguments<'a> {
    parameters: &'a [Parameter],
    shape: Shape,
    numbers: Vec<(&'a str, Vec<f64>)>,
    choices: Vec<(&'a str, &'a str)>,
    undeclared: OnceCell<String>,
}

impl<'a> Arguments<'a> {
    /// Checks `settings` against what a term declares. An error comes with the key that it is about.
    pub(crate) fn new(
        parameters: &'a [Parameter],
        choices: &'a [Choice],
        settings: &TermSettings,
        shape: Shape,
    ) -> Result<Self, (String, Problem)> {
        let keys = || parameters.iter().map(|it| it.name.as_str()).chain(choices.iter().map(|it| it.name.as_str()));
        if let Some(key) = settings.keys().find(|key| keys().all(|known| known != *key)) {
            return Err((key.clone(), Problem::Unknown(UnknownName::new("key", key, keys().chain(["label"])))));
        }
        let mut arguments =
            Self { parameters, shape, numbers: Vec::new(), choices: Vec::new(), undeclared: OnceCell::new() };
        for parameter in parameters {
            let numbers = match settings.get(&parameter.name) {
                Some(setting) => numbers(parameter, setting, shape),
                None => numbers(parameter, &parameter.default(shape), shape),
            };
            arguments.numbers.push((&parameter.name, numbers.map_err(|problem| (parameter.name.clone(), problem))?));
        }
        for choice in choices {
            let option = option(choice, settings.get(&choice.name));
            arguments.choices.push((&choice.name, option.map_err(|problem| (choice.name.clone(), problem))?));
        }
        Ok(arguments)
    }

    /// The shape of the boards to value.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The value of a one-number parameter. Asking for a name that the term does not declare fails the evaluator.
    pub fn number(&self, name: &str) -> f64 {
        self.numbers(name).first().copied().unwrap_or(0.0)
    }

    /// All the numbers of a parameter, flat.
    pub fn numbers(&self, name: &str) -> &[f64] {
        self.find(&self.numbers, name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn all_numbers(&self) -> impl Iterator<Item = (&Parameter, &[f64])> {
        self.parameters.iter().zip(self.numbers.iter().map(|(_, numbers)| numbers.as_slice()))
    }

    /// The chosen option.
    pub fn choice(&self, name: &str) -> &str {
        self.find(&self.choices, name).map_or("", |option| option)
    }

    fn find<'s, T>(&self, values: &'s [(&str, T)], name: &str) -> Option<&'s T> {
        let found = values.iter().find(|(key, _)| *key == name).map(|(_, value)| value);
        if found.is_none() {
            self.undeclared.get_or_init(|| name.to_owned());
        }
        found
    }

    /// The first name that was asked for in vain.
    pub(crate) fn into_undeclared(self) -> Option<String> {
        self.undeclared.into_inner()
    }
}

fn numbers(parameter: &Parameter, setting: &Setting, shape: Shape) -> Result<Vec<f64>, Problem> {
    let groups = parameter.extent.groups(shape);
    let count = groups.iter().sum();
    let numbers = match (setting, parameter.extent) {
        (Setting::Number(number), _) => vec![*number; count],
        (Setting::List(_), extent) if extent != Extent::One => setting.numbers().ok_or(Problem::NotNumbers)?,
        _ => return Err(Problem::NotANumber),
    };
    if numbers.iter().any(|number| !number.is_finite()) {
        return Err(Problem::NotFinite);
    }
    let written = setting.group_lengths();
    if numbers.len() != count || (written.len() > 1 && written != groups) {
        return Err(Problem::Misfit { shape, needed: describe(&groups), found: describe(&written) });
    }
    Ok(numbers)
}

fn describe(groups: &[usize]) -> String {
    match groups {
        [] => "no numbers".to_owned(),
        [count] => format!("a list of {count}"),
        [first, rest @ ..] if rest.iter().all(|length| length == first) => format!("{} lists of {first}", groups.len()),
        _ => format!("lists of {}", groups.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")),
    }
}

fn option<'a>(choice: &'a Choice, setting: Option<&Setting>) -> Result<&'a str, Problem> {
    let mut options = choice.options.iter().map(String::as_str);
    let written = match setting {
        None => return Ok(options.next().unwrap_or("")),
        Some(Setting::Number(number)) => number.to_string(),
        Some(Setting::Word(word)) => word.clone(),
        Some(Setting::List(_)) => "a list".to_owned(),
    };
    let found = options.clone().find(|option| option.eq_ignore_ascii_case(&written));
    found.ok_or_else(|| Problem::Unknown(UnknownName::new("value", &written, options)))
}

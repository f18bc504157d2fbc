//! The search settings and rules that a request sets. Each beats a weights file's own, which beats the default.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use serde_json::Value;
use tune2048_heuristic::weights::play_setting::PlaySetting;
use tune2048_heuristic::weights::{Budget, DepthBy, IntendedRules};
use tune2048_heuristic::{Search, Weights};

use crate::error::exclusive;
use crate::{Result, parse};

#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// A null switches a setting off. Only a [`Sweep`] or [`Depths`] repeats one.
    search: Vec<(&'static PlaySetting, Value)>,
    pub rules: IntendedRules,
    /// The rules that are switched off.
    lifted: Vec<&'static PlaySetting>,
}

impl Overrides {
    fn of_flags(flags: &ArgMatches) -> Result<Self> {
        let values = |setting: &PlaySetting| flags.get_many::<Value>(setting.key).into_iter().flatten().cloned();
        let mut overrides = Self::default();
        for setting in Search::SETTINGS {
            overrides.search.extend(values(setting).map(|value| (setting, value)));
        }
        for rule in IntendedRules::SETTINGS {
            for value in values(rule) {
                overrides.lifted.extend(value.is_null().then_some(rule));
                rule.set(&mut overrides.rules, value);
            }
        }
        exclusive(("--depth", overrides.sets("depth")), ("--nodes", overrides.sets("nodes")))?;
        Ok(overrides)
    }

    fn sets(&self, key: &str) -> bool {
        self.search.iter().any(|(setting, _)| setting.key == key)
    }

    /// Whether it says how far to look ahead.
    pub(crate) fn sets_reach(&self) -> bool {
        self.sets("depth") || self.sets("nodes")
    }

    /// The counts given for a setting, with `None` for off.
    pub(crate) fn counts(&self, key: &str) -> Vec<Option<u32>> {
        let values = self.search.iter().filter(|(setting, _)| setting.key == key);
        values.map(|(_, value)| value.as_u64().and_then(|count| count.try_into().ok())).collect()
    }

    pub(crate) fn only_rules(&self) -> Self {
        Self { search: Vec::new(), ..self.clone() }
    }

    /// A player's `own` settings under these. Of a setting's several values, the first counts.
    pub(crate) fn search(&self, mut own: Search) -> Search {
        if self.sets_reach() {
            (own.depth, own.nodes) = (None, None);
        }
        self.search.iter().rev().for_each(|(setting, value)| setting.set(&mut own, value.clone()));
        own
    }

    /// Like [`Overrides::search`], for tuning. There a new node budget is spent in the best way that we know, with a
    /// `margin` if one is known to suit the player. One that has a node budget keeps its way to spend it.
    pub(crate) fn search_to_tune(&self, mut own: Search, margin: Option<f64>) -> Search {
        if self.sets("nodes") && own.nodes.is_none() {
            (own.budget, own.depth_by) = (Budget::Average, DepthBy::Sum);
            (own.margin, own.futility) = (own.margin.or(margin), own.futility.or(margin));
        }
        self.search(own)
    }

    pub(crate) fn apply(&self, weights: &mut Weights) {
        weights.search = self.search(weights.search);
        weights.rules = self.rules.clone().or(&weights.rules);
        self.lifted.iter().for_each(|rule| rule.set(&mut weights.rules, Value::Null));
    }
}

impl Args for Overrides {
    fn augment_args(command: Command) -> Command {
        let flags = |heading, settings: &'static [PlaySetting]| {
            settings.iter().map(move |it| {
                let flag = Arg::new(it.key).long(it.flag).value_name(it.value_name).help(it.help).help_heading(heading);
                flag.value_parser(|text: &str| parse::play_value(it.kind, text))
            })
        };
        command.args(flags("Search", Search::SETTINGS)).args(flags("Rules", IntendedRules::SETTINGS))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Overrides {
    fn from_arg_matches(flags: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        Self::of_flags(flags).map_err(|error| clap::Error::raw(ErrorKind::ArgumentConflict, format!("{error}\n")))
    }

    fn update_from_arg_matches(&mut self, flags: &ArgMatches) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(flags).map(|overrides| *self = overrides)
    }
}

// Overrides with lists of depths and of sampling amounts, each of which is played.
#[derive(Args, Clone, Debug, Default)]
#[command(
    mut_arg("depth", list("N,...", "Moves to look ahead; several, such as 1,2,3, are each played [default: 2]")),
    mut_arg(
        "sampling",
        list(
            "K,...",
            "Try at most K empty cells at a chance node; several, such as 2,4,all, are each played [default: all]"
        )
    )
)]
pub struct Sweep {
    #[command(flatten)]
    pub overrides: Overrides,
}

fn list(value_name: &'static str, help: &'static str) -> impl Fn(Arg) -> Arg {
    move |flag| flag.action(ArgAction::Append).value_delimiter(',').value_name(value_name).help(help)
}

// Overrides with a list of depths.
#[derive(Args, Clone, Debug, Default)]
#[command(mut_arg("depth", list("N,...", "Moves to look ahead; several, such as 1,2, are each studied [default: 2]")))]
pub struct Depths {
    #[command(flatten)]
    pub overrides: Overrides,
}

//! Who takes part, and under which settings.

use std::collections::HashSet;

use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::IntendedRules;
use tune2048_heuristic::{Search, Weights};

use super::ContestError;
use crate::batch::Strategy;

/// A player with a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Contestant {
    /// What results call it.
    pub name: String,
    /// What a command calls it: a preset, a path, or terms joined by `+`.
    pub source: String,
    /// How it plays.
    pub strategy: Strategy,
    /// How many of its last terms were joined to a player by `+`, which matters if it is tuned.
    pub joined_terms: usize,
    /// In a sweep: the name that it shares with its other settings, and the setting that tells it from them.
    pub sweep: Option<(String, String)>,
}

impl Contestant {
    /// The player of this name.
    pub fn new(name: impl Into<String>, strategy: Strategy) -> Self {
        let name = name.into();
        Self { source: name.clone(), name, strategy, joined_terms: 0, sweep: None }
    }

    /// Its search settings, unless it moves at random.
    pub fn search(&self) -> Option<Search> {
        self.strategy.weights().map(|weights| weights.search)
    }

    /// What tables and charts call it: its name, with its file's `name` in place of the path.
    pub fn title(&self) -> String {
        let paths = [self.source.as_str(), self.source.trim_start_matches("./")];
        let rest = paths.into_iter().find_map(|path| self.name.strip_prefix(path));
        let own =
            self.strategy.weights().and_then(|weights| weights.name.as_deref()).filter(|it| !it.trim().is_empty());
        own.zip(rest).map_or_else(|| self.name.clone(), |(own, rest)| format!("{own}{rest}"))
    }

    pub(super) fn is_greedy_or_random(&self) -> bool {
        let is_greedy = |weights: &Weights| weights.search.fixed_depth() == Some(1) && weights.network.is_none();
        matches!(self.strategy, Strategy::Random(_)) || self.strategy.weights().is_some_and(is_greedy)
    }

    /// The same player under other search settings. One that moves at random stays as it is.
    #[must_use]
    pub fn with_search(self, change: impl FnOnce(Search) -> Search) -> Self {
        let Some(mut weights) = self.strategy.weights().cloned() else { return self };
        weights.search = change(weights.search);
        Self { strategy: weights.into(), ..self }
    }

    /// The player at each depth and each sampling amount (`None` is all cells). An empty list keeps its own setting.
    pub fn sweep(self, depths: &[u32], samplings: &[Option<u32>]) -> Vec<Self> {
        if self.search().is_none() {
            return vec![self];
        }
        let at_depth = |player: Self, depth| player.with_search(|search| search.at_depth(depth));
        let sampled = |player: Self, sampling| {
            player.with_search(|mut search| {
                search.sampling = sampling;
                search
            })
        };
        let by_sampling = self.vary(samplings, sampled, |cells| match cells {
            Some(cells) => format!("sampling {cells}"),
            None => "sampling all".to_owned(),
        });
        by_sampling
            .into_iter()
            .flat_map(|player| player.vary(depths, at_depth, |depth| format!("depth {depth}")))
            .collect()
    }

    fn vary<T: Copy>(self, values: &[T], set: impl Fn(Self, T) -> Self, label: impl Fn(T) -> String) -> Vec<Self> {
        let variant = |&value: &T| Self {
            name: format!("{}, {}", self.name, label(value)),
            sweep: Some((self.name.clone(), label(value))),
            ..set(self.clone(), value)
        };
        match values {
            [] => vec![self],
            [value] => vec![set(self, *value)],
            _ => values.iter().map(variant).collect(),
        }
    }
}

/// Makes sure that all can play, and by the same rules, and numbers the names that repeat.
pub(crate) fn admit(mut players: Vec<Contestant>, registry: &Registry) -> Result<Vec<Contestant>, ContestError> {
    let given: HashSet<String> = players.iter().map(|player| player.name.clone()).collect();
    let mut taken = HashSet::new();
    for player in &mut players {
        let (name, mut copy) = (player.name.clone(), 1);
        while (copy > 1 && given.contains(&player.name)) || !taken.insert(player.name.clone()) {
            copy += 1;
            player.name = format!("{name} #{copy}");
        }
        if let Some((shared, _)) = player.sweep.as_mut().filter(|_| copy > 1) {
            *shared += &format!(" #{copy}");
        }
    }
    players.windows(2).try_for_each(|pair| same_rules(&pair[0], &pair[1]))?;
    for Contestant { name, strategy, .. } in players.iter().filter(|player| player.search().is_some()) {
        strategy.player(registry).map_err(|cause| ContestError::Weights { name: name.clone(), cause: cause.into() })?;
    }
    Ok(players)
}

fn same_rules(a: &Contestant, b: &Contestant) -> Result<(), ContestError> {
    let rules = [a, b].map(|player| player.strategy.rules());
    for rule in IntendedRules::SETTINGS {
        let values = rules.each_ref().map(|rules| rule.text(rules).unwrap_or_default());
        if values[0] != values[1] {
            return Err(ContestError::Rules { rule: rule.flag, names: [a.name.clone(), b.name.clone()], values });
        }
    }
    Ok(())
}

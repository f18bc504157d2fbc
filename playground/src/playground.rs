use tune2048_app::{Context, Event, Machine};
use tune2048_game::Cancel;
use tune2048_heuristic::Weights;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::ReadFailure;
use tune2048_runtime::LocalRunner;
use tune2048_search::Player;
use tune2048_tuner::batch::Runner;

use crate::recent::RecentGames;
use crate::reply::{Outcome, Refusal};

/// What the page offers, and what does its work.
#[must_use]
pub struct Playground<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) games: &'a dyn Runner,
    pub(crate) searches: &'a LocalRunner,
    pub(crate) seed: u64,
    pub(crate) program_name: String,
    pub(crate) players: Vec<(String, Weights)>,
    pub(crate) recent: RecentGames,
}

impl<'a> Playground<'a> {
    /// A page whose first game has this seed. Scoring and tuning run on `games`, and single searches on `searches`.
    /// If the two are one runner, the board stands still during a tune.
    pub fn new(registry: &'a Registry, games: &'a dyn Runner, searches: &'a LocalRunner, seed: u64) -> Self {
        Self {
            registry,
            games,
            searches,
            seed,
            program_name: "tune2048".to_owned(),
            players: Vec::new(),
            recent: RecentGames::default(),
        }
    }

    /// Sets what the recorded command of a tune calls the program, if that is not `tune2048`.
    pub fn with_program_name(self, name: impl Into<String>) -> Self {
        Self { program_name: name.into(), ..self }
    }

    /// Adds a player to choose from. The page opens with the first.
    pub fn with_player(mut self, name: impl Into<String>, weights: Weights) -> Self {
        self.players.push((name.into(), weights));
        self
    }

    pub(crate) fn context<'b>(&'b self, cancel: &'b Cancel, tell: &'b (dyn Fn(Event) + Sync)) -> Context<'b> {
        let (registry, runner, local, machine) = (self.registry, self.games, self.searches, Machine::default());
        Context { registry, runner, local, machine, cancel, program_name: &self.program_name, tell }
    }

    /// The page's weights pass through the reader of weights files, and so meet the same checks.
    pub(crate) fn weights(&self, weights: &serde_json::Value) -> Outcome<Weights> {
        let weights =
            Weights::read(weights.to_string().as_bytes(), self.registry).map_err(|error| match error.failure {
                ReadFailure::Invalid { error, .. } => Refusal::at(&error.path, &error.problem),
                failure => Refusal::new(failure),
            });
        self.with_offered_network(weights?)
    }

    /// The page never makes the server open a file: a network must be one that is on offer, whose tables it then shares.
    pub(crate) fn with_offered_network(&self, mut weights: Weights) -> Outcome<Weights> {
        if let Some(network) = &mut weights.network {
            let mut offered = self.players.iter().filter_map(|(_, weights)| weights.network.as_ref());
            let unknown =
                || Refusal::new("the page cannot load a network's tables: name this player when you start serve");
            *network = offered.find(|it| *it == network).ok_or_else(unknown)?.clone();
        }
        Ok(weights)
    }

    pub(crate) fn player(&self, weights: &Weights) -> Outcome<Player> {
        let shape = weights.rules.complete().shape;
        if shape.axes() != 2 {
            return Err(Refusal::at("rules.shape", format!("the page shows two axes, and {shape} has more")));
        }
        Player::new(weights, self.registry).map_err(|error| Refusal::at(&error.path, error.problem))
    }
}

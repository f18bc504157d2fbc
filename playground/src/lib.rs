//! A local web page on which to watch, edit and tune 2048 heuristics, and the server behind it.
//!
//! ```no_run
//! use tune2048_game::{Cancel, Shape};
//! use tune2048_playground::{Playground, Server};
//! use tune2048_search::{Preset, term::Registry};
//! use tune2048_tuner::batch::LocalRunner;
//!
//! let registry = Registry::default();
//! let (games, searches) = (LocalRunner::new(registry.clone(), None)?, LocalRunner::new(registry.clone(), None)?);
//! let playground = Playground::new(&registry, &games, &searches, 7)
//!     .with_player("kaufer", Preset::find("kaufer")?.weights(Shape::STANDARD));
//! let server = Server::bind(0)?;
//! println!("{}", server.url());
//! server.run(&playground, &Cancel::new())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod assets;
mod call;
mod dispatch;
mod http;
mod server;

use tune2048_search::Weights;
use tune2048_search::term::Registry;
use tune2048_tuner::batch::{LocalRunner, Runner};

pub use server::{ServeError, Server};

/// What the page offers, and what does its work.
#[must_use]
pub struct Playground<'a> {
    registry: &'a Registry,
    games: &'a dyn Runner,
    searches: &'a LocalRunner,
    seed: u64,
    program_name: Option<String>,
    players: Vec<(String, Weights)>,
    recent: api::RecentGames,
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
            program_name: None,
            players: Vec::new(),
            recent: api::RecentGames::default(),
        }
    }

    /// Sets what the recorded command of a tune calls the program, if that is not `tune2048`.
    pub fn with_program_name(self, name: impl Into<String>) -> Self {
        Self { program_name: Some(name.into()), ..self }
    }

    /// Adds a player to choose from. The page opens with the first.
    pub fn with_player(mut self, name: impl Into<String>, weights: Weights) -> Self {
        self.players.push((name.into(), weights));
        self
    }
}

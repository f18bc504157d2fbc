//! A web page on which to watch, edit and tune 2048 heuristics. `api` answers its requests, which come through the
//! local `server`, or through a browser's `worker` where the page is one file.
//!
//! ```no_run
//! use tune2048_game::{Cancel, Shape};
//! use tune2048_heuristic::{Preset, term::Registry};
//! use tune2048_playground::{Playground, Server};
//! use tune2048_runtime::LocalRunner;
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
mod course;
mod playground;
mod recent;
mod reply;
#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(target_family = "wasm")]
mod worker;

pub use playground::Playground;
#[cfg(not(target_family = "wasm"))]
pub use server::{ServeError, Server};

//! `tune2048._native`: requests, the command line, families and tasks, for the Python package to wrap.

#![cfg(feature = "extension")]

mod batch;
mod bridge;
mod call;
mod errors;
mod family;
mod keywords;
mod networks;
mod per_game;
mod requests;
mod task;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: tune2048::ExitWhenFull = tune2048::ExitWhenFull;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::call::main;
    #[pymodule_export]
    use crate::family::Family;
    #[pymodule_export]
    use crate::networks::{MissingNetwork, drop_network, keep_network, network_content};
    #[pymodule_export]
    use crate::requests::{analyze, compare, evaluate, export, grow, learn, optimize, resume, tune};
    #[pymodule_export]
    use crate::task::{PlayerFault, call_function, play_games};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const ENGINE: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("ENGINE_FINGERPRINT"));
}

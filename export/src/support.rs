//! What a piece of code needs before it, found by the names that it uses.

use tune2048_formula::Per;
use tune2048_game::Shape;

use crate::Language::{self, Python, Rust};
use crate::language::Constant;
use crate::template::{helpers_for, words};

/// A word of the code, and the line that brings it in.
const IMPORTS_IN_PYTHON: [(&str, &str); 8] = [
    ("math", "import math"),
    ("mmap", "import mmap"),
    ("perf_counter", "import time"),
    ("array", "from array import array"),
    ("cache", "from functools import cache"),
    ("lru_cache", "from functools import lru_cache"),
    ("itemgetter", "from operator import itemgetter"),
    ("Path", "from pathlib import Path"),
];
const IMPORTS_IN_RUST: [(&str, &str); 8] = [
    ("Path", "use std::path::Path;"),
    ("Once", "use std::sync::Once;"),
    ("OnceLock", "use std::sync::OnceLock;"),
    ("AtomicU32", "use std::sync::atomic::AtomicU32;"),
    ("AtomicU64", "use std::sync::atomic::AtomicU64;"),
    ("Relaxed", "use std::sync::atomic::Ordering::Relaxed;"),
    ("Instant", "use std::time::Instant;"),
    ("io", "use std::{fs, io};"),
];

pub struct Support {
    pub imports: Vec<&'static str>,
    /// The declarations of lists of cells, with their heading.
    pub cell_lists: String,
    pub helpers: Vec<String>,
}

/// What the code calls the list of the cells of such places.
pub fn places_name(per: Per) -> String {
    format!("{}S", per.name().to_uppercase())
}

impl Support {
    /// `code` holds no comment from a weights file. It may read `more_lists` besides those of the shape.
    pub fn of(code: &str, language: Language, shape: Shape, more_lists: Vec<(String, Vec<Vec<u8>>)>) -> Self {
        let helpers = helpers_for(language, code);
        let is_used = |name: &str| words(code).chain(helpers.iter().flat_map(|it| words(it))).any(|word| word == name);
        let imports: &[_] = match language {
            Python => &IMPORTS_IN_PYTHON,
            Rust => &IMPORTS_IN_RUST,
            _ => &[],
        };
        let imports = imports.iter().filter(|(word, _)| is_used(word)).map(|&(_, line)| line).collect();

        let mut rows = Per::Line.places(shape);
        let columns = rows.split_off(shape.length(1));
        let lists = [("ROWS".to_owned(), rows), ("COLUMNS".to_owned(), columns)].into_iter();
        let lists = lists.chain(Per::ALL.map(|per| (places_name(per), per.places(shape)))).chain(more_lists);
        let mut lines: Vec<String> = lists
            .filter(|(name, _)| is_used(name))
            .map(|(name, cells)| language.constant(&name, &Constant::CellLists(&cells)))
            .collect();
        if !lines.is_empty() {
            lines.insert(0, language.comment("Lists of cells, which are numbered in reading order."));
        }
        Self { imports, cell_lists: lines.join("\n"), helpers }
    }
}

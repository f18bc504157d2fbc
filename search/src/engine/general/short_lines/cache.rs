//! The fast path's memory, which is too large to copy for each helper of a parallel search.

use std::sync::{Arc, Mutex, PoisonError};

use tune2048_heuristic::Evaluator;

use super::last_layer::Scratch;
use super::values::LineValues;

#[derive(Clone)]
pub(in crate::engine::general) struct Memory {
    pub values: LineValues,
    pub scratch: Scratch,
}

/// A clone takes over the memory of an earlier one that was dropped, if there is any.
#[derive(Default)]
pub(in crate::engine::general) struct Cache {
    /// `None` off the fast path.
    pub memory: Option<Box<Memory>>,
    spares: Arc<Mutex<Vec<Memory>>>,
}

impl Cache {
    pub fn prepare(&mut self, evaluator: &Evaluator) {
        let new = || Box::new(Memory { values: LineValues::new(), scratch: Scratch::default() });
        self.memory.get_or_insert_with(new).values.prepare(evaluator);
    }

    /// Readies it for another evaluator.
    pub fn forget(&mut self) {
        self.spares = Arc::default();
        self.memory.iter_mut().for_each(|memory| memory.values.forget());
    }
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        let spare = || self.spares.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let memory = self.memory.as_ref().map(|own| spare().map_or_else(|| own.clone(), Box::new));
        Self { memory, spares: Arc::clone(&self.spares) }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if let Some(memory) = self.memory.take() {
            self.spares.lock().unwrap_or_else(PoisonError::into_inner).push(*memory);
        }
    }
}

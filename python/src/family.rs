//! A family's free numbers, for other optimizers.

use std::path::PathBuf;

use pyo3::prelude::*;
use tune2048_app::output_file::OutputFile;
use tune2048_heuristic::Weights;
use tune2048_heuristic::term::{Registry, Scale};
use tune2048_tuner::family::{self, Dimension, FamilyError};

use crate::errors::{bad_input, exception};

#[pyclass(frozen, module = "tune2048._native")]
pub struct Family(family::Family);

#[pymethods]
impl Family {
    /// From the text of a weights file, and the values of `--fix` and `--range`.
    #[new]
    fn new(start: &str, fixes: Vec<String>, ranges: Vec<String>) -> PyResult<Self> {
        let registry = Registry::default();
        let start = Weights::read(start.as_bytes(), &registry).map_err(bad_input)?;
        let open = || {
            let fixes = fixes.iter().map(|fix| fix.parse()).collect::<Result<Vec<_>, FamilyError>>()?;
            let ranges = ranges.iter().map(|range| range.parse()).collect::<Result<Vec<_>, FamilyError>>()?;
            family::Family::new(start, &registry, &fixes, &ranges)
        };
        open().map(Self).map_err(bad_input)
    }

    /// Each one's name, start, range, and whether its scale is logarithmic.
    fn dimensions(&self) -> Vec<(&str, f64, (f64, f64), bool)> {
        self.0.dimensions().iter().map(|it| (&*it.name, it.start, it.range.into(), it.scale == Scale::Log)).collect()
    }

    /// The text of the weights file with these values.
    fn weights(&self, values: Vec<f64>) -> PyResult<String> {
        Ok(self.0.weights(&values).map_err(bad_input)?.to_json())
    }

    fn save(&self, values: Vec<f64>, path: PathBuf) -> PyResult<()> {
        let (text, mut file) = (self.weights(values)?, OutputFile::create(&path).map_err(exception)?);
        file.write(text).and_then(|()| file.finish()).map_err(exception)
    }

    fn to_unit(&self, values: Vec<f64>) -> PyResult<Vec<f64>> {
        self.map(&values, Dimension::position)
    }

    fn at_unit(&self, point: Vec<f64>) -> PyResult<Vec<f64>> {
        self.map(&point, Dimension::value)
    }
}

impl Family {
    fn map(&self, numbers: &[f64], convert: fn(&Dimension, f64) -> f64) -> PyResult<Vec<f64>> {
        self.0.weights(numbers).map_err(bad_input)?;
        Ok(self.0.dimensions().iter().zip(numbers).map(|(dimension, &number)| convert(dimension, number)).collect())
    }
}

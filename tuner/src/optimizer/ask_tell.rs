/// Each leader costs the caller games to score again, so there are few.
pub(super) const MAX_LEADERS: usize = 8;

/// Proposes points of the unit box a generation at a time, and learns from their fitness. Higher is better.
pub trait Optimizer {
    /// One generation of points, always finite and inside the box. It replaces any that still awaits `tell`.
    fn ask(&mut self) -> Vec<Vec<f64>>;

    /// Takes the fitness of the last generation, in `ask`'s order. NaN ranks last, and ties are broken at random.
    ///
    /// A call with the wrong number of values, or with no generation waiting, changes nothing.
    fn tell(&mut self, fitness: &[f64]);

    /// The best guess so far: the mean of CMA-ES, the mean of the genetic algorithm's top members, or the best point
    /// that random search has seen. It is the start until a generation has been told.
    fn estimate(&self) -> Vec<f64>;

    /// The typical standard deviation of a coordinate among the points asked.
    fn step_size(&self) -> f64;

    /// Up to 8 sampled points that are worth scoring again, best first. CMA-ES has none.
    fn leaders(&self) -> Vec<Vec<f64>>;
}

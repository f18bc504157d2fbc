//! What lies ahead of one board, as a row of numbers that starts at zero. Its length depends on the rules.

/// The largest rank, points and moves that any game from here reaches. Whole numbers this small are exact.
pub const MAX_RANK: usize = 0;
pub const MAX_SCORE: usize = 1;
pub const MAX_MOVES: usize = 2;
/// The mean points to come. This and all that follow are averaged over spawns.
pub const RANDOM_MEAN: usize = 3;
pub const OPTIMAL_MEAN: usize = 4;
/// The best chance of each rank, from the lowest that spawns.
pub const CHANCES: usize = 5;

/// Adds one possible spawn. [`finish_spawns`] follows the last.
#[inline]
pub fn add_spawn(outlook: &mut [f64], next: &[f64], weight: f64) {
    raise(&mut outlook[..RANDOM_MEAN], &next[..RANDOM_MEAN]);
    outlook[RANDOM_MEAN..].iter_mut().zip(&next[RANDOM_MEAN..]).for_each(|(mean, next)| *mean += weight * next);
}

/// Dividing by the weights as they were summed keeps a certainty at exactly 1.
#[inline]
pub fn finish_spawns(outlook: &mut [f64], total_weight: f64) {
    outlook[RANDOM_MEAN..].iter_mut().for_each(|mean| *mean /= total_weight);
}

/// Adds one legal move. [`finish_moves`] follows the last.
#[inline]
pub fn add_move(outlook: &mut [f64], next: &[f64], gained: f64) {
    raise(&mut outlook[..RANDOM_MEAN], &[next[MAX_RANK], next[MAX_SCORE] + gained, next[MAX_MOVES] + 1.0]);
    outlook[RANDOM_MEAN] += next[RANDOM_MEAN] + gained;
    outlook[OPTIMAL_MEAN] = outlook[OPTIMAL_MEAN].max(next[OPTIMAL_MEAN] + gained);
    raise(&mut outlook[CHANCES..], &next[CHANCES..]);
}

#[inline]
pub fn finish_moves(outlook: &mut [f64], moves: u32, top_rank: u8, lowest_rank: u8) {
    outlook[RANDOM_MEAN] /= f64::from(moves.max(1));
    outlook[MAX_RANK] = outlook[MAX_RANK].max(top_rank.into());
    outlook[CHANCES..][..=usize::from(top_rank - lowest_rank)].fill(1.0);
}

#[inline]
fn raise(values: &mut [f64], others: &[f64]) {
    // Unlike `f64::max`, which must handle NaN, this is one vector instruction.
    values.iter_mut().zip(others).for_each(|(value, &other)| *value = if other > *value { other } else { *value });
}

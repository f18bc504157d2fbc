//! Which suspects go on to the next round of playouts.

use super::LEAST_COST;
use super::suspect::Suspect;

/// Turns that lie no further apart than this are of one crisis.
const CRISIS_TURNS: usize = 10;

/// At most `count` suspects: this share of them by `merit`, and the others by the loss in the player's values.
pub fn by_merit_or_value(
    mut suspects: Vec<Suspect>,
    count: usize,
    merit: impl Fn(&Suspect) -> f64,
    share: f64,
) -> Vec<Suspect> {
    suspects.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let by_merit = ((share * count as f64) as usize).min(suspects.len());
    suspects[by_merit..].sort_by(|a, b| b.value_loss.total_cmp(&a.value_loss));
    suspects.truncate(count);
    suspects
}

/// At most `count` suspects. A crisis holds one mistake many times over, so the costliest of each comes first.
pub fn costliest(mut suspects: Vec<Suspect>, count: usize) -> Vec<Suspect> {
    suspects.sort_by(|a, b| b.likely_cost().total_cmp(&a.likely_cost()));
    let leads = |&rank: &usize| {
        let suspect = &suspects[rank];
        suspect.likely_cost() >= LEAST_COST && !suspects[..rank].iter().any(|costlier| repeats(suspect, costlier))
    };
    let (leaders, others): (Vec<usize>, Vec<usize>) = (0..suspects.len()).partition(leads);
    leaders.into_iter().chain(others).take(count).map(|rank| suspects[rank].clone()).collect()
}

/// A slip that the judge would not have made is another lesson than the judge's own moves in the crisis around it.
fn repeats(suspect: &Suspect, other: &Suspect) -> bool {
    suspect.turn.abs_diff(other.turn) <= CRISIS_TURNS && (suspect.value_loss > 0.0) == (other.value_loss > 0.0)
}

#[cfg(test)]
mod tests {
    use tune2048_game::{Board, Direction, Shape};

    use super::super::suspect::{HORIZONS, TriedMove};
    use super::*;

    fn suspect((turn, percent, value_loss): (usize, u64, f64)) -> Suspect {
        let tried = |survivors: u64| TriedMove {
            direction: Direction::LEFT,
            afterstate: Board::from_ranks(Shape::STANDARD, &[0; 16]).unwrap(),
            survivors: [[survivors, 10_000]; HORIZONS.len()],
        };
        Suspect { turn, moves: vec![tried(9000 - 100 * percent), tried(9000)], value_loss }
    }

    #[test]
    fn one_crisis_does_not_crowd_out_the_rest_of_the_game() {
        let crisis = [(100, 30, -1.0), (110, 40, -1.0), (112, 35, 0.0)];
        let (slip, apart, harmless) = ((98, 8, 1.0), (123, 10, -1.0), (500, 1, 1.0));
        let suspects = || crisis.into_iter().chain([slip, apart, harmless]).map(suspect).collect();
        let turns = |count| Vec::from_iter(costliest(suspects(), count).iter().map(|it| it.turn));
        assert_eq!(turns(3), [110, 123, 98]);
        assert_eq!(turns(9), [110, 123, 98, 112, 100, 500]);
    }
}

//! Which suspects go on to the next round of playouts.

use super::suspect::Suspect;
use super::{LEAST_COST, Round};

/// Turns that lie no further apart than this are of one crisis.
const CRISIS_TURNS: usize = 10;

/// The suspects of a round: the first of these, and then those whose move loses most by the judge's values.
pub(super) fn shortlist(mut suspects: Vec<Suspect>, round: &Round) -> Vec<Suspect> {
    let first = (round.suspects - round.least_liked).min(suspects.len());
    suspects[first..].sort_by(|a, b| b.value_loss.total_cmp(&a.value_loss));
    suspects.truncate(round.suspects);
    suspects
}

/// A crisis holds one mistake many times over, so its costliest goes before the others. `suspects` fall in cost.
pub fn leaders_first(suspects: &[Suspect]) -> Vec<Suspect> {
    let leads = |&rank: &usize| {
        let suspect = &suspects[rank];
        suspect.likely_cost() >= LEAST_COST && !suspects[..rank].iter().any(|costlier| repeats(suspect, costlier))
    };
    let (leaders, others): (Vec<usize>, Vec<usize>) = (0..suspects.len()).partition(leads);
    leaders.into_iter().chain(others).map(|rank| suspects[rank].clone()).collect()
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

    fn turns(suspects: &[Suspect]) -> Vec<usize> {
        suspects.iter().map(|it| it.turn).collect()
    }

    #[test]
    fn one_crisis_does_not_crowd_out_the_rest_of_the_game() {
        let crisis = [(110, 40, -1.0), (112, 35, 0.0), (100, 30, -1.0)];
        let (apart, slip, harmless) = ((123, 10, -1.0), (98, 8, 1.0), (500, 1, 1.0));
        let suspects = Vec::from_iter(crisis.into_iter().chain([apart, slip, harmless]).map(suspect));
        assert_eq!(turns(&leaders_first(&suspects)), [110, 123, 98, 112, 100, 500]);
    }

    #[test]
    fn a_move_that_the_judge_dislikes_outlasts_unlucky_playouts() {
        let suspects = [(1, 9, -1.0), (2, 8, -1.0), (3, 7, -1.0), (4, 1, 2.0), (5, 0, 50.0)].map(suspect);
        let round = Round { suspects: 3, least_liked: 1, playouts: 1, moves: 1 };
        assert_eq!(turns(&shortlist(suspects.into(), &round)), [1, 2, 5]);
    }
}

//! Which suspects go on to the next round of playouts.

use super::suspect::Suspect;
use super::{LEAST_COST, Round};

/// A crisis is a run of suspects with no longer gap than this.
const CRISIS_TURNS: usize = 10;

/// A round's suspects: as many as fit in the given order, and then those whose move the judge likes least.
pub(super) fn shortlist(mut suspects: Vec<Suspect>, round: &Round) -> Vec<Suspect> {
    let first = (round.suspects - round.least_liked).min(suspects.len());
    suspects[first..].sort_by(|a, b| b.value_loss.total_cmp(&a.value_loss));
    suspects.truncate(round.suspects);
    suspects
}

/// A crisis holds one mistake many times over, so its costliest leads, if that costs enough to be listed.
/// `suspects` are sorted, the costliest first.
pub(super) fn leaders_first(suspects: &[Suspect]) -> Vec<Suspect> {
    let leads = |&rank: &usize| {
        let suspect = &suspects[rank];
        suspect.likely_cost() >= LEAST_COST && !suspects[..rank].iter().any(|costlier| repeats(suspect, costlier))
    };
    let (leaders, others): (Vec<usize>, Vec<usize>) = (0..suspects.len()).partition(leads);
    leaders.into_iter().chain(others).map(|rank| suspects[rank].clone()).collect()
}

/// A weak judge makes many costly moves of its own, which must not hide those that even it would have avoided.
/// So up to `places` slips that seem to cost go first.
pub(super) fn slips_first(suspects: Vec<Suspect>, places: usize) -> Vec<Suspect> {
    let (mut slips, mut others) = (Vec::new(), Vec::new());
    for suspect in suspects {
        let goes_first = slips.len() < places && suspect.is_slip() && suspect.likely_cost() > 0.0;
        if goes_first { &mut slips } else { &mut others }.push(suspect);
    }
    slips.append(&mut others);
    slips
}

/// A slip is another lesson than the judge's own moves in the crisis around it.
fn repeats(suspect: &Suspect, other: &Suspect) -> bool {
    suspect.turn.abs_diff(other.turn) <= CRISIS_TURNS && suspect.is_slip() == other.is_slip()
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
        let crisis = [(110, 40, -1.0), (112, 35, 0.0), (100, 30, -1.0), (90, 20, -1.0)];
        let (apart, slip, harmless) = ((123, 10, -1.0), (98, 8, 1.0), (500, 1, 1.0));
        let suspects = Vec::from_iter(crisis.into_iter().chain([apart, slip, harmless]).map(suspect));
        assert_eq!(turns(&leaders_first(&suspects)), [110, 123, 98, 112, 100, 90, 500]);
    }

    #[test]
    fn slips_that_cost_go_first_while_they_have_places() {
        let suspects = [(1, 30, -1.0), (2, 0, 9.0), (3, 20, 0.0), (4, 8, 1.0), (5, 6, 1.0), (6, 4, 1.0)].map(suspect);
        assert_eq!(turns(&slips_first(suspects.into(), 2)), [4, 5, 1, 2, 3, 6]);
    }

    #[test]
    fn a_move_that_the_judge_dislikes_outlasts_unlucky_playouts() {
        let suspects = [(1, 9, -1.0), (2, 8, -1.0), (3, 7, -1.0), (4, 1, 2.0), (5, 0, 50.0)].map(suspect);
        let round = Round { suspects: 3, least_liked: 1, playouts: 1, moves: 1 };
        assert_eq!(turns(&shortlist(suspects.into(), &round)), [1, 2, 5]);
    }
}

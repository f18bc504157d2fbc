//! The rounds of playouts, and which suspects go on to the next.

use super::suspect::{HORIZONS, Suspect};

/// Each round takes at most so many suspects further, and gives each so many playouts, which its moves share.
pub const ROUNDS: [Round; 4] = [
    Round { suspects: 2000, least_liked: 1500, playouts: 112, moves: 100 },
    Round { suspects: 160, least_liked: 64, playouts: 180, moves: LONGEST },
    Round { suspects: 40, least_liked: 10, playouts: 720, moves: LONGEST },
    Round { suspects: 12, least_liked: 0, playouts: 2800, moves: LONGEST },
];
pub const LONGEST: u32 = HORIZONS[HORIZONS.len() - 1];
/// A smaller cost is not worth a reader's time, however sure it is.
pub const LEAST_COST: f64 = 0.02;

pub struct Round {
    pub suspects: usize,
    /// So many of them are chosen by the judge's values, which can see a harm that earlier playouts, if any, missed.
    least_liked: usize,
    pub playouts: u64,
    pub moves: u32,
}

/// A suspect within so many turns of a costlier one repeats it.
const CRISIS_TURNS: usize = 10;

/// A round's suspects: the first in the given order, and for its last places those that the judge likes least.
pub fn shortlist(mut suspects: Vec<Suspect>, round: &Round) -> Vec<Suspect> {
    let first = (round.suspects - round.least_liked).min(suspects.len());
    suspects[first..].sort_by(|a, b| b.value_loss.total_cmp(&a.value_loss));
    suspects.truncate(round.suspects);
    suspects
}

/// Orders suspects that are sorted, the costliest first, for a round with so many `places`.
///
/// A crisis holds one mistake many times over, so its repeats wait behind the moves that cost enough to be listed.
/// A weak judge makes many costly moves of its own, so slips have the first claim to half of the places.
pub fn by_claim(suspects: &[Suspect], places: usize) -> Vec<Suspect> {
    let (mut slips, mut leaders, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (rank, suspect) in suspects.iter().enumerate() {
        let (cost, leads) =
            (suspect.likely_cost(), !suspects[..rank].iter().any(|costlier| repeats(suspect, costlier)));
        let queue = if leads && suspect.is_slip() && cost > 0.0 && slips.len() < places / 2 {
            &mut slips
        } else if leads && cost >= LEAST_COST {
            &mut leaders
        } else {
            &mut others
        };
        queue.push(suspect.clone());
    }
    [slips, leaders, others].concat()
}

/// A slip is another lesson than the judge's own moves in the crisis around it.
fn repeats(suspect: &Suspect, other: &Suspect) -> bool {
    suspect.turn.abs_diff(other.turn) <= CRISIS_TURNS && suspect.is_slip() == other.is_slip()
}

#[cfg(test)]
mod tests {
    use tune2048_game::{Board, Direction, Shape};

    use super::super::suspect::TriedMove;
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
        assert_eq!(turns(&by_claim(&suspects, 0)), [110, 123, 98, 112, 100, 90, 500]);
    }

    #[test]
    fn slips_have_half_of_the_places_but_not_for_their_repeats() {
        let own = [(100, 30, -1.0), (200, 20, 0.0)];
        let slips = [(300, 8, 1.0), (301, 7, 1.0), (400, 6, 1.0), (500, 4, 1.0), (600, 0, 9.0)];
        let suspects = Vec::from_iter(own.into_iter().chain(slips).map(suspect));
        assert_eq!(turns(&by_claim(&suspects, 4)), [300, 400, 100, 200, 500, 301, 600]);
        assert_eq!(turns(&by_claim(&suspects, 12)), [300, 400, 500, 100, 200, 301, 600]);
    }

    #[test]
    fn a_move_that_the_judge_dislikes_outlasts_unlucky_playouts() {
        let suspects = [(1, 9, -1.0), (2, 8, -1.0), (3, 7, -1.0), (4, 1, 2.0), (5, 0, 50.0)].map(suspect);
        let round = Round { suspects: 3, least_liked: 1, playouts: 1, moves: 1 };
        assert_eq!(turns(&shortlist(suspects.into(), &round)), [1, 2, 5]);
    }
}

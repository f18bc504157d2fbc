//! The values with which a network starts.
//!
//! A tile's points fall due when it is made, so the points to come drop with each large merge. Tables would have to learn
//! that for every size and place. Starting from these values leaves them to learn only how long the game will last
//! (potential-based shaping as initial values: Wiewiora, 2003).

use tune2048_game::Shape;

use super::view::View;
use super::{NetworkError, Tables, Tuple, Tuples, symmetries};

/// A long game scores about so many points, for each cell of the board, with each unit of the tiles' sum.
const POINTS_PER_UNIT_AND_CELL: f32 = 10.0 / 16.0;

/// Gives each cell's tile its worth, in the shortest plain tuple that reads the cell. If some cell has none, the worth of
/// a board would change with a mere slide, so the tables stay as they are.
pub fn give_head_start(tables: &mut Tables, shape: Shape) {
    let worth: [f32; 16] = std::array::from_fn(|rank| match rank {
        0 => 0.0,
        _ => (POINTS_PER_UNIT_AND_CELL * shape.cells() as f32 - (rank - 1) as f32) * (1 << rank) as f32,
    });
    for (index, shares) in shares(tables, shape).unwrap_or_default() {
        let part = |place: usize, (digit, share): (usize, &f32)| share * worth[place >> (4 * digit) & 15];
        tables.fill(index, |place| shares.iter().enumerate().map(|share| part(place, share)).sum());
    }
}

/// The same network with its head start in tuples of one cell, so that every entry which it has not learned is 0.
/// None if it had no head start, or has no room for more tuples.
pub fn with_head_start_apart(tables: &Tables, shape: Shape) -> Result<Option<Tables>, NetworkError> {
    let mut start = tables.emptied()?;
    give_head_start(&mut start, shape);
    // A table's last entry is for 32768 in every cell, which training leaves as it was unless there is only one cell.
    let mut last_entries = tables.tuples().tables().map(|(_, entries)| entries.end - 1);
    if !last_entries.any(|place| start.values()[place] != 0.0 && tables.values()[place] == start.values()[place]) {
        return Ok(None);
    }
    let mut names = tables.tuples().names();
    let cells = (0..shape.cells()).filter(|&cell| symmetries(shape).all(|image| image[cell] >= cell));
    let missing: Vec<String> = cells.map(|cell| format!("{cell:x}")).filter(|name| !names.contains(name)).collect();
    names.extend(missing);
    let Ok(tuples) = Tuples::try_from(names) else { return Ok(None) };
    let mut apart = Tables::zeroed(tuples)?;
    give_head_start(&mut apart, shape);
    for ((entry, value), start) in apart.values_mut().iter_mut().zip(tables.values()).zip(start.values()) {
        *entry += value - start;
    }
    Ok(Some(apart))
}

/// Some tuples' indices, each with the share of a tile's worth that each of its cells takes.
fn shares(tables: &Tables, shape: Shape) -> Option<Vec<(usize, Vec<f32>)>> {
    let mut plain: Vec<(usize, &Tuple)> = tables.tuples().tables().map(|(tuple, _)| tuple).enumerate().collect();
    plain.retain(|(_, tuple)| tuple.view == View::Plain);
    plain.sort_by_key(|(_, tuple)| tuple.cells.len());
    let (mut is_covered, mut all) = (vec![false; shape.cells()], Vec::new());
    for (index, Tuple { cells, .. }) in plain {
        let mut reads = vec![0_u8; shape.cells()];
        for image in symmetries(shape) {
            cells.iter().for_each(|&cell| reads[image[usize::from(cell)]] += 1);
        }
        let share = |cell: usize| if is_covered[cell] { 0.0 } else { 1.0 / f32::from(reads[cell]) };
        let shares: Vec<f32> = cells.iter().map(|&cell| share(cell.into())).collect();
        all.extend(shares.iter().any(|&share| share > 0.0).then_some((index, shares)));
        is_covered.iter_mut().zip(reads).for_each(|(is_covered, reads)| *is_covered |= reads > 0);
    }
    is_covered.iter().all(|&it| it).then_some(all)
}

#[cfg(test)]
mod tests {
    use tune2048_game::Board;

    use super::super::Network;
    use super::*;

    fn untrained_value(tuples: &str, board: &str) -> f64 {
        let (board, mut tables) = (board.parse::<Board>().unwrap(), Tables::zeroed(tuples.parse().unwrap()).unwrap());
        give_head_start(&mut tables, board.shape());
        Network::new(tables.into(), board.shape()).unwrap().parts(board.ranks()).iter().sum()
    }

    #[test]
    fn each_tile_counts_once_wherever_it_lies() {
        let board = "4096 2 0 0 / 0 64 0 0 / 0 0 0 0 / 0 0 0 0";
        for tuples in ["5x4", "relative:012,0145", "1256,0,stage"] {
            assert_eq!(untrained_value(tuples, board), -4096.0 + 20.0 + 320.0, "{tuples}");
        }
        assert_eq!(untrained_value("0123,relative:5", board), 0.0);
    }

    #[test]
    fn a_head_start_is_found_after_a_tuple_of_one_cell_has_met_32768() {
        let mut tables = Tables::zeroed("0,0145".parse().unwrap()).unwrap();
        give_head_start(&mut tables, Shape::STANDARD);
        tables.values_mut()[15] += 3.0;
        assert!(with_head_start_apart(&tables, Shape::STANDARD).unwrap().is_some());
    }

    #[test]
    fn only_what_was_learned_stays_in_a_table_once_its_head_start_is_apart() {
        let mut tables = Tables::zeroed("0145".parse().unwrap()).unwrap();
        assert!(with_head_start_apart(&tables, Shape::STANDARD).unwrap().is_none());
        give_head_start(&mut tables, Shape::STANDARD);
        tables.values_mut()[0] += 3.0;
        let apart = with_head_start_apart(&tables, Shape::STANDARD).unwrap().unwrap();
        let board: Board = "4096 2 0 0 / 0 64 0 0 / 0 0 0 0 / 0 0 0 0".parse().unwrap();
        let parts = Network::new(apart.into(), Shape::STANDARD).unwrap().parts(board.ranks());
        assert_eq!(parts, [6.0 * 3.0, -4096.0, 20.0, 320.0]);
    }
}

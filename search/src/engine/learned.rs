//! The search's board for a network: one word, valued at the points so far plus those that the network expects.

use std::hint::select_unpredictable;

use tune2048_game::packed::{Packing, points};
use tune2048_heuristic::network::{Network, Places};

use super::Instructions;
use super::cells::Cells;
use super::float::{Float, greater};
use super::plan::{Plan, Spawns};
use super::representation::{Layer, Representation};
use super::rounding::Parts;

#[derive(Clone)]
pub(super) struct LearnedRepr<'a> {
    packing: Packing,
    network: &'a Network,
    instructions: Instructions,
    places: Places,
}

impl<'a> LearnedRepr<'a> {
    pub fn new(packing: Packing, network: &'a Network, instructions: Instructions) -> Self {
        Self { packing, network, instructions, places: Places::default() }
    }

    #[inline(always)]
    fn leaf(&mut self, after: u64) -> f64 {
        f64::from(points(after)) + self.network.value(self.instructions, after, &mut self.places)
    }

    /// Lists the different leaves without a branch, and then values them all, so that their reads from memory overlap.
    #[inline(always)]
    fn last_layer(&mut self, after: u64, cells: Cells<1>, plan: &Plan) -> f64 {
        // The first leaf stands for every illegal move.
        let (mut leaves, mut values, mut of_cells) = ([0; 64], [f64::ILLEGAL; 64], [[0; 4]; 16]);
        let mut spawns = Spawns::NONE;
        for tile in &plan.tiles {
            // Spawns in one gap slide to the same board: the one that their line gave last, in that direction.
            let (mut count, mut latest) = (1, [[0; 4]; 4]);
            for bit in cells {
                let board = Self::with_tile(&after, bit, tile.rank);
                for (direction, slid) in self.moves(&board).into_iter().enumerate() {
                    let latest = &mut latest[direction][if direction < 2 { bit / 16 } else { bit / 4 } % 4];
                    leaves[count % 64] = slid;
                    let leaf = select_unpredictable(leaves[*latest % 64] == slid, *latest, count);
                    *latest = select_unpredictable(slid == board, 0, leaf);
                    of_cells[bit / 4 % 16][direction] = *latest;
                    count += usize::from(*latest == count);
                }
            }
            for leaf in 1..count {
                values[leaf % 64] = self.leaf(leaves[leaf % 64]);
            }
            for bit in cells {
                let best = of_cells[bit / 4 % 16].iter().map(|leaf| values[leaf % 64]).fold(f64::ILLEGAL, greater);
                spawns.add(plan.settle(best, || self.lost_value(&Self::with_tile(&after, bit, tile.rank))));
            }
            spawns.end_tile(tile);
        }
        plan.worth(spawns, cells.size())
    }
}

impl Representation<4, 1> for LearnedRepr<'_> {
    type Board = u64;
    type Value = f64;
    const LAYERS_AT_ONCE: usize = 1024;

    #[inline(always)]
    fn instructions(&self) -> Instructions {
        self.instructions
    }

    fn unpack(&self, board: &u64) -> Option<tune2048_game::Board> {
        Some(self.packing.unpack(*board))
    }

    #[inline(always)]
    fn key(board: &u64) -> u64 {
        *board
    }

    #[inline(always)]
    fn empty_cells(&self, board: &u64) -> Cells<1> {
        Cells([self.packing.empty_cells(*board)])
    }

    #[inline(always)]
    fn with_tile(board: &u64, cell: usize, rank: u8) -> u64 {
        board | u64::from(rank) << cell
    }

    #[inline(always)]
    fn moves(&self, board: &u64) -> [u64; 4] {
        self.instructions.moves(&self.packing, *board)
    }

    fn lost_value(&mut self, board: &u64) -> f64 {
        points(*board).into()
    }

    fn static_values(&mut self, board: &u64, moves: &[u64; 4]) -> [f64; 4] {
        moves.map(|after| if after == *board { f64::ILLEGAL } else { self.leaf(after) })
    }

    fn double_static_values(&mut self, board: &u64, moves: &[u64; 4]) -> [f64; 4] {
        self.static_values(board, moves)
    }

    /// No part is negative, so none cancels another.
    fn parts(&mut self, _: &u64) -> Parts {
        Parts::default()
    }

    fn last_layers(&mut self, layers: &mut [Layer<u64, f64, 1>], plan: &Plan) {
        self.instructions.compile(
            #[inline(always)]
            || {
                for layer in layers {
                    layer.value = self.last_layer(layer.after, layer.cells, plan);
                }
            },
        );
    }
}

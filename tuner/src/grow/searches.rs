//! Whether a player would do better to search in another way.

use tune2048_game::{Board, Cancel};
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::{Chance, Leaf};
use tune2048_heuristic::{Search, Weights};
use tune2048_search::{Engine, Player};

use super::positions::Positions;
use crate::batch::BatchError;

/// The positions on which the work of a search is counted.
const POSITIONS: usize = 20;
/// Work that is so many times another counts as the same.
const SAME_WORK: f64 = 1.2;

/// The player under plain expectimax, as deep as the work of its own search allows. None if that is its own search.
///
/// Work stands in for time, since it is the same on every machine and in every language.
pub(super) fn with_plain_search(player: &Weights, registry: &Registry) -> Result<Option<Weights>, BatchError> {
    let own = player.search.spelt_out();
    let plain = |depth| Search { sampling: None, leaf: Leaf::AfterMove, chance: Chance::Mean, ..own }.at_depth(depth);
    let Some(depth) = own.fixed_depth().filter(|&depth| plain(depth) != own) else { return Ok(None) };
    let all = Positions::of(player, registry)?.boards;
    let boards: Vec<Board> = all.iter().step_by(all.len().div_ceil(POSITIONS).max(1)).cloned().collect();
    let (allowed, mut deepest) = (SAME_WORK * work(player, &boards, registry)?, None);
    for depth in 1..=(depth + 1).min(Search::MAX_DEPTH) {
        let mut other = player.clone();
        other.search = plain(depth);
        if work(&other, &boards, registry)? > allowed {
            break;
        }
        deepest = Some(other);
    }
    Ok(deepest)
}

/// About how many boards a player makes and values to choose its moves on `boards`.
fn work(weights: &Weights, boards: &[Board], registry: &Registry) -> Result<f64, BatchError> {
    // With a table, the count would depend on the threads.
    let (mut engine, player, mut work) = (Engine::new().with_table_bytes(0), Player::new(weights, registry)?, 0.0);
    for board in boards {
        let spawns = (board.empty_cells().count() + 1) * player.rules().spawn.odds().len();
        let leaves = if weights.search.leaf == Leaf::AfterSpawn { spawns } else { 1 };
        work += (engine.analyze(&player, board, &Cancel::new())?.effort.nodes * leaves as u64) as f64;
    }
    Ok(work)
}

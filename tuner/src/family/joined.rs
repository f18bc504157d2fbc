//! Terms that are joined to a player by `+`. Their own weights know nothing of the player's scale, and could drown it.

use tune2048_game::{Board, Cancel, Game, Shape};
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{Search, Setting, TermUse, Weights};
use tune2048_search::{Engine, Player};

use super::FamilyError;

/// A term starts at the largest size at which it changes at most this share of the player's moves.
const CHANGED_MOVES: f64 = 0.02;
const POSITIONS: usize = 400;
const GAMES: u64 = 4;
const MOST_MOVES: u32 = 2000;
/// Its size is halved or doubled at most so often.
const MOST_DOUBLINGS: i32 = 60;

/// Multiplies the value of the term that stands `from_end` places before the last, in every phase.
fn scale(weights: &mut Weights, from_end: usize, factor: f64, registry: &Registry) {
    let shape = weights.rules.complete().shape;
    for used in weights.term_lists_mut().filter_map(|terms| terms.iter_mut().nth_back(from_end)) {
        scale_term(used, factor, shape, registry);
    }
}

/// Multiplies the value of a term.
pub(crate) fn scale_term(used: &mut TermUse, factor: f64, shape: Shape, registry: &Registry) {
    let parameters = registry.term_of(used).map(|term| term.parameters().to_vec()).unwrap_or_default();
    for parameter in parameters.iter().filter(|parameter| parameter.proportional) {
        let mut setting: Setting = used.get(&parameter.name).cloned().unwrap_or_else(|| parameter.default(shape));
        setting.numbers_mut().into_iter().for_each(|number| *number = *number * factor + 0.0);
        used.set(&parameter.name, setting);
    }
}

/// The player with a search and games so short that a few of them take no time.
pub(crate) fn shallow(weights: &Weights) -> Weights {
    let mut shallow = weights.clone();
    let most_depth = if weights.rules.complete().shape.is_large() { 1 } else { 2 };
    let depth = weights.search.fixed_depth().map_or(most_depth, |depth| depth.min(most_depth));
    shallow.search =
        Search { leaf: weights.search.leaf, chance: weights.search.chance, ..Search::default() }.at_depth(depth);
    shallow.rules.max_moves = Some(weights.rules.complete().max_moves.min(MOST_MOVES));
    shallow
}

/// The player as it plays without its last `joined` terms. They stay, with no weight.
pub(crate) fn without(mut weights: Weights, joined: usize, registry: &Registry) -> Weights {
    (0..joined).for_each(|from_end| scale(&mut weights, from_end, 0.0, registry));
    weights
}

/// The player with each of its last `joined` terms at a size that changes few moves, unless the one at an index
/// `has_given_size`.
pub(super) fn sized(
    mut weights: Weights,
    joined: usize,
    has_given_size: impl Fn(usize) -> bool,
    registry: &Registry,
) -> Result<Weights, FamilyError> {
    let shallow = shallow(&weights);
    let (mut engine, alone) = (Engine::new(), without(shallow.clone(), joined, registry));
    let boards = positions(&mut engine, &Player::new(&alone, registry)?);
    let Some(usual) = good_moves(&mut engine, &alone, &boards, registry) else { return Ok(weights) };
    for (from_end, index) in (0..weights.terms.len()).rev().enumerate().take(joined) {
        let mut is_mild = |doublings: i32| {
            let mut tried = shallow.clone();
            for other in 0..joined {
                scale(&mut tried, other, if other == from_end { libm::scalbn(1.0, doublings) } else { 0.0 }, registry);
            }
            good_moves(&mut engine, &tried, &boards, registry).is_some_and(|moves| {
                let changed = moves.iter().zip(&usual).filter(|(now, before)| *now & *before == 0).count();
                changed as f64 <= CHANGED_MOVES * boards.len() as f64
            })
        };
        // A term that changes too few moves at any size, or too many, has no better size than its own.
        if has_given_size(index) || is_mild(MOST_DOUBLINGS) || !is_mild(-MOST_DOUBLINGS) {
            continue;
        }
        let (mut mild, mut strong) = (-MOST_DOUBLINGS, MOST_DOUBLINGS);
        while strong - mild > 1 {
            let middle = mild.midpoint(strong);
            *if is_mild(middle) { &mut mild } else { &mut strong } = middle;
        }
        scale(&mut weights, from_end, libm::scalbn(1.0, mild), registry);
    }
    Ok(weights)
}

/// Some positions of the player's own games, evenly spaced. A game in which it faults counts up to there.
pub(crate) fn positions(engine: &mut Engine, player: &Player) -> Vec<Board> {
    let mut boards = Vec::new();
    for mut game in (0..GAMES).map(|seed| Game::new(player.rules(), seed)) {
        while let Ok(Some(direction)) = engine.choose(player, &game, &Cancel::new()) {
            boards.push(game.board().clone());
            game.play(direction);
        }
    }
    let step = boards.len().div_ceil(POSITIONS).max(1);
    boards.into_iter().step_by(step).collect()
}

/// For each board, a bit for each move that ties for the best. There are none if the weights cannot play.
fn good_moves(engine: &mut Engine, weights: &Weights, boards: &[Board], registry: &Registry) -> Option<Vec<u32>> {
    let player = Player::new(weights, registry).ok()?;
    let of_board = |board| {
        let moves = engine.analyze(&player, board, &Cancel::new()).ok()?.moves;
        let best = moves.iter().map(|it| it.value).fold(f64::MIN, f64::max);
        Some(moves.iter().filter(|it| it.value == best).fold(0, |bits, it| bits | 1 << it.direction.index()))
    };
    boards.iter().map(of_board).collect()
}

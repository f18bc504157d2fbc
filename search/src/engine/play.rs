//! Choosing moves and playing whole games.

use tune2048_game::packed::{PackedGame, Packing};
use tune2048_game::splitmix::scramble;
use tune2048_game::{Cancel, Cancelled, Direction, Game};

use super::chooser::{Chooser, forced_move};
use super::expectimax::Searcher;
use super::float::best_direction;
use super::packed::{Greedy, LOCKSTEP_GAMES, finish_move};
use super::representation::Representation;
use super::transpositions::Transpositions;
use super::{Engine, PACKED_SUM_LIMIT, SearchError, Task, tile_sum};
use crate::Player;
use crate::player::Policy;

struct Choose;

impl Task for Choose {
    type Output = Result<Option<usize>, Cancelled>;

    fn run<R: Representation<MOVES, WORDS, Value = f64>, const MOVES: usize, const WORDS: usize>(
        self,
        searcher: &mut Searcher<R, MOVES, WORDS>,
        table: &mut Transpositions,
        board: &R::Board,
    ) -> Self::Output {
        let moves = searcher.repr.moves(board);
        match forced_move(board, &moves) {
            Some(forced) => Ok(forced),
            None => Ok(best_direction(&searcher.judge_with_ties(table, board, &moves)?.values)),
        }
    }
}

impl Engine {
    /// The player's move in a game, or `None` if the game is over.
    pub fn choose(&mut self, player: &Player, game: &Game, cancel: &Cancel) -> Result<Option<Direction>, SearchError> {
        cancel.check()?;
        if game.is_capped() {
            return Ok(None);
        }
        let Some(policy) = &player.policy else { return Ok(random_move(game)) };
        let chosen = match self.pack(policy, game.board())? {
            Some((packing, word)) => {
                let sum = tile_sum(game.board());
                let chosen = Chooser::new(self, packing, &policy.plan, sum, cancel).choose(&word, sum)?;
                chosen.map(|(direction, _)| direction)
            }
            None => self.run(policy, game.board(), cancel, Choose)??,
        };
        policy.check_formulas()?;
        Ok(chosen.and_then(|index| Direction::all(game.board().shape()).nth(index)))
    }

    /// Plays games to their end, making the moves that [`Engine::choose`] would. Many at once are faster at depth 1.
    pub fn play(&mut self, player: &Player, games: &mut [Game], cancel: &Cancel) -> Result<(), SearchError> {
        let fast = player.policy.as_ref().zip(Packing::of(player.rules().shape));
        if let Some((policy, packing)) = fast {
            games.iter().try_for_each(|game| self.prepare(policy, game.board()))?;
            let lockstep = policy.plan.is_standard && policy.plan.search.fixed_depth() == Some(1);
            for alike in games.chunk_by_mut(|a, b| lockstep && a.rules() == b.rules()) {
                match alike {
                    [game] if !lockstep => self.play_packed(policy, packing, game, cancel)?,
                    _ => self.play_in_lockstep(policy, packing, alike, cancel)?,
                }
                policy.check_formulas()?;
            }
        }
        let outgrown =
            |policy: &Policy, game: &Game| tile_sum(game.board()) + policy.plan.horizon() >= PACKED_SUM_LIMIT;
        for game in games.iter_mut().filter(|game| fast.is_none_or(|(policy, _)| outgrown(policy, game))) {
            while let Some(direction) = self.choose(player, game, cancel)? {
                game.play(direction);
            }
        }
        Ok(())
    }

    /// Plays for as long as the packed board is exact.
    fn play_packed(
        &mut self,
        policy: &Policy,
        packing: Packing,
        game: &mut Game,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let Some(mut packed) = PackedGame::load(&packing, game) else { return Ok(()) };
        let (rules, mut lost) = (game.rules(), false);
        while !lost && packed.moves < rules.max_moves && self.cover(&policy.plan, packed.tile_sum.max(1)) {
            let (sum_limit, instructions) = (self.tables.sum_limit() - policy.plan.horizon(), self.instructions);
            let mut chooser = Chooser::new(self, packing, &policy.plan, packed.tile_sum, cancel);
            lost = instructions.compile(
                #[inline(always)]
                || {
                    while packed.moves < rules.max_moves && packed.tile_sum < sum_limit {
                        let Some((_, after)) = chooser.choose(&packed.board, packed.tile_sum)? else {
                            return Ok(true);
                        };
                        finish_move(&packing, &mut packed, after, rules);
                    }
                    Ok::<_, Cancelled>(false)
                },
            )?;
        }
        packed.store(&packing, game);
        Ok(())
    }

    /// Plays games of the same rules at depth 1, for as long as the packed board is exact.
    fn play_in_lockstep(
        &mut self,
        policy: &Policy,
        packing: Packing,
        games: &mut [Game],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let Some(rules) = games.first().map(|game| game.rules().clone()) else { return Ok(()) };
        let mut waiting = games.iter_mut().filter_map(|game| Some((PackedGame::load(&packing, game)?, game)));
        let (mut running, mut sources): (Vec<_>, Vec<_>) = waiting.by_ref().take(LOCKSTEP_GAMES).unzip();
        while !running.is_empty() {
            cancel.check()?;
            running.iter().for_each(|game| _ = self.cover(&policy.plan, game.tile_sum.max(1)));
            let sum_limit = self.tables.sum_limit();
            let (tables, close_calls) = (&self.tables, &mut self.close_calls);
            let stopped = Greedy { packing, tables, plan: &policy.plan, rules: &rules, close_calls }
                .play(&mut running, self.instructions);
            for lane in (0..running.len()).rev().filter(|lane| stopped >> lane & 1 == 1) {
                let needs_more_tables = (sum_limit..PACKED_SUM_LIMIT).contains(&running[lane].tile_sum);
                if !needs_more_tables {
                    running.swap_remove(lane).store(&packing, sources.swap_remove(lane));
                    if let Some((packed, game)) = waiting.next() {
                        running.push(packed);
                        sources.push(game);
                    }
                }
            }
        }
        Ok(())
    }
}

/// The draw comes from the game's seed and move number, and leaves its spawns alone.
fn random_move(game: &Game) -> Option<Direction> {
    let legal: Vec<Direction> = game.board().moves().map(|(direction, _)| direction).collect();
    let draw = scramble(scramble(!game.seed()).wrapping_add(u64::from(game.moves()))) >> 32;
    legal.get(((draw * legal.len() as u64) >> 32) as usize).copied()
}

//! Choosing moves and playing whole games.

use tune2048_game::packed::{PackedGame, Packing, ranks};
use tune2048_game::splitmix::scramble;
use tune2048_game::{Cancel, Cancelled, Direction, Game};

use super::chooser::{Chooser, forced_move};
use super::expectimax::Searcher;
use super::float::best_direction;
use super::packed::{Greedy, LOCKSTEP_GAMES, Precisions, winning_sum};
use super::representation::Representation;
use super::transpositions::Transpositions;
use super::{Engine, Instructions, PACKED_SUM_LIMIT, Task, tile_sum};
use crate::player::Policy;
use crate::{Player, SearchError};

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
        searcher.only_chooses = true;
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
        if game.is_stopped() {
            return Ok(None);
        }
        let Some((engine, policy)) = self.policy_for(player, game.board()) else { return Ok(random_move(game)) };
        let chosen = match engine.pack(policy, game.board())? {
            Some((packing, word)) => engine.choose_packed(policy, packing, (word, tile_sum(game.board())), cancel)?,
            None => engine.run(policy, game.board(), cancel, Choose)??,
        };
        policy.check_formulas()?;
        Ok(chosen.and_then(|index| Direction::all(game.board().shape()).nth(index)))
    }

    /// Kept apart, since every call of a function with so large a frame touches each of its pages.
    #[inline(never)]
    fn choose_packed(
        &mut self,
        policy: &Policy,
        packing: Packing,
        (board, tile_sum): (u64, u64),
        cancel: &Cancel,
    ) -> Result<Option<usize>, Cancelled> {
        let chosen = Chooser::new(self, packing, &policy.plan, cancel).choose(&board, tile_sum)?;
        Ok(chosen.map(|(direction, _)| direction))
    }

    /// Plays games to their end, making the moves that [`Engine::choose`] would. Many at once are faster at depths 1 and 2.
    pub fn play(&mut self, player: &Player, games: &mut [Game], cancel: &Cancel) -> Result<(), SearchError> {
        let fast = player.policy(|| 0).and_then(|(_, policy)| Some((policy, policy.packing()?)));
        if let Some((policy, packing)) = fast {
            let lockstep = policy.plan.lockstep_depth().is_some() && !player.has_phases();
            for alike in games.chunk_by_mut(|a, b| lockstep && a.rules() == b.rules()) {
                if lockstep {
                    alike.iter().try_for_each(|game| self.prepare(policy, game.board()))?;
                    self.play_in_lockstep(policy, packing, alike, cancel)?;
                    policy.check_formulas()?;
                }
                // In lockstep, games stop as they near their goal.
                for game in alike.iter_mut().filter(|game| !lockstep || game.rules().goal.is_some()) {
                    while self.play_phase(player, packing, game, cancel)? {}
                }
            }
        }
        for game in games.iter_mut().filter(|_| player.policy(|| 0).is_none()) {
            cancel.check()?;
            if let Some(packing) = Packing::of(game.board().shape()) {
                self.instructions.compile(
                    #[inline(always)]
                    || play_randomly(game, packing, self.instructions),
                );
            }
        }
        let outgrown = |policy: &Policy, game: &Game| {
            let next_spawn = 1 << game.rules().spawn.top_rank();
            tile_sum(game.board()) + policy.plan.horizon().max(next_spawn) >= PACKED_SUM_LIMIT
        };
        for game in games.iter_mut().filter(|game| fast.is_none_or(|(policy, _)| outgrown(policy, game))) {
            while let Some(direction) = self.choose(player, game, cancel)? {
                game.play(direction);
            }
        }
        Ok(())
    }

    /// Plays for as long as the packed board is exact and the phase the same.
    /// Tells whether the phase has changed.
    fn play_phase(
        &mut self,
        player: &Player,
        packing: Packing,
        game: &mut Game,
        cancel: &Cancel,
    ) -> Result<bool, SearchError> {
        let Some((engine, policy)) = self.policy_for(player, game.board()) else { return Ok(false) };
        engine.prepare(policy, game.board())?;
        let Some(mut packed) = PackedGame::load(&packing, game) else { return Ok(false) };
        let (rules, plan, mut lost) = (game.rules(), &policy.plan, false);
        let is_in_phase = |board: u64| {
            let tiles = || ranks(board).iter().fold(0, |all, rank| all | 1 << rank);
            !player.has_phases() || player.policy(tiles).is_some_and(|(_, found)| found.identity == policy.identity)
        };
        let is_stopped = |packed: &PackedGame| {
            let is_won = || rules.is_won_by(ranks(packed.board).into_iter().map(|rank| 1 << rank & !1));
            packed.moves >= rules.max_moves || (packed.tile_sum >= winning_sum(rules) && is_won())
        };
        let goes_on = |packed: &PackedGame, sum_limit| {
            !is_stopped(packed) && packed.tile_sum < sum_limit && is_in_phase(packed.board)
        };
        while !lost && goes_on(&packed, u64::MAX) && engine.cover(plan, packed.tile_sum.max(1), Precisions::Both) {
            let sum_limit = engine.tables.sum_limit() - plan.horizon();
            let instructions = engine.instructions;
            let mut chooser = Chooser::new(engine, packing, plan, cancel);
            lost = instructions.compile(
                #[inline(always)]
                || {
                    while goes_on(&packed, sum_limit) {
                        let Some((_, after)) = chooser.choose(&packed.board, packed.tile_sum)? else {
                            return Ok(true);
                        };
                        packed.finish_move(&packing, after, &rules.spawn);
                    }
                    Ok::<_, Cancelled>(false)
                },
            )?;
        }
        let has_changed = !is_in_phase(packed.board) && !is_stopped(&packed);
        packed.store(&packing, game);
        policy.check_formulas().map(|()| has_changed)
    }

    /// Plays games of the same rules side by side, for as long as the packed board is exact.
    fn play_in_lockstep(
        &mut self,
        policy: &Policy,
        packing: Packing,
        games: &mut [Game],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let Some(rules) = games.first().map(|game| game.rules().clone()) else { return Ok(()) };
        let fits = |(packed, _): &(PackedGame, _)| packed.tile_sum.max(1) + policy.plan.horizon() < PACKED_SUM_LIMIT;
        let mut waiting =
            games.iter_mut().filter_map(|game| Some((PackedGame::load(&packing, game)?, game))).filter(fits);
        let (mut running, mut sources): (Vec<_>, Vec<_>) = waiting.by_ref().take(LOCKSTEP_GAMES).unzip();
        while !running.is_empty() {
            cancel.check()?;
            let (plan, packed_limit) = (&policy.plan, PACKED_SUM_LIMIT.saturating_sub(policy.plan.horizon()));
            let largest_sum =
                running.iter().map(|game| game.tile_sum).filter(|&sum| sum < packed_limit).fold(1, u64::max);
            let is_greedy = plan.lockstep_depth() == Some(1);
            self.cover(plan, largest_sum, if is_greedy { Precisions::Single } else { Precisions::Both });
            if is_greedy {
                self.cover(plan, largest_sum, Greedy::precisions(&self.tables, plan, self.close_calls));
            }
            let (sum_limit, last_sum) =
                (self.tables.sum_limit().saturating_sub(plan.horizon()), packed_limit.min(winning_sum(&rules)));
            let (instructions, tables, close_calls) = (self.instructions, &self.tables, &mut self.close_calls);
            let stopped = if is_greedy {
                Greedy { packing, tables, plan, rules: &rules, close_calls }.play(&mut running, instructions)
            } else {
                let mut chooser = Chooser::new(self, packing, plan, cancel);
                instructions.compile(
                    #[inline(always)]
                    || chooser.play_in_lockstep(&mut running, &rules, sum_limit.min(last_sum)),
                )?
            };
            for lane in (0..running.len()).rev().filter(|lane| stopped >> lane & 1 == 1) {
                let needs_more_tables = (sum_limit..last_sum).contains(&running[lane].tile_sum);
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

/// Which of so many legal moves the random player takes. The draw leaves the game's spawns alone.
#[inline(always)]
fn random_choice(seed: u64, moves: u32, legal: usize) -> usize {
    let draw = scramble(scramble(!seed).wrapping_add(u64::from(moves))) >> 32;
    ((draw * legal as u64) >> 32) as usize
}

/// Makes the moves of [`random_move`], for as long as the packed board is exact and no goal is near.
#[inline(always)]
fn play_randomly(game: &mut Game, packing: Packing, instructions: Instructions) {
    let Some(mut packed) = PackedGame::load(&packing, game) else { return };
    let (rules, seed) = (game.rules(), game.seed());
    let last_sum = PACKED_SUM_LIMIT.min(winning_sum(rules));
    while packed.moves < rules.max_moves && packed.tile_sum < last_sum {
        let (mut legal, mut count) = ([0; 4], 0);
        for after in instructions.moves(&packing, packed.board) {
            (legal[count % 4], count) = (after, count + usize::from(after != packed.board));
        }
        if count == 0 {
            break;
        }
        packed.finish_move(&packing, legal[random_choice(seed, packed.moves, count) % 4], &rules.spawn);
    }
    packed.store(&packing, game);
}

fn random_move(game: &Game) -> Option<Direction> {
    let legal: Vec<Direction> = game.board().moves().map(|(direction, _)| direction).collect();
    legal.get(random_choice(game.seed(), game.moves(), legal.len())).copied()
}

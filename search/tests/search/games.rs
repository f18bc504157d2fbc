//! Whole games: the fast loops against single moves, and against a pinned checksum.

use tune2048_game::{Board, Cancel, Game, Rules, Shape};
use tune2048_heuristic::Search;
use tune2048_search::{Engine, Player};

use crate::samples::{Sampler, shapes};
use crate::{PUBLISHED, analyze, new_games, outcomes, play, player, preset};

fn searches() -> [Search; 5] {
    let (full, mut pruned) = (Search::default(), Search::default());
    (pruned.sampling, pruned.cutoff, pruned.margin) = (Some(3), Some(0.05), Some(2000.0));
    [full.at_depth(1), full.at_depth(2), full.at_depth(3), pruned.at_depth(3), full.with_nodes(1500)]
}

/// Plays the games both ways, and returns them finished.
#[track_caller]
fn assert_plays_as_stepped(player: &Player, mut games: Vec<Game>) -> Vec<Game> {
    let (played, mut engine) = (play(&mut Engine::new(), player, games.clone()), Engine::new());
    for game in &mut games {
        while let Some(direction) = engine.choose(player, game, &Cancel::new()).unwrap() {
            assert!(game.play(direction));
        }
    }
    assert_eq!(played, outcomes(&games), "{player:?}");
    games
}

#[test]
fn games_are_those_of_single_moves_on_every_shape() {
    let mut sampler = Sampler::new(1);
    for shape in shapes() {
        for (search, count) in searches().into_iter().zip([if shape.cells() > 16 { 3 } else { 70 }, 11, 1, 1, 1]) {
            let mut weights = sampler.mix(shape, 1);
            (weights.search, weights.rules.max_moves) = (search, Some(if shape.cells() > 16 { 8 } else { 150 }));
            let player = player(&weights);
            assert_plays_as_stepped(&player, new_games(&player, count));
        }
    }
}

#[test]
fn random_games_are_those_of_single_moves() {
    for shape in shapes() {
        for (max_moves, goal) in [(300, None), (20, None), (300, Some(32))] {
            let mut rules = Rules::default();
            (rules.shape, rules.max_moves, rules.goal) = (shape, max_moves, goal);
            let player = Player::random(rules);
            assert_plays_as_stepped(&player, new_games(&player, 5));
        }
    }
}

#[test]
fn spawns_that_outgrow_the_packed_board_are_played_as_single_moves() {
    for spawn in ["2:0.9,65536:0.1", "2:0.9,32768:0.1", "1024:0.5,4096:0.5"] {
        for depth in [1, 2] {
            let mut weights = preset("kaufer", Shape::STANDARD, depth);
            (weights.rules.spawn, weights.rules.max_moves) = (Some(spawn.parse().unwrap()), Some(200));
            let searching = player(&weights);
            for player in [&Player::random(searching.rules().clone()), &searching] {
                assert_plays_as_stepped(player, new_games(player, 4));
            }
        }
    }
}

#[test]
fn games_go_on_across_the_largest_packed_tile() {
    let boards = [
        "32768 8192 4096 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0",
        "32768 32768 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2",
        "65536 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2",
    ];
    for search in searches() {
        let mut weights = preset("macroxue", Shape::STANDARD, 1);
        (weights.search, weights.rules.max_moves) = (search, Some(50));
        weights.rules.spawn = Some("512:0.9,1024:0.1".parse().unwrap());
        let player = player(&weights);
        let start = |(board, seed): (&str, u64)| Game::from_board(player.rules(), board.parse().unwrap(), seed);
        let games = assert_plays_as_stepped(&player, boards.into_iter().zip(0..).map(start).collect());
        assert!(games[0].board().tiles().sum::<u64>() > 65536, "{search:?}: {}", games[0].board());
    }
}

#[test]
fn a_batch_may_mix_given_boards_caps_and_finished_games() {
    let mut sampler = Sampler::new(2);
    let lost: Board = "2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2".parse().unwrap();
    for depth in 1..=2 {
        let player = player(&preset("nneonneo", Shape::STANDARD, depth));
        let game = |seed: u64| {
            let rules = Rules { max_moves: [1, 25, 300][seed as usize / 20], ..Rules::default() };
            let board = match seed % 10 {
                3 => lost.clone(),
                7 => Board::empty(rules.shape),
                _ => sampler.board(rules.shape, 1 + seed as usize % 13, 12),
            };
            Game::from_board(&rules, board, seed)
        };
        let games = assert_plays_as_stepped(&player, (0..60).map(game).collect());
        assert_eq!([0, 3, 20].map(|index| games[index].moves()), [1, 0, 25]);
        assert_eq!(play(&mut Engine::new(), &player, games.clone()), outcomes(&games));
    }
}

#[test]
fn analysis_names_the_move_that_is_played() {
    let mut engines = [Engine::new(), Engine::new()];
    for search in searches() {
        let mut weights = preset("nneonneo", Shape::STANDARD, 1);
        (weights.search, weights.rules.max_moves) = (search, Some(200));
        let player = player(&weights);
        let mut game = Game::new(player.rules(), 3);
        while let Some(direction) = engines[0].choose(&player, &game, &Cancel::new()).unwrap() {
            assert_eq!(analyze(&mut engines[1], &player, game.board()).best, Some(direction), "{search:?}");
            game.play(direction);
        }
    }
}

#[test]
fn random_moves_score_the_published_mean() {
    let player = Player::random(Rules::default());
    let games = play(&mut Engine::new(), &player, new_games(&player, 1000));
    let mean = games.iter().map(|&(_, score, _)| score as f64).sum::<f64>() / 1000.0;
    // From qpwoeirut/2048-solver. The standard error of 1000 games is 17.
    assert!((mean - 1094.7).abs() < 55.0, "{mean}");
}

/// A change here means that saved players and runs no longer repeat their games.
#[test]
fn published_presets_play_the_pinned_games() {
    let mut engine = Engine::new();
    let checksums = PUBLISHED.map(|name| {
        let mut text = String::new();
        for (shape, count) in [("4x4", 3), ("3x3", 3), ("2x2x2", 1)] {
            for search in searches() {
                let mut weights = preset(name, shape.parse().unwrap(), 1);
                (weights.search, weights.rules.max_moves) = (search, Some(1500));
                let player = player(&weights);
                for (board, score, moves) in play(&mut engine, &player, new_games(&player, count)) {
                    text += &format!("{board} {score} {moves}\n");
                }
            }
        }
        // 32-bit FNV-1a.
        text.bytes().fold(0x811C_9DC5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    });
    assert_eq!(checksums, [1513074951, 1109136709, 3176129521, 2239674647, 2139155094, 1152910505]);
}

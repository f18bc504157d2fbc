//! Moves of equal worth.

use tune2048_game::{Board, Cancel, Direction, Game, Shape};
use tune2048_heuristic::TermUse;
use tune2048_search::Engine;

use crate::samples::{Sampler, weights};
use crate::{analyze, play, player, preset};

/// Checks that two moves tie on square boards that a reflection of (row, column, last index) leaves as they are.
fn assert_tie(presets: &[&str], pair: [Direction; 2], reflect: fn(usize, usize, usize) -> (usize, usize)) {
    let (mut sampler, mut engine) = (Sampler::new(1), Engine::new());
    for (size, depth) in [(3, 1), (3, 2), (4, 1), (4, 2), (4, 3), (5, 1), (5, 2)] {
        let shape = Shape::new(&[size, size]).unwrap();
        for name in presets {
            let player = player(&preset(name, shape, depth));
            for _ in 0..20 {
                let any = sampler.board(shape, 11, 5);
                let rank = |cell: usize| {
                    let (row, column) = reflect(cell / size, cell % size, size - 1);
                    any.ranks()[cell.min(row * size + column)]
                };
                let board = Board::from_ranks(shape, &(0..shape.cells()).map(rank).collect::<Vec<_>>()).unwrap();
                let analysis = analyze(&mut engine, &player, &board);
                let moves = pair.map(|direction| analysis.moves.iter().find(|found| found.direction == direction));
                let [first, second] = moves.map(|found| found.map(|found| found.value));
                assert_eq!(first, second, "{name} at depth {depth} on {board}");
                assert_ne!(analysis.best, Some(pair[1]));
            }
        }
    }
}

#[test]
fn moves_that_mirror_each_other_tie_exactly() {
    let symmetric = ["nneonneo", "ovolve", "snake"];
    assert_tie(&symmetric, [Direction::LEFT, Direction::RIGHT], |row, column, last| (row, last - column));
    assert_tie(&symmetric, [Direction::UP, Direction::DOWN], |row, column, last| (last - row, column));
    assert_tie(&symmetric, [Direction::LEFT, Direction::UP], |row, column, _| (column, row));
}

#[test]
fn mirrored_moves_tie_where_terms_cancel_within_a_line() {
    for (name, depth, board) in [
        ("blend", 1, "2 2 16 8 8 / 2 2 4 2 16 / 16 4 4 4 16 / 8 2 4 4 2 / 8 16 16 2 2"),
        ("block-blend", 1, "0 0 64 0 0 / 0 0 128 0 0 / 64 128 0 0 0 / 0 0 0 0 64 / 0 0 0 64 0"),
        ("blend", 2, "0 0 0 0 64 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 64 0 0 0 0"),
        ("blend", 2, "0 0 0 0 / 0 0 0 0 / 0 0 0 128 / 0 0 128 0"),
    ] {
        let board: Board = board.parse().unwrap();
        let (player, mut engine) = (player(&preset(name, board.shape(), depth)), Engine::new());
        let analysis = analyze(&mut engine, &player, &board);
        let value = |direction| analysis.moves.iter().find(|it| it.direction == direction).map(|it| it.value);
        assert_eq!([Direction::LEFT, Direction::RIGHT].map(value), [Direction::UP, Direction::DOWN].map(value));
        let chosen = engine.choose(&player, &Game::from_board(player.rules(), board.clone(), 1), &Cancel::new());
        assert!(matches!(analysis.best, Some(Direction::LEFT | Direction::RIGHT)) && chosen == Ok(analysis.best));
    }
}

#[test]
fn ties_go_left_right_up_down() {
    let cases = [
        ("0 0 0 / 0 2 0 / 0 0 0", Direction::LEFT),
        ("0 0 0 / 2 0 0 / 0 0 0", Direction::RIGHT),
        ("0 0 0 / 2 4 8 / 0 0 0", Direction::UP),
        ("2 4 8 / 0 0 0 / 0 0 0", Direction::DOWN),
        ("0 0 0 0 0 / 2 0 0 0 0 / 0 0 0 0 0", Direction::RIGHT),
        ("0 0 / 2 4 // 0 0 / 0 0", Direction::UP),
    ];
    let mut engine = Engine::new();
    for (board, first) in cases {
        let board: Board = board.parse().unwrap();
        for depth in 1..=3 {
            let mut indifferent = weights(vec![TermUse::new("empty").with("weight", 0.0)], board.shape(), depth);
            indifferent.rules.max_moves = Some(1);
            let player = player(&indifferent);
            let mut game = Game::from_board(player.rules(), board.clone(), 1);
            assert_eq!(analyze(&mut engine, &player, &board).best, Some(first), "{board}");
            assert_eq!(engine.choose(&player, &game, &Cancel::new()), Ok(Some(first)), "{board}");
            let played = play(&mut engine, &player, vec![game.clone()]);
            game.play(first);
            assert_eq!(played[0].0, game.board().to_string());
        }
    }
}

#[test]
fn blocks_tie_on_a_board_that_is_its_own_transpose() {
    let board: Board = "0 32 2 2 / 32 4 0 16 / 2 0 16 8 / 2 16 8 16".parse().unwrap();
    let player = player(&weights(vec![TermUse::new("floors"), TermUse::new("pits")], board.shape(), 1));
    let analysis = analyze(&mut Engine::new(), &player, &board);
    let value = |direction| analysis.moves.iter().find(|found| found.direction == direction).unwrap().value;
    assert_eq!((value(Direction::LEFT), value(Direction::RIGHT)), (value(Direction::UP), value(Direction::DOWN)));
}

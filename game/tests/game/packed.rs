//! The packed board against the general one.

use proptest::prelude::*;
use tune2048_game::packed::{self, MAX_RANK, PackedGame, Packing};
use tune2048_game::{Board, Dice, Direction, Game, Rules, Shape, Spawn};

use crate::{any_board, seeded};

fn assert_same_moves(packing: &Packing, board: &Board) {
    let word = packing.pack(board).unwrap();
    assert_eq!(&packing.unpack(word), board);
    assert_eq!(packing.empty_cells(word).count_ones() as usize, board.empty_cells().count());
    for (direction, after) in Direction::all(board.shape()).zip(packing.moves(word)) {
        let expected = board.slide(direction).map_or(board.clone(), |slide| slide.board);
        // Callers leave the packed board before two 32768s can merge.
        let fits = expected.top_rank() <= MAX_RANK;
        assert_eq!(packing.pack(&expected), fits.then_some(after), "{board} {direction}");
    }
}

#[test]
fn every_line_slides_alike_as_a_row_and_as_a_column() {
    let packing = Packing::of(Shape::STANDARD).unwrap();
    for line in 0..=u64::from(u16::MAX) {
        let row = line << (16 * (line % 4));
        assert_same_moves(&packing, &packing.unpack(row));
        assert_same_moves(&packing, &packing.unpack(packed::transpose(row)));
    }
}

#[test]
fn only_two_axes_of_up_to_four_cells_pack() {
    for shape in ["1x5", "5x2", "2x2x2"] {
        assert!(Packing::of(shape.parse().unwrap()).is_none(), "{shape}");
    }
    assert_eq!(Packing::of(Shape::STANDARD).unwrap().pack(&"2 0 / 0 2".parse().unwrap()), None);
}

fn play_packed(packing: &Packing, game: &mut PackedGame, direction: Direction, spawn: &Spawn) {
    let after = packing.moves(game.board)[direction.index()];
    if after != game.board {
        let (roll, empty) = (game.roll(), packing.empty_cells(after));
        let mut cells = (0..64).map(|bit| 1 << bit).filter(|cell| empty & cell != 0);
        game.advance(after, cells.nth(roll.choose(empty.count_ones()) as usize).unwrap(), roll, spawn);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn boards_of_every_shape_slide_alike(board in any_board(2..=2, 4, MAX_RANK)) {
        assert_same_moves(&Packing::of(board.shape()).unwrap(), &board);
    }

    #[test]
    fn a_game_is_the_same_however_often_it_changes_board(
        board in any_board(2..=2, 4, 10),
        seed: u64,
        spawn in prop::sample::select(&["2:0.9,4:0.1", "4:1", "2:0.5,8:0.3,64:0.2"][..]),
        stretches in prop::collection::vec((any::<bool>(), prop::collection::vec(0..4_usize, 0..20)), 1..6),
    ) {
        let (shape, packing) = (board.shape(), Packing::of(board.shape()).unwrap());
        let rules = Rules::new(shape, spawn.parse()?);
        let mut general = Game::from_board(&rules, board, seed);
        let mut mixed = general.clone();
        for (is_packed, moves) in stretches {
            let moves = moves.iter().filter_map(|&index| Direction::all(shape).nth(index));
            moves.clone().for_each(|direction| _ = general.play(direction));
            if is_packed {
                let mut game = PackedGame::load(&packing, &mixed).unwrap();
                moves.for_each(|direction| play_packed(&packing, &mut game, direction, &rules.spawn));
                prop_assert_eq!(game.tile_sum, general.board().tiles().sum::<u64>());
                game.store(&packing, &mut mixed);
            } else {
                moves.for_each(|direction| _ = mixed.play(direction));
            }
            prop_assert_eq!(mixed.board(), general.board());
            prop_assert_eq!((mixed.score(), mixed.moves()), (general.score(), general.moves()));
        }
    }
}

#[test]
fn a_full_board_is_locked_just_when_it_is_lost() {
    let mut dice = Dice::new(1);
    for (width, height) in (1..=4).flat_map(|width| (2..=4).flat_map(move |height| [(width, height), (height, width)]))
    {
        let shape: Shape = format!("{width}x{height}").parse().unwrap();
        let (packing, mut lost) = (Packing::of(shape).unwrap(), 0);
        for _ in 0..500 {
            let ranks: Vec<u8> = (0..shape.cells()).map(|_| 1 + dice.roll().choose(15) as u8).collect();
            let board = Board::from_ranks(shape, &ranks).unwrap();
            assert_eq!(packing.is_locked(packing.pack(&board).unwrap()), board.is_lost(), "{board}");
            lost += u32::from(board.is_lost());
        }
        assert!((1..500).contains(&lost), "{shape}: {lost}");
    }
}

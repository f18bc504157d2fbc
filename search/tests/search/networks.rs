//! Networks against their definition, and their files.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use tune2048_game::splitmix::scramble;
use tune2048_game::{Board, Cancel, Game, Shape};
use tune2048_heuristic::Weights;
use tune2048_heuristic::network::{Network, Places, Tables, Tuples, sha256};
use tune2048_search::{Engine, Instructions, Player};

use crate::samples::REGISTRY;
use crate::{analyze, move_values, player};

/// Whole numbers, so that no order of adding them rounds. Some sums are negative.
fn entry(tuple: &str, index: usize) -> f32 {
    (scramble(u64::from_str_radix(tuple, 16).unwrap() << 32 | index as u64) % 2000) as f32 - 800.0
}

fn table(tuple: &str) -> Vec<u8> {
    (0..1 << (4 * tuple.len())).flat_map(|index| entry(tuple, index).to_le_bytes()).collect()
}

/// A file of TDL2048, with a block to skip after each table.
fn tdl2048_file(tuples: &[&str]) -> Vec<u8> {
    let mut bytes = [&[0][..], &(tuples.len() as u32).to_le_bytes()].concat();
    for tuple in tuples {
        bytes.push(4);
        bytes.extend(u32::from_str_radix(tuple, 16).unwrap().to_le_bytes());
        bytes.extend([tuple.len() as u8, 0, 0, 0, 4, 0]);
        bytes.extend((1_u64 << (4 * tuple.len())).to_le_bytes());
        bytes.extend(table(tuple));
        bytes.extend([2, 0, 1, 0, 0, 0, 0, 0, 0, 0, 9, 9, 0, 0]);
    }
    bytes
}

fn open(folder: &Path, name: &str, bytes: &[u8]) -> Result<Weights, String> {
    fs::write(folder.join(name), bytes).unwrap();
    Weights::open(folder.join(name), &REGISTRY).map_err(|error| error.to_string())
}

/// The only board here with a 65536 lacks a 16384, so its larger tiles are halved.
fn plain_value(tuples: &[&str], board: &Board) -> f64 {
    let halved = |&rank: &u8| rank - u8::from(board.top_rank() == 16 && rank > 14);
    let ranks: Vec<u8> = board.ranks().iter().map(halved).collect();
    let mut images = vec![ranks.chunks(board.shape().length(0)).map(<[u8]>::to_vec).collect::<Vec<_>>()];
    images.push(images[0].iter().rev().cloned().collect());
    for index in 0..2 {
        images.push(images[index].iter().map(|row| row.iter().rev().copied().collect()).collect());
    }
    let size = images[0].len();
    for index in (0..4).filter(|_| size * size == board.shape().cells()) {
        images.push((0..size).map(|column| images[index].iter().map(|row| row[column]).collect()).collect());
    }
    let read = |tuple: &str, ranks: Vec<u8>| {
        let cells = tuple.chars().rev().map(|digit| digit.to_digit(16).unwrap() as usize);
        f64::from(entry(tuple, cells.fold(0, |index, cell| 16 * index + usize::from(ranks[cell]))))
    };
    tuples.iter().flat_map(|tuple| images.iter().map(|image| read(tuple, image.concat()))).sum()
}

/// Each legal move's points, plus those to come. A spawned 4 counts as 4 points.
fn plain_moves(tuples: &[&str], board: &Board, depth: u32) -> Vec<f64> {
    let to_come = |after: &Board| {
        let spawn = |cell, rank| plain_moves(tuples, &after.with_rank(cell, rank).unwrap(), depth - 1);
        let best = |cell, rank| spawn(cell, rank).into_iter().fold(0.0, f64::max);
        let total = || after.empty_cells().map(|cell| 0.9 * best(cell, 1) + 0.1 * (4.0 + best(cell, 2))).sum::<f64>();
        if depth == 1 { plain_value(tuples, after).max(0.0) } else { total() / after.empty_cells().count() as f64 }
    };
    board.moves().map(|(_, slide)| slide.gained as f64 + to_come(&slide.board)).collect()
}

#[test]
fn values_follow_the_definition_on_every_kind_of_board_and_instruction_set() {
    let (folder, tuples) = (TempDir::new().unwrap(), ["0", "51", "042", "0135", "43210"]);
    let mut weights = open(folder.path(), "net.w", &tdl2048_file(&tuples)).unwrap();
    for (shape, depth) in
        ["4x4", "3x3", "2x3", "4x3", "2x5", "1x7"].into_iter().flat_map(|it| [1, 2, 3].map(|depth| (it, depth)))
    {
        (weights.rules.shape, weights.search) = (shape.parse().ok(), weights.search.at_depth(depth));
        let (player, mut engine) = (player(&weights), Engine::new());
        let (mut game, mut boards) = (Game::new(player.rules(), 3), Vec::new());
        while let Some(direction) =
            engine.choose(&player, &game, &Cancel::new()).unwrap().filter(|_| game.moves() < 300)
        {
            boards.push(game.board().clone());
            game.play(direction);
        }
        boards.drain(..boards.len().saturating_sub(if depth == 3 { 2 } else { 20 }));
        boards.extend((shape == "4x4").then(|| "32768 8 4 2 / 65536 16 2 4 / 2 4 8 16 / 0 2 4 8".parse().unwrap()));
        for board in &boards {
            let found = analyze(&mut engine, &player, board);
            assert_eq!(found.value, plain_value(&tuples, board), "{board}");
            let (values, expected) = (move_values(&found), plain_moves(&tuples, board, depth));
            assert!(
                values.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-6),
                "{board}: {values:?}, {expected:?}"
            );
            let portable = &mut Engine::new().with_instructions(Instructions::PORTABLE);
            assert_eq!(move_values(&analyze(portable, &player, board)), values);
        }
    }
}

#[test]
fn safetensors_hold_the_entries_in_plain_order_and_are_found_beside_their_weights() {
    let folder = TempDir::new().unwrap();
    let original = open(folder.path(), "net.w", &tdl2048_file(&["0145", "012"])).unwrap();
    let bytes = original.network.as_ref().unwrap().load().unwrap().to_safetensors().unwrap();
    assert_eq!(safetensors::SafeTensors::deserialize(&bytes).unwrap().tensor("0145").unwrap().data(), table("0145"));

    let file = |tuples: &str, more: &str| {
        format!(r#"{{ "network": {{ "tuples": {tuples}, "tables": "t", "sha256": "{}" }}{more} }}"#, sha256(&bytes))
    };
    let load = |tuples: &str, more: &str| {
        let weights = open(folder.path(), "best.json", file(tuples, more).as_bytes())?;
        Player::new(&weights, &REGISTRY).map_err(|error| error.to_string())
    };
    let refusal = |tuples, more| load(tuples, more).unwrap_err();
    let both = r#"["0145", "012"]"#;
    assert!(refusal(both, "").contains("cannot read the network's tables"));
    fs::write(folder.path().join("t"), &bytes[..bytes.len() - 1]).unwrap();
    assert!(refusal(both, "").contains("cut short or altered"));
    fs::write(folder.path().join("t"), &bytes).unwrap();
    let board = "2 4 8 16 / 0 0 2 2 / 0 0 0 0 / 0 0 0 4".parse().unwrap();
    let analysis = |player: &Player| analyze(&mut Engine::new(), player, &board);
    assert_eq!(analysis(&load(both, "").unwrap()), analysis(&player(&original)));

    for (tuples, more, cause) in [
        (r#"["0146"]"#, "", r#"no tensor "0146""#),
        (r#"["0140"]"#, "", "a cell twice"),
        (r#"["01", "01"]"#, "", "listed twice"),
        (r#"["01234567"]"#, "", "1 to 7 cells"),
        ("[]", "", "1 to 32 tuples"),
        (both, r#", "terms": [{ "term": "empty" }]"#, "does not go with terms"),
        (both, r#", "loss": { "floor": 0 }"#, "a loss rule"),
        (both, r#", "search": { "leaf": "after-spawn" }"#, "after a move"),
        (both, r#", "rules": { "shape": "2x2" }"#, "cells 0 to 3, and no 4"),
        (both, r#", "rules": { "shape": "5x5" }"#, "at most 16 cells"),
    ] {
        assert!(refusal(tuples, more).contains(cause), "{}", refusal(tuples, more));
    }
}

#[test]
fn a_damaged_file_of_tdl2048_is_refused() {
    let (folder, whole) = (TempDir::new().unwrap(), tdl2048_file(&["0", "1"]));
    let refusal = |bytes: &[u8]| open(folder.path(), "net.w", bytes).unwrap_err();
    (0..whole.len()).for_each(|length| assert!(refusal(&whole[..length]).contains("cut short")));
    assert!(refusal(&[&whole[..], &[0]].concat()).contains("more follows"));
    assert!(refusal(b"{}").contains("no weights file of TDL2048"));
    for (at, bytes, cause) in [
        (14, &[8][..], "only 32-bit floats"),
        (16, &[17], "no tuple"),
        (10, &[0, 0, 0, 0, 4, 0, 1], "no tuple"),
        (24, &[255; 4], "no number"),
    ] {
        let mut changed = whole.clone();
        changed[at..at + bytes.len()].copy_from_slice(bytes);
        assert!(refusal(&changed).contains(cause), "{}", refusal(&changed));
    }
}

fn value_on(tuples: &[&str], board: &str) -> f64 {
    let folder = TempDir::new().unwrap();
    let player = player(&open(folder.path(), "net.w", &tdl2048_file(tuples)).unwrap());
    let found = analyze(&mut Engine::new(), &player, &board.parse().unwrap());
    assert_eq!(found.terms.len(), tuples.len());
    found.value
}

#[test]
fn tiles_above_32768_are_halved_down_to_a_missing_one() {
    for (board, read_as) in [
        ("65536 32768 8192 2 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0", "32768 16384 8192 2 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0"),
        ("131072 65536 4 2 / 8192 0 0 0 / 0 0 0 0 / 0 0 0 0", "32768 16384 4 2 / 8192 0 0 0 / 0 0 0 0 / 0 0 0 0"),
        (
            "65536 32768 16384 8192 / 512 1024 2048 4096 / 256 128 64 32 / 2 4 8 16",
            "32768 16384 8192 4096 / 256 512 1024 2048 / 128 64 32 16 / 2 2 4 8",
        ),
    ] {
        assert_eq!(value_on(&["0123", "045"], board), value_on(&["0123", "045"], read_as), "{board}");
    }
}

#[test]
fn tuples_of_tdl2048_without_symmetry_are_read_once() {
    let text = "2 4 8 16 / 32 0 2 2 / 0 64 0 0 / 128 0 0 4";
    let board: Board = text.parse().unwrap();
    let once = |tuples: &[&str]| {
        let rank = |digit: char| usize::from(board.ranks()[digit.to_digit(16).unwrap() as usize]);
        let index = |tuple: &str| tuple.chars().rev().fold(0, |index, digit| 16 * index + rank(digit));
        tuples.iter().map(|tuple| f64::from(entry(tuple, index(tuple)))).sum::<f64>()
    };
    let images = ["012", "37b", "fed", "c84", "cde", "fb7", "321", "048"];
    assert_eq!(value_on(&images, text), once(&images));
    assert_eq!(value_on(&[&images[..], &["45"]].concat(), text), once(&images) + plain_value(&["45"], &board));
    let blocks = ["0145", "1256", "2367", "4589", "569a", "67ab", "89cd", "9ade", "abef"];
    assert_eq!(value_on(&blocks, text), once(&blocks));
}

#[test]
fn stages_and_packing_are_named_as_the_cause() {
    let (folder, mut file) = (TempDir::new().unwrap(), tdl2048_file(&["01"]));
    // The name 00000001, and then 10000001.
    file[10] = 8;
    assert!(open(folder.path(), "net.w", &file).is_ok());
    file[9] = 0x10;
    assert!(open(folder.path(), "net.w", &file).unwrap_err().contains("several stages"));
    for name in ["net.w.xz", "net.w"] {
        assert!(open(folder.path(), name, b"\xfd7zXZ\0").unwrap_err().contains("unpack it first, with xz"));
    }
}

/// The value of a board to a network whose tables hold each entry's own index.
fn sum_of_indices(tuples: &str, board: &str, instructions: Instructions) -> f64 {
    let mut tables = Tables::zeroed(tuples.parse().unwrap()).unwrap();
    (0..tables.tuples().count()).for_each(|tuple| tables.fill(tuple, |index| index as f32));
    let board: Board = board.parse().unwrap();
    let network = Network::new(tables.into(), board.shape()).unwrap();
    network.value(instructions, network.indexer.word(board.ranks()), &mut Places::default())
}

#[test]
fn a_view_reads_a_board_as_a_plain_tuple_reads_another() {
    for instructions in [Instructions::detect(), Instructions::PORTABLE] {
        let value = |tuples, board| sum_of_indices(tuples, board, instructions);
        for (board, seen) in [
            ("4096 512 512 / 128 64 2", "32768 16384 16384 / 128 64 2"),
            ("256 64 0 / 8 32768 1024", "8192 64 0 / 8 32768 16384"),
            ("1024 512 256 / 128 0 2", "1024 512 256 / 128 0 2"),
        ] {
            assert_eq!(value("relative:0143,relative:2", board), value("0143,2", seen), "{board}");
        }
        // A row is read from both ends, and twice each.
        let (row, forwards, backwards) = ("2 4 8 16 32 64 0 4096", 0o70654321, 0o12345607);
        assert_eq!(value("small:01234567", row), f64::from((2 * forwards + 2 * backwards) as f32));
        assert_eq!(value("stage", "32768 64 32 / 256 256 0"), f64::from(0b10_0000_0101));
        let board = "2048 512 64 / 128 4 0";
        let parts = ["01", "stage", "small:345", "relative:14", "2"].map(|tuple| value(tuple, board));
        assert_eq!(value("01,stage,small:345,relative:14,2", board), parts.iter().sum::<f64>());
    }
}

#[test]
fn names_stand_for_tuples_under_any_view() {
    let tuples: Tuples = "Relative:4X5, 0123,4567,0145,1256,569a small:2x8,STAGE,01".parse().unwrap();
    assert_eq!(tuples.to_string(), "relative:4x5,5x4,small:2x8,stage,01");
    assert_eq!(tuples.names()[..2], ["relative:01234", "relative:45678"]);
}

#[test]
fn each_shape_has_its_blocks() {
    let blocks = |shape: &str| Tuples::blocks_of(shape.parse::<Shape>().unwrap()).unwrap().to_string();
    let expected = ["012345,012346", "0123", "012567,123678,012356", "012345,123456"];
    assert_eq!(["3x3", "2x2", "2x5", "1x8"].map(blocks), expected);
}

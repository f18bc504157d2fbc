//! The shipped champions, masters and compact players, whose numbers change only with a line in the changelog.

use tune2048_game::{Game, Shape};
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{Preset, Search, Weights};
use tune2048_search::{Engine, Player};

use crate::{play, player};

const CHAMPIONS: [&str; 5] = ["champion-d1", "champion-d2", "champion-d3", "champion-d4", "champion"];

fn champion(name: &str) -> Weights {
    Preset::find(name).unwrap().weights(Shape::STANDARD)
}

#[test]
fn each_stores_its_depth_and_how_it_was_made() {
    for (name, depth) in CHAMPIONS.into_iter().zip(1..) {
        let Weights { mut search, tuned, .. } = champion(name);
        let tuned = tuned.unwrap();
        let first = tuned.earlier_commands.first().unwrap_or(&tuned.command);
        assert!(first.starts_with("tune2048 tune --family wide-blend"), "{name}");
        search.cutoff = search.cutoff.filter(|_| depth != 4);
        match depth {
            5 => assert!(search.nodes.is_some()),
            _ => assert_eq!(search, Search::default().at_depth(depth), "{name}"),
        }
    }
}

fn numbers(name: &str) -> usize {
    let (weights, registry) = (champion(name), Registry::default());
    let terms = weights.terms.iter().chain(weights.phases.iter().flat_map(|phase| &phase.terms));
    let settings = terms.flat_map(|used| {
        registry.find(&used.term).unwrap().keys().filter_map(|key| used.get(key)?.numbers()).collect::<Vec<_>>()
    });
    settings.flatten().count()
}

fn board_after_400_moves(name: &str) -> String {
    let mut weights = champion(name);
    weights.rules.max_moves = Some(400);
    let player = player(&weights);
    play(&mut Engine::new(), &player, vec![Game::new(player.rules(), 1)])[0].0.clone()
}

#[test]
fn each_has_at_most_150_numbers() {
    for name in CHAMPIONS {
        assert!((100..150).contains(&numbers(name)), "{name}");
    }
}

#[test]
fn the_masters_of_fixed_depths_are_small_unpruned_and_pinned() {
    for (name, family, depth, board) in [
        ("master-d2", "edge-blend", 2, "512 256 64 32 / 2 4 8 16 / 0 0 2 8 / 2 0 0 0"),
        ("master-d3", "block-blend", 3, "128 512 128 64 / 32 8 8 16 / 0 2 2 4 / 0 0 0 2"),
    ] {
        let Weights { search, tuned, .. } = champion(name);
        assert_eq!(search, Search::default().at_depth(depth), "{name}");
        let tuned = tuned.unwrap();
        let first_command = tuned.earlier_commands.first().unwrap_or(&tuned.command);
        assert!(first_command.starts_with(&format!("tune2048 tune --family {family}")), "{name}");
        assert!((150..=600).contains(&numbers(name)), "{name}");
        assert_eq!(board_after_400_moves(name), board, "{name}");
    }
}

#[test]
fn the_compact_players_keep_to_their_sizes_and_are_pinned() {
    for (most, board) in [
        (5, "0 2 0 2 / 0 8 4 2 / 32 64 4 2 / 512 256 16 2"),
        (10, "32 64 256 512 / 16 8 4 0 / 8 0 2 0 / 4 0 0 0"),
        (30, "2 8 16 512 / 0 4 8 256 / 2 2 8 64 / 0 0 8 16"),
    ] {
        let name = format!("compact-{most}");
        let weights = champion(&name);
        assert_eq!(weights.search, Search::default().at_depth(2), "{name}");
        assert!(weights.numbers() <= most, "{name}");
        assert!(Preset::find(&name).unwrap().fits("3x3".parse().unwrap()), "{name}");
        assert_eq!(board_after_400_moves(&name), board, "{name}");
    }
}

#[test]
fn master_is_small_and_plays_as_pinned_in_each_phase() {
    let mut weights = champion("master");
    assert!((500..=600).contains(&numbers("master")));
    assert_eq!(weights.phases.iter().map(|phase| phase.when.to_string()).collect::<Vec<_>>(), ["4x1024", "5x1024"]);
    weights.rules.max_moves = Some(60);
    let player = player(&weights);
    let games = ["0 0 0 0", "0 0 0 1024", "0 0 2048 1024"].map(|row| {
        let board = format!("0 0 0 2 / 0 0 0 2 / {row} / 16384 8192 4096 512");
        Game::from_board(player.rules(), board.parse().unwrap(), 1)
    });
    let ends: Vec<_> = play(&mut Engine::new(), &player, games.into()).into_iter().map(|(board, ..)| board).collect();
    assert_eq!(
        ends,
        [
            "16384 8192 4096 16 / 512 64 32 8 / 2 0 4 8 / 0 2 0 0",
            "16384 8192 4096 32 / 1024 512 64 32 / 2 0 4 0 / 0 2 0 0",
            "16384 8192 2048 8 / 64 4096 1024 512 / 32 16 8 4 / 2 0 2 0"
        ]
    );
}

#[test]
fn each_plays_its_pinned_opening() {
    assert_eq!(
        CHAMPIONS.map(board_after_400_moves),
        [
            "512 256 64 32 / 2 4 8 16 / 0 0 2 8 / 0 0 0 2",
            "512 256 64 16 / 4 2 8 4 / 16 8 4 0 / 8 2 2 0",
            "512 256 64 32 / 0 4 8 16 / 2 4 2 2 / 0 0 0 4",
            "512 256 64 32 / 2 4 8 16 / 2 4 0 2 / 4 0 0 0",
            "512 256 64 16 / 32 8 4 0 / 8 0 2 0 / 4 0 0 0"
        ]
    );
}

#[test]
fn another_shape_is_refused_with_the_reason() {
    let (preset, shape) = (Preset::find("champion").unwrap(), "3x3".parse().unwrap());
    assert!(!preset.fits(shape));
    let error = Player::new(&preset.weights(shape), &Registry::default()).unwrap_err();
    assert!(error.to_string().contains("on a 3x3 board"), "{error}");
}

//! Whole games on 4x4 by the exported bot.rs: ./play GAMES SEED. Each line gives a score, moves and seconds.

#[rustfmt::skip]
mod bot;

use std::time::Instant;

/// A number below `count`, from the high bits of Knuth's linear congruential generator.
fn draw(state: &mut u64, count: usize) -> usize {
    *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    (((*state >> 32) * count as u64) >> 32) as usize
}

fn cell_of(board: &mut bot::Board, direction: usize, line: usize, step: usize) -> &mut u64 {
    let place = if direction % 2 == 1 { 3 - step } else { step };
    if direction < 2 {
        &mut board[line][place]
    } else {
        &mut board[place][line]
    }
}

/// Makes the move, and gives its points.
fn slide(board: &mut bot::Board, direction: usize) -> u64 {
    let mut points = 0;
    for line in 0..4 {
        let (mut count, mut waiting) = (0, 0);
        for step in 0..4 {
            let tile = std::mem::take(cell_of(board, direction, line, step));
            if tile > 0 && tile == waiting {
                *cell_of(board, direction, line, count - 1) = 2 * tile;
                (points, waiting) = (points + 2 * tile, 0);
            } else if tile > 0 {
                *cell_of(board, direction, line, count) = tile;
                (count, waiting) = (count + 1, tile);
            }
        }
    }
    points
}

fn spawn(board: &mut bot::Board, state: &mut u64) {
    let (mut empty, mut count) = ([0; 16], 0);
    for cell in 0..16 {
        empty[count] = cell;
        count += usize::from(board[cell / 4][cell % 4] == 0);
    }
    let cell = empty[draw(state, count)];
    board[cell / 4][cell % 4] = if draw(state, 10) == 0 { 4 } else { 2 };
}

fn main() {
    let argument = |place| std::env::args().nth(place).and_then(|it| it.parse().ok()).expect("give GAMES and SEED");
    let (games, mut state): (u64, u64) = (argument(1), argument(2));
    for _ in 0..games {
        let (mut board, mut score, mut moves, began) = ([[0; 4]; 4], 0, 0, Instant::now());
        (0..2).for_each(|_| spawn(&mut board, &mut state));
        while let Some(direction) = bot::best_move(&board) {
            (score, moves) = (score + slide(&mut board, direction as usize), moves + 1);
            spawn(&mut board, &mut state);
        }
        println!("{score} {moves} {}", began.elapsed().as_secs_f64());
    }
}

//! A board as lines of text, plain or in colour.

use crossterm::style::{Color, Stylize};
use tune2048_game::Board;

/// By rank, from the 256 colours that nearly every terminal has. Larger tiles share the last.
const BACKGROUNDS: [u8; 15] = [238, 255, 230, 222, 215, 209, 203, 228, 227, 220, 214, 118, 80, 111, 177];
const TALL_CELL: usize = 3;
/// The lines around the board: title, status and keys, with the gaps between.
const SURROUND: usize = 5;

pub fn plain(board: &Board) -> Vec<String> {
    let width = digits(board).max(4);
    lines(board, |ranks| vec![ranks.iter().map(|&rank| format!(" {:>width$}", label(rank, "."))).collect()])
}

/// The board's lines, with tall tiles if the terminal's `[columns, rows]` have room for them.
pub fn coloured(board: &Board, [columns, rows]: [usize; 2]) -> Vec<String> {
    let draw = |width: usize, height: usize| {
        let cell = |rank: u8, line: usize| {
            let text = if line == height / 2 { label(rank, "·") } else { String::new() };
            let background = Color::AnsiValue(BACKGROUNDS[usize::from(rank).min(BACKGROUNDS.len() - 1)]);
            let ink = Color::AnsiValue(if rank == 0 { 245 } else { 16 });
            let text = if height == 1 { format!("{text:>0$} ", width - 1) } else { format!("{text:^width$}") };
            text.with(ink).on(background).bold().to_string()
        };
        lines(board, |ranks| (0..height).map(|line| ranks.iter().map(|&it| cell(it, line)).collect()).collect())
    };
    let wide = digits(board).max(5) + 2;
    let tall = draw(wide, TALL_CELL);
    let fits = tall.len() + SURROUND <= rows && wide * board.shape().length(0) <= columns;
    if fits { tall } else { draw(digits(board).max(3) + 1, 1) }
}

/// Rows from the top, with an empty line between layers.
fn lines(board: &Board, draw_row: impl Fn(&[u8]) -> Vec<String>) -> Vec<String> {
    let (width, height) = (board.shape().length(0), board.shape().length(1));
    let layers = board.ranks().chunks(width * height).map(|layer| layer.chunks(width).flat_map(&draw_row).collect());
    layers.collect::<Vec<Vec<String>>>().join(&String::new())
}

fn label(rank: u8, empty: &str) -> String {
    if rank == 0 { empty.to_owned() } else { (1_u64 << rank).to_string() }
}

fn digits(board: &Board) -> usize {
    label(board.top_rank(), "").len()
}

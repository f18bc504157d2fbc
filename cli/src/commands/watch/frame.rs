//! One position of a game as text.

use tune2048_app::requests::watch::Turn;
use tune2048_text::format;

use crate::views::board;

pub fn status(Turn { direction, game }: &Turn) -> String {
    let step = direction.map_or("Start".to_owned(), |to| format!("Move {}: {to}", format::count(game.moves().into())));
    let end = match game.is_over() {
        true if game.is_won() => ", won",
        true if game.board().is_lost() => ", game over",
        true => ", stopped by --max-moves",
        false => "",
    };
    format!("{step}, score {}{end}", format::count(game.score()))
}

pub fn plain(turn: &Turn) -> String {
    format!("\n{}\n{}\n", status(turn), board::plain(turn.game.board()).join("\n"))
}

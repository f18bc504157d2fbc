//! Where the moves that a log gives lose most.

use tune2048_app::requests::analyze::Explanation;
use tune2048_report::table::{Cell, Table};
use tune2048_text::format;

const MOST_LISTED: usize = 10;

#[derive(Default)]
pub struct Mistakes {
    /// The legal moves that were played, and those of them that lose nothing.
    counts: [u64; 2],
    /// The largest losses first, each with its row.
    worst: Vec<(f64, [Cell; 5])>,
}

impl Mistakes {
    pub fn note(&mut self, line: usize, it: &Explanation) {
        let Some((played, loss)) = it.played.as_ref().and_then(|it| Some((it.played, it.played_loss?))) else { return };
        self.counts = [self.counts[0] + 1, self.counts[1] + u64::from(loss == 0.0)];
        if loss > 0.0 {
            let [played, best, board] = [played, it.best.unwrap_or_default(), &it.board].map(Cell::text);
            let row = [Cell::count(line as u64), Cell::number(loss), played, best, board];
            self.worst.insert(self.worst.partition_point(|(other, _)| *other >= loss), (loss, row));
            self.worst.truncate(MOST_LISTED);
        }
    }

    /// Nothing, unless several moves were played.
    pub fn text(self) -> Option<String> {
        let [played, flawless] = Some(self.counts).filter(|[played, _]| *played > 1)?.map(format::count);
        let sentence = format!("\nOf {played} moves played, {flawless} lose nothing by this player's values.");
        let mut table = Table::new(["Line", "Loss", "Played", "Best", "Board"]);
        let list = if self.worst.is_empty() { "" } else { " These lose most:\n\n" };
        self.worst.into_iter().for_each(|(_, row)| _ = table.row(row));
        Some(sentence + list + &if list.is_empty() { "\n".to_owned() } else { table.to_text() })
    }
}

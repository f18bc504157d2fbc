//! games.csv: a row a game.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use tune2048_text::csv_line::{csv_line, csv_seed, csv_text};

use crate::batch::Outcome;

/// Writes games as CSV while they are played. A failure to write waits for [`GameLog::finish`], so it stops no game.
pub struct GameLog<W: Write> {
    out: BufWriter<W>,
    written: io::Result<()>,
}

impl<W: Write> GameLog<W> {
    /// Writes the header row.
    pub fn new(out: W) -> Self {
        Self::by("player", out)
    }

    /// The same, with another name for the first column.
    pub fn by(column: &str, out: W) -> Self {
        let mut out = BufWriter::new(out);
        let written = writeln!(out, "{column},seed,score,moves,top_tile,truncated");
        Self { out, written }
    }

    /// Writes one game.
    pub fn record(&mut self, player: &str, seed: u64, outcome: Outcome) {
        if self.written.is_ok() {
            let Outcome { score, moves, top_rank, truncated, .. } = outcome;
            let top_tile = 1_u128 << top_rank.min(127);
            let fields: [&dyn Display; 6] = [&csv_text(player), &csv_seed(seed), &score, &moves, &top_tile, &truncated];
            self.written = self.out.write_all(csv_line(fields).as_bytes());
        }
    }

    /// Writes what is left, and tells whether everything was written.
    pub fn finish(mut self) -> io::Result<()> {
        self.written.and(self.out.flush())
    }
}

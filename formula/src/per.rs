use tune2048_game::Shape;

/// The places that a formula is summed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Per {
    Cell,
    Pair,
    Line,
    /// Two by two cells of one layer.
    Block,
    Board,
}

impl Per {
    pub const ALL: [Self; 5] = [Self::Cell, Self::Pair, Self::Line, Self::Block, Self::Board];

    pub fn name(self) -> &'static str {
        ["cell", "pair", "line", "block", "board"][self as usize]
    }

    /// What a formula calls the sequence of a place's tiles.
    pub fn sequence_name(self) -> &'static str {
        if self == Self::Line { "line" } else { "cells" }
    }

    /// What it calls each of them, where they are few.
    pub fn tile_names(self) -> &'static [&'static str] {
        match self {
            Self::Cell => &["v"],
            Self::Pair => &["a", "b"],
            Self::Block => &["a", "b", "c", "d"],
            Self::Line | Self::Board => &[],
        }
    }

    /// The cells of each place, in the order of the factors. No shape has more than 256 cells.
    pub fn places(self, shape: Shape) -> Vec<Vec<u8>> {
        let lines = || shape.lines().map(|line| line.cells().map(|cell| cell as u8).collect::<Vec<_>>());
        match self {
            Self::Cell => (0..shape.cells()).map(|cell| vec![cell as u8]).collect(),
            Self::Pair => lines().flat_map(|line| line.windows(2).map(<[u8]>::to_vec).collect::<Vec<_>>()).collect(),
            Self::Line => lines().collect(),
            Self::Block => blocks(shape).map(|cells| cells.map(|cell| cell as u8).to_vec()).collect(),
            Self::Board => vec![(0..shape.cells()).map(|cell| cell as u8).collect()],
        }
    }
}

/// The cells of each block of two by two cells of one layer, in reading order.
pub fn blocks(shape: Shape) -> impl Iterator<Item = [usize; 4]> {
    let (width, height) = (shape.length(0), shape.length(1));
    let rows = (0..shape.cells() / width).filter(move |row| row % height + 1 < height);
    let firsts = rows.flat_map(move |row| row * width..(row + 1) * width - 1);
    firsts.map(move |cell| [cell, cell + 1, cell + width, cell + width + 1])
}

use crate::{Board, Dice, Direction, Rules};

/// One game in progress. The seed and the moves decide everything.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) rules: Rules,
    pub(crate) board: Board,
    seed: u64,
    pub(crate) dice: Dice,
    pub(crate) score: u64,
    pub(crate) moves: u32,
}

impl Game {
    /// A new game, with its two starting tiles.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        let mut game = Self::from_board(rules, Board::empty(rules.shape), seed);
        game.spawn();
        game.spawn();
        game
    }

    /// A game that starts at `board`, with no points. The board's shape replaces that of the rules.
    pub fn from_board(rules: &Rules, board: Board, seed: u64) -> Self {
        let rules = Rules { shape: board.shape(), ..rules.clone() };
        Self { rules, board, seed, dice: Dice::new(seed), score: 0, moves: 0 }
    }

    /// The same from a board that a slide has left, so that a spawn comes first.
    pub fn from_afterstate(rules: &Rules, board: Board, seed: u64) -> Self {
        let mut game = Self::from_board(rules, board, seed);
        game.spawn();
        game
    }

    /// Slides and spawns. Returns false, and changes nothing, if the move is illegal or the rules have stopped the game.
    pub fn play(&mut self, direction: Direction) -> bool {
        let Some(slide) = self.board.slide(direction).filter(|_| !self.is_stopped()) else { return false };
        self.count_move(slide.board, slide.gained);
        self.spawn();
        true
    }

    /// The same with a spawn that was seen elsewhere, in place of the seed's. It must be one that the rules allow.
    pub fn play_with_spawn(&mut self, direction: Direction, cell: usize, rank: u8) -> bool {
        let Some(slide) = self.board.slide(direction).filter(|_| !self.is_stopped()) else { return false };
        let can_spawn =
            slide.board.ranks().get(cell) == Some(&0) && self.rules.spawn.odds().iter().any(|&(it, _)| it == rank);
        let Some(board) = slide.board.with_rank(cell, rank).filter(|_| can_spawn) else { return false };
        self.count_move(board, slide.gained);
        true
    }

    fn count_move(&mut self, board: Board, gained: u64) {
        self.board = board;
        self.score += gained;
        self.moves += 1;
    }

    fn spawn(&mut self) {
        let roll = self.dice.roll();
        let chosen = roll.choose(self.board.empty_cells().count() as u32);
        let cell = self.board.empty_cells().nth(chosen as usize);
        if let Some(cell) = cell {
            self.board.ranks_mut()[cell] = roll.rank(&self.rules.spawn);
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The position, with the player to move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The sum of all merged tiles.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The moves made.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// Whether the move cap is reached.
    pub fn is_capped(&self) -> bool {
        self.moves >= self.rules.max_moves
    }

    /// Whether the goal is reached.
    pub fn is_won(&self) -> bool {
        self.rules.is_won_by(self.board.tiles())
    }

    /// Whether the game is won or capped, and so allows no move.
    pub fn is_stopped(&self) -> bool {
        self.is_capped() || self.is_won()
    }

    /// Whether the game is lost, won or capped.
    pub fn is_over(&self) -> bool {
        self.is_stopped() || self.board.is_lost()
    }
}

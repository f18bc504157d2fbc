/// How often narrow values have left a player's move open. It picks the faster way to a move, and never the move.
#[derive(Clone, Copy, Default)]
pub(super) struct CloseCalls {
    pub positions: u64,
    pub close: u64,
}

impl CloseCalls {
    /// Whether clearly more than one position in `period` was a close call.
    #[inline(always)]
    pub fn exceed_one_in(self, period: u64) -> bool {
        self.close > self.positions / period + 16
    }
}

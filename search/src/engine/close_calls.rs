/// How often 32 bits could not decide a move. The count selects the arithmetic, and never changes a move.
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

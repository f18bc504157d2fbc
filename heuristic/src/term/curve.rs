/// A number for each rank. No tile reaches rank 64.
#[derive(Clone, Debug)]
pub struct Curve([f64; 64]);

impl Curve {
    pub fn new(mut value: impl FnMut(u8) -> f64) -> Self {
        Self(std::array::from_fn(|rank| value(rank as u8)))
    }

    pub fn is_flat(&self) -> bool {
        self.0.iter().all(|&value| value == self.0[0])
    }

    #[inline(always)]
    pub fn at(&self, rank: u8) -> f64 {
        self.0[usize::from(rank & 63)]
    }
}

//! Which instructions the processor has. The vector code and its portable twin give the same results bit for bit.

use tune2048_formula::Batch;
use tune2048_heuristic::term::Function;

/// Proof that the processor has the features that the vector code enables.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2 {
    /// Whether it has AVX-512 too. VBMI rules out the first such processors, which slow down to run it.
    is_wide: bool,
}

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    fn detect() -> Option<Self> {
        let bit_tricks = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        let bit_counts = is_x86_feature_detected!("lzcnt") && is_x86_feature_detected!("popcnt");
        let is_wide = is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        (is_x86_feature_detected!("avx2") && bit_tricks && bit_counts).then_some(Self { is_wide })
    }
}

/// The instruction set that an engine runs on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instructions {
    #[cfg(target_arch = "x86_64")]
    pub(super) avx2: Option<Avx2>,
}

#[allow(unsafe_code, reason = "calls that need the processor's features")]
impl Instructions {
    /// The portable code, on any processor.
    pub const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        avx2: None,
    };

    /// The fastest code that this processor runs, unless the variable `TUNE2048_PORTABLE` is set to anything but 0.
    pub fn detect() -> Self {
        if std::env::var_os("TUNE2048_PORTABLE").is_some_and(|value| !value.is_empty() && value != "0") {
            return Self::PORTABLE;
        }
        Self {
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
        }
    }

    pub fn name(self) -> &'static str {
        #[cfg(target_arch = "x86_64")]
        if self.avx2.is_some() {
            return "avx2";
        }
        "portable"
    }

    /// Says that an item will soon be read.
    #[inline(always)]
    pub fn prefetch<T>(self, _item: *const T) {
        #[cfg(target_arch = "x86_64")]
        if self.avx2.is_some() {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: the features were detected, and a prefetch of any address is harmless.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(_item.cast()) }
        }
    }

    /// Gives each place of a batch, of so many cells, its value by a function.
    #[inline(never)]
    pub(super) fn run(self, function: &Function, batch: &mut Batch, length: usize) {
        #[cfg(target_arch = "x86_64")]
        if let Some(Avx2 { is_wide }) = self.avx2 {
            let run = if is_wide { run_widely } else { run_with_features };
            // SAFETY: the features were detected.
            return unsafe { run(function, batch, length) };
        }
        function.run(batch, length);
    }

    /// As [`Self::compile`], for long loops over arrays, which gain from the widest registers.
    #[inline(always)]
    pub(super) fn compile_widely<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2.is_some_and(|it| it.is_wide) {
            // SAFETY: the features were detected.
            return unsafe { widely(work) };
        }
        self.compile(work)
    }

    /// Runs portable code, which the compiler may build from these instructions if it is inlined all the way down.
    #[inline(always)]
    pub fn compile<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2.is_some() {
            // SAFETY: the features were detected.
            return unsafe { with_features(work) };
        }
        work()
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_features<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn run_with_features(function: &Function, batch: &mut Batch, length: usize) {
    function.run_inlined(batch, length);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vbmi,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
fn widely<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vbmi,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
fn run_widely(function: &Function, batch: &mut Batch, length: usize) {
    function.run_inlined(batch, length);
}

//! The time, on this machine or in a browser.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Duration);

impl Stopwatch {
    pub fn start() -> Self {
        Self(now())
    }

    pub fn elapsed(self) -> Duration {
        now().saturating_sub(self.0)
    }
}

/// The time since some fixed moment.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn now() -> Duration {
    static ORIGIN: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    ORIGIN.elapsed()
}

/// `Instant` panics in a browser, so the page's worker lends its clock.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "a function of the host")]
pub(crate) fn now() -> Duration {
    #[link(wasm_import_module = "worker")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
    }
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

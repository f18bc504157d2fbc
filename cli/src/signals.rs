//! Turns Ctrl-C and SIGTERM into a raised [`Cancel`]. SIGHUP is left alone, so that `nohup` keeps a run going.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError::Timeout;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use tune2048_app::Error;
use tune2048_game::Cancel;

const POLL: Duration = Duration::from_millis(20);
/// A command that is stuck, as on a full pipe, is ended after this. Files are replaced whole, so that is safe.
const GRACE: Duration = Duration::from_millis(1500);

/// Watches until the result is dropped. If the system refuses, signals end the process as they usually do.
///
/// While `needs_time` is set, only a second signal ends the process.
pub fn watch(cancel: &Cancel, needs_time: Arc<AtomicBool>) -> Sender<()> {
    let (signalled, cancel, (guard, done)) = (Arc::new(AtomicBool::new(false)), cancel.clone(), mpsc::channel());
    let flag = Arc::clone(&signalled);
    let watcher = std::thread::Builder::new().spawn(move || {
        let mut deadline = None;
        while done.recv_timeout(POLL) == Err(Timeout) {
            let (is_new, now) = (signalled.swap(false, Ordering::Relaxed), Instant::now());
            if is_new && deadline.is_none() {
                cancel.cancel();
                deadline = Some(now + GRACE);
            } else if needs_time.load(Ordering::Relaxed) && !is_new {
                deadline = deadline.map(|_| now + GRACE);
            } else if deadline.is_some_and(|deadline| now >= deadline || needs_time.load(Ordering::Relaxed)) {
                std::process::exit(Error::Interrupted(None).exit_status().into());
            }
        }
    });
    if watcher.is_ok() {
        for signal in [SIGINT, SIGTERM] {
            _ = signal_hook::flag::register(signal, Arc::clone(&flag));
        }
    }
    guard
}

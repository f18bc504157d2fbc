//! Turns Ctrl-C and SIGTERM into a raised [`Cancel`]. SIGHUP is left alone, so that `nohup` keeps a run going.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError::Timeout;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use tune2048_app::Error;
use tune2048_game::Cancel;

const POLL: Duration = Duration::from_millis(20);
/// A command that is stuck, as on a full pipe, is ended after this. Files are replaced whole, so that is safe.
const GRACE: Duration = Duration::from_millis(1500);

/// Watches until the result is dropped. If the system refuses, signals end the process as they usually do.
pub fn watch(cancel: &Cancel) -> Sender<()> {
    let (signalled, cancel, (guard, done)) = (Arc::new(AtomicBool::new(false)), cancel.clone(), mpsc::channel());
    let flag = Arc::clone(&signalled);
    let watcher = std::thread::Builder::new().spawn(move || {
        while done.recv_timeout(POLL) == Err(Timeout) {
            if signalled.load(Ordering::Relaxed) {
                cancel.cancel();
                if done.recv_timeout(GRACE) == Err(Timeout) {
                    std::process::exit(Error::Interrupted(None).exit_status().into());
                }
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

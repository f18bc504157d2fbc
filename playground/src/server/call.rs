//! One request on its way from the HTTP thread to a worker.

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tune2048_game::Cancel;

use crate::api::Ask;
use crate::reply::{Answer, Reply};

pub struct Call {
    pub ask: Ask,
    pub reply: Reply,
}

/// The connection's end of a request. It is dropped when the connection closes, which stops the work.
pub struct Caller {
    cancel: Cancel,
    pub answers: UnboundedReceiver<Answer>,
}

impl Drop for Caller {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

pub fn open(ask: Ask) -> (Call, Caller) {
    let (cancel, (sender, receiver)) = (Cancel::new(), unbounded_channel());
    let reply = Reply::new(cancel.clone(), move |answer| _ = sender.send(answer));
    (Call { ask, reply }, Caller { cancel, answers: receiver })
}

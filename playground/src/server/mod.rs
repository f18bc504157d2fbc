//! The transport of `serve`: HTTP on the loopback address.

mod assets;
mod call;
mod dispatch;
mod http;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::mpsc;
use std::{io, thread};

use axum::serve::ListenerExt;
use tokio::sync::oneshot;
use tune2048_game::Cancel;

use crate::Playground;

/// Why the page is not served.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("port {0} is in use")]
    Busy(u16),
    #[error("cannot listen on port {0}: {1}")]
    Port(u16, io::Error),
    #[error("cannot serve the page: {0}")]
    Io(#[from] io::Error),
}

/// A port on the loopback address, which no other machine can reach.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Takes a port. With 0, the system picks a free one.
    pub fn bind(port: u16) -> Result<Self, ServeError> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| match cause.kind() {
            io::ErrorKind::AddrInUse => ServeError::Busy(port),
            _ => ServeError::Port(port, cause),
        })?;
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    /// The page's address.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves the page until `cancel` is raised, and then stops all its work.
    pub fn run(self, playground: &Playground, cancel: &Cancel) -> Result<(), ServeError> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (calls, incoming) = mpsc::channel();
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(self.listener) })?;
        // An answer comes in small lines, each of which would otherwise wait for the last to be acknowledged.
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        runtime.spawn(axum::serve(listener, http::router(calls)).into_future());
        thread::scope(|scope| {
            let (_serving, ended) = oneshot::channel::<()>();
            thread::Builder::new().spawn_scoped(scope, move || runtime.block_on(ended))?;
            dispatch::run(&incoming, playground, cancel);
            Ok(())
        })
    }
}

//! A child process whose process group does not outlive this process.

use std::io;
use std::process::{self, Command};

pub struct Child {
    pub process: process::Child,
    /// A shell that kills the child's process group once its own input closes, as it does however this process ends.
    keeper: Option<process::Child>,
}

impl Child {
    /// The child leads a new process group, so that a wrapper such as `timeout`, which makes one, stays in it.
    #[cfg(unix)]
    pub fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut child = Self { process: command.process_group(0).spawn()?, keeper: None };
        let mut keeper = Command::new("/bin/sh");
        keeper.args(["-c", &format!("read line; kill -s KILL -- -{}", child.process.id())]).process_group(0);
        let keeper = keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        child.keeper = Some(keeper.inspect_err(|_| child.kill())?);
        Ok(child)
    }

    #[cfg(not(unix))]
    pub fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self { process: command.spawn()?, keeper: None })
    }

    pub fn exit(&mut self) -> Option<process::ExitStatus> {
        self.process.try_wait().ok().flatten()
    }

    pub fn kill(&mut self) {
        _ = self.process.kill();
        self.keeper.take().into_iter().for_each(|mut keeper| _ = keeper.wait());
        _ = self.process.wait();
    }
}

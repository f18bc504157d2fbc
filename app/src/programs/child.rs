//! A child process that is killed together with the processes that it starts.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

pub type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

#[cfg(unix)]
pub struct Child {
    process: std::process::Child,
    /// A shell that kills the child's process group once its own input closes, as it does however this process ends.
    /// No library's group outlasts a SIGKILL of this process.
    keeper: Option<std::process::Child>,
}

#[cfg(unix)]
impl Child {
    /// The child leads a new process group, so that a wrapper such as `timeout`, which makes one, stays in it.
    pub fn start(mut command: Command) -> io::Result<(Self, Pipes)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut process = command.process_group(0).spawn()?;
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let mut keeper = Command::new("/bin/sh");
        keeper.args(["-c", &format!("read line; kill -s KILL -- -{}", process.id())]).process_group(0);
        let keeper = keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut child = Self { process, keeper: None };
        child.keeper = Some(keeper.inspect_err(|_| child.kill())?);
        Ok((child, pipes))
    }

    pub fn kill(&mut self) {
        _ = self.process.kill();
        self.keeper.take().into_iter().for_each(|mut keeper| _ = keeper.wait());
        _ = self.process.wait();
    }
}

#[cfg(windows)]
pub struct Child {
    process: Box<dyn process_wrap::std::ChildWrapper>,
}

#[cfg(windows)]
impl Child {
    pub fn start(command: Command) -> io::Result<(Self, Pipes)> {
        use process_wrap::std::{CommandWrap, JobObject, KillOnDrop};

        let mut process = CommandWrap::from(command).wrap(JobObject).wrap(KillOnDrop).spawn()?;
        let pipes = (process.stdin().take(), process.stdout().take(), process.stderr().take());
        Ok((Self { process }, pipes))
    }

    pub fn kill(&mut self) {
        _ = self.process.kill();
    }
}

#[cfg(target_family = "wasm")]
pub struct Child {
    process: std::process::Child,
}

/// A browser starts no programs.
#[cfg(target_family = "wasm")]
impl Child {
    pub fn start(_: Command) -> io::Result<(Self, Pipes)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn kill(&mut self) {}
}

impl Child {
    pub fn exit(&mut self) -> Option<ExitStatus> {
        self.process.try_wait().ok().flatten()
    }
}

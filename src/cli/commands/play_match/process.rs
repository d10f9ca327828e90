//! An engine's process, which never outlives its owner.

use crate::bots::contest::EngineFault;
use crate::bots::ugi::split_word;
use crate::cli::lines::read_lines;
use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

/// How often a wait looks whether the match is being stopped.
const POLL: Duration = Duration::from_millis(50);

/// How long an engine may take over `quit`.
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

pub(super) struct EngineProcess {
    child: Child,
    /// A thread writes them, since an engine that does not read would block the writer.
    commands: Sender<String>,
    answers: Receiver<String>,
    /// What followed `id name`.
    pub name: Option<String>,
    /// Some once the process has been killed and waited for.
    ended: Option<Option<ExitStatus>>,
}

impl EngineProcess {
    /// `words` are the program and its arguments. Its standard error is ours.
    pub(super) fn start(words: &[String]) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        // In a group of its own, it can be killed with all that it has started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let (commands, to_write) = channel::<String>();
        let mut process = Self {
            child: command.spawn()?,
            commands,
            answers: channel().1,
            name: None,
            ended: None,
        };
        let pipes = process.child.stdin.take().zip(process.child.stdout.take());
        let (mut input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        process.answers = read_lines(output)?;
        let write = move || {
            to_write
                .iter()
                .try_for_each(|line| input.write_all(line.as_bytes()))
        };
        std::thread::Builder::new().spawn(write)?;
        Ok(process)
    }

    /// An engine that has stopped reading shows by its silence.
    pub(super) fn send(&self, line: &str) {
        _ = self.commands.send(format!("{line}\n"));
    }

    /// Sends a command, and gives the rest of the first line that starts with `keyword`.
    pub(super) fn ask(
        &mut self,
        command: &str,
        keyword: &str,
        limit: Duration,
        interrupted: &AtomicBool,
    ) -> Result<String, EngineFault> {
        self.send(command);
        let start = Instant::now();
        let mut has_exited = false;
        while let Some(left) = limit.checked_sub(start.elapsed()) {
            let answer = self.answers.recv_timeout(left.min(POLL));
            if interrupted.load(Relaxed) {
                return Err(EngineFault::Interrupted);
            }
            match answer.as_deref().map(split_word) {
                Ok((word, rest)) if word == keyword => return Ok(rest.to_owned()),
                Ok(("id", rest)) if let ("name", name) = split_word(rest) => {
                    self.name = Some(name.to_owned())
                }
                Ok(_) => {}
                // A child of the engine may keep its output open. Its last lines get one more wait.
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = self.child.try_wait().is_ok_and(|status| status.is_some());
                }
                Err(_) => {
                    let status = self
                        .kill()
                        .map_or_else(String::new, |status| format!(" ({status})"));
                    return Err(EngineFault::Forfeit(format!(
                        "stopped running before its `{keyword}`{status}"
                    )));
                }
            }
        }
        self.kill();
        Err(EngineFault::Forfeit(format!(
            "sent no `{keyword}` within {} ms",
            limit.as_millis()
        )))
    }

    fn kill(&mut self) -> Option<ExitStatus> {
        *self.ended.get_or_insert_with(|| {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            }
            _ = self.child.kill();
            self.child.wait().ok()
        })
    }
}

impl Drop for EngineProcess {
    fn drop(&mut self) {
        if self.ended.is_none() {
            self.send("stop\nquit");
            let start = Instant::now();
            let time_left = || TIME_TO_QUIT.checked_sub(start.elapsed());
            while time_left().is_some_and(|left| self.answers.recv_timeout(left).is_ok()) {}
            self.kill();
        }
    }
}

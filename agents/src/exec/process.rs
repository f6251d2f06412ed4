//! A child process that cannot block its parent, whatever it does with its pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::Command;
use crate::{Error, Result};

const MAX_LINE_BYTES: usize = 1 << 16;
/// How many lines may wait in either direction.
const MAX_QUEUED_LINES: usize = 1024;
/// How long a program has to exit by itself.
const GRACE: Duration = Duration::from_millis(500);
const EXIT_POLL: Duration = Duration::from_millis(1);

/// Dropping it ends the program.
pub(super) struct Process {
    child: Child,
    input: Option<SyncSender<String>>,
    output: Receiver<Vec<u8>>,
    timeout: Duration,
}

impl Process {
    pub(super) fn start(command: &Command) -> Result<Self> {
        let mut launcher = std::process::Command::new(&command.program);
        launcher.args(&command.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let cannot_start = |error| Error::Setup(format!("cannot start `{}`: {error}", command.program.escape_debug()));
        let mut child = launcher.spawn().map_err(cannot_start)?;
        let mut stdin = child.stdin.take().expect("the input is piped");
        let mut stdout = BufReader::new(child.stdout.take().expect("the output is piped"));
        let (input, to_write) = mpsc::sync_channel::<String>(MAX_QUEUED_LINES);
        let (read, output) = mpsc::sync_channel(MAX_QUEUED_LINES);
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        thread::spawn(move || {
            let lines = std::iter::from_fn(|| {
                let mut line = Vec::new();
                let length = stdout.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line).ok()?;
                (length > 0).then_some(line)
            });
            lines.filter(|line| !line.trim_ascii().is_empty()).try_for_each(|line| read.send(line))
        });
        Ok(Self { child, input: Some(input), output, timeout: command.timeout })
    }

    /// Queues a line. A program that does not read it shows that by its answer, or by giving none.
    pub(super) fn send(&self, message: &serde_json::Value) {
        if let Some(input) = &self.input {
            let _ = input.try_send(format!("{message}\n"));
        }
    }

    pub(super) fn receive(&mut self, deadline: Instant) -> Result<String> {
        let time_left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
        let reason = match time_left.and_then(|time_left| self.output.recv_timeout(time_left)) {
            Ok(line) if line.len() < MAX_LINE_BYTES => return Ok(String::from_utf8_lossy(&line).into_owned()),
            Ok(_) => format!("the program sent a line of {MAX_LINE_BYTES} bytes or more"),
            Err(RecvTimeoutError::Timeout) => format!("the program did not move within {:?}", self.timeout),
            Err(RecvTimeoutError::Disconnected) => match self.wait_briefly() {
                Some(status) => format!("the program ended before it moved ({status})"),
                None => "the program closed its output before it moved".into(),
            },
        };
        Err(Error::Forfeit(reason))
    }

    /// Closes the program's input, and gives it a moment to finish.
    pub(super) fn close(mut self) {
        self.input = None;
        self.wait_briefly();
    }

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(EXIT_POLL),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the program has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

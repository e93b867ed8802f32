//! Runs `gems-water check` in a process of its own. A hang or a crash then costs only that check, and a window need not wait.

use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::report::Report;

/// Dropping it ends the process.
pub struct CheckProcess {
    child: Child,
    output: Receiver<String>,
}

impl CheckProcess {
    /// `add_arguments` says what is to be checked.
    pub fn start(add_arguments: impl FnOnce(&mut Command)) -> Result<CheckProcess> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["check", "--json"]).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        add_arguments(&mut command);
        let mut child = command.spawn()?;
        let pipe = child.stdout.take();
        let (sender, output) = mpsc::channel();
        let read_all = move || pipe.and_then(|pipe| std::io::read_to_string(pipe).ok()).unwrap_or_default();
        std::thread::spawn(move || sender.send(read_all()));
        Ok(CheckProcess { child, output })
    }

    /// None if the check is still running after this long.
    pub fn report_within(&mut self, time: Duration) -> Result<Option<Report>> {
        let Ok(json) = self.output.recv_timeout(time) else { return Ok(None) };
        let status = self.child.wait()?;
        serde_json::from_str(&json).map(Some).map_err(|_| anyhow!("crashed the checker ({status})"))
    }
}

impl Drop for CheckProcess {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

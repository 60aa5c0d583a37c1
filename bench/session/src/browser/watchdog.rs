//! Kills Chromium and removes its profile if this process dies without cleaning up, even by SIGKILL.

use std::path::Path;
use std::process::{Child, Command, Stdio};

/// The script's input is a pipe that only this process holds, so `read` returns when this process ends. Chromium's
/// child processes end with Chromium.
const SCRIPT: &str = "trap '' INT TERM HUP; read -r _; kill -KILL \"$1\"; sleep 1; rm -rf \"$2\"";

/// Where there is no `sh`, it does nothing.
pub(super) struct Watchdog(Option<Child>);

impl Watchdog {
    pub fn watch(process: Option<u32>, profile: &Path) -> Self {
        Self(process.and_then(|process| {
            Command::new("sh")
                .args(["-c", SCRIPT, "pitwall-watchdog", &process.to_string()])
                .arg(profile)
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .ok()
        }))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.0 {
            let _already_gone = (shell.kill(), shell.wait());
        }
    }
}

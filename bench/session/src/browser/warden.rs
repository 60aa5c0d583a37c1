//! Ends Chromium and removes its profile if this process dies without dropping it, even by SIGKILL.

use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Its input is a pipe that only we hold, so the read returns when we are gone. Chromium's helpers end with it.
const SCRIPT: &str = "trap '' INT TERM HUP; read -r _; kill -KILL \"$1\"; sleep 1; rm -rf \"$2\"";

/// Where there is no `sh`, it does nothing.
pub(super) struct Warden(Option<Child>);

impl Warden {
    pub fn watch(process: Option<u32>, profile: &Path) -> Self {
        Self(process.and_then(|process| {
            Command::new("sh")
                .args(["-c", SCRIPT, "pitwall-warden", &process.to_string()])
                .arg(profile)
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .ok()
        }))
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.0 {
            let _already_gone = (shell.kill(), shell.wait());
        }
    }
}

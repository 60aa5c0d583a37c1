//! The command line, as its users meet it.

mod accepting;
mod adapters;
mod backend;
mod bad_input;
mod captures;
mod clips;
mod desktop;
mod fidelity;
mod gate;
mod host;
mod import;
mod likeness;
mod media;
mod own_references;
mod page;
mod physics;
mod replays;
mod reports;
mod revisions;
mod sessions;
mod shrinking;
mod stale;
mod stored;
mod structure;
mod system_failures;
mod verdicts;
mod workflow;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// A folder to work in, with a cache of its own.
struct Workdir(tempfile::TempDir);

#[cfg(unix)]
struct Killed(std::process::Child);

#[cfg(unix)]
impl Drop for Killed {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

struct Reply {
    code: i32,
    out: String,
    err: String,
}

impl Workdir {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Copies a file of the project to the same place here.
    fn borrow(&self, name: &str) -> &Self {
        self.write(
            name,
            fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)).unwrap(),
        )
    }

    fn command(&self, program: &str, arguments: &str) -> Reply {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
            .env("PITWALL_REFERENCES", self.path("cache"))
            .env_remove("PITWALL_SUITE")
            .env("NO_PROXY", "127.0.0.1");
        let output = command.output().unwrap_or_else(|error| panic!("{program}: {error}"));
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Reply { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn ffmpeg(&self, arguments: &str) -> String {
        let reply = self.command("ffmpeg", &format!("-nostdin -y {arguments}"));
        assert_eq!(reply.code, 0, "{}", reply.err);
        reply.err
    }

    /// Runs pitwall, which must exit with `code`.
    #[track_caller]
    fn run(&self, code: i32, arguments: &str) -> Reply {
        let reply = self.command(env!("CARGO_BIN_EXE_pitwall"), arguments);
        assert_eq!(reply.code, code, "pitwall {arguments}\n{}{}", reply.out, reply.err);
        reply
    }
}

impl Reply {
    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(
            self.out.contains(words) || self.err.contains(words),
            "no `{words}` in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// A small frame that shows the boost amount.
fn dial(boost: u32) -> String {
    format!("size = [320, 180]\nbackdrop = 'plain'\n[[step]]\nboost = {boost}\nframe = 'dial'\n")
}

/// A checker that passes, and needs nothing.
const HOLDS: &str = "[[step]]\nfor = '1t'\nexpect = [{ value = 'clock', is = 0 }]";

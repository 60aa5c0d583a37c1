//! The outside programs that some commands run: how to find each, and how to install it.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use soccar_io::paths;
use soccar_storage::cache;

pub struct Program {
    pub name: &'static str,
    /// What cannot be done without it.
    pub needed_for: &'static str,
    /// The name of its Debian and Ubuntu package.
    pub package: &'static str,
    version_flag: &'static str,
}

pub const FFMPEG: Program = Program {
    name: "ffmpeg",
    needed_for: "videos, and sounds in AAC or Opus",
    package: "ffmpeg",
    version_flag: "-version",
};

pub const VKD3D: Program = Program {
    name: "vkd3d-compiler",
    needed_for: "the check of translated shaders",
    package: "vkd3d-compiler",
    version_flag: "--version",
};

impl Program {
    pub fn fix(&self) -> String {
        format!("install it: on Debian or Ubuntu, `apt-get install {}`", self.package)
    }

    /// Its version, or `None` if it cannot be run.
    pub fn version(&self) -> Option<String> {
        let run = Command::new(self.name).arg(self.version_flag).stdin(Stdio::null()).output();
        let said = String::from_utf8(run.ok().filter(|run| run.status.success())?.stdout).ok()?;
        let version = said.split_whitespace().skip_while(|word| *word != "version").nth(1);
        Some(version.unwrap_or("present").into())
    }
}

/// The `rlbot` crate's example bot, or how to get it.
pub fn example_bot() -> Result<PathBuf, String> {
    let root = cache::folder().join("peers");
    let program = root.join("bin/atba_agent").with_extension(std::env::consts::EXE_EXTENSION);
    if program.exists() {
        return Ok(program);
    }
    Err(format!(
        "the example bot is absent; get it with `cargo install rlbot@0.7.0 --example atba_agent --root {}`",
        paths::display(&root)
    ))
}

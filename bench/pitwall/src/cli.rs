//! The command line. `docs/commands.md` is its manual.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use pitwall_checks::runner::Runner;
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::Graphics;
use soccar_io::{Error, Result};
use soccar_rlbot::Server;
use soccar_storage::content::ContentPaths;

use crate::commands::{
    accept, check, console, diff, facts, fidelity, host, merge, physics, refs, replay, run,
    selftest, serve,
};
use crate::output::Output;

#[cfg(feature = "desktop")]
use crate::commands::play;

const EXIT_CODES: &str = "Exit codes: 0 all passed; 1 a difference; 2 bad usage or input; 3 the machine lacks something.";

/// Scripts soccar, captures its frames, sound and state, and compares them with the real game.
///
/// With no command it opens the console, or without a terminal runs `check`.
#[derive(Parser)]
#[command(version, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON document on standard output
    #[arg(long, global = true, help_heading = "Common options")]
    pub json: bool,
    #[command(flatten, next_help_heading = "Common options")]
    pub common: CommonOptions,
}

/// Where the checkers and the game's content come from.
#[derive(Args, Clone, Default)]
pub struct CommonOptions {
    /// The folder of checkers [default: the nearest one upwards with `checkers/`]
    #[arg(long, global = true, value_name = "DIR")]
    pub suite: Option<PathBuf>,
    /// A content pack whose entries replace the built-in ones
    #[arg(long, global = true, value_name = "DIR")]
    pub pack: Option<PathBuf>,
    /// Your own dump of the game's .cmf files, to collide with instead of the generated arena
    #[arg(long, global = true, value_name = "DIR")]
    pub collision_meshes: Option<PathBuf>,
    /// Your copy of nexto-model.pt, which lets Nexto drive
    #[arg(long, global = true, value_name = "FILE")]
    pub nexto: Option<PathBuf>,
}

impl CommonOptions {
    pub fn suite(&self) -> Result<Suite> {
        Suite::find(self.suite.as_deref())
    }

    pub fn content(&self) -> ContentPaths {
        ContentPaths {
            pack: self.pack.clone(),
            collision_meshes: self.collision_meshes.clone(),
            nexto: self.nexto.clone(),
        }
    }

    pub fn environment(&self) -> Result<Environment> {
        Environment::open(&self.content())
    }

    pub fn runner(&self) -> Result<Runner> {
        Runner::open(self.suite()?, self.environment()?)
    }

    /// For work on a file, which needs no suite. Outside one, an empty suite in the cache stands in.
    pub fn runner_or_none(&self) -> Result<Runner> {
        let is_loose = self.suite.is_none() && self.suite().is_err();
        let empty = dirs::cache_dir()
            .map(|cache| cache.join("pitwall/no-suite"))
            .filter(|folder| is_loose && std::fs::create_dir_all(folder.join("checkers")).is_ok());
        Self { suite: empty.or(self.suite.clone()), ..self.clone() }.runner()
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the console, on a run's folder or a session if one is named
    Console(console::Arguments),
    /// Say how far each subject is from the real game, worst first
    Fidelity(fidelity::Arguments),
    /// Play in a window, or watch a replay there
    #[cfg(feature = "desktop")]
    Play {
        /// A replay to watch, or `sample`; or a session, whose `[start]` is played
        #[arg(conflicts_with_all = ["rlbot", "join"])]
        replay: Option<PathBuf>,
        #[command(flatten)]
        viewpoint: replay::Viewpoint,
        #[command(flatten)]
        arguments: play::Arguments,
    },
    /// Play in a window, and save it all as a session when the window is closed
    #[cfg(feature = "desktop")]
    Record {
        /// Where to save it. A name that is taken gets a number
        #[arg(default_value = "recording.toml")]
        file: PathBuf,
        #[command(flatten)]
        arguments: play::Arguments,
    },
    /// Serve the game's page, with a backend and a match host
    Serve(serve::Arguments),
    /// Host online matches, for the desktop and the page alike
    Host(host::Arguments),
    /// Look after a backend's database: admins, host tokens and backups
    Backend(crate::commands::backend::Arguments),
    /// Run the checkers
    Check(check::Arguments),
    /// Play one session and write its frames, sound and trace
    Run(run::Arguments),
    /// Cut a failing session down to the steps that still fail it
    Shrink(crate::commands::shrink::Arguments),
    /// Compare two pictures, sounds or traces
    Diff(diff::Arguments),
    /// Measure the clone's physics against real replays and recordings
    Physics(physics::Arguments),
    /// Read, export and film the real game's replay files
    #[command(subcommand)]
    Replay(replay::Command),
    /// Turn your own plain game files into a pack, or look inside one
    Import(crate::commands::import::Arguments),
    /// Make captures that you have looked at the new baselines
    Accept(accept::Arguments),
    /// List every number that claims to be the game's, with its source and grade
    Facts(facts::Arguments),
    /// Manage the real game's captures and the baselines
    #[command(subcommand)]
    Refs(refs::Command),
    /// List every arena, menu, sound, network path, service and push with its best evidence
    Coverage,
    /// Seed faults in the game and see that the checks catch them
    Selftest(selftest::Arguments),
    /// Run the checks and write the fidelity figures to reports/scorecard.md
    Scorecard,
    /// Join the runs of all the shards into one
    Merge(merge::Arguments),
    /// Write a starter suite
    Init {
        /// Where to write it [default: here]
        folder: Option<PathBuf>,
    },
    /// Report what this machine has and lacks
    Doctor,
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    Manual { folder: PathBuf },
}

#[derive(Args, Clone, Copy, Default)]
pub struct Rlbot {
    /// Let RLBot v5 bots join on 127.0.0.1, at port 23234 or --rlbot=PORT
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "23234")]
    rlbot: Option<u16>,
}

impl Rlbot {
    /// `timeout` is how long a tick waits for a bot's answer.
    pub fn listen(self, timeout: Duration, output: &Output) -> Result<Option<Server>> {
        let listen = |port| {
            let mut server = Server::listen(port, timeout).map_err(|error| Error::Machine {
                lack: format!("port {port} cannot be listened on: {error}"),
                fix: "close what holds it, or choose another with --rlbot=PORT".into(),
            })?;
            output.say(format!("waiting for bots on 127.0.0.1:{}", server.port()));
            server.on_stranger = |message| Output::new(true).say(message);
            Ok(server)
        };
        self.rlbot.map(listen).transpose()
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct Target {
    /// Where the game runs
    #[arg(long, value_enum, default_value_t)]
    target: Host,
    /// What the page draws with [default: webgpu]
    #[arg(long, value_enum)]
    graphics: Option<Api>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Host {
    /// In this process
    #[default]
    Native,
    /// In the page, under headless Chromium
    Browser,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Api {
    Webgpu,
    Webgl2,
}

impl Target {
    pub fn browser(self) -> Result<Option<Graphics>> {
        match (self.target, self.graphics) {
            (Host::Native, None) => Ok(None),
            (Host::Native, Some(_)) => {
                Err(Error::Input("--graphics needs --target browser".into()))
            }
            (Host::Browser, Some(Api::Webgl2)) => Ok(Some(Graphics::WebGl2)),
            (Host::Browser, _) => Ok(Some(Graphics::WebGpu)),
        }
    }
}

//! `pitwall`: scripts soccar, captures its frames, sound and state, and compares them with the real game.

mod cli;
mod commands;
mod output;

use std::process::ExitCode;

use clap::Parser;

/// Mesa's layer for choosing between GPUs complains on standard error wherever there is no desktop
/// session, as in CI. We choose the adapter ourselves.
#[allow(unsafe_code)]
fn quieten_mesa() {
    // SAFETY: this runs first in `main`, before any other thread exists to read the environment.
    unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
}

fn main() -> ExitCode {
    quieten_mesa();
    let cli = cli::Cli::try_parse().unwrap_or_else(|usage| {
        if usage.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
            output::Output::new(true)
                .answer(serde_json::json!({ "error": usage.to_string(), "exit_code": 2 }), || {});
        }
        usage.exit()
    });
    let output = output::Output::new(cli.json);
    match commands::dispatch(cli, &output) {
        Ok(commands::Outcome::Clean) => ExitCode::SUCCESS,
        Ok(commands::Outcome::Difference) => ExitCode::from(1),
        Ok(commands::Outcome::BadInput) => ExitCode::from(2),
        Err(error) => {
            output.error(&error);
            ExitCode::from(error.exit_code())
        }
    }
}

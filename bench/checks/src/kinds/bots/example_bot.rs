//! Runs the `rlbot` crate's example bot against our server, and checks that it joins and hits the ball.

use std::process::{Command, Stdio};
use std::time::Duration;

use pitwall_references::programs;
use pitwall_references::sources::Absent;
use soccar::sim::facts::TICKS_PER_S;
use soccar::sim::{Event, Team};
use soccar::{Entrant, Input, Mode, Setup};
use soccar_host::Outside;
use soccar_io::{Error, Result};
use soccar_rlbot::Server;

use crate::kinds::Context;
use crate::results::{Evidence, Finding};

const AGENT: &str = "rlbot/rust-example/atba_agent";
const WITHIN_S: u32 = 12;

pub(super) fn finding(context: &Context) -> Result<Finding> {
    let program = match programs::example_bot() {
        Ok(program) => program,
        Err(advice) => {
            return Ok(context.not_run(Absent { advice, owner_only: false }).swap_remove(0));
        }
    };
    let mut setup = Setup::default();
    let mut guest = Entrant::default();
    setup.config.mode = Mode::Soccar;
    guest.team = Team::Orange;
    guest.agent = Some(AGENT.into());
    setup.config.cars.push(guest);
    let mut game = context.environment.new_game(setup)?;
    let broken = |error: std::io::Error| Error::in_file(&program, error);
    let mut server = Server::listen(0, Duration::from_secs(5)).map_err(broken)?;
    let mut command = Command::new(&program);
    command
        .env("RLBOT_SERVER_ADDR", format!("127.0.0.1:{}", server.port()))
        .env_remove("RLBOT_AGENT_ID");
    let mut bot = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().map_err(broken)?;
    let touch = server.gather(&game, Duration::from_secs(30)).and_then(|()| {
        let touches = |_: &u32| {
            for (car, controls) in server.exchange(&game) {
                game.input(Input::Drive { car, controls });
            }
            game.tick();
            game.play().events().iter().any(|event| matches!(event, Event::BallHit { car: 1, .. }))
        };
        (1..=WITHIN_S * TICKS_PER_S)
            .find(touches)
            .ok_or(format!("it joined, and had not hit the ball after {WITHIN_S} s"))
    });
    bot.kill().and(bot.wait()).map_err(broken)?;
    let holds = touch.is_ok();
    let summary = touch.map(|tick| format!("it joined, and hit the ball at tick {tick}"));
    Ok(Finding::new("atba_agent", Evidence::Peer, holds, summary.unwrap_or_else(|cause| cause)))
}

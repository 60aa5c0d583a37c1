//! RLBot clients that are not ours, against our server.

use std::process::{Command, Stdio};
use std::time::Duration;

use soccar::sim::facts::TICKS_PER_S;
use soccar::sim::{Event, Team};
use soccar::{Entrant, Game, Input, Mode, Setup};
use soccar_host::Outside;
use soccar_rlbot::{Attendance, Server};

use super::{Bench, Evidence, Finding};
use crate::sources::Absent;
use crate::{Error, Result, needs};

const AGENT: &str = "rlbot/rust-example/atba_agent";
const WITHIN_S: u32 = 12;

pub(super) fn atba(bench: &Bench) -> Result<Finding> {
    let program = match needs::example_bot() {
        Ok(program) => program,
        Err(advice) => {
            return Ok(bench.not_run(Absent { advice, owner_only: false }).swap_remove(0));
        }
    };
    let (mut setup, mut guest) = (bench.studio.seeded(Setup::default()), Entrant::default());
    (setup.mode, guest.team, guest.agent) = (Mode::Soccar, Team::Orange, Some(AGENT.into()));
    setup.cars.push(guest);
    let mut game =
        Game::new(bench.studio.assets(), setup).map_err(|error| Error::Input(error.to_string()))?;
    let broken = |error: std::io::Error| Error::in_file(&program, error);
    let mut server = Server::listen(0, Duration::from_secs(5)).map_err(broken)?;
    let mut command = Command::new(&program);
    command
        .env("RLBOT_SERVER_ADDR", format!("127.0.0.1:{}", server.port()))
        .env_remove("RLBOT_AGENT_ID");
    let mut bot = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().map_err(broken)?;
    let touch = server.gather(&game, Duration::from_secs(30)).and_then(|()| {
        let touches = |_: &u32| {
            server
                .exchange(&game)
                .into_iter()
                .for_each(|(car, controls)| game.input(Input::Drive { car, controls }));
            game.tick();
            game.play().events().iter().any(|event| matches!(event, Event::BallHit { car: 1, .. }))
        };
        (1..=WITHIN_S * TICKS_PER_S)
            .find(touches)
            .ok_or(format!("it joined, and had not hit the ball after {WITHIN_S} s"))
    });
    bot.kill().and(bot.wait()).map_err(broken)?;
    let (holds, gist) =
        (touch.is_ok(), touch.map(|tick| format!("it joined, and hit the ball at tick {tick}")));
    Ok(Finding::new("atba_agent", Evidence::Peer, holds, gist.unwrap_or_else(|cause| cause)))
}

/// A session in which an outside bot missed ticks is not that bot's play.
pub(super) fn attendance(
    &Attendance { car, ticks, answered, first_missed }: &Attendance,
) -> Finding {
    let mut gist = format!("it answered {answered} of the {ticks} ticks in which it could drive");
    if answered < ticks {
        gist += "; it left, or took longer than --bot-wait";
    }
    let what = format!("the bot of car {}", car + 1);
    Finding { tick: first_missed, ..Finding::new(what, Evidence::None, answered == ticks, gist) }
}

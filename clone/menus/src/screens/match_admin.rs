//! What the admin of a private match can do to it.

use soccar_net::protocol::{Admin, Request};
use soccar_sim::Team;
use soccar_view::style::team_name;

use crate::command::Command;
use crate::parts::online_match::{asks, asks_and_returns};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("match-admin", page);
const MOST_GOALS: u8 = 30;
/// The clock is set in steps of this many seconds, up to the second figure.
const CLOCK_S: [u16; 2] = [15, 20 * 60];

fn page(context: Context) -> Page {
    let mut page = sheet("MATCH ADMIN");
    let Some(online) = context.online() else {
        return Page::default();
    };
    let client = &online.client;
    let play = context.tableau();
    let is_open = client.is_admin() && play.rules.is_some() && play.winner.is_none();
    for (row, team) in (0..).zip(Team::BOTH) {
        let options = (0..=MOST_GOALS).map(|goals| goals.to_string()).collect();
        let goals = play.score[team.index()];
        let chosen = (goals <= MOST_GOALS.into()).then_some(goals as usize);
        let score =
            choice(&format!("{} SCORE", team_name(team)), row, options, chosen, move |goals| {
                Some(Admin::Score(team, goals as u8))
            });
        page.add(score.enabled(is_open));
    }
    let times: Vec<_> = (0..=CLOCK_S[1])
        .step_by(CLOCK_S[0].into())
        .map(|seconds| format!("{}:{:02}", seconds / 60, seconds % 60))
        .collect();
    let nearest = Some(play.clock_s().div_ceil(CLOCK_S[0].into()) as usize)
        .filter(|index| is_open && !play.clock.is_overtime() && *index < times.len());
    page.add(
        choice("CLOCK", 2, times, nearest, |index| Some(Admin::Clock(index as u16 * CLOCK_S[0])))
            .enabled(is_open),
    );
    let others = client
        .lineup()
        .members
        .iter()
        .skip(1)
        .map(|member| (member.driver.name.clone(), Some(member.id)));
    let (names, ids): (Vec<_>, Vec<_>) =
        [("NOBODY".into(), None)].into_iter().chain(others).unzip();
    let has_others = client.is_admin() && ids.len() > 1;
    let mut kick = choice("REMOVE PLAYER", 3, names, Some(0), |_| None);
    kick.message = handler(move |cx| {
        if let Some(Some(id)) = ids.get(cx.number() as usize) {
            cx.menus.open(Screen::Confirm(Question::Kick(*id)));
        }
    });
    page.add(kick.about("They cannot come back under that name").enabled(has_others));
    let is_paused = client.pause() == Some(None);
    let pause = button(
        if is_paused { "RESUME MATCH" } else { "PAUSE MATCH" },
        asks(Request::Admin(Admin::Pause(!is_paused))),
    );
    let restart = button(
        if client.is_warm_up() { "START MATCH" } else { "RESTART MATCH" },
        if is_open {
            confirms(Question::RestartOnline)
        } else {
            asks_and_returns(Request::Admin(Admin::Restart))
        },
    );
    column(
        &mut page,
        sheet_row(262.0, 40.0),
        [pause.with_id("pause").enabled(is_open), restart.enabled(client.is_admin())],
    );
    footer(&mut page, []);
    page
}

/// A drop-down, so that the host hears of one choice and not of every step on the way.
fn choice(
    label: &str,
    row: u8,
    options: Vec<String>,
    chosen: Option<usize>,
    order: impl Fn(usize) -> Option<Admin> + 'static,
) -> Control {
    let rect = sheet_rows(100.0, 30.0, 34.0).cell(row.into());
    let ask = handler(move |cx| {
        cx.command =
            order(cx.number() as usize).map(|order| Command::AskMatchHost(Request::Admin(order)))
    });
    Control::new(label, rect, Widget::DropDown { options, chosen }, ask)
}

//! The player's part in one tournament: registering, checking in, and the lobby before each game.

use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::records::*;
use soccar_psynet::services::{CheckIn, RegisterTournament, UnsubscribeTournament};
use soccar_ui::widgets::skin::shaded;

use super::{Place, *};
use crate::hud::style::{GOLD, heading};
use crate::menus::questions::{Question, confirms};

fn headed(about: &Tournament) -> Page {
    let mut page = sheet("");
    page.scenery.push(
        title(heading(about.title.to_uppercase(), 34.0).aligned(Align::Left).within(620.0))
            .moved(34.0, 54.0),
    );
    page
}

/// Until the backend has answered.
pub(super) fn awaited() -> Page {
    let mut page = sheet("TOURNAMENT");
    footer(&mut page, []);
    page
}

/// From its top left corner.
fn team_card(team: Option<&TourTeam>, width: f32, tint: u32) -> Node {
    let mut parts = vec![shaded(
        Rect::new(0.0, 0.0, width, 160.0),
        4.0,
        [rgba(tint, 0.55), rgba(0x0a2440, 0.7)],
    )];
    let Some(team) = team else {
        parts.push(
            centred("STILL BEING DECIDED", 16.0, PALE, width - 20.0).moved(width / 2.0, 80.0),
        );
        return Node::group("team", parts);
    };
    parts.extend([
        papers::flag(&team.settings.colors, Rect::new(12.0, 11.0, 30.0, 22.0)),
        words(&team.settings.name, 20.0, 0xffffff, width - 130.0).moved(52.0, 22.0),
    ]);
    parts.extend((team.seed > 0).then(|| {
        at_right(format!("SEED {}", team.seed), 13.0, PALE, 60.0).moved(width - 10.0, 23.0)
    }));
    for (row, player) in (0_u8..).zip(&team.players) {
        let (y, rgb) = (62.0 + 36.0 * f32::from(row), if player.has_left { BAD } else { 0xffffff });
        let name =
            format!("{}{}", player.player_name, if player.has_left { " (left)" } else { "" });
        parts.extend([
            emblem::of(player.tier, 15.0).moved(27.0, y),
            words(name, 17.0, rgb, width - 64.0).moved(52.0, y),
        ]);
    }
    Node::group("team", parts)
}

pub(in crate::menus) fn withdraws(account: &Account) -> Act {
    let id = account.contention().map_or(0, |(bracket, _)| bracket.tournament.id);
    calls(UnsubscribeTournament { player_id: account.id(), tournament_id: id.to_string() })
}

fn series_words(about: &Tournament) -> String {
    let games = |games: Option<&u8>| {
        games
            .filter(|games| **games > 1)
            .map_or("one game".into(), |games| format!("best of {games}"))
    };
    let lengths = &about.series_round_lengths;
    match (games(lengths.first()), games(lengths.last())) {
        (last, early) if last == early => format!("each round {last}"),
        (last, _) if lengths.get(1) == lengths.first() => format!("semifinals and final {last}"),
        (last, _) => format!("the final {last}"),
    }
}

pub(super) fn page(sight @ Sight { account, .. }: Sight) -> Page {
    let Some(Screen::Backend(Place::Entry(id))) = sight.menus.screen() else {
        return Page::default();
    };
    let Some(bracket @ Bracket { tournament: about, .. }) = account.known.contests.bracket(id)
    else {
        return awaited();
    };
    let (mut page, player_id, is_open) =
        (headed(about), account.id(), about.stage == TourStage::Open);
    let (status, rgb) = tournaments::status(about, account.time());
    page.scenery.extend([
        words(status, 20.0, rgb, 610.0).named("status").moved(36.0, 100.0),
        words(format!("{}; {}", tournaments::terms(about), series_words(about)), 15.0, PALE, 610.0)
            .moved(36.0, 128.0),
    ]);
    let (mut buttons, mut feet) = (Vec::new(), Vec::new());
    let help = if let Some(team) = bracket.contender(player_id) {
        page.scenery.push(team_card(Some(team), 620.0, 0x1d5686).moved(34.0, 156.0));
        let checks_in =
            calls(CheckIn { player_id, tournament_id: id, settings: TeamSettings::default() });
        let label = match about.check_in_time - account.time() {
            _ if team.is_checked_in => "CHECKED IN".into(),
            wait_s @ 1.. => format!("CHECK IN, IN {}", clock(wait_s as u64)),
            _ => "CHECK IN".into(),
        };
        buttons.push(button(label, checks_in).with_id("check-in").enabled(!team.is_checked_in));
        feet.push(button("WITHDRAW", confirms(Question::Withdraw)));
        if team.is_checked_in {
            "You are taken to each game when it starts, even from Free Play."
        } else {
            "A team that has not checked in by the start is left out."
        }
    } else if is_open {
        let mut form = papers::form(page, sight, 156.0, 4);
        form.text("TEAM NAME", account.name(), LONGEST_NAME, |papers| &mut papers.team);
        form.colours();
        if !about.is_public {
            form.text("PASSWORD", "Its maker has it", LONGEST_NAME, |papers| &mut papers.password);
            form.mask();
        }
        let (papers, tournament_id) = (form.subject, id.to_string());
        page = form.page;
        page.scenery.push(papers::flag(&papers.colors(), Rect::new(270.0, 196.0, 60.0, 52.0)));
        let settings = TeamSettings { colors: papers.colors(), name: papers.team };
        let registers = calls(RegisterTournament {
            player_id,
            tournament_id,
            credentials: Credentials { password: papers.password },
            settings,
        });
        buttons.push(
            button(
                if account.known.party.len() > 1 { "REGISTER YOUR PARTY" } else { "REGISTER" },
                registers,
            )
            .with_id("register"),
        );
        "If you do not fill a team, you are joined with others at the start. Check in before then."
    } else {
        buttons.extend(
            (!bracket.matches.is_empty())
                .then(|| button("BRACKET", switches_to(Place::Bracket(id)))),
        );
        "Registration and check-in have closed."
    };
    page.scenery.push(paragraph(help, 16.0, 610.0, sight).moved(38.0, 350.0));
    column(&mut page, Rect::new(34.0, 476.0, 620.0, 48.0), buttons);
    feet.extend(
        (is_open && about.creator_player_id == player_id)
            .then(|| button("CALL IT OFF", confirms(Question::CallOff(id)))),
    );
    footer(&mut page, feet);
    page
}

/// What comes next for `team`, in a heading and a line under it.
fn outlook(
    bracket: &Bracket,
    series: &TourMatch,
    team: &TourTeam,
    account: &Account,
) -> [String; 2] {
    let played = series.games.iter().filter(|game| game.winner != 0).count();
    let game = if series.best_of > 1 {
        format!("GAME {} OF {}", played + 1, series.best_of)
    } else {
        "THE GAME".into()
    };
    let [heading, line] = match series.start_time - account.time() {
        _ if bracket.champion() == Some(team) => ["CHAMPIONS", "You have won the tournament."],
        _ if bracket.tournament.stage == TourStage::Cancelled => {
            ["CANCELLED", "This tournament has been called off."]
        }
        _ if account.contention().is_none() => {
            ["ELIMINATED", "You have no more to play in this tournament."]
        }
        _ if series.teams.contains(&0) => {
            ["WAITING", "Your opponents' series is still being played."]
        }
        _ if series.live_game().is_some() => ["LIVE", "Your game is being played."],
        wait_s @ 1.. => return [clock(wait_s as u64), format!("UNTIL {game}")],
        _ => ["WAITING", "Your game starts as soon as a host has room."],
    };
    [heading.into(), line.into()]
}

pub(super) fn lobby(Sight { account, .. }: Sight) -> Page {
    let contests = &account.known.contests;
    let own =
        contests.own.as_ref().and_then(|bracket| Some((bracket, bracket.team_of(account.id())?)));
    let Some(((bracket, team), series)) =
        own.and_then(|own| Some((own, own.0.match_of(own.1.team_id)?)))
    else {
        return awaited();
    };
    let (mut page, id, [blue, orange]) =
        (headed(&bracket.tournament), bracket.tournament.id, series.wins());
    let ([verdict, line], round) = (
        outlook(bracket, series, team, account),
        round_name(bracket.rounds() - 1 - series.round).to_uppercase(),
    );
    page.scenery.extend([
        words(round, 20.0, GOLD, 300.0).named("round").moved(36.0, 100.0),
        at_right(
            if series.best_of > 1 {
                format!("BEST OF {}", series.best_of)
            } else {
                "ONE GAME".into()
            },
            17.0,
            PALE,
            200.0,
        )
        .moved(654.0, 100.0),
        team_card(bracket.team(series.teams[0]), 270.0, 0x1c58c8).moved(34.0, 128.0),
        team_card(bracket.team(series.teams[1]), 270.0, 0xc8641c).moved(384.0, 128.0),
        centred(format!("{blue} - {orange}"), 26.0, 0xffffff, 72.0)
            .named("wins")
            .moved(344.0, 208.0),
        title(heading(verdict, 60.0).within(600.0)).moved(344.0, 356.0),
        centred(line, 17.0, PALE, 600.0).moved(344.0, 412.0),
    ]);
    let second = contests
        .scheduled
        .iter()
        .find(|about| about.second_chance_of == id && about.stage == TourStage::Open);
    let action = match second.filter(|_| series.round == 0 && series.winner != 0) {
        Some(second) => Some(button("SECOND CHANCE", switches_to(Place::Entry(second.id)))),
        None => (account.known.may_rejoin && series.live_game().is_some())
            .then(|| button("REJOIN YOUR GAME", matches::rejoins())),
    };
    column(
        &mut page,
        Rect::new(34.0, 476.0, 620.0, 48.0),
        [action.unwrap_or(button("BRACKET", goes(Place::Bracket(id))))],
    );
    footer(
        &mut page,
        account.contention().map(|_| button("LEAVE", confirms(Question::LeaveTournament))),
    );
    page
}

//! Making a tournament.

use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::records::{Credentials, Tournament};
use soccar_psynet::services::CreateTournament;
use soccar_psynet::tiers::TOP_TIER;

use crate::parts::online_form::online_form;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    is_form: true,
    closes_when_done: true,
    ..Definition::new("create-tournament", page)
};

fn page(context: Context) -> Page {
    let mut form = online_form(sheet("CREATE TOURNAMENT"), context, 100.0, 7);
    let games = [("ONE GAME", 1), ("BEST OF 3", 3), ("BEST OF 5", 5), ("BEST OF 7", 7)];
    form.text("TITLE", "What others will see", LONGEST_NAME, |fields| &mut fields.title);
    form.text("PASSWORD", "None", LONGEST_NAME, |fields| &mut fields.password);
    form.mask();
    form.choice("TEAM SIZE", "", &[("1V1", 1), ("2V2", 2), ("3V3", 3)], |fields| {
        &mut fields.team_size
    });
    form.choice(
        "MOST TEAMS",
        "",
        &[("2", 2), ("4", 4), ("8", 8), ("16", 16), ("32", 32)],
        |fields| &mut fields.most_teams,
    );
    form.choice("EACH ROUND", "", &games, |fields| &mut fields.series[1]);
    form.choice("THE FINAL", "", &games, |fields| &mut fields.series[0]);
    let waits = [
        ("2 MINUTES", 120),
        ("10 MINUTES", 600),
        ("30 MINUTES", 1800),
        ("2 HOURS", 7200),
        ("A DAY", 86_400),
    ];
    form.choice("STARTS IN", "", &waits, |fields| &mut fields.starts_in_s);
    let mut page = form.page;
    let fields = form.subject;
    let tournament = Tournament {
        title: fields.title,
        start_time: context.account.time() + i64::from(fields.starts_in_s),
        max_bracket_size: fields.most_teams,
        rank_max: TOP_TIER,
        team_size: fields.team_size as u8,
        series_round_lengths: fields.series.map(|games| games as u8).into(),
        ..Tournament::default()
    };
    page.scenery.push(
        words("A custom tournament pays no Tournament Credits and no title.", 15.0, PALE, 610.0)
            .moved(38.0, 366.0),
    );
    let creates = calls(CreateTournament {
        tournament,
        credentials: Credentials { password: fields.password },
    });
    sheet_buttons(&mut page, 476.0, [button("CREATE", creates)]);
    footer(&mut page, []);
    page
}

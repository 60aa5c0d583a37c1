//! What a ranked match did to the player's rank.

use soccar_psynet::Playlist;
use soccar_psynet::records::Skill;
use soccar_psynet::tiers::displayed;
use soccar_ui::widgets::skin::panel;

use crate::parts::lists::{BAD, GOOD, at_right, centred};
use crate::parts::playlists::rank_words;
use crate::parts::rank_emblem::rank_emblem;
use crate::parts::ranks::rating_change;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(|_, _| true),
    backdrop: Backdrop::Dark,
    is_popup: true,
    ..Definition::new("rank-change", page)
};
/// The rating counts to its new figure over this long.
const COUNTING_S: f32 = 1.2;

fn page(context @ Context { account, .. }: Context) -> Page {
    let ended = account.known.ended.as_ref();
    let own = ended.and_then(|ended| {
        ended
            .record
            .players
            .iter()
            .find(|player| player.player_id == account.id() && player.skills.is_valid)
    });
    let Some((ended, own)) = ended.zip(own) else {
        return dialog(
            context,
            "MATCH CANCELLED",
            ended.map_or("", |ended| &ended.message),
            vec![("OK", closes())],
        );
    };
    let mut page = Page::default();
    let change = &own.skills;
    let skill = ended.skills.of(ended.record.playlist);
    let verdict = match (change.prev_tier, change.tier) {
        (0, 0) => "PLACEMENT MATCH",
        (0, _) => "PLACED",
        (was, is) if is > was => "PROMOTED",
        (was, is) if is < was => "DEMOTED",
        _ if change.division > change.prev_division => "DIVISION UP",
        _ if change.division < change.prev_division => "DIVISION DOWN",
        _ => "YOUR RANK",
    };
    let share = (context.age_s / COUNTING_S).min(1.0);
    let rating = displayed(change.prev_mu + (change.mu - change.prev_mu) * f64::from(share));
    let shown = if share < 1.0 {
        Skill { tier: change.prev_tier, division: change.prev_division, ..skill }
    } else {
        skill
    };
    let [tier, detail] = rank_words(&shown);
    let playlist = Playlist::numbered(ended.record.playlist)
        .map(|playlist| playlist.to_string())
        .unwrap_or_default();
    page.scenery.extend([
        panel(Rect::new(420.0, 110.0, 440.0, 470.0)),
        title(heading(verdict, 36.0).within(400.0)).moved(640.0, 152.0),
        centred(
            format!("{playlist}: {}", ended.record.outcome_for(own)).to_uppercase(),
            15.0,
            PALE,
            400.0,
        )
        .moved(640.0, 190.0),
        rank_emblem(shown.tier, 76.0).moved(640.0, 292.0),
        centred(tier, 28.0, GOLD, 400.0).moved(640.0, 396.0),
        centred(detail, 16.0, PALE, 400.0).moved(640.0, 426.0),
        at_right(format!("RATING {rating:.0}"), 26.0, 0xffffff, 220.0).moved(680.0, 476.0),
        words(
            rating_change(change),
            26.0,
            if change.mu > change.prev_mu { GOOD } else { BAD },
            120.0,
        )
        .moved(698.0, 476.0),
    ]);
    page.add(Control::new(
        "CONTINUE",
        Rect::new(555.0, 526.0, 170.0, 30.0),
        Widget::Plate,
        closes(),
    ));
    page
}

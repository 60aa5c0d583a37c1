//! The best players of one ranked playlist.

use soccar_psynet::facts::RANKED_PLAYLISTS;
use soccar_psynet::tiers::{Rank, displayed};
use soccar_ui::widgets::skin::{BRIGHT, flat};

use crate::parts::friends::friend_row;
use crate::parts::lists::{ROW, Row, add_list, at_right, centred};
use crate::parts::rank_emblem::rank_emblem;
use crate::parts::ranks::fetches_leaderboard;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), ..Definition::new("leaderboard", page) };

fn page(context @ Context { account, .. }: Context) -> Page {
    let Some(Screen::Leaderboard(open)) = context.menus.screen() else {
        return Page::default();
    };
    let mut page = sheet("LEADERS");
    let id = format!("Skill{open}");
    for (index, playlist) in RANKED_PLAYLISTS.into_iter().enumerate() {
        let turns = handler(move |cx| cx.menus.switch_tab(Screen::Leaderboard(playlist)));
        let rect = Grid::row([34.0, 96.0, 202.0, 30.0], 209.0).cell(index);
        let tab = Widget::Tab { is_open: playlist == open, icon: None };
        page.add(Control::new(
            format!("{0}V{0}", index + 1),
            rect,
            tab,
            both(fetches_leaderboard(playlist, account), turns),
        ));
    }
    let own =
        Some(&account.known.own_standing).filter(|own| own.leaderboard_id == id && own.has_skill);
    page.scenery.extend(own.map(|own| {
        at_right(format!("YOUR RATING: {:.0}", displayed(own.mmr)), 17.0, GOLD, 300.0)
            .moved(654.0, 54.0)
    }));
    let board = account.known.leaderboard.as_ref().filter(|board| board.leaderboard_id == id);
    let leaders =
        board.iter().flat_map(|board| &board.platforms).flat_map(|platform| &platform.players);
    let rows = (1..).zip(leaders).map(|(place, leader)| {
        let face = [
            flat(
                ROW,
                4.0,
                rgba(if leader.player_id == account.id() { GOLD } else { BRIGHT }, 0.14),
            ),
            centred(format!("{place}"), 17.0, PALE, 40.0).moved(26.0, 21.0),
            rank_emblem(leader.value, 17.0).moved(70.0, 21.0),
            words(&leader.player_name, 19.0, 0xffffff, 250.0).moved(100.0, 21.0),
            at_right(Rank { tier: leader.value, division: 0 }.tier_name(), 15.0, PALE, 170.0)
                .moved(536.0, 21.0),
            at_right(format!("{:.0}", displayed(leader.mmr)), 19.0, GOLD, 60.0).moved(608.0, 21.0),
        ];
        Row {
            face: Node::group("", face),
            ..friend_row(leader.player_id, &leader.player_name, "", 0)
        }
    });
    add_list(
        &mut page,
        140.0,
        rows.collect(),
        if board.is_some() {
            "Nobody has finished their placements yet."
        } else {
            "Asking the backend…"
        },
    );
    footer(&mut page, []);
    page
}

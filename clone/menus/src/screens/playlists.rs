//! The choice of playlists to search in.

use soccar_account::AccountRequest;
use soccar_psynet::Playlist;
use soccar_psynet::facts::RANKED_PLAYLISTS;
use soccar_psynet::services::GetMatchHistory;
use soccar_psynet::tiers::displayed;
use soccar_ui::widgets::skin::shaded;

use crate::parts::booked_match::rejoins;
use crate::parts::lists::{at_right, centred, duration};
use crate::parts::playlists::{chosen_playlists, fits, rank_words, refresh_lobby};
use crate::parts::rank_emblem::rank_emblem;
use crate::parts::ranks::fetches_leaderboard;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    refresh: refresh_lobby,
    ..Definition::new("playlists", page)
};

fn page(context @ Context { account, .. }: Context) -> Page {
    let mut page = sheet("PLAY ONLINE");
    let known = &account.known;
    page.scenery.extend([
        at_right(format!("SEASON {}", known.skills.season), 17.0, GOLD, 200.0).moved(654.0, 54.0),
        words("RANKED", 15.0, PALE, 200.0).moved(36.0, 98.0),
        words("CASUAL", 15.0, PALE, 200.0).moved(36.0, 338.0),
    ]);
    page.controls.extend(Playlist::all().map(|playlist| playlist_tile(playlist, context)));
    sheet_buttons(&mut page, 476.0, [go_button(context)]);
    let unread = |in_party: bool| {
        known
            .messages
            .iter()
            .filter(|message| message.is_unread && message.with.is_none() == in_party)
            .count()
    };
    let counted = |label: &str, count: usize, place| {
        button(if count == 0 { label.into() } else { format!("{label} ({count})") }, opens(place))
            .with_id(label.to_lowercase())
    };
    let doors = [
        counted("TOURNAMENTS", account.own_tournament().iter().count(), Screen::Tournaments),
        counted("SHOP", 0, Screen::Shop),
        counted("INVENTORY", account.inventory().unseen().count(), Screen::Inventory),
        counted("CLUB", known.clubs.invites.len(), Screen::Club),
    ];
    let row = Grid::row([22.0, 550.0, 157.0, 34.0], 166.0);
    for (rect, mut door) in row.cells().zip(doors) {
        door.rect = rect;
        page.add(door);
    }
    let buttons = [
        counted("FRIENDS", known.friends.incoming.len() + unread(false), Screen::Friends),
        counted("PARTY", known.invites.len() + unread(true), Screen::Party),
        button(
            "LEADERS",
            both(
                fetches_leaderboard(RANKED_PLAYLISTS[0], account),
                opens(Screen::Leaderboard(RANKED_PLAYLISTS[0])),
            ),
        ),
        button("SEASON", opens(Screen::Season)),
        button(
            "HISTORY",
            both(calls(GetMatchHistory { player_id: account.id() }), opens(Screen::OnlineHistory)),
        ),
        button("ACCOUNT", opens(Screen::Account))
            .about("Your password, your earlier profiles, and deleting it"),
        button("SIGN OUT", confirms(Question::SignOut)),
    ];
    footer(&mut page, buttons);
    page
}

fn playlist_tile(playlist: Playlist, context @ Context { account, .. }: Context) -> Control {
    let (top, height) = if playlist.is_ranked { (112.0, 204.0) } else { (352.0, 104.0) };
    let whole = Rect::new(0.0, 0.0, 202.0, height);
    let crowd = account
        .known
        .population
        .iter()
        .find(|crowd| crowd.playlist == playlist.id)
        .map_or(0, |crowd| crowd.player_count);
    let mut face = vec![
        shaded(whole, 4.0, [rgba(0x1d5686, 0.9), rgba(0x0a2440, 0.9)]),
        centred(format!("{crowd} PLAYING"), 13.0, PALE, 180.0).moved(101.0, height - 14.0),
    ];
    if playlist.is_ranked {
        let skill = account.skills().of(playlist.id);
        let [tier, detail] = rank_words(&skill);
        face.extend([
            centred(playlist.name().to_uppercase(), 19.0, 0xffffff, 150.0).moved(101.0, 20.0),
            rank_emblem(skill.tier, 40.0).moved(101.0, 78.0),
            centred(tier, 17.0, GOLD, 190.0).moved(101.0, 132.0),
            centred(detail, 13.0, PALE, 190.0).moved(101.0, 151.0),
            centred(format!("RATING {:.0}", displayed(skill.mu)), 13.0, 0xffffff, 190.0)
                .moved(101.0, 170.0),
        ]);
    } else {
        let (size, name) = playlist.name().split_once(' ').unwrap_or_default();
        face.extend([
            Node::text("", heading(size.to_uppercase(), 36.0)).moved(101.0, 32.0),
            centred(name.to_uppercase(), 17.0, 0xffffff, 190.0).moved(101.0, 65.0),
        ]);
    }
    let toggles = handler(move |cx| {
        let ticked = &mut cx.menus.online.playlists;
        if ticked.extract_if(.., |id| *id == playlist.id).count() == 0 {
            ticked.push(playlist.id);
        }
    });
    let searched = account.known.search.as_ref().map(|search| search.playlists.clone());
    let widget = Widget::Tile {
        face: Node::group("", face),
        is_chosen: searched.clone().unwrap_or(chosen_playlists(context)).contains(&playlist.id),
    };
    let label = format!(
        "{} {1}v{1}",
        if playlist.is_ranked { "Ranked" } else { "Casual" },
        playlist.team_size
    );
    Control::new(
        label,
        whole.moved(34.0 + 209.0 * (playlist.team_size - 1) as f32, top),
        widget,
        toggles,
    )
    .enabled(fits(playlist, account) && account.leads() && searched.is_none())
    .about("Tick one or more, and then find a match")
}

fn go_button(context @ Context { account, .. }: Context) -> Control {
    let search = match chosen_playlists(context) {
        playlists if playlists.is_empty() => {
            handler(|cx| cx.menus.refuse("Tick a playlist first."))
        }
        playlists => requests(AccountRequest::Search(playlists)),
    };
    match account.searched_s() {
        Some(seconds) => {
            button(format!("SEARCHING  {}", duration(seconds)), opens(Screen::Searching))
        }
        None if account.known.may_rejoin => button("REJOIN YOUR MATCH", rejoins()),
        None if account.banned_s() > 0 => {
            button(format!("BANNED FOR LEAVING: {}", duration(account.banned_s() as u64)), search)
                .enabled(false)
        }
        None if !account.leads() => button("THE PARTY'S LEADER CHOOSES", search).enabled(false),
        None => button("FIND MATCH", search),
    }
    .with_id("find-match")
}

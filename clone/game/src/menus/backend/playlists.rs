//! Choosing playlists, and waiting for a match.

use soccar_psynet::Playlist;
use soccar_psynet::facts::{PLACEMENT_MATCHES, RANKED_PLAYLISTS, SEARCH_OPEN_S};
use soccar_psynet::records::Skill;
use soccar_psynet::services::{CancelMatchmaking, GetMatchHistory};
use soccar_psynet::tiers::{Rank, displayed};
use soccar_ui::widgets::Widget;
use soccar_ui::widgets::skin::shaded;

use super::*;
use crate::hud::style::{GOLD, heading};
use crate::menus::questions::{Question, confirms};
use crate::{Opening, Setup};

/// Its tier, and under that its division or its placements.
pub(super) fn rank_words(skill: &Skill) -> [String; 2] {
    let rank = Rank { tier: skill.tier, division: skill.division };
    let placements =
        format!("{} of {PLACEMENT_MATCHES} placements", skill.placement_matches_played);
    [
        rank.tier_name(),
        if skill.tier == 0 { placements } else { rank.division_name().unwrap_or_default() },
    ]
    .map(|words| words.to_uppercase())
}

fn fits(playlist: Playlist, account: &Account) -> bool {
    account.known.party.len() <= playlist.team_size
        && account.known.playlists.contains(&playlist.id)
}

/// Those that are ticked, and that the party can play.
pub(super) fn chosen(Sight { menus, account, .. }: Sight) -> Vec<u32> {
    Playlist::all()
        .filter(|each| menus.desk.playlists.contains(&each.id) && fits(*each, account))
        .map(|each| each.id)
        .collect()
}

fn tile(playlist: Playlist, sight @ Sight { account, .. }: Sight) -> Control {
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
            emblem::of(skill.tier, 40.0).moved(101.0, 78.0),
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
    let toggles = act(move |turn| {
        let ticked = &mut turn.menus.desk.playlists;
        if ticked.extract_if(.., |id| *id == playlist.id).count() == 0 {
            ticked.push(playlist.id);
        }
    });
    let searched = account.known.search.as_ref().map(|search| search.playlists.clone());
    let widget = Widget::Tile {
        face: Node::group("", face),
        is_chosen: searched.clone().unwrap_or(chosen(sight)).contains(&playlist.id),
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

fn go_button(sight @ Sight { account, .. }: Sight) -> Control {
    let search = match chosen(sight) {
        playlists if playlists.is_empty() => {
            act(|turn| turn.menus.refuse("Tick a playlist first."))
        }
        playlists => wishes(Wish::Search(playlists)),
    };
    match account.searched_s() {
        Some(seconds) => button(format!("SEARCHING  {}", clock(seconds)), goes(Place::Searching)),
        None if account.known.may_rejoin => button("REJOIN YOUR MATCH", matches::rejoins()),
        None if account.banned_s() > 0 => {
            button(format!("BANNED FOR LEAVING: {}", clock(account.banned_s() as u64)), search)
                .enabled(false)
        }
        None if !account.leads() => button("THE PARTY'S LEADER CHOOSES", search).enabled(false),
        None => button("FIND MATCH", search),
    }
    .with_id("find-match")
}

pub(super) fn page(sight @ Sight { account, .. }: Sight) -> Page {
    let (mut page, known) = (sheet("PLAY ONLINE"), &account.known);
    page.scenery.extend([
        at_right(format!("SEASON {}", known.skills.season), 17.0, GOLD, 200.0).moved(654.0, 54.0),
        words("RANKED", 15.0, PALE, 200.0).moved(36.0, 98.0),
        words("CASUAL", 15.0, PALE, 200.0).moved(36.0, 338.0),
    ]);
    page.controls.extend(Playlist::all().map(|playlist| tile(playlist, sight)));
    column(&mut page, Rect::new(34.0, 476.0, 620.0, 48.0), [go_button(sight)]);
    let unread = |in_party: bool| {
        known
            .messages
            .iter()
            .filter(|message| message.is_unread && message.with.is_none() == in_party)
            .count()
    };
    let counted = |label: &str, count: usize, place| {
        button(if count == 0 { label.into() } else { format!("{label} ({count})") }, goes(place))
            .with_id(label.to_lowercase())
    };
    let doors = [
        counted("TOURNAMENTS", account.contention().iter().count(), Place::Schedule),
        counted("SHOP", 0, Place::Shop),
        counted("INVENTORY", account.holdings().unseen().count(), Place::Inventory),
        counted("CLUB", known.clubs.invites.len(), Place::Club),
    ];
    for (place, mut door) in (0_u8..).zip(doors) {
        door.rect = Rect::new(22.0 + 166.0 * f32::from(place), 550.0, 157.0, 34.0);
        page.add(door);
    }
    let buttons = [
        counted("FRIENDS", known.friends.incoming.len() + unread(false), Place::Friends),
        counted("PARTY", known.invites.len() + unread(true), Place::Party),
        button(
            "LEADERS",
            both(
                ranks::fetches(RANKED_PLAYLISTS[0], account),
                goes(Place::Leaderboard(RANKED_PLAYLISTS[0])),
            ),
        ),
        button("SEASON", goes(Place::Season)),
        button(
            "HISTORY",
            both(calls(GetMatchHistory { player_id: account.id() }), goes(Place::History)),
        ),
        button("ACCOUNT", goes(Place::Account))
            .about("Your password, your earlier profiles, and deleting it"),
        button("SIGN OUT", confirms(Question::SignOut)),
    ];
    footer(&mut page, buttons);
    page
}

pub(super) fn searching(sight @ Sight { account, .. }: Sight) -> Page {
    let (mut page, Some(search), Some(seconds)) =
        (sheet("SEARCHING"), &account.known.search, account.searched_s())
    else {
        return Page::default();
    };
    let names: Vec<_> = search
        .playlists
        .iter()
        .filter_map(|id| Playlist::numbered(*id))
        .map(|playlist| playlist.to_string())
        .collect();
    let bar = |share: f32| Rect::new(144.0, 262.0, 400.0 * share.clamp(0.02, 1.0), 6.0);
    let estimate_s = search.estimate_s.map(u64::from).filter(|estimate_s| *estimate_s > seconds);
    let widening = if seconds < SEARCH_OPEN_S.into() {
        "Looking near your rank, and further as you wait"
    } else {
        "Looking at every rank"
    };
    page.scenery.extend([
        title(heading(clock(seconds), 84.0)).moved(344.0, 160.0),
        centred(
            estimate_s
                .map(|estimate_s| format!("EXPECT ABOUT {}", clock(estimate_s)))
                .unwrap_or_default(),
            15.0,
            PALE,
            600.0,
        )
        .moved(344.0, 226.0),
        flat(bar(1.0), 3.0, rgba(BRIGHT, 0.2)),
        flat(bar(seconds as f32 / SEARCH_OPEN_S as f32), 3.0, rgba(BRIGHT, 1.0)),
        centred(widening, 15.0, PALE, 600.0).moved(344.0, 286.0),
        paragraph(&names.join(", "), 18.0, 610.0, sight).moved(38.0, 336.0),
    ]);
    let trains = act(|turn| {
        turn.start(
            Some(Opening::Loading),
            Setup { arena: turn.menus.draft.game.arena.clone(), ..turn.setup.alone() },
        )
    });
    column(
        &mut page,
        Rect::new(34.0, 424.0, 620.0, 48.0),
        [
            button("FREE PLAY WHILE YOU WAIT", trains),
            button("CANCEL SEARCH", calls(CancelMatchmaking {})),
        ],
    );
    footer(&mut page, []);
    page
}

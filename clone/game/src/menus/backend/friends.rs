//! The list of friends, requests and blocks, and what can be done about one player.

use soccar_psynet::facts::RANKED_PLAYLISTS;
use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::records::{Player, Presence, Skills};
use soccar_psynet::services::*;
use soccar_ui::widgets::{Value, Widget, slug};

use super::*;
use crate::hud::style::{GOLD, heading};
use crate::menus::questions::{Question, confirms};

const GREY: u32 = 0x8494a4;

pub(super) fn looks_at(id: PlayerId) -> Act {
    both(
        both(
            calls(GetProfile { player_ids: vec![id] }),
            calls(GetPlayersSkills { player_ids: vec![id] }),
        ),
        both(
            both(
                calls(GetPlayerClub { player_id: id }),
                calls(GetLoadoutProducts { player_id: id, loadout: Vec::new() }),
            ),
            goes(Place::Person(id)),
        ),
    )
}

/// A row that leads to a player. Its text is their name.
pub(super) fn row(id: PlayerId, name: &str, note: &str, rgb: u32) -> Row {
    Row {
        id: format!("player-{}", id.0),
        label: name.into(),
        face: person_row(name, note, rgb),
        act: looks_at(id),
    }
}

fn presence(player: &Player) -> (&str, u32) {
    match player.presence_state {
        Presence::Online if player.presence_info.is_empty() => ("Online", GOOD),
        Presence::Online => (&player.presence_info, GOOD),
        Presence::Offline => ("Offline", GREY),
    }
}

pub(super) fn list(Sight { account, .. }: Sight) -> Page {
    let (mut page, lists) = (sheet("FRIENDS"), &account.known.friends);
    let adds = act(|turn| match &turn.value {
        Value::Entered(name) if !name.trim().is_empty() => {
            turn.menus.wishes.push(Wish::call(AddFriend { player_name: name.clone() }))
        }
        _ => {}
    });
    let field = Widget::Field {
        text: String::new(),
        placeholder: "Their name".into(),
        longest: LONGEST_NAME,
    };
    page.add(Control::new("ADD A FRIEND", Rect::new(34.0, 100.0, 620.0, 40.0), field, adds));
    let mut friends: Vec<_> = lists.friends.iter().collect();
    friends.sort_by_cached_key(|friend| {
        (friend.presence_state == Presence::Offline, slug(&friend.player_name))
    });
    let has_written = |friend: &Player| {
        account
            .known
            .messages
            .iter()
            .any(|message| message.is_unread && message.with == Some(friend.player_id))
    };
    let rows = (lists.incoming.iter().map(|each| (each, ("Wants to be your friend", GOLD))))
        .chain(friends.into_iter().map(|each| {
            (each, if has_written(each) { ("New message", GOLD) } else { presence(each) })
        }))
        .chain(lists.outgoing.iter().map(|each| (each, ("Request sent", GREY))))
        .chain(lists.blocked.iter().map(|each| (each, ("Blocked", BAD))));
    let rows =
        rows.map(|(player, (note, rgb))| row(player.player_id, &player.player_name, note, rgb));
    super::list(
        &mut page,
        156.0,
        rows.collect(),
        "Nobody yet. Add a friend by the name of their account.",
    );
    footer(&mut page, []);
    page
}

fn actions(player_id: PlayerId, name: &str, account: &Account) -> Vec<Control> {
    let (known, party_id) = (&account.known, account.known.party_id.clone());
    let is_in = |list: &[Player]| list.iter().any(|each| each.player_id == player_id);
    let is_member = known.party.iter().any(|member| member.user_id == player_id);
    let and_back = |label: &str, act: Act| button(label, both(act, closes()));
    if is_in(&known.friends.blocked) {
        return vec![and_back("UNBLOCK", calls(UnblockPlayer { player_id }))];
    }
    let joins = |invite: &soccar_psynet::records::Invite| {
        calls(JoinParty { join_id: String::new(), party_id: invite.party_id.clone() })
    };
    let invite = known.invites.iter().find(|invite| invite.user_id == player_id);
    let mut buttons =
        Vec::from_iter(invite.map(|invite| and_back("JOIN THEIR PARTY", joins(invite))));
    if is_member && account.leads() {
        buttons.extend([
            and_back(
                "MAKE PARTY LEADER",
                calls(ChangePartyOwner { new_owner_id: player_id, party_id }),
            ),
            button("REMOVE FROM PARTY", confirms(Question::RemoveFromParty(player_id))),
        ]);
    }
    let removes = calls(RemoveFriend { player_id });
    if let Some(friend) = known.friends.friends.iter().find(|each| each.player_id == player_id) {
        let is_online = friend.presence_state == Presence::Online;
        buttons.extend((!is_member).then(|| {
            and_back("INVITE TO PARTY", wishes(Wish::Invite(player_id))).enabled(is_online)
        }));
        buttons.extend([
            button("MESSAGES", goes(Place::Messages(Some(player_id)))),
            button("REMOVE FRIEND", confirms(Question::RemoveFriend(player_id))),
        ]);
    } else if is_in(&known.friends.incoming) {
        buttons.extend([
            and_back("ACCEPT", calls(AcceptFriend { player_id })),
            and_back("DECLINE", removes),
        ]);
    } else if is_in(&known.friends.outgoing) {
        buttons.push(and_back("CANCEL REQUEST", removes));
    } else {
        buttons.push(button("ADD FRIEND", calls(AddFriend { player_name: name.into() })));
    }
    buttons.push(
        button("BLOCK", confirms(Question::Block(player_id)))
            .about("They cannot reach you, and are not told"),
    );
    buttons
}

/// Empty until it is known.
pub(in crate::menus) fn name_of(id: PlayerId, account: &Account) -> &str {
    let (lists, looked_up) = (&account.known.friends, &account.known.looked_up.0);
    let lists = [&lists.friends, &lists.incoming, &lists.outgoing, &lists.blocked];
    let player = lists.into_iter().flatten().chain(looked_up).find(|each| each.player_id == id);
    player.map_or("", |player| &player.player_name)
}

pub(super) fn person(sight @ Sight { account, .. }: Sight) -> Page {
    let Some(Screen::Backend(Place::Person(id))) = sight.menus.screen() else {
        return Page::default();
    };
    let (mut page, known) = (sheet(""), &account.known);
    let name = name_of(id, account);
    page.scenery
        .push(title(heading(name, 38.0).aligned(Align::Left).within(620.0)).moved(34.0, 54.0));
    if let Some(theirs) = known.looked_up.1.as_ref().filter(|theirs| theirs.player_id == id) {
        let skills = Skills { skills: theirs.skills.clone(), ..Skills::default() };
        for (index, playlist) in (0_u8..).zip(RANKED_PLAYLISTS) {
            let (skill, x) = (skills.of(playlist), 135.0 + 209.0 * f32::from(index));
            let [tier, _] = playlists::rank_words(&skill);
            page.scenery.extend([
                centred(format!("{0}V{0}", index + 1), 15.0, PALE, 190.0).moved(x, 106.0),
                emblem::of(skill.tier, 34.0).moved(x, 156.0),
                centred(tier, 16.0, GOLD, 190.0).moved(x, 208.0),
            ]);
        }
    }
    let club = known
        .clubs
        .own
        .iter()
        .chain([&known.clubs.viewed])
        .find(|club| club.members.iter().any(|member| member.player_id == id));
    page.scenery
        .extend(club.map(|club| words(club::tagged(club), 14.0, GOLD, 620.0).moved(36.0, 84.0)));
    let worn: Vec<_> = known
        .their_loadout
        .iter()
        .filter_map(|product| Some(account.holdings().ware(product)?.name()))
        .collect();
    page.scenery.extend((!worn.is_empty()).then(|| {
        words(format!("Wears: {}", worn.join(", ")), 14.0, PALE, 620.0).moved(36.0, 234.0)
    }));
    if id != account.id() && !name.is_empty() {
        column(&mut page, Rect::new(34.0, 250.0, 620.0, 42.0), actions(id, name, account));
    }
    footer(&mut page, club::actions(id, account));
    page
}

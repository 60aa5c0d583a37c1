//! One player's ranks and car, and what can be done about them.

use soccar_account::{Account, AccountRequest};
use soccar_psynet::PlayerId;
use soccar_psynet::facts::RANKED_PLAYLISTS;
use soccar_psynet::records::Player;
use soccar_psynet::records::{Presence, Skills};
use soccar_psynet::services::{
    AcceptFriend, AddFriend, ChangePartyOwner, JoinParty, RemoveFriend, UnblockPlayer,
};

use crate::parts::club::{member_actions, tagged};
use crate::parts::friends::player_name_of;
use crate::parts::lists::centred;
use crate::parts::playlists::rank_words;
use crate::parts::rank_emblem::rank_emblem;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), ..Definition::new("player", page) };

fn page(context @ Context { account, .. }: Context) -> Page {
    let Some(Screen::Player(id)) = context.menus.screen() else {
        return Page::default();
    };
    let mut page = sheet("");
    let known = &account.known;
    let name = player_name_of(id, account);
    page.scenery
        .push(title(heading(name, 38.0).aligned(Align::Left).within(620.0)).moved(34.0, 54.0));
    if let Some(theirs) = known.looked_up.1.as_ref().filter(|theirs| theirs.player_id == id) {
        let skills = Skills { skills: theirs.skills.clone(), ..Skills::default() };
        for (index, playlist) in (0_u8..).zip(RANKED_PLAYLISTS) {
            let skill = skills.of(playlist);
            let x = 135.0 + 209.0 * f32::from(index);
            let [tier, _] = rank_words(&skill);
            page.scenery.extend([
                centred(format!("{0}V{0}", index + 1), 15.0, PALE, 190.0).moved(x, 106.0),
                rank_emblem(skill.tier, 34.0).moved(x, 156.0),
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
    page.scenery.extend(club.map(|club| words(tagged(club), 14.0, GOLD, 620.0).moved(36.0, 84.0)));
    let worn: Vec<_> = known
        .their_loadout
        .iter()
        .filter_map(|product| Some(account.inventory().shown(product)?.name()))
        .collect();
    page.scenery.extend((!worn.is_empty()).then(|| {
        words(format!("Wears: {}", worn.join(", ")), 14.0, PALE, 620.0).moved(36.0, 234.0)
    }));
    if id != account.id() && !name.is_empty() {
        column(&mut page, sheet_row(250.0, 42.0), friend_actions(id, name, account));
    }
    footer(&mut page, member_actions(id, account));
    page
}

fn friend_actions(player_id: PlayerId, name: &str, account: &Account) -> Vec<Control> {
    let known = &account.known;
    let party_id = account.known.party_id.clone();
    let is_in = |list: &[Player]| list.iter().any(|each| each.player_id == player_id);
    let is_member = known.party.iter().any(|member| member.user_id == player_id);
    let and_back = |label: &str, handler: Handler| button(label, both(handler, closes()));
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
            and_back("INVITE TO PARTY", requests(AccountRequest::Invite(player_id)))
                .enabled(is_online)
        }));
        buttons.extend([
            button("MESSAGES", opens(Screen::Messages(Some(player_id)))),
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

//! Starting and stopping a search.

use soccar_psynet::ErrorType::*;
use soccar_psynet::Playlist;
use soccar_psynet::facts::{BOTS_AFTER_S, PARTY_TIER_GAP};
use soccar_psynet::pushes::SearchChanged;
use soccar_psynet::rating::{matching_mu, party_mu};
use soccar_psynet::records::*;
use soccar_psynet::services::StartMatchmaking;

use crate::error::{Result, duration_text, refuse, require};
use crate::lobby::Lobby;

#[derive(Clone)]
pub(crate) struct Search {
    /// Whoever started it is first.
    pub members: Vec<PlayerId>,
    /// Each playlist, with the Mu that the members are matched at in it.
    pub playlists: Vec<(Playlist, f64)>,
    pub since: i64,
}

pub(crate) fn active_playlists() -> ActivePlaylists {
    let listed = |is_ranked| {
        let permanent = |playlist: Playlist| ActivePlaylist {
            node_id: playlist.node_id(),
            playlist: playlist.id,
            kind: 1,
            ..ActivePlaylist::default()
        };
        Playlist::all().filter(|playlist| playlist.is_ranked == is_ranked).map(permanent).collect()
    };
    ActivePlaylists {
        casual_playlists: listed(false),
        ranked_playlists: listed(true),
        xp_level_unlocked: 0,
    }
}

impl Lobby {
    /// How many players are searching in the playlist, and how many are playing in it.
    fn player_counts(&self, playlist: Playlist) -> [usize; 2] {
        let searches = self
            .searches
            .values()
            .filter(|search| search.playlists.iter().any(|(own, _)| *own == playlist));
        let matches = self.matches.values().filter(|live| live.record.playlist == playlist.id);
        [
            searches.map(|search| search.members.len()).sum(),
            matches.map(|live| live.stayers().count()).sum(),
        ]
    }

    pub fn population(&self) -> Population {
        let crowd = |playlist: Playlist| Crowd {
            playlist: playlist.id,
            player_count: self.player_counts(playlist).iter().sum::<usize>() as u32,
        };
        Population { playlists: Playlist::all().map(crowd).collect() }
    }

    /// The players whom `me` may take into a match.
    pub(super) fn ready_party(&self, me: PlayerId) -> Result<Vec<PlayerId>> {
        let members = self.party_or_self(me);
        require(members[0] == me, UserNotOwner, "Your party's leader chooses the match.")?;
        let is_expected =
            |id: &&PlayerId| self.tournament_of(**id).is_some_and(|(_, team)| team.is_checked_in);
        if let Some(id) = members.iter().find(is_expected) {
            return refuse(
                MatchInProgress,
                format!("{} has checked in to a tournament.", self.name(*id)),
            );
        }
        match members.iter().find(|id| self.playing.contains_key(id)) {
            Some(id) => {
                refuse(MatchInProgress, format!("{} still has a match to finish.", self.name(*id)))
            }
            None => Ok(members),
        }
    }

    fn entry(&self, members: &[PlayerId], id: u32) -> Result<(Playlist, f64)> {
        let Some(playlist) = Playlist::numbered(id) else {
            return refuse(PlaylistNotAvailable, format!("There is no playlist {id}."));
        };
        if members.len() > playlist.team_size {
            return refuse(
                PlaylistNotAvailable,
                format!("A party of {} is too large for {playlist}.", members.len()),
            );
        }
        let skills: Vec<_> = members
            .iter()
            .filter_map(|id| self.online.get(id))
            .map(|online| online.skills.of(playlist.rated_as()))
            .collect();
        let tiers = skills.iter().map(|skill| skill.tier).filter(|tier| *tier > 0);
        let gap = tiers.clone().max().unwrap_or(0) - tiers.min().unwrap_or(0);
        if members.len() < playlist.team_size && gap > PARTY_TIER_GAP {
            let rule = format!(
                "A party that does not fill a team in {playlist} must be within {PARTY_TIER_GAP} tiers."
            );
            return refuse(PartyRankDisparity, rule);
        }
        Ok((
            playlist,
            party_mu(&skills.iter().map(matching_mu).collect::<Vec<_>>(), playlist.is_ranked),
        ))
    }

    /// The party is the caller's own, whatever the request says of it.
    pub fn start_search(
        &mut self,
        me: PlayerId,
        call: &StartMatchmaking,
        now: i64,
    ) -> Result<Estimate> {
        let members = self.ready_party(me)?;
        let is_own_party =
            call.party_id.is_empty() || self.online_mut(me)?.party.as_ref() == Some(&call.party_id);
        require(is_own_party, PartyNotFound, "You are not in that party.")?;
        require(
            call.party_members.iter().all(|id| members.contains(id)),
            MemberNotFound,
            "That player is not in your party.",
        )?;
        let ids: std::collections::BTreeSet<_> = call.playlists.iter().collect();
        require(!ids.is_empty(), NoValidPlaylistsSelected, "Choose a playlist.")?;
        let playlists =
            ids.into_iter().map(|id| self.entry(&members, *id)).collect::<Result<Vec<_>>>()?;
        if let Some(leaver) = members
            .iter()
            .filter_map(|id| self.online.get(id))
            .find(|online| online.leaver_until > now)
        {
            let wait = duration_text(leaver.leaver_until - now);
            return refuse(
                MatchmakingBanned,
                format!("{} left a match, and cannot search for {wait}.", leaver.name),
            );
        }
        require(
            self.hosts.values().any(|host| !host.load.is_draining),
            NoServers,
            "No host is taking matches just now.",
        )?;
        let ids: Vec<_> = playlists.iter().map(|(playlist, _)| playlist.id).collect();
        let estimate = |playlist: &Playlist| {
            let is_busy = self.matches.values().any(|live| live.record.playlist == playlist.id);
            match self.last_waits.get(&playlist.id) {
                Some(wait_s) if is_busy => *wait_s,
                _ => BOTS_AFTER_S,
            }
        };
        let estimated_queue_time =
            playlists.iter().map(|(playlist, _)| estimate(playlist)).min().unwrap_or_default();
        for id in &members {
            self.push(*id, SearchChanged { playlists: ids.clone(), message: String::new() });
        }
        self.searches.insert(me, Search { members, playlists, since: now });
        Ok(Estimate { estimated_queue_time })
    }

    /// Any member of the party may cancel its search.
    pub fn cancel_search(&mut self, me: PlayerId) -> Result<()> {
        let message = if self.party_or_self(me).len() > 1 {
            format!("{} has cancelled the search.", self.name(me))
        } else {
            String::new()
        };
        require(self.stop_search(me, &message), NotMatchmaking, "You are not searching.")
    }

    /// False if they were not in one.
    pub fn stop_search(&mut self, member: PlayerId, message: &str) -> bool {
        let Some(search) = self.searches.remove(&self.party_or_self(member)[0]) else {
            return false;
        };
        for id in &search.members {
            self.push(*id, SearchChanged { playlists: Vec::new(), message: message.into() });
        }
        true
    }
}

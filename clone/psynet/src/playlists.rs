//! The playlists that can be searched, and those of tournaments.

use crate::economy::TOURNAMENT_PLAYLISTS;
use crate::facts::{CASUAL_PLAYLISTS, CASUAL_RATING, RANKED_PLAYLISTS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playlist {
    pub id: u32,
    pub team_size: usize,
    pub is_ranked: bool,
}

impl Playlist {
    /// The ranked ones first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [(RANKED_PLAYLISTS, true), (CASUAL_PLAYLISTS, false)].into_iter().flat_map(
            |(ids, is_ranked)| {
                (1..).zip(ids).map(move |(team_size, id)| Self { id, team_size, is_ranked })
            },
        )
    }

    pub fn numbered(id: u32) -> Option<Self> {
        Self::all().find(|playlist| playlist.id == id)
    }

    /// Of a match that has been booked. Only a tournament's needs `team_size`.
    pub fn booked(id: u32, team_size: u8) -> Option<Self> {
        let tournament = Self { id, team_size: team_size.into(), is_ranked: false };
        Self::numbered(id)
            .or((tournament.is_tournament() && (1..=3).contains(&team_size)).then_some(tournament))
    }

    pub fn is_tournament(self) -> bool {
        TOURNAMENT_PLAYLISTS.contains(&self.id)
    }

    /// Bots and newcomers take its empty seats.
    pub fn is_casual(self) -> bool {
        !self.is_ranked && !self.is_tournament()
    }

    /// The playlist under which its rating is kept.
    pub fn rated_as(self) -> u32 {
        if self.is_ranked { self.id } else { CASUAL_RATING }
    }

    pub fn node_id(self) -> String {
        let kind = if self.is_ranked { "Competitive" } else { "Casual" };
        format!("{}{kind}", ["Ones", "Twos", "Threes"][self.team_size - 1])
    }

    /// Without whether it is ranked.
    pub fn name(self) -> &'static str {
        ["1v1 Duel", "2v2 Doubles", "3v3 Standard"][self.team_size - 1]
    }
}

impl std::fmt::Display for Playlist {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let kind = if self.is_ranked {
            "Ranked"
        } else if self.is_tournament() {
            "Tournament"
        } else {
            "Casual"
        };
        write!(f, "{kind} {}", self.name())
    }
}

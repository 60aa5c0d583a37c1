//! The playlists that can be searched.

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
        write!(f, "{} {}", if self.is_ranked { "Ranked" } else { "Casual" }, self.name())
    }
}

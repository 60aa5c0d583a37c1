//! Clubs: making one, and what is known of it.

mod members;
pub(crate) mod stats;

pub(crate) use members::remove_member;
use soccar_psynet::ErrorType::*;
use soccar_psynet::limits::TAG_LENGTHS;
use soccar_psynet::pushes::ClubsUpdate;
use soccar_psynet::records::*;
use soccar_psynet::services::{CreateClub, UpdateClub};
use sqlx::AnyConnection;

use crate::error::{Result, require, required};
use crate::store::WriteTxn;
use crate::{Backend, names, search};

pub(crate) const LARGEST_COLOUR: u32 = 0xff_ffff;

/// A club whose last member has left is not found.
pub(crate) async fn by_id(db: &mut AnyConnection, club_id: i64) -> Result<ClubDetails> {
    let members = rows!(
        (i64, String, i64),
        "SELECT id, name, joined_at FROM club_members JOIN accounts ON id = account WHERE club = $1 ORDER BY joined_at, id",
        club_id
    );
    let member = |(id, player_name, created_time)| ClubMember {
        player_id: PlayerId(id),
        player_name,
        created_time,
    };
    let members: Vec<_> = members.fetch_all(&mut *db).await?.into_iter().map(member).collect();
    let row = rows!(
        (String, String, i64, i64, i64, i64),
        "SELECT name, tag, primary_colour, accent_colour, owner, created_at FROM clubs WHERE id = $1",
        club_id
    );
    let row = if members.is_empty() { None } else { row.fetch_optional(db).await? };
    let (club_name, club_tag, primary, accent, owner, created_time) =
        required(row, ClubNotFound, "There is no such club.")?;
    let primary_color = primary as u32;
    let accent_color = accent as u32;
    let owner_player_id = PlayerId(owner);
    Ok(ClubDetails {
        club_id,
        club_name,
        club_tag,
        primary_color,
        accent_color,
        owner_player_id,
        members,
        created_time,
    })
}

async fn id_of(db: &mut AnyConnection, player: PlayerId) -> Result<Option<i64>> {
    let row = rows!((i64,), "SELECT club FROM club_members WHERE account = $1", player.0)
        .fetch_optional(db)
        .await?;
    Ok(row.map(|(id,)| id))
}

pub(crate) async fn of(db: &mut AnyConnection, player: PlayerId) -> Result<Option<ClubDetails>> {
    match id_of(db, player).await? {
        Some(id) => by_id(db, id).await.map(Some),
        None => Ok(None),
    }
}

pub(crate) async fn own(db: &mut AnyConnection, me: PlayerId) -> Result<ClubDetails> {
    required(of(db, me).await?, ClubNotFound, "You are not in a club.")
}

async fn owned(db: &mut AnyConnection, me: PlayerId) -> Result<ClubDetails> {
    let club = own(db, me).await?;
    require(club.owner_player_id == me, NotClubOwner, "Only the club's owner can do that.")
        .map(|()| club)
}

/// Checks its name, tag and colours, and stores them.
async fn store_details(db: &mut AnyConnection, club: &ClubDetails) -> Result<()> {
    let name = names::accept(&club.club_name).map_err(|why| ClubNameInvalid.because(why))?;
    let tag = names::tidy(&club.club_tag).to_ascii_uppercase();
    let [shortest, longest] = TAG_LENGTHS;
    let is_tag = (shortest..=longest).contains(&tag.len())
        && tag.bytes().all(|byte| byte.is_ascii_alphanumeric());
    require(
        is_tag,
        ClubTagInvalid,
        &format!("A tag is {shortest} to {longest} letters from A to Z, or digits."),
    )?;
    require(
        club.primary_color.max(club.accent_color) <= LARGEST_COLOUR,
        InvalidParameters,
        "A colour is 0xRRGGBB.",
    )?;
    sql!("DELETE FROM club_keys WHERE club = $1", club.club_id).execute(&mut *db).await?;
    for key in std::collections::BTreeSet::from(names::keys(&name)) {
        let taking =
            sql!("INSERT INTO club_keys VALUES ($1, $2) ON CONFLICT DO NOTHING", key, club.club_id);
        let is_free = taking.execute(&mut *db).await?.rows_affected() > 0;
        require(is_free, ClubNameTaken, "A club has that name, or one that looks like it.")?;
    }
    search::index(db, search::CLUB, club.club_id, &name).await?;
    let storing = sql!(
        "UPDATE clubs SET name = $1, tag = $2, primary_colour = $3, accent_colour = $4 WHERE id = $5",
        name,
        tag,
        i64::from(club.primary_color),
        i64::from(club.accent_color),
        club.club_id
    );
    Ok(storing.execute(db).await.map(drop)?)
}

impl Backend {
    /// Commits, and tells the members what their club now is. `message` is for all of them but `by`.
    async fn announce_club(
        &self,
        mut txn: WriteTxn<'_>,
        id: i64,
        by: PlayerId,
        message: &str,
    ) -> Result<Club> {
        let club_details = by_id(txn.db(), id).await?;
        let _write_lock = txn.commit().await?;
        for member in &club_details.members {
            let message = if member.player_id == by { "" } else { message }.into();
            self.lobby().push(
                member.player_id,
                ClubsUpdate { club_details: club_details.clone(), message },
            );
        }
        Ok(Club { club_details })
    }

    pub(crate) async fn create_club(&self, me: PlayerId, call: CreateClub) -> Result<Club> {
        let mut txn = self.store.begin_write().await?;
        let making = rows!(
            (i64,),
            "INSERT INTO clubs VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM clubs), '', '', 0, 0, $1, $2, '{}') RETURNING id",
            me.0,
            self.now()
        );
        let (club_id,) = making.fetch_one(txn.db()).await?;
        members::join(txn.db(), me, club_id, self.now()).await?;
        let CreateClub { club_name, club_tag, primary_color, accent_color } = call;
        store_details(
            txn.db(),
            &ClubDetails {
                club_id,
                club_name,
                club_tag,
                primary_color,
                accent_color,
                ..ClubDetails::default()
            },
        )
        .await?;
        self.announce_club(txn, club_id, me, "").await
    }

    pub(crate) async fn update_club(&self, me: PlayerId, call: UpdateClub) -> Result<Club> {
        let mut txn = self.store.begin_write().await?;
        let earlier = owned(txn.db(), me).await?;
        let club = ClubDetails {
            club_name: call.club_name.unwrap_or(earlier.club_name),
            club_tag: call.club_tag.unwrap_or(earlier.club_tag),
            primary_color: call.primary_color.unwrap_or(earlier.primary_color),
            accent_color: call.accent_color.unwrap_or(earlier.accent_color),
            ..earlier
        };
        store_details(txn.db(), &club).await?;
        self.announce_club(txn, club.club_id, me, "").await
    }
}

//! Names as a search sees them: without case or accents.

use sqlx::AnyConnection;
use unicode_normalization::UnicodeNormalization;

use crate::markup::containing;
use crate::{Result, names};

pub(crate) const PLAYER: &str = "player";
pub(crate) const CLUB: &str = "club";
/// Letters that Unicode does not take apart, as they are typed on a keyboard that lacks them.
const PLAIN: [(char, &str); 9] = [
    ('ø', "o"),
    ('ł', "l"),
    ('đ', "d"),
    ('ð', "d"),
    ('ħ', "h"),
    ('ı', "i"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('þ', "th"),
];

/// Only the accents of Latin, Greek and Cyrillic go. In other scripts a mark is a vowel, or makes another letter.
fn fold(name: &str) -> String {
    let is_accent = |each: &char| ('\u{300}'..='\u{36f}').contains(each);
    let bare: String =
        caseless::default_case_fold_str(name).nfd().filter(|each| !is_accent(each)).nfc().collect();
    PLAIN.into_iter().fold(bare, |text, (letter, plain)| text.replace(letter, plain))
}

/// The pattern with which `folded LIKE … ESCAPE '!'` finds what was typed.
pub(crate) fn pattern(typed: &str) -> String {
    containing(&fold(&names::tidy(&typed.replace(char::is_control, " "))))
}

pub(crate) async fn index(
    db: &mut AnyConnection,
    kind: &str,
    owner: i64,
    name: &str,
) -> Result<()> {
    let noting = sql!(
        "INSERT INTO search_names VALUES ($1, $2, $3) ON CONFLICT (kind, owner) DO UPDATE SET folded = $3",
        kind,
        owner,
        fold(name)
    );
    Ok(noting.execute(db).await.map(drop)?)
}

pub(crate) async fn forget(db: &mut AnyConnection, kind: &str, owner: i64) -> Result<()> {
    let removal = sql!("DELETE FROM search_names WHERE kind = $1 AND owner = $2", kind, owner);
    Ok(removal.execute(db).await.map(drop)?)
}

/// Indexes the names that were stored before the database had this table.
pub(crate) async fn add_missing(db: &mut AnyConnection) -> Result<()> {
    let players = "SELECT id, name FROM accounts WHERE password_hash <> ''
        AND NOT EXISTS (SELECT 1 FROM search_names WHERE kind = $1 AND owner = id)";
    let clubs = "SELECT id, name FROM clubs WHERE id IN (SELECT club FROM club_keys)
        AND NOT EXISTS (SELECT 1 FROM search_names WHERE kind = $1 AND search_names.owner = id)";
    for (kind, missing) in [(PLAYER, players), (CLUB, clubs)] {
        for (owner, name) in rows!((i64, String), missing, kind).fetch_all(&mut *db).await? {
            index(db, kind, owner, &name).await?;
        }
    }
    Ok(())
}

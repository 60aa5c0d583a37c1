//! A user's capture of the real game goes in. A check comes out, or a camera's path, or a comparison with the clone.
//!
//! A [`draft::Draft`] is a real frame with its marks so far, and a session that shows the same thing in the clone. The
//! console edits one, and [`add::add`] writes one into the suite.

pub mod add;
mod checker;
pub mod draft;
pub mod like;
pub mod marks;
pub mod media;
pub mod recording;
mod regions;
mod route;
mod sound;
pub mod tracking;
pub mod window;

use soccar::{Assets, Subject, SubjectKind};
use soccar_io::{Error, Result, text};

/// A subject as it is typed: `KIND/ID`.
pub fn subject_name(subject: &Subject) -> String {
    format!("{}/{}", text::name_of(subject.kind), subject.id)
}

/// The subjects that a capture can show.
pub fn subjects(assets: &Assets) -> Vec<Subject> {
    let mut all = soccar::subjects(assets);
    all.retain(|subject| {
        matches!(subject.kind, SubjectKind::Arena | SubjectKind::Menu | SubjectKind::Sound)
    });
    all
}

pub fn subject_named(assets: &Assets, typed: &str) -> Result<Subject> {
    let mut all = subjects(assets);
    let names: Vec<_> = all.iter().map(subject_name).collect();
    if let Some(index) = names.iter().position(|name| name.eq_ignore_ascii_case(typed.trim())) {
        return Ok(all.swap_remove(index));
    }
    let of_that_id =
        names.iter().find(|name| name.ends_with(&format!("/{}", typed.trim()))).map(String::as_str);
    let near = of_that_id.or_else(|| text::nearest(typed, names.iter().map(String::as_str)));
    let hint = near.map_or("`pitwall fidelity --all` lists them".into(), |near| {
        format!("did you mean `{near}`?")
    });
    Err(Error::Input(format!("`{typed}` is not an arena/ID, a menu/ID or a sound/ID; {hint}")))
}

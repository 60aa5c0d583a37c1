//! The parts of the game that each need a check.

use soccar_assets::Assets;
use soccar_menus::{PARTY_BAR, screen_names};
use soccar_view::HUD_PARTS;

/// What sort of thing a [`Subject`] is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SubjectKind {
    Arena,
    /// A screen of the interface, by the name of its node in the display list.
    Menu,
    Sound,
    Net,
    /// Of the backend, by its name without the version.
    Service,
    /// What the backend says unasked.
    Push,
}

/// A part of the game that needs a check of its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Subject {
    pub kind: SubjectKind,
    pub id: String,
}

/// Every arena, screen, sound, network path, service and push that a game with these assets has.
pub fn subjects(assets: &Assets) -> Vec<Subject> {
    let of = |kind| move |id: &String| Subject { kind, id: id.clone() };
    let screens: Vec<_> = HUD_PARTS
        .into_iter()
        .map(String::from)
        .chain(screen_names())
        .chain([PARTY_BAR.into()])
        .collect();
    let arenas = assets
        .pack()
        .levels
        .keys()
        .filter(|id| !id.starts_with(soccar_art::ids::MENU_LEVELS))
        .map(of(SubjectKind::Arena));
    let sounds = assets.pack().sounds.keys().map(of(SubjectKind::Sound));
    let paths = soccar_net::Path::ALL.map(|(_, name)| of(SubjectKind::Net)(&name.into()));
    let services = soccar_psynet::services::ALL
        .iter()
        .map(|service| of(SubjectKind::Service)(&service.short_name().into()));
    let pushes =
        soccar_psynet::pushes::ALL.iter().map(|(name, _)| of(SubjectKind::Push)(&(*name).into()));
    arenas
        .chain(screens.iter().map(of(SubjectKind::Menu)))
        .chain(sounds)
        .chain(paths)
        .chain(services)
        .chain(pushes)
        .collect()
}

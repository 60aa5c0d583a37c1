//! The kinds of motion that are scored, and their names.

use pitwall_windows::{Class, Errors};
use serde::{Deserialize, Serialize};
use soccar_io::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Motion {
    FreeFlight,
    Floor,
    Wall,
    Ground,
    Air,
    BallContact,
    /// Cars in a replay, from packet to packet.
    Replay(Class),
}

impl Motion {
    fn all() -> impl Iterator<Item = Self> {
        let others =
            [Self::FreeFlight, Self::Floor, Self::Wall, Self::Ground, Self::Air, Self::BallContact];
        others.into_iter().chain(Class::ALL.map(Self::Replay))
    }

    pub fn name(self) -> String {
        match self {
            Self::FreeFlight => "ball/free-flight".into(),
            Self::Floor => "ball/floor".into(),
            Self::Wall => "ball/wall".into(),
            Self::Ground => "car/ground".into(),
            Self::Air => "car/air".into(),
            Self::BallContact => "car/ball-contact".into(),
            Self::Replay(class) => format!("replay/{}", text::name_of(class)),
        }
    }

    /// What its error is of.
    pub fn measure(self) -> Measure {
        match self {
            Self::Air => Measure::Rotation,
            Self::Replay(class) if class.is_touch() => Measure::Velocity,
            _ => Measure::Position,
        }
    }
}

impl From<Motion> for String {
    fn from(motion: Motion) -> Self {
        motion.name()
    }
}

impl TryFrom<String> for Motion {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let names = || Self::all().map(Self::name).collect::<Vec<_>>();
        Self::all()
            .find(|motion| motion.name() == name)
            .ok_or_else(|| text::unknown("group", &name, &names()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    Position,
    Velocity,
    Rotation,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Position, Self::Velocity, Self::Rotation];

    pub fn unit(self) -> &'static str {
        match self {
            Self::Position => "uu",
            Self::Velocity => "uu/s",
            Self::Rotation => "deg",
        }
    }

    pub fn of(self, errors: Errors) -> f32 {
        match self {
            Self::Position => errors.position_uu,
            Self::Velocity => errors.velocity_uu_s,
            Self::Rotation => errors.rotation_deg,
        }
    }
}

//! Training packs, read from `training.toml`. Each is a list of set shots.

use std::sync::LazyLock;

use glam::Vec3;
use serde::Deserialize;

const NOTES: &str = "github.com/auoie/carball, notes/custom-training.md";

soccar_facts::ledger! {
    area "training";
    /// The time for a shot. It then goes on until the ball lands.
    SHOT_S: f32 = 10.0, Likely, NOTES;
    /// A save is made once the ball has gone this long untouched, and is slower than this or heading wide.
    SAVED_AFTER: [f32; 2] = [1.0, 200.0], Likely, NOTES;
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrainingPack {
    pub id: String,
    pub name: String,
    pub about: String,
    pub aim: TrainingGoal,
    /// So many made shots pass it.
    pub pass: u32,
    pub shots: Vec<TrainingShot>,
}

impl TrainingPack {
    pub fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            pack: Vec<TrainingPack>,
        }
        static ALL: LazyLock<File> = LazyLock::new(|| {
            toml::from_str(include_str!("../training.toml")).expect("the tests read it")
        });
        &ALL.pack
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|pack| pack.id.eq_ignore_ascii_case(id))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TrainingGoal {
    Score,
    Save,
    /// To score, having touched the ball before it lands.
    Volley,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrainingShot {
    /// The car's x, y and yaw.
    pub car: Vec3,
    /// The ball flies between these two points.
    pub from: Vec3,
    pub to: Vec3,
    pub flight_s: f32,
}

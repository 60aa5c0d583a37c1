//! The values that a session can read from the game, by name: `ball.speed`, `car2.position.z`.

use glam::{DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};
use soccar::backend::economy;
use soccar::net::{Client, Path, Route, Status};
use soccar::sim::{Body, Car, Rotator, Stat};
use soccar::{Game, Presentation};
use soccar_io::text::{self, figure};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected true, false, a number or a list of three numbers")]
pub enum Reading {
    Flag(bool),
    Number(f64),
    Vector(DVec3),
}

impl Reading {
    fn as_vector(self) -> DVec3 {
        match self {
            Self::Flag(flag) => DVec3::X * f64::from(flag),
            Self::Number(number) => DVec3::X * number,
            Self::Vector(vector) => vector,
        }
    }

    pub fn distance(self, other: Self) -> f64 {
        self.as_vector().distance(other.as_vector())
    }

    /// A number itself, a flag as 0 or 1, and a vector's length.
    pub fn magnitude(self) -> f64 {
        if let Self::Vector(vector) = self { vector.length() } else { self.as_vector().x }
    }

    pub(super) fn kind(self) -> &'static str {
        match self {
            Self::Flag(_) => "true or false",
            Self::Number(_) => "a number",
            Self::Vector(_) => "a list of three numbers",
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Number(number) => f.write_str(&figure(*number)),
            Self::Vector(vector) => write!(f, "[{}]", vector.to_array().map(figure).join(", ")),
        }
    }
}

/// How a value is read. Each function is given the game, and the car that the value's name picks.
#[derive(Clone, Copy, Debug)]
enum Read {
    Flag(fn(&Game, &Car) -> bool),
    Number(fn(&Game, &Car) -> f32),
    Vector(fn(&Game, &Car) -> Vec3),
    Rotation(fn(&Game, &Car) -> Quat),
    Points,
    Stat(Stat),
    /// Not a number while the game is offline.
    Net(fn(&Client) -> f32),
    Path(Path),
}

fn ball(game: &Game) -> Body {
    game.tableau().ball
}

/// The player's rating in one of the ranked playlists, as the game displays it.
fn rating(game: &Game, index: usize) -> f32 {
    use soccar::backend::{facts, tiers};
    tiers::displayed(game.account().skills().of(facts::RANKED_PLAYLISTS[index]).mu) as f32
}

/// Name, unit, and how to read it.
const FIELDS: &[(&str, &str, Read)] = &[
    ("ball.position", "uu", Read::Vector(|game, _| ball(game).position)),
    ("ball.velocity", "uu/s", Read::Vector(|game, _| ball(game).velocity)),
    ("ball.spin", "rad/s", Read::Vector(|game, _| ball(game).spin)),
    ("ball.speed", "uu/s", Read::Number(|game, _| ball(game).velocity.length())),
    ("car.position", "uu", Read::Vector(|_, car| car.body.position)),
    ("car.rotation", "deg", Read::Rotation(|_, car| car.body.rotation)),
    ("car.velocity", "uu/s", Read::Vector(|_, car| car.body.velocity)),
    ("car.spin", "rad/s", Read::Vector(|_, car| car.body.spin)),
    ("car.speed", "uu/s", Read::Number(|_, car| car.body.velocity.length())),
    ("car.up", "", Read::Vector(|_, car| car.body.up())),
    ("car.boost", "", Read::Number(|_, car| car.boost)),
    (
        "car.ball_distance",
        "uu",
        Read::Number(|game, car| car.body.position.distance(ball(game).position)),
    ),
    (
        "car.wheels_on_ball",
        "",
        Read::Number(|_, car| {
            car.wheels.iter().flatten().filter(|wheel| wheel.on_ball).count() as f32
        }),
    ),
    ("car.on_ground", "", Read::Flag(|_, car| car.on_ground)),
    ("car.can_flip", "", Read::Flag(|_, car| car.can_flip)),
    ("car.boosting", "", Read::Flag(|_, car| car.boosting)),
    ("car.supersonic", "", Read::Flag(|_, car| car.supersonic)),
    ("car.demolished", "", Read::Flag(|_, car| car.demolished)),
    ("car.points", "", Read::Points),
    ("shown.ball", "uu", Read::Vector(|game, _| game.shown().ball.position)),
    ("game.cars", "", Read::Number(|game, _| game.tableau().cars.len() as f32)),
    ("replay.time", "s", Read::Number(|game, _| game.viewing().map_or(f32::NAN, |now| now.at))),
    ("replay.speed", "", Read::Number(|game, _| game.viewing().map_or(f32::NAN, |now| now.speed))),
    ("replay.playing", "", Read::Flag(|game, _| game.viewing().is_some_and(|now| now.playing))),
    (
        "net.connected",
        "",
        Read::Flag(|game, _| {
            game.client().is_some_and(|client| *client.status() == Status::InMatch)
        }),
    ),
    (
        "net.websocket",
        "",
        Read::Flag(|game, _| {
            game.client().is_some_and(|client| client.report().route == Route::WebSocket)
        }),
    ),
    ("net.admin", "", Read::Flag(|game, _| game.client().is_some_and(Client::is_admin))),
    ("net.members", "", Read::Net(|client| client.lineup().members.len() as f32)),
    ("net.seat", "", Read::Net(|client| client.seat().map_or(0.0, |seat| seat as f32 + 1.0))),
    ("net.round_trip", "ms", Read::Net(|client| client.report().round_trip_ms)),
    ("net.buffer", "ticks", Read::Net(|client| client.report().depth.into())),
    ("net.clock", "", Read::Net(|client| client.report().clock_factor)),
    ("net.clock_sets", "", Read::Net(|client| client.report().clock_sets as f32)),
    ("net.correction", "uu", Read::Net(|client| client.report().correction_uu)),
    ("net.late", "%", Read::Net(|client| client.report().late_percent())),
    ("net.loss", "%", Read::Net(|client| client.report().loss_percent)),
    ("net.down", "kB/s", Read::Net(|client| client.report().bytes_per_s[0] as f32 / 1000.0)),
    ("net.up", "kB/s", Read::Net(|client| client.report().bytes_per_s[1] as f32 / 1000.0)),
    ("account.signed_in", "", Read::Flag(|game, _| game.account().is_signed_in())),
    ("account.searching", "", Read::Flag(|game, _| game.account().searched_s().is_some())),
    ("account.friends", "", Read::Number(|game, _| game.account().counts()[0] as f32)),
    ("account.party", "", Read::Number(|game, _| game.account().counts()[1] as f32)),
    ("account.items", "", Read::Number(|game, _| game.account().wealth().0 as f32)),
    (
        "account.credits",
        "",
        Read::Number(|game, _| game.account().wealth().1.amount(economy::CREDITS) as f32),
    ),
    (
        "account.tournament_credits",
        "",
        Read::Number(|game, _| {
            game.account().wealth().1.amount(economy::TOURNAMENT_CREDITS) as f32
        }),
    ),
    ("account.rating.1v1", "", Read::Number(|game, _| rating(game, 0))),
    ("account.rating.2v2", "", Read::Number(|game, _| rating(game, 1))),
    ("account.rating.3v3", "", Read::Number(|game, _| rating(game, 2))),
    ("game.paused", "", Read::Flag(|game, _| game.is_paused())),
    ("game.overtime", "", Read::Flag(|game, _| game.tableau().clock.is_overtime())),
    ("camera.position", "uu", Read::Vector(|game, _| game.view().eye)),
    ("camera.rotation", "deg", Read::Rotation(|game, _| Quat::from_mat3(&game.view().axes))),
    ("camera.fov", "deg", Read::Number(|game, _| game.view().fov_deg)),
    ("camera.ball_cam", "", Read::Flag(|game, _| game.ball_cam())),
    ("game.speed", "", Read::Number(|game, _| game.speed())),
    ("rumble.heavy", "", Read::Number(|game, _| game.rumble()[0])),
    ("rumble.light", "", Read::Number(|game, _| game.rumble()[1])),
    ("score.blue", "", Read::Number(|game, _| game.tableau().score[0] as f32)),
    ("score.orange", "", Read::Number(|game, _| game.tableau().score[1] as f32)),
    ("clock", "s", Read::Number(|game, _| game.tableau().clock_s() as f32)),
    (
        "pads.available",
        "",
        Read::Number(|game, _| {
            game.tableau().pads.iter().filter(|pad| pad.returns_in_s == 0.0).count() as f32
        }),
    ),
];
/// The values that a trace has by default. Baselines store these names, so the list never changes.
const TRACED: [&str; 3] = ["ball.position", "ball.velocity", "ball.spin"];
const TRACED_FOR_EACH_CAR: [&str; 5] = ["position", "rotation", "velocity", "spin", "boost"];

#[derive(Clone, Debug)]
pub struct Probe {
    pub name: String,
    pub unit: &'static str,
    read: Read,
    car: usize,
    component: Option<usize>,
}

const PATHS: &str = "net.paths.";

impl Probe {
    /// For a `net.paths.` value, the name of the path that it counts.
    pub fn path(&self) -> Option<&str> {
        self.name.strip_prefix(PATHS)
    }

    /// How much must be presented for it to read right.
    pub(crate) fn presentation(&self) -> Presentation {
        let is_among = |starts: &[&str]| starts.iter().any(|start| self.name.starts_with(start));
        if is_among(&["ball.", "car", "score.", "clock", "pads.", "game.cars", "game.overtime"]) {
            Presentation::Nothing
        } else if is_among(&["camera.", "rumble.", "shown."]) {
            Presentation::Camera
        } else {
            Presentation::Everything
        }
    }

    /// Every name, without components or car numbers.
    pub fn names() -> impl Iterator<Item = &'static str> {
        FIELDS.iter().map(|(name, ..)| *name)
    }

    pub(crate) fn traced(cars: usize) -> Vec<Self> {
        let car =
            |index: usize| if index == 0 { "car".into() } else { format!("car{}", index + 1) };
        let of_cars = (0..cars)
            .flat_map(|index| TRACED_FOR_EACH_CAR.map(|field| format!("{}.{field}", car(index))));
        TRACED
            .map(String::from)
            .into_iter()
            .chain(of_cars)
            .filter_map(|name| name.parse().ok())
            .collect()
    }

    /// Reads the value, rounded to thousandths as traces and messages show it. The state hash covers the exact state.
    pub fn read(&self, game: &Game) -> Reading {
        // A menu may have started a game without this car.
        let Some(car) = game.tableau().cars.get(self.car) else {
            return Reading::Number(f64::NAN);
        };
        let rounded = |value: f32| (f64::from(value) * 1000.0).round() / 1000.0 + 0.0;
        let vector = match self.read {
            Read::Flag(read) => return Reading::Flag(read(game, car)),
            Read::Number(read) => return Reading::Number(rounded(read(game, car))),
            Read::Net(read) => {
                return Reading::Number(rounded(game.client().map_or(f32::NAN, read)));
            }
            Read::Path(path) => {
                return Reading::Number(
                    game.client().map_or(0, |client| client.report().count(path)).into(),
                );
            }
            Read::Points => {
                return Reading::Number(game.tableau().tally(self.car).points.into());
            }
            Read::Stat(stat) => {
                return Reading::Number(game.tableau().tally(self.car).count(stat).into());
            }
            Read::Vector(read) => read(game, car).to_array(),
            Read::Rotation(read) => {
                let Rotator { pitch, yaw, roll } = Rotator::from_quat(read(game, car));
                [pitch, yaw, roll]
            }
        };
        let vector = DVec3::from(vector.map(rounded));
        self.component.map_or(Reading::Vector(vector), |axis| Reading::Number(vector[axis]))
    }

    /// If the value is an angle, wraps `reading` to within half a turn of `target`. Any other reading is unchanged.
    pub fn nearest_to(&self, reading: Reading, target: Reading) -> Reading {
        let turns = ((reading.as_vector() - target.as_vector()) / 360.0).round() * 360.0;
        match (self.read, reading) {
            (Read::Rotation(_), Reading::Number(degrees)) => Reading::Number(degrees - turns.x),
            (Read::Rotation(_), Reading::Vector(degrees)) => Reading::Vector(degrees - turns),
            _ => reading,
        }
    }

    /// A zero reading of this value's type: a flag, a number or a vector.
    pub(crate) fn example(&self) -> Reading {
        match self.read {
            Read::Flag(_) => Reading::Flag(false),
            Read::Vector(_) | Read::Rotation(_) if self.component.is_none() => {
                Reading::Vector(DVec3::ZERO)
            }
            _ => Reading::Number(0.0),
        }
    }

    pub fn validate(&self, cars: usize) -> Result<(), String> {
        if self.car < cars {
            Ok(())
        } else {
            Err(format!("there is no `{}`: [start] has {}", self.name, text::counted(cars, "car")))
        }
    }
}

impl FromStr for Probe {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let numbered = name.strip_prefix("car").and_then(|rest| rest.split_once('.'));
        let numbered = numbered.and_then(|(number, field)| {
            Some((number.parse::<usize>().ok()?.checked_sub(1)?, format!("car.{field}")))
        });
        let (car, plain) = numbered.unwrap_or((0, name.to_owned()));
        let stats = Stat::ALL.map(|(stat, name)| (Read::Stat(stat), format!("car.stats.{name}")));
        let counts = stats
            .into_iter()
            .chain(Path::ALL.map(|(path, name)| (Read::Path(path), format!("{PATHS}{name}"))));
        if let Some((read, _)) = counts.clone().find(|(_, known)| *known == plain) {
            return Ok(Self { name: name.to_owned(), unit: "", read, car, component: None });
        }
        let is_kin = |known: &String| plain.get(..8).is_some_and(|start| known.starts_with(start));
        let mut choices: Vec<_> = counts.map(|(_, known)| known).filter(is_kin).collect();
        for &(field, unit, read) in FIELDS {
            let components: &[_] = match read {
                Read::Vector(_) => &[".x", ".y", ".z"],
                Read::Rotation(_) => &[".pitch", ".yaw", ".roll"],
                _ => &[],
            };
            if let Some(suffix) = plain.strip_prefix(field) {
                let component = components.iter().position(|known| *known == suffix);
                if suffix.is_empty() || component.is_some() {
                    return Ok(Self { name: name.to_owned(), unit, read, car, component });
                }
                choices.extend(components.iter().map(|suffix| format!("{field}{suffix}")));
            }
        }
        choices.extend(Self::names().map(String::from));
        Err(text::unknown("value", name, &choices))
    }
}

impl<'de> Deserialize<'de> for Probe {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

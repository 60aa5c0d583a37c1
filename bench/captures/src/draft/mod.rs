//! A reference in the making: a real frame, its marks so far, and the session that shows the same thing in the clone.

mod guess;

use std::sync::Arc;

use glam::{DVec2, Vec3};
use pitwall_checks::judge::frames;
use pitwall_checks::runner::Runner;
use pitwall_compare::picture::{Picture, Rect};
use pitwall_references::figures::{Landmark, OwnerBox};
use pitwall_references::landmarks::{self, Point};
use pitwall_session::environment::Environment;
use pitwall_session::player::{AudioMode, Player};
use pitwall_session::render::Frame;
use pitwall_vision::solve::{self, FEWEST_MARKS};
use pitwall_vision::{Camera, Pose, RegionMap, size_at_height};
use serde::Serialize;
use soccar::sim::shape::Court;
use soccar::{Game, Setup, Subject, SubjectKind};
use soccar_io::text::{self, figure};
use soccar_io::{Error, Result};
use toml::{Table, Value};

use crate::marks::{Mark, Marks, Place};
use crate::regions::{self, Match};
use crate::route::{self, Route};

/// With this many landmarks, two are held out to test the camera.
const ENOUGH_TO_HOLD_OUT: usize = 8;
/// The limit at 1080p. If the solved camera misses the landmarks by more, a mark is wrong.
pub const MISS_LIMIT_PX: f64 = 8.0;
/// Our frame is drawn this high, or as high as the real one if that has landmarks in our id buffer.
const OUR_HEIGHT: u32 = 720;

#[derive(Clone)]
pub struct Draft {
    pub real: Arc<Picture>,
    pub marks: Marks,
    pub(crate) route: Route,
}

/// A fault in the marks, with its place in their file if it has one.
#[derive(Debug)]
pub struct Flaw {
    pub(crate) place: Option<Place>,
    pub cause: String,
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        Self::Input(flaw.cause)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Solution {
    #[serde(flatten)]
    pub pose: Pose,
    /// Root mean square misses of the landmarks that were fitted, and of any that were not.
    pub fitted_px: f64,
    pub held_out_px: Option<f64>,
    /// It has so few landmarks that even a wrong camera would fit them.
    pub is_rough: bool,
}

/// Our side of a draft, drawn.
pub struct Ours {
    pub frame: Frame,
    pub game: Game,
    /// Its camera, in the real frame's pixels.
    pub camera: Camera,
    pub solution: Option<Solution>,
    /// The rectangles of our interface, in the real frame's pixels.
    pub boxes: Vec<OwnerBox>,
}

impl Solution {
    pub fn in_words(&self) -> String {
        let held_out =
            self.held_out_px.map(|px| format!("; the two landmarks held out are {px:.2} px RMS"));
        let doubt = if self.is_rough {
            ", but only roughly: six landmarks or more would test it"
        } else {
            ""
        };
        format!(
            "camera solved at {:.2} px RMS{doubt}{}",
            self.fitted_px,
            held_out.unwrap_or_default()
        )
    }
}

impl Draft {
    pub fn new(runner: &Runner, real: Arc<Picture>, marks: Marks) -> Result<Self> {
        let route = marks.subjects.first().map(|subject| Route::to(runner, subject)).transpose()?;
        Ok(Self { real, marks, route: route.unwrap_or_default() })
    }

    pub fn size(&self) -> [u32; 2] {
        self.real.dimensions().into()
    }

    pub fn subject(&self) -> Option<&Subject> {
        self.marks.subjects.first()
    }

    pub fn is_of_a_menu(&self) -> bool {
        self.subject().is_some_and(|subject| subject.kind == SubjectKind::Menu)
    }

    pub fn court(&self) -> Court {
        landmarks::court_of(self.subject().map_or("", |subject| &subject.id))
    }

    pub fn points(&self) -> Vec<Point> {
        landmarks::points(self.court())
    }

    /// The real frame's pixels for each of a frame 1080 high.
    pub fn scale(&self) -> f64 {
        f64::from(self.real.height()) / 1080.0
    }

    /// The landmarks, each with its place in the world.
    pub fn landmarks(&self, environment: &Environment) -> std::result::Result<Vec<Landmark>, Flaw> {
        let points = self.points();
        let own = self.marks.landmarks.iter().filter(|mark| mark.at.is_none()).count();
        let mut landmarks: Vec<Landmark> = Vec::new();
        for (index, Mark { owner, point, pixel, world, anchor, at }) in
            self.marks.landmarks.iter().enumerate()
        {
            let found = match (owner, point, world) {
                (Some(owner), None, Some(world)) => Ok((owner, *world)),
                (Some(owner), None, None) => {
                    middle_of(owner, environment).map(|world| (owner, world))
                }
                (None, Some(name), None) => match points.iter().find(|point| point.name == *name) {
                    Some(point) => Ok((name, point.world.into())),
                    None => Err(text::unknown(
                        "point",
                        name,
                        &points.iter().map(|point| &point.name).collect::<Vec<_>>(),
                    )),
                },
                _ => {
                    Err("a landmark has a `point`, or else an `owner` and perhaps its `world`"
                        .into())
                }
            };
            let (name, world) =
                found.map_err(|cause| Flaw { place: Some(("landmarks", index)), cause })?;
            // They are chosen by their place in the list, so that the choice cannot depend on the fit.
            let place = landmarks.iter().filter(|mark| mark.at_s.is_none()).count();
            let held_out = at.is_some()
                || (own >= ENOUGH_TO_HOLD_OUT && [own / 3, 2 * own / 3].contains(&place));
            landmarks.push(Landmark {
                owner: name.clone(),
                world,
                pixel: *pixel,
                anchor: *anchor,
                held_out,
                is_a_point: point.is_some(),
                at_s: *at,
            });
        }
        Ok(landmarks)
    }

    /// The camera that fits the landmarks best, however badly. `None` if there are too few.
    pub fn best_camera(
        &self,
        environment: &Environment,
    ) -> std::result::Result<Option<Solution>, Flaw> {
        let landmarks = self.landmarks(environment)?;
        let part = |held_out: bool| -> Vec<_> {
            landmarks
                .iter()
                .filter(|mark| mark.at_s.is_none() && mark.held_out == held_out)
                .map(Landmark::mark)
                .collect()
        };
        let [fitted, held_out] = [false, true].map(part);
        Ok(solve::camera(&fitted, self.size()).map(|camera| Solution {
            pose: camera.pose(),
            is_rough: fitted.len() < solve::MARKS_THAT_NEED_NO_HELP,
            fitted_px: solve::rms_px(&fitted, &camera),
            held_out_px: (!held_out.is_empty()).then(|| solve::rms_px(&held_out, &camera)),
        }))
    }

    /// The solved camera, or `None` if there are no landmarks. It is a flaw if there are some, and none fits them.
    pub fn solution(
        &self,
        environment: &Environment,
    ) -> std::result::Result<Option<Solution>, Flaw> {
        let flaw = |cause| Err(Flaw { place: None, cause });
        let mut landmarks = self.landmarks(environment)?;
        landmarks.retain(|mark| mark.at_s.is_none());
        let limit = MISS_LIMIT_PX * self.scale();
        match self.best_camera(environment)? {
            None if landmarks.is_empty() => Ok(None),
            None => flaw(format!(
                "solving the camera takes {FEWEST_MARKS} landmarks, and it has {}",
                landmarks.len()
            )),
            Some(found) if found.fitted_px.max(found.held_out_px.unwrap_or(0.0)) <= limit => {
                if is_loose(&landmarks, &found.pose.camera(self.size())) {
                    return flaw("these landmarks lie too near one line to fix a camera: mark one that is well off it".into());
                }
                Ok(Some(found))
            }
            Some(found) => {
                let camera = found.pose.camera(self.size());
                let miss = |mark: &Landmark| {
                    format!(
                        "\n  {}: {:.1} px{}",
                        mark.owner,
                        mark.mark().miss_px(&camera),
                        if mark.held_out { " (held out)" } else { "" }
                    )
                };
                let misses: String = landmarks.iter().map(miss).collect();
                flaw(format!(
                    "no camera fits these landmarks within {} px RMS, so one is probably wrong:{misses}",
                    figure(limit)
                ))
            }
        }
    }

    /// The checker's text from `size` on, up to the last step's capture.
    pub(crate) fn session_text(&self, solution: Option<Solution>) -> String {
        let is_exact = self.marks.subjects.is_empty()
            || self.marks.landmarks.iter().any(|mark| mark.owner.is_some());
        let [width, height] =
            if is_exact { self.size() } else { size_at_height(self.size(), OUR_HEIGHT) };
        let camera = solution.map(|found| found.pose).or(self.marks.camera);
        let has_hud = self
            .marks
            .hud
            .unwrap_or(self.is_of_a_menu() || camera.is_none() || !self.marks.boxes.is_empty());
        let mut route = self.route.clone();
        route.start.extend(self.marks.start.clone());
        let mut last = self.marks.step.clone();
        last.extend(camera.map(|pose| {
            ("camera".to_owned(), Value::try_from(pose).expect("it is a table of numbers"))
        }));
        if route.steps.is_empty() || !last.is_empty() {
            route.steps.push(last);
        }
        format!(
            "size = [{width}, {height}]\n{}{}",
            if has_hud { "" } else { "hud = false\n" },
            route.to_text()
        )
    }

    /// Draws our side. Landmarks that no camera fits leave it at the like view.
    pub fn draw(&self, environment: &Environment) -> Result<Ours> {
        let solution = self.solution(environment).unwrap_or_default();
        let script = route::parse_script(self.session_text(solution))?;
        let mut player = Player::new(environment, &script)?;
        player.audio_mode = AudioMode::Off;
        if !script.session.steps().all(|step| route::play(&mut player, step)) {
            let why =
                player.missed.map_or("what it waits for never comes".into(), |(name, why)| {
                    format!("`{name}`: {why}")
                });
            return Err(Error::Input(format!("a step of the new checker fails: {why}")));
        }
        let frame = environment.capture_with_owners(&player.game, &script.session)?;
        let boxes = interface_boxes(&frame, &player.game, self.size());
        Ok(Ours {
            camera: regions::camera_of(&player.game, self.size()),
            frame,
            game: player.game,
            solution,
            boxes,
        })
    }

    pub fn regions(&self, ours: &Ours) -> RegionMap {
        let quality = match ours.solution {
            _ if self.is_of_a_menu() => Match::Menu,
            Some(_) => Match::Solved {
                has_the_car: self.marks.step.contains_key("car")
                    || self.marks.start.contains_key("spot"),
            },
            None => Match::LikeView,
        };
        regions::of_frame(&ours.frame, &ours.game, &self.real, &self.marks.ignore, quality)
    }

    /// Marks a named point, in place of any mark that it had.
    pub fn mark(&mut self, point: &str, pixel: DVec2) {
        let pixel = pixel.to_array().map(|at| (at * 10.0).round() / 10.0);
        self.marks
            .landmarks
            .retain(|mark| mark.at.is_some() || mark.point.as_deref() != Some(point));
        self.marks.landmarks.push(Mark { point: Some(point.into()), pixel, ..Mark::default() });
    }

    /// Puts `car` or `ball` at a place, and turns it to face `yaw`.
    pub fn pose(&mut self, body: &str, position: glam::DVec3, yaw: f64) {
        let numbers = |all: [f64; 3]| Value::from(all.map(|number| number.round() as i64).to_vec());
        let placement = [
            ("position".into(), numbers(position.into())),
            ("rotation".into(), numbers([0.0, yaw, 0.0])),
        ];
        self.marks.step.insert(body.into(), Table::from_iter(placement).into());
    }
}

/// Whether the landmarks are so near one line in the world that the camera could swing round it.
fn is_loose(landmarks: &[Landmark], camera: &Camera) -> bool {
    let places: Vec<_> = landmarks.iter().map(|mark| glam::DVec3::from(mark.world)).collect();
    let furthest = |from: glam::DVec3| {
        places
            .iter()
            .copied()
            .max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
            .unwrap_or(from)
    };
    let end = furthest(camera.position);
    let along = (furthest(end) - end).normalize_or(glam::DVec3::X);
    places.iter().all(|place| (place - end).reject_from(along).length() < 150.0)
}

/// The middle of an object's bounding box at a kickoff.
fn middle_of(owner: &str, environment: &Environment) -> std::result::Result<[f64; 3], String> {
    let scene = Game::new(environment.assets(), Setup::default())
        .map_err(|error| error.to_string())?
        .scene(1.0);
    let Some(object) = scene.objects.iter().find(|object| object.name == owner) else {
        let names: Vec<_> = scene.objects.iter().map(|object| &object.name).collect();
        return Err(format!(
            "{} A point of the scenery needs its `world` position",
            text::unknown("object", owner, &names)
        ));
    };
    let points = environment.assets().pack().meshes[&*object.mesh].positions.iter().copied();
    let middle =
        points.clone().fold(Vec3::MAX, Vec3::min).midpoint(points.fold(Vec3::MIN, Vec3::max));
    Ok(object
        .transform
        .transform_point3(middle)
        .to_array()
        .map(|uu| (f64::from(uu) * 100.0).round() / 100.0))
}

/// A menu's controls and panels, or else the parts of the HUD.
fn interface_boxes(frame: &Frame, game: &Game, size: [u32; 2]) -> Vec<OwnerBox> {
    let controls = game.controls();
    let is_wanted = |path: &&str| {
        let (parent, name) = path.rsplit_once('/').unwrap_or_default();
        let is_a_control = controls.iter().any(|control| control.id == name && control.is_in_view);
        if game.is_in_menu() {
            parent.contains('/') && (is_a_control || name == "panel")
        } else {
            parent == "hud"
        }
    };
    let names = frame.owners.names.iter().filter(|name| name.starts_with("hud/"));
    let paths = names
        .flat_map(|name| name.match_indices('/').map(|(at, _)| &name[..at]).chain([name.as_str()]));
    let mut owners: Vec<&str> = Vec::new();
    for path in paths.filter(is_wanted) {
        if !owners.contains(&path) {
            owners.push(path);
        }
    }
    let scale = glam::UVec2::from(size).as_dvec2()
        / glam::UVec2::from(frame.picture.dimensions()).as_dvec2();
    let with_rect = |owner: &str| {
        let [min, max] =
            frames::bounds(frame, owner)?.map(|corner| (corner * scale).round().as_uvec2());
        Some(OwnerBox {
            owner: owner.into(),
            rect: Rect::from([min.x, min.y, max.x - min.x, max.y - min.y]),
        })
    };
    owners.into_iter().filter_map(with_rect).collect()
}

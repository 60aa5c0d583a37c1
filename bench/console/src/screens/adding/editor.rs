//! The edits that can be made to a draft. Each can be undone, and each is written to disk at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DVec2, DVec3, IVec2};
use pitwall_captures::draft::{Draft, Ours};
use pitwall_captures::marks::Marks;
use pitwall_compare::picture::Rect;
use pitwall_references::figures::{Landmark, OwnerBox};
use pitwall_references::landmarks::{self, Point};
use pitwall_session::environment::Environment;
use pitwall_vision::solve::FEWEST_MARKS;
use pitwall_vision::{Camera, Pose};
use soccar::sim::facts::{BALL_RADIUS_UU, CAR_REST_HEIGHT_UU};
use soccar_io::{Error, Result, files};

use super::Opened;

pub(super) struct Editor {
    pub draft: Draft,
    pub opened: Arc<Opened>,
    /// Changes with the marks.
    pub revision: u64,
    earlier: Vec<Marks>,
    /// The last of [`views`] that was tried.
    view: usize,
}

/// Our side of a draft, with all that is drawn over the two pictures.
pub struct Drawn {
    pub ours: Ours,
    pub landmarks: Vec<Landmark>,
    /// The camera that fits the landmarks best, even if that is badly.
    pub best: Option<Camera>,
    pub suggestions: Vec<(Point, DVec2)>,
    /// How far the marking has come, and what to do next.
    pub status: String,
}

impl Drawn {
    pub fn of(draft: &Draft, environment: &Environment) -> Result<Self> {
        let ours = draft.draw(environment)?;
        let mut landmarks = draft.landmarks(environment)?;
        landmarks.retain(|mark| mark.at_s.is_none());
        let suggestions = if ours.solution.is_some() {
            draft.suggestions(&ours.camera, &landmarks)
        } else {
            Vec::new()
        };
        let status = match draft.solution(environment) {
            _ if draft.is_of_a_menu() => {
                format!("{} of our {} boxes are marked", draft.marks.boxes.len(), ours.boxes.len())
            }
            Ok(Some(found)) if found.is_rough && suggestions.is_empty() => {
                "the camera is solved, but only roughly: six points, near and far, would test it"
                    .into()
            }
            Ok(Some(found)) if suggestions.is_empty() => {
                format!("the camera is solved, at {:.1} px", found.fitted_px)
            }
            Ok(Some(found)) => format!(
                "the camera is solved, at {:.1} px; s takes {} more",
                found.fitted_px,
                suggestions.len()
            ),
            _ if landmarks.len() < FEWEST_MARKS => format!(
                "not solved; points to go: {}. Click one in the game's frame, then in ours",
                FEWEST_MARKS - landmarks.len()
            ),
            Ok(None) => String::new(),
            Err(flaw) => flaw.cause.lines().next().unwrap_or_default().trim_end_matches(':').into(),
        };
        let best = draft.best_camera(environment)?.map(|found| found.pose.camera(draft.size()));
        Ok(Self { ours, landmarks, best, suggestions, status })
    }
}

impl Editor {
    pub fn new(draft: Draft, opened: Arc<Opened>) -> Self {
        Self { draft, opened, revision: next_revision(), earlier: Vec::new(), view: 0 }
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Draft)) -> Result<()> {
        self.earlier.push(self.draft.marks.clone());
        change(&mut self.draft);
        let [before, now] = [&self.earlier[self.earlier.len() - 1], &self.draft.marks];
        if before.landmarks != now.landmarks || before.boxes != now.boxes {
            self.draft.marks.labels = "placed in the console".into();
        }
        self.save()
    }

    pub fn undo(&mut self) -> Result<()> {
        self.draft.marks =
            self.earlier.pop().ok_or_else(|| Error::Input("there is nothing to undo".into()))?;
        self.save()
    }

    fn save(&mut self) -> Result<()> {
        self.revision = next_revision();
        files::rewrite_text(&self.opened.marks_file, &self.draft.marks.to_text())
    }

    /// Marks a point. A pad snaps to a glow within `reach_px`.
    pub fn mark(
        &mut self,
        point: &Point,
        pixel: DVec2,
        reach_px: f64,
        camera: &Camera,
    ) -> Result<()> {
        let snapped = point
            .glow
            .filter(|_| reach_px >= 2.0)
            .and_then(|glow| glow.snap(&self.draft.real, camera, pixel, reach_px));
        self.edit(|draft| draft.mark(&point.name, snapped.unwrap_or(pixel)))
    }

    /// Goes to the next of the usual views, to find one that shows the same points as the real frame.
    pub fn next_view(&mut self) -> Result<()> {
        let views = views();
        let view = views[self.view % views.len()];
        self.view += 1;
        self.edit(|draft| draft.marks.camera = Some(view))
    }

    /// Turns the like view, in degrees of pitch and yaw.
    pub fn turn(&mut self, camera: &Camera, [pitch, yaw]: [f64; 2]) -> Result<()> {
        let mut pose = self.draft.marks.camera.unwrap_or(camera.pose());
        pose.rotation =
            [(pose.rotation[0] + pitch).clamp(-89.0, 89.0), pose.rotation[1] + yaw, 0.0];
        self.edit(|draft| draft.marks.camera = Some(pose))
    }

    /// Puts the car or the ball where the pixel shows it. It rests on the floor, or is `raise_uu` higher than it was.
    pub fn pose(
        &mut self,
        body: &str,
        ours: &Ours,
        pixel: DVec2,
        raise_uu: f64,
        turn: f64,
    ) -> Result<()> {
        let tableau = ours.game.tableau();
        let (now, resting_uu) = if body == "ball" {
            (tableau.ball, BALL_RADIUS_UU)
        } else {
            (tableau.cars[0].body, CAR_REST_HEIGHT_UU)
        };
        let height =
            if raise_uu == 0.0 { resting_uu.into() } else { f64::from(now.position.z) + raise_uu };
        let ray = ours.camera.ray(pixel);
        let range = (height - ours.camera.position.z) / ray.z;
        let place = ours.camera.position + ray * range;
        if !(range > 0.0 && place.truncate().abs().max_element() < 6000.0) {
            return Err(Error::Input(format!(
                "at that height the {body} would be outside the arena: click where it is in the game's frame"
            )));
        }
        let facing = if self.draft.marks.step.contains_key(body) {
            now.forward().as_dvec3()
        } else {
            ours.camera.axes.x_axis
        };
        self.edit(|draft| draft.pose(body, place, facing.truncate().to_angle().to_degrees() + turn))
    }

    /// Moves a box's corners by so many pixels. One that has no mark starts from ours.
    pub fn move_box(&mut self, ours: &OwnerBox, [min, max]: [IVec2; 2]) -> Result<()> {
        let Rect { x, y, width, height } = self.marked(&ours.owner).unwrap_or(ours.rect);
        let size = glam::UVec2::from(self.draft.size()).as_ivec2();
        let corner = IVec2::new(x as i32, y as i32);
        let span = (IVec2::new(width as i32, height as i32) + max - min).clamp(IVec2::ONE, size);
        let corner = (corner + min).clamp(IVec2::ZERO, size - span);
        self.set_box(
            &ours.owner,
            Some([corner.x, corner.y, span.x, span.y].map(|side| side as u32).into()),
        )
    }

    pub fn marked(&self, owner: &str) -> Option<Rect> {
        self.draft.marks.boxes.iter().find(|own| own.owner == owner).map(|own| own.rect)
    }

    pub fn set_box(&mut self, owner: &str, rect: Option<Rect>) -> Result<()> {
        self.edit(|draft| {
            draft.marks.boxes.retain(|own| own.owner != owner);
            draft.marks.boxes.extend(rect.map(|rect| OwnerBox { owner: owner.into(), rect }));
        })
    }

    /// Takes keys of the checker's last step, or with `start.` of its `[start]`.
    pub fn set_keys(&mut self, mut keys: toml::Table) -> Result<()> {
        let start = keys.remove("start").and_then(|start| start.as_table().cloned());
        self.edit(|draft| {
            draft.marks.start.extend(start.unwrap_or_default());
            draft.marks.step.extend(keys);
        })
    }
}

/// No two drafts share one, so that a late drawing of one is never taken for the other's.
fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

/// From above one end and from above one side, and then from behind each kickoff spot.
fn views() -> Vec<Pose> {
    let behind = |(car, yaw): (DVec3, f64)| {
        let position = car + (DVec2::from_angle(yaw.to_radians()) * -270.0).extend(125.0);
        Pose { position: position.round().into(), rotation: [-4.0, yaw, 0.0], fov: 110.0 }
    };
    let above = [([0.0, -5000.0, 1800.0], 90.0), ([4000.0, 0.0, 1800.0], 180.0)]
        .map(|(position, yaw)| Pose { position, rotation: [-28.0, yaw, 0.0], fov: 110.0 });
    above.into_iter().chain(landmarks::kickoff_spots().into_iter().rev().map(behind)).collect()
}

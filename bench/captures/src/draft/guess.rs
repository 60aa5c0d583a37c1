//! What can be marked in a draft with no help: a kickoff's camera, a like view, further pads, and a menu's boxes.

use glam::{DVec2, DVec3};
use pitwall_compare::picture::{self, Picture, Rect};
use pitwall_references::figures::{Landmark, OwnerBox};
use pitwall_references::landmarks::{self, Point};
use pitwall_session::environment::Environment;
use pitwall_vision::panels::Edges;
use pitwall_vision::{Camera, Pose, glow, horizon, kickoff, solve};
use soccar::sim::KickoffSpot;
use soccar::sim::shape::Court;
use soccar_io::{Result, text};

use super::{Draft, Ours};

/// How far from where the solved camera puts it a pad is looked for, at 1080p.
const SUGGESTED_WITHIN_PX: [f64; 3] = [20.0, 12.0, 7.0];
/// With more marks than this, a wrong one shows by its own miss.
const MOST_DOUBTED: usize = 6;

impl Draft {
    /// Fills in what the marks leave open.
    pub fn guess(&mut self, environment: &Environment) -> Result<()> {
        if self.is_of_a_menu() && self.marks.boxes.is_empty() {
            let Ours { game, mut boxes, .. } = self.draw(environment)?;
            // A frame of one part of the HUD need not show the others.
            let id = self.subject().map(|subject| subject.id.as_str()).unwrap_or_default();
            boxes.retain(|own| game.is_in_menu() || own.owner.split('/').any(|name| name == id));
            self.marks.boxes = self.find_boxes(&boxes);
        } else if !self.is_of_a_menu()
            && self.marks.landmarks.is_empty()
            && self.marks.camera.is_none()
        {
            if !self.recognise_a_kickoff(environment) {
                self.marks.camera = Some(self.like_view());
            }
            // A court is the same from both ends, but for the teams' colours.
            let mut turned = self.clone();
            turned.turn_round();
            let [own, other] = [&*self, &turned].map(|draft| {
                draft.draw(environment).map(|ours| warmth_agrees(&self.real, &ours.frame.picture))
            });
            if other? > own? {
                *self = turned;
            }
        }
        Ok(())
    }

    fn like_view(&self) -> Pose {
        let court = self.court();
        horizon::like_view(
            &self.real,
            &landmarks::outline(court),
            court.size().truncate().as_dvec2(),
        )
    }

    /// Whether the middle of a rectangle is under an overlay.
    fn is_ignored(&self, rect: Rect) -> bool {
        self.marks
            .ignore
            .iter()
            .any(|overlay| overlay.contains(rect.x + rect.width / 2, rect.y + rect.height / 2))
    }

    /// Marks the pads of a kickoff, and puts our car on its spot. Returns whether the frame is of one.
    pub(crate) fn recognise_a_kickoff(&mut self, environment: &Environment) -> bool {
        let (names, glows): (Vec<_>, Vec<_>) =
            self.points().into_iter().filter_map(|point| Some((point.name, point.glow?))).unzip();
        let found = (self.court() == Court::Standard)
            .then(|| kickoff::recognise(&self.real, &landmarks::kickoff_spots(), &glows));
        let Some(found) = found.flatten() else { return false };
        let mut marked = self.clone();
        for (pad, pixel) in found.pads {
            marked.mark(&names[pad], pixel);
        }
        marked.marks.camera = Some(found.camera.pose());
        marked
            .marks
            .start
            .insert("spot".into(), text::name_of(KickoffSpot::ALL[found.spot]).into());
        let is_solved = marked.solution(environment).is_ok();
        if is_solved {
            *self = marked;
        }
        is_solved
    }

    /// Moves everything to the other end of the court.
    pub fn turn_round(&mut self) {
        let points = self.points();
        for name in self.marks.landmarks.iter_mut().filter_map(|mark| mark.point.as_mut()) {
            let opposite = points
                .iter()
                .find(|point| point.name == *name)
                .map(|point| point.world * DVec3::new(-1.0, -1.0, 1.0));
            let nearest = opposite.and_then(|place| {
                points
                    .iter()
                    .min_by(|a, b| a.world.distance(place).total_cmp(&b.world.distance(place)))
            });
            if let Some(point) = nearest {
                name.clone_from(&point.name);
            }
        }
        if let Some(pose) = &mut self.marks.camera {
            pose.position = [0.0 - pose.position[0], 0.0 - pose.position[1], pose.position[2]];
            pose.rotation[1] =
                ((pose.rotation[1].rem_euclid(360.0) - 180.0) * 1000.0).round() / 1000.0;
        }
        if self.marks.start.remove("team").is_none_or(|team| team.as_str() != Some("orange")) {
            self.marks.start.insert("team".into(), "orange".into());
        }
    }

    /// The pads that show near where `camera` puts them, and that agree with `marks`. If far more agree without one of
    /// the marks, that one is wrong, and its pad's true place is among the suggestions.
    pub fn suggestions(&self, camera: &Camera, marks: &[Landmark]) -> Vec<(Point, DVec2)> {
        let without = |left_out: Option<usize>| {
            let kept: Vec<_> = marks
                .iter()
                .enumerate()
                .filter(|(index, _)| Some(*index) != left_out)
                .map(|(_, mark)| mark)
                .collect();
            let is_open = |point: &Point| {
                point.glow.is_some() && kept.iter().all(|mark| mark.owner != point.name)
            };
            let points: Vec<_> = self.points().into_iter().filter(is_open).collect();
            let glows: Vec<_> = points.iter().filter_map(|point| point.glow).collect();
            let kept: Vec<_> = kept.into_iter().map(Landmark::mark).collect();
            let mut best = (solve::refined(*camera, &kept), Vec::new());
            // A few marks may leave the camera well off, and each round of pads brings it nearer.
            for reach_px in SUGGESTED_WITHIN_PX {
                best = glow::agreeing(&self.real, best.0, &kept, &glows, reach_px).unwrap_or(best);
            }
            best.1
                .into_iter()
                .map(|(index, pixel)| (points[index].clone(), pixel))
                .collect::<Vec<_>>()
        };
        let with_all = without(None);
        let doubted = if marks.len() <= MOST_DOUBTED { marks.len() } else { 0 };
        let best = (0..doubted).map(|index| without(Some(index))).max_by_key(Vec::len);
        best.filter(|found| found.len() > with_all.len() * 3 / 2 + 2).unwrap_or(with_all)
    }

    /// Where the real frame has those of our boxes that it outlines clearly.
    pub fn find_boxes(&self, ours: &[OwnerBox]) -> Vec<OwnerBox> {
        let edges = Edges::of(&self.real);
        let moved = |a: Rect, b: Rect| a.x.abs_diff(b.x) + a.y.abs_diff(b.y);
        let found: Vec<_> =
            ours.iter().filter_map(|own| Some((own, edges.find(own.rect)?))).collect();
        // Where two of ours find one box, it is the nearer one's.
        let is_taken = |own: &OwnerBox, rect: Rect| {
            found.iter().any(|(other, theirs)| {
                moved(rect, *theirs) < rect.height / 2
                    && (moved(other.rect, *theirs), &other.owner)
                        < (moved(own.rect, rect), &own.owner)
            })
        };
        found
            .iter()
            .filter(|(own, rect)| !is_taken(own, *rect) && !self.is_ignored(*rect))
            .map(|(own, rect)| OwnerBox { owner: own.owner.clone(), rect: *rect })
            .collect()
    }

    /// The real menu's panels, without those of overlays.
    pub fn panels(&self) -> Vec<Rect> {
        Edges::of(&self.real)
            .panels()
            .into_iter()
            .filter(|panel| !self.is_ignored(*panel))
            .collect()
    }

    /// Says so if the frame seems to be of another kind than its subject.
    pub(crate) fn doubt_of_its_subject(&self) -> Option<&'static str> {
        let has_panels = || Edges::of(&self.real).panels_of_a_menu().is_some();
        if self.is_of_a_menu() {
            let doubt = "none of our controls was found in it: see that it shows this menu";
            self.marks.boxes.is_empty().then_some(doubt)
        } else {
            let doubt = "it has panels, as a menu does: see that it shows this arena";
            (self.marks.landmarks.is_empty() && has_panels()).then_some(doubt)
        }
    }

    /// The named point that our frame shows nearest to a pixel.
    pub fn point_near(&self, ours: &Ours, pixel: DVec2) -> Option<Point> {
        let seen = self
            .points()
            .into_iter()
            .filter_map(|point| Some((ours.camera.sees(point.world)?.distance(pixel), point)));
        seen.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
    }
}

/// How well two pictures agree on which of their parts are orange, and which are blue.
fn warmth_agrees(real: &Picture, ours: &Picture) -> f64 {
    const CELLS: u32 = 12;
    let [real, ours] = [real, ours].map(|picture| {
        let [width, height] = [picture.width() / CELLS, picture.height() / CELLS];
        let cells = (0..CELLS * CELLS)
            .map(|cell| Rect::from([cell % CELLS * width, cell / CELLS * height, width, height]));
        let colours = cells.map(|cell| picture::mean_colour(picture, cell).unwrap_or_default());
        colours.map(|[red, _, blue]| f64::from(red) - f64::from(blue)).collect::<Vec<_>>()
    });
    let mean = real.iter().sum::<f64>() / real.len() as f64;
    real.iter().zip(ours).map(|(real, ours)| (real - mean) * ours).sum()
}

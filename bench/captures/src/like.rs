//! `pitwall diff --like` for pictures: how alike a real frame and another look, region by region.

use std::path::Path;

use glam::{DVec2, UVec2};
use pitwall_checks::judge::frames;
use pitwall_checks::runner::Runner;
use pitwall_compare::picture::{Picture, Rect};
use pitwall_references::landmarks;
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::Script;
use pitwall_session::player::{AudioMode, Player};
use pitwall_session::render::Frame;
use pitwall_vision::look::{self, Difference, Looks};
use pitwall_vision::panels::Edges;
use pitwall_vision::{Region, RegionMap, horizon, inside_the_bars, size_at_height};
use soccar::sim::shape::Court;
use soccar::{Game, Subject};
use soccar_io::{Error, Result};

use crate::draft::Draft;
use crate::marks::Marks;
use crate::regions::{self, Match};
use crate::{route, tracking};

pub struct Likeness {
    pub distance: f64,
    /// The furthest first.
    pub regions: Vec<Difference>,
    /// The panels that the first picture has, and the second lacks, in words.
    pub lacking: Vec<String>,
    /// Where the regions came from.
    pub method: String,
    pub looks: [Looks; 2],
}

impl Likeness {
    fn of(
        pictures: [(&Picture, &RegionMap); 2],
        lacking: &[Rect],
        method: impl Into<String>,
    ) -> Result<Self> {
        let rows = pictures[0].0.height().min(pictures[1].0.height());
        let looks = pictures
            .map(|(picture, map)| look::measure(&look::no_sharper_than(picture, rows), map));
        let size = pictures[0].0.dimensions().into();
        Ok(Self {
            distance: look::distance(&looks[0], &looks[1])
                .ok_or_else(|| Error::Input("the two pictures have no region in common".into()))?,
            regions: look::differences(&looks[0], &looks[1]),
            lacking: lacking.iter().map(|panel| frames::panel_in_words(*panel, size)).collect(),
            method: method.into(),
            looks,
        })
    }

    /// Two pictures. One that `suite` has as a reference keeps its regions, and any other's are guessed. `is_ours` says
    /// that pitwall drew the second.
    pub fn of_pictures(
        suite: Option<&Suite>,
        [a, b]: [(&Path, &Picture); 2],
        is_ours: bool,
    ) -> Result<Self> {
        let stored = |path: &Path| -> Result<Option<RegionMap>> {
            let Some(suite) = suite.filter(|_| path.is_file()) else { return Ok(None) };
            Ok(tracking::references_of(suite, path)?
                .into_iter()
                .map(|real| real.regions)
                .find(|map| !map.is_empty()))
        };
        let [a_cropped, b_cropped] = [a.1, b.1].map(without_bars);
        let references = (stored(a.0)?, stored(b.0)?);
        let has_regions =
            matches!(references, (Some(_), Some(_))) || references.0.is_some() && is_ours;
        let [a, b] = if has_regions { [a.1, b.1] } else { [&a_cropped, &b_cropped] };
        let edges = [a, b].map(Edges::of);
        let is_an_arena =
            references.0.as_ref().is_some_and(|map| !map.regions().eq([Region::Interface]));
        let real_panels =
            if is_an_arena { Vec::new() } else { edges[0].panels_of_a_menu().unwrap_or_default() };
        let other_panels = edges[1].panels();
        let scale = f64::from(b.height()) / f64::from(a.height());
        let has = |panel: &Rect| {
            let corners = |rect: &Rect, scale: f64| {
                [[rect.x, rect.y], [rect.x + rect.width, rect.y + rect.height]]
                    .map(|corner| UVec2::from(corner).as_dvec2() * scale)
            };
            let [min, max] = corners(panel, scale);
            let is_mostly_the_same = |other: &Rect| {
                let [from, to] = corners(other, 1.0);
                let shared = (max.min(to) - min.max(from)).max(DVec2::ZERO).element_product();
                shared > (max - min).element_product().max((to - from).element_product()) / 2.0
            };
            other_panels.iter().any(is_mostly_the_same) || edges[1].has_traces_of(&edges[0], *panel)
        };
        let lacking: Vec<_> = real_panels.iter().copied().filter(|panel| !has(panel)).collect();
        let (maps, method) = match references {
            (Some(own), None) if is_ours => (
                [own.clone(), own],
                "the regions are those of A's reference, so B must be drawn from its camera",
            ),
            (Some(own), Some(other))
                if own.regions().any(|region| other.regions().any(|theirs| theirs == region)) =>
            {
                ([own, other], "the regions are those of each picture's reference")
            }
            _ if !real_panels.is_empty() => {
                let map = RegionMap::of(a.dimensions().into(), |at| {
                    let is_on = |panel: &Rect| panel.contains(at.x as u32, at.y as u32);
                    real_panels.iter().any(is_on).then_some(Region::Interface)
                });
                (
                    [map.clone(), map],
                    "A is taken for a menu, and both are measured where it has panels",
                )
            }
            _ => (
                [guessed_regions(a), guessed_regions(b)],
                "the regions are guessed from where each picture's floor ends",
            ),
        };
        Self::of([(a, &maps[0]), (b, &maps[1])], &lacking, method)
    }

    /// A picture and the end of a session, whose id buffer gives the regions of both.
    pub fn of_session(environment: &Environment, real: &Picture, script: &Script) -> Result<Self> {
        let mut player = Player::new(environment, script)?;
        player.audio_mode = AudioMode::Off;
        if !script.session.steps().all(|step| route::play(&mut player, step)) {
            return Err(Error::in_file(
                &script.document.path,
                "it does not play to its end: `pitwall run` says why",
            ));
        }
        Self::of_game(environment, real, &player.game, script)
    }

    /// A picture and a game that shows the same moment.
    pub fn of_game(
        environment: &Environment,
        real: &Picture,
        game: &Game,
        script: &Script,
    ) -> Result<Self> {
        let frame = environment.capture_at(
            game,
            &script.session,
            size_at_height(real.dimensions().into(), 720),
        )?;
        let is_a_menu = game.is_in_menu() && game.viewing().is_none();
        let map = regions::of_frame(
            &frame,
            game,
            real,
            &[],
            if is_a_menu { Match::Menu } else { Match::Solved { has_the_car: true } },
        );
        let panels = if is_a_menu { Edges::of(real).panels() } else { Vec::new() };
        Self::of_frame(real, &frame, &map, &panels, "the regions are those of our id buffer".into())
    }

    /// A picture and the subject that it shows.
    pub fn of_subject(runner: &Runner, real: Picture, subject: Subject) -> Result<Self> {
        let mut draft =
            Draft::new(runner, real.into(), Marks { subjects: vec![subject], ..Marks::default() })?;
        draft.guess(&runner.environment)?;
        let ours = draft.draw(&runner.environment)?;
        let view = match ours.solution {
            Some(_) => ", at the solved camera",
            None if draft.is_of_a_menu() => "",
            None => ", in a like view",
        };
        let panels = if draft.is_of_a_menu() { draft.panels() } else { Vec::new() };
        Self::of_frame(
            &draft.real,
            &ours.frame,
            &draft.regions(&ours),
            &panels,
            format!("the regions are those of our id buffer{view}"),
        )
    }

    fn of_frame(
        real: &Picture,
        frame: &Frame,
        map: &RegionMap,
        panels: &[Rect],
        method: String,
    ) -> Result<Self> {
        Self::of(
            [(real, map), (&frame.picture, map)],
            &frames::lacking_panels(frame, panels, real.dimensions().into()),
            method,
        )
    }
}

fn without_bars(picture: &Picture) -> Picture {
    let Rect { x, y, width, height } = inside_the_bars(picture);
    image::imageops::crop_imm(picture, x, y, width, height).to_image()
}

fn guessed_regions(picture: &Picture) -> RegionMap {
    let court = landmarks::outline(Court::Standard);
    let pose = horizon::like_view(picture, &court, Court::Standard.size().truncate().as_dvec2());
    horizon::rough_regions(&pose.camera(picture.dimensions().into()), &court)
}

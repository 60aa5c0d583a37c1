//! Starts the pack's particle effects on the simulation's events, and says where each particle is.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, FloatExt, Quat, Vec3};
use soccar_art::catalogue::Slot;
use soccar_art::ids;
use soccar_content::{Effect, Emitter, Facing, Object, Pack, Scene};
use soccar_controls::PLAYER;
use soccar_sim::facts::{TICKS_PER_S, ticks_in};
use soccar_sim::shape::facts::{BACK_WALL_UU, GOAL_HEIGHT_UU};
use soccar_sim::{Car, Event, TICK_S, Tableau, Team};

use crate::outfit::{Outfit, Worn};
use crate::stage::{TELEPORT_UU, hanging_hub};

/// Beyond this many, the oldest bursts are dropped.
const MAX_BURSTS: usize = 3000;

const TIMING: &str = "github.com/auoie/carball, notes/visual-timing.md";

soccar_facts::ledger! {
    area "look";
    /// The ball has a trail above this speed.
    BALL_TRAIL_FROM_UU_S: f32 = 2000.0, Likely, TIMING;
    /// A touch throws sparks from this speed, once in this time.
    SPARKS: [f32; 2] = [50.0, 0.15], Likely, TIMING;
    /// Tyres leave marks from this sideways speed.
    SKID_FROM_UU_S: f32 = 100.0, Likely, TIMING;
    /// A dodge draws its trails for this long.
    DODGE_TRAIL_S: f32 = 0.5, Likely, TIMING;
}

/// One start of an effect.
#[derive(Clone)]
struct Burst {
    effect: Arc<Effect>,
    /// That of its longest-lived particles.
    life_s: f32,
    tick: u64,
    source: Source,
    /// Picks its particles' random numbers.
    number: u32,
}

#[derive(Clone, Copy)]
pub struct Source {
    position: Vec3,
    velocity: Vec3,
    direction: Vec3,
    team: Option<Team>,
    /// Takes the place of its own hues.
    paint: Option<Vec3>,
    /// Where it was a tick ago, if it ran then too. A ribbon reaches back to there.
    trailing: Option<Vec3>,
}

/// An effect, and the car and the part of it that runs it.
type Strand = (&'static str, usize, usize);

impl Source {
    fn still(position: Vec3) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            direction: Vec3::Z,
            team: None,
            trailing: None,
            paint: None,
        }
    }

    /// For [`add_preview`]. It moves at `velocity`, and so does whoever watches it.
    pub fn shown(position: Vec3, velocity: Vec3, direction: Vec3, paint: Option<Vec3>) -> Self {
        Self { velocity, direction, paint, team: Some(Team::Blue), ..Self::still(position) }
    }

    fn on(car: &Car, position: Vec3, direction: Vec3) -> Self {
        Self {
            position,
            velocity: car.body.velocity,
            direction,
            team: Some(car.team),
            paint: None,
            trailing: None,
        }
    }
}

#[derive(Clone)]
pub struct Effects {
    library: Arc<BTreeMap<String, Arc<Effect>>>,
    outfits: Arc<[Outfit]>,
    bursts: Vec<Burst>,
    /// When and where each last started.
    strands: BTreeMap<Strand, (u64, Vec3)>,
    started: u32,
    last_touch: Option<Team>,
    sparked_at: Option<u64>,
}

impl Effects {
    pub fn new(pack: &Pack, outfits: Arc<[Outfit]>) -> Self {
        Self {
            library: Arc::new(pack.effects.clone()),
            outfits,
            bursts: Vec::new(),
            strands: BTreeMap::new(),
            started: 0,
            last_touch: None,
            sparked_at: None,
        }
    }

    pub fn emptied(&self) -> Self {
        Self {
            bursts: Vec::new(),
            strands: BTreeMap::new(),
            last_touch: None,
            sparked_at: None,
            library: self.library.clone(),
            outfits: self.outfits.clone(),
            ..*self
        }
    }

    /// Sets all that the next tick takes from earlier ones, so that it is the same however it was reached.
    /// No particle is kept for longer than `memory_ticks`.
    pub fn prepare(&mut self, tick: u64, last_touch: Option<Team>, memory_ticks: u64) {
        self.bursts.retain(|burst| tick - burst.tick < memory_ticks);
        self.started = (tick as u32).wrapping_mul(257);
        self.last_touch = last_touch;
    }

    fn start(&mut self, id: &str, tick: u64, source: Source) {
        self.started = self.started.wrapping_add(1);
        self.bursts.extend(self.library.get(id).map(|effect| Burst {
            effect: effect.clone(),
            life_s: effect.emitters.iter().map(|emitter| emitter.life_s).fold(0.0, f32::max),
            tick,
            source,
            number: self.started,
        }));
    }

    pub fn advance(&mut self, tableau: &Tableau) {
        let tick = tableau.step;
        self.bursts.retain(|burst| (tick - burst.tick) as f32 * TICK_S < burst.life_s);
        self.bursts.drain(..self.bursts.len().saturating_sub(MAX_BURSTS));
        for (index, car) in tableau.visible_cars() {
            self.trail(index, car, tick);
        }
        for pad in
            tableau.pads.iter().filter(|pad| pad.returns_in_s > 0.0 && pad.returns_in_s <= TICK_S)
        {
            self.start(ids::PAD_RETURN_EFFECT, tick, Source::still(pad.position.with_z(10.0)));
        }

        let ball = tableau.ball;
        let from_ball = Source {
            velocity: ball.velocity,
            team: self.last_touch,
            ..Source::still(ball.position)
        };
        if ball.velocity.length() > BALL_TRAIL_FROM_UU_S {
            self.extend((ids::BALL_TRAIL_EFFECT, 0, 0), tick, from_ball);
        }
        for event in &tableau.events {
            match *event {
                Event::BallHit { car, at, kick_uu_s } => {
                    self.last_touch = Some(tableau.cars[car].team);
                    let is_due = |then: u64| tick >= then + u64::from(ticks_in(SPARKS[1]));
                    if kick_uu_s > SPARKS[0] && self.sparked_at.is_none_or(is_due) {
                        self.sparked_at = Some(tick);
                        self.start(ids::SPARKS_EFFECT, tick, Source { position: at, ..from_ball });
                    }
                }
                Event::Jump { car } | Event::Flip { car } => {
                    let car = tableau.cars[car];
                    self.start(
                        ids::JUMP_EFFECT,
                        tick,
                        Source::on(&car, car.body.position - car.body.up() * 10.0, car.body.up()),
                    );
                }
                Event::Bump { car, victim } => {
                    let between = tableau.cars[car]
                        .body
                        .position
                        .midpoint(tableau.cars[victim].body.position);
                    self.start(ids::SPARKS_EFFECT, tick, Source::still(between + Vec3::Z * 15.0));
                }
                Event::Pickup { pad, .. } => {
                    if let Some(pad) = tableau.pads.get(pad) {
                        let source = Source::still(pad.position.with_z(10.0));
                        self.start(ids::PICKUP_EFFECT, tick, source);
                    }
                }
                Event::Demolition { victim, .. } => self.start(
                    ids::DEMOLITION_EFFECT,
                    tick,
                    Source::still(tableau.cars[victim].body.position),
                ),
                Event::Goal { team } => {
                    let scorer = tableau.goals.last().map_or(Some(PLAYER), |goal| goal.scorer);
                    self.explode(tick, team, scorer, ball.position);
                }
                Event::PodiumExplosion => {
                    let Some(team) = tableau.winner else { continue };
                    let goal = Vec3::new(0.0, -BACK_WALL_UU * team.attack(), GOAL_HEIGHT_UU / 2.0);
                    self.explode(tick, team, tableau.ranked(team).first().copied(), goal);
                }
                Event::Kickoff | Event::Podium => {
                    self.bursts = Vec::new();
                    self.last_touch = None;
                }
                _ => {}
            }
        }
    }

    /// The goal explosion that `owner` wears, in `team`'s colour, out of the goal at `position`.
    fn explode(&mut self, tick: u64, team: Team, owner: Option<usize>, position: Vec3) {
        let worn = owner.and_then(|car| self.outfits[car].get(Slot::Explosion).cloned());
        let Worn { id, paint } = worn.unwrap_or(Worn { id: ids::GOAL_EFFECT.into(), paint: None });
        let direction = Vec3::NEG_Y * position.y.signum();
        self.start(
            &id,
            tick,
            Source { direction, team: Some(team), paint, ..Source::still(position) },
        );
    }

    /// Starts an effect that runs on from the last tick's, if `strand` had one.
    fn extend(&mut self, strand: Strand, tick: u64, source: Source) {
        let last = self.strands.insert(strand, (tick, source.position));
        let joined = last.filter(|(then, from)| {
            then + 1 == tick && from.distance(source.position) < TELEPORT_UU
        });
        let slot = [(ids::BOOST_EFFECT, Slot::Boost), (ids::SUPERSONIC_EFFECT, Slot::Trail)]
            .into_iter()
            .find(|(default, _)| *default == strand.0);
        let outfits = self.outfits.clone();
        let worn = slot.and_then(|(_, slot)| outfits[strand.1].get(slot));
        self.start(
            worn.map_or(strand.0, |worn| &worn.id),
            tick,
            Source {
                trailing: joined.map(|(_, from)| from),
                paint: worn.and_then(|worn| worn.paint),
                ..source
            },
        );
    }

    fn trail(&mut self, index: usize, car: &Car, tick: u64) {
        let on_car = |point: Vec3| {
            Source::on(car, car.body.position + car.body.rotation * point, -car.body.forward())
        };
        if car.boosting {
            for (side, exhaust) in ids::exhausts(car.hitbox).into_iter().enumerate() {
                self.extend((ids::BOOST_EFFECT, index, side), tick, on_car(exhaust));
            }
        }
        let slides = car.body.velocity.dot(car.body.right()).abs() > SKID_FROM_UU_S;
        for (wheel, contact) in car.wheels.iter().enumerate() {
            if car.flipping && car.since_flip_s < DODGE_TRAIL_S {
                self.extend(
                    (ids::DODGE_EFFECT, index, wheel),
                    tick,
                    on_car(hanging_hub(car.hitbox, wheel)),
                );
            }
            let Some(contact) = contact.filter(|contact| !contact.on_ball) else { continue };
            let above = |height: f32| {
                Source::on(car, contact.point + contact.normal * height, contact.normal)
            };
            if car.supersonic && wheel >= 2 {
                self.extend((ids::SUPERSONIC_EFFECT, index, wheel), tick, above(7.0));
            }
            if slides {
                self.extend((ids::SKID_EFFECT, index, wheel), tick, above(2.5));
            }
        }
    }

    pub fn add_to(&self, scene: &mut Scene, tick: u64, blend: f32) {
        for burst in &self.bursts {
            let age_s = ((tick - burst.tick) as f32 + blend - 1.0) * TICK_S;
            burst.add_to(scene, age_s);
        }
    }
}

impl Burst {
    fn add_to(&self, scene: &mut Scene, age_s: f32) {
        for (layer, emitter) in (0..).zip(&self.effect.emitters) {
            let spent = age_s / emitter.life_s;
            if !(0.0..1.0).contains(&spent) {
                continue;
            }
            let Source { position, trailing, .. } = self.source;
            // By chance and not by count, so that it does not depend on where the trail began.
            let is_due = trailing.is_none_or(|from| {
                soccar_content::random(self.number, layer) * emitter.every_uu
                    <= from.distance(position)
            });
            for index in 0..emitter.count * u32::from(is_due) {
                let scatter =
                    in_ball(self.number.wrapping_mul(4099).wrapping_add(layer * 512 + index));
                scene.objects.push(particle(emitter, self.source, scatter, [age_s, spent], scene));
            }
        }
    }
}

/// Adds an effect as it is after `ticks`, with no simulation behind it. A source that moves has started it
/// on every tick, and one that stands still only on the first. `place` is the world from their space.
pub fn add_preview(
    scene: &mut Scene,
    effect: &Arc<Effect>,
    sources: &[Source],
    place: Affine3A,
    ticks: u32,
    blend: f32,
) {
    let mut local = Scene::default();
    local.view.eye = place.inverse().transform_point3(scene.view.eye);
    local.team_colours = scene.team_colours;
    for (strand, source) in (0..).zip(sources) {
        let started = if source.velocity == Vec3::ZERO {
            0..1
        } else {
            ticks.saturating_sub(TICKS_PER_S)..ticks
        };
        for tick in started {
            let age_s = ((ticks - tick) as f32 + blend - 1.0) * TICK_S;
            let position = source.position - source.velocity * age_s;
            let source =
                Source { position, trailing: Some(position - source.velocity * TICK_S), ..*source };
            Burst {
                effect: effect.clone(),
                life_s: f32::INFINITY,
                tick: 0,
                source,
                number: tick.wrapping_mul(2) + strand,
            }
            .add_to(&mut local, age_s);
        }
    }
    for object in &mut local.objects {
        object.transform = place * object.transform;
    }
    scene.objects.append(&mut local.objects);
}

/// A repeatable point within a sphere of radius 1.
fn in_ball(seed: u32) -> Vec3 {
    let draw = |which: u32| soccar_content::random(seed, which);
    (Vec3::new(draw(0), draw(1), draw(2)) - 0.5).normalize_or_zero() * draw(3).sqrt()
}

/// `spent` is the share of its life that has passed.
fn particle(
    emitter: &Emitter,
    source: Source,
    scatter: Vec3,
    [age_s, spent]: [f32; 2],
    scene: &Scene,
) -> Object {
    let launch = source.velocity * emitter.inherit
        + source.direction * emitter.speed_uu_s
        + scatter * emitter.scatter_uu_s;
    let slowed = libm::expf(-emitter.drag_per_s * age_s);
    let coasted_s =
        if emitter.drag_per_s > 0.0 { (1.0 - slowed) / emitter.drag_per_s } else { age_s };
    let position = source.position
        + launch * coasted_s
        + Vec3::Z * emitter.gravity_uu_s2 * age_s * age_s / 2.0;

    let normal = match emitter.facing {
        Facing::Direction => source.direction,
        _ => (scene.view.eye - position).normalize_or(Vec3::Z),
    };
    let radius = emitter.radius_uu[0].lerp(emitter.radius_uu[1], spent);
    let axes = if emitter.ribbon {
        let half = source.trailing.map_or(Vec3::ZERO, |from| (source.position - from) / 2.0);
        [half, normal.cross(half).normalize_or_zero() * radius, normal, position - half]
    } else {
        let smear = (launch * slowed).reject_from_normalized(normal) * emitter.stretch_s;
        let turn = Quat::from_axis_angle(normal, scatter.x * 20.0 + spent * scatter.y * 2.0);
        let along = smear.normalize_or(turn * normal.any_orthonormal_vector());
        [along * radius + smear, normal.cross(along) * radius, normal, position]
    };
    let axes = axes.map(Into::into);

    let team = source.team.map_or(Vec3::ONE, |team| scene.team_colours[team.index()]);
    let own = emitter.colour[0].lerp(emitter.colour[1], spent.sqrt());
    // Light cannot be black, so a painted particle keeps a little white.
    let colour = source.paint.map_or(own * Vec3::ONE.lerp(team, emitter.tinted), |paint| {
        (paint + 0.04) * own.max_element() * 0.7
    });
    Object::new(
        "effects",
        emitter.mesh.clone(),
        Affine3A::from_cols(axes[0], axes[1], axes[2], axes[3]),
    )
    .tinted(colour)
    .glowing(emitter.strength[0].lerp(emitter.strength[1], spent))
}

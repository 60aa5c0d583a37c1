//! What a frame says beyond where the bodies are: controls, boost, pads, cameras, colours, touches and kickoffs.

use std::collections::BTreeMap;

use boxcars::{ActorId, Attribute, ObjectId, UpdatedAttribute};
use soccar_sim::{Hitbox, Team};

use super::Decoder;
use super::actors::{Actor, Part};
use crate::facts::BODIES;
use crate::{Camera, Change, GameState, Signal};

/// Key frames say everything again, so each thing's last word is kept, to tell news from a repeat.
#[derive(Default)]
pub(super) struct Memory {
    /// By actor and property.
    pub last: BTreeMap<(ActorId, ObjectId), i32>,
    /// Each pad's number and last word, by its object, which outlives its actors.
    pads: BTreeMap<ObjectId, (usize, Option<i32>)>,
    awaits_kickoff: bool,
    pub is_overtime: bool,
    /// Each player's body for blue and for orange.
    pub bodies: BTreeMap<usize, [u32; 2]>,
    /// The frames that announce one.
    pub epic_saves: Vec<usize>,
}

pub(super) fn hitbox(body: u32) -> Hitbox {
    BODIES
        .into_iter()
        .find(|(_, ids)| ids.contains(&body))
        .map_or(Hitbox::Octane, |(hitbox, _)| hitbox)
}

impl Decoder<'_> {
    /// Whom an actor belongs to.
    pub(super) fn owner(&self, id: ActorId) -> Option<usize> {
        let seat = match self.actor(id) {
            Actor::Part { car, .. } => match self.actor(car?) {
                Actor::Car { driver, .. } => driver,
                _ => None,
            },
            Actor::Car { driver: seat, .. } | Actor::Camera { seat } => seat,
            _ => Some(id),
        };
        self.player(seat?)
    }

    fn is_news(&mut self, update: &UpdatedAttribute, word: i32) -> bool {
        self.memory.last.insert((update.actor_id, update.object_id), word) != Some(word)
    }

    fn signal(&mut self, player: usize, change: Change) {
        self.out.signals.push(Signal { frame: self.out.frames.len(), player, change });
    }

    pub(super) fn detail(&mut self, update: &UpdatedAttribute) {
        if matches!(update.attribute, Attribute::RigidBody(_)) {
            return;
        }
        let (frame, property) = (
            self.out.frames.len(),
            self.properties.get(update.object_id.0 as usize).copied().unwrap_or_default(),
        );
        match (property, &update.attribute, self.actor(update.actor_id)) {
            ("ReplicatedStateName" | "ReplicatedStateIndex", ..) => {
                self.memory.awaits_kickoff |= self.state == GameState::Countdown
            }
            ("bBallHasBeenHit", Attribute::Boolean(true), _) => self.kick_off(),
            ("HitTeamNum", Attribute::Byte(side), _) => {
                let team = Team::BOTH.get(usize::from(*side));
                if let Some(team) = team.filter(|_| self.is_news(update, (*side).into())) {
                    self.out.possessions.push((frame, *team));
                    // The oldest files have no other word of a kickoff.
                    self.kick_off();
                }
            }
            ("bOverTime", Attribute::Boolean(is_overtime), _) => {
                self.memory.is_overtime = *is_overtime
            }
            (_, Attribute::DamageState(damage), _) => {
                if !self.is_news(update, damage.tile_state.into()) || damage.tile_state == 0 {
                    return;
                }
                let boxcars::Vector3f { x, y, z } = damage.ball_position;
                let ball = glam::Vec3::new(x, y, z)
                    * if self.raw.net_version.unwrap_or(0) < 5 { 100.0 } else { 1.0 };
                let hits = &mut self.out.floor_hits;
                if hits.last().is_none_or(|last| last.ball != ball) {
                    hits.push(crate::FloorHit { frame, ball, tiles: [0; 2] });
                }
                hits.last_mut()
                    .into_iter()
                    .for_each(|hit| hit.tiles[usize::from(damage.tile_state > 1)] += 1);
            }
            (_, Attribute::StatEvent(event), _) => {
                let is_epic = self.object(ObjectId(event.object_id)).ends_with(".EpicSave");
                let is_news = self.is_news(update, event.object_id);
                self.memory.epic_saves.extend((is_epic && is_news).then_some(frame));
            }
            (_, Attribute::Pickup(pickup), _) => {
                self.pickup(update, pickup.instigator, pickup.instigator.map(|car| car.0))
            }
            (_, Attribute::PickupNew(pickup), _) => self.pickup(
                update,
                pickup.instigator,
                pickup.instigator.map(|_| pickup.picked_up.into()),
            ),
            _ => self
                .owner(update.actor_id)
                .into_iter()
                .for_each(|player| self.of_player(player, property, update)),
        }
    }

    fn kick_off(&mut self) {
        if self.state == GameState::Active && std::mem::take(&mut self.memory.awaits_kickoff) {
            self.out.kickoffs.push(self.out.frames.len());
        }
    }

    /// A part's count is odd while it works. It can start and stop between two frames.
    fn count_part(&mut self, player: usize, part: Part, count: u8, update: &UpdatedAttribute) {
        let earlier = self.memory.last.insert((update.actor_id, update.object_id), count.into());
        let [start, stop] = match part {
            Part::Boost => [Change::Boosting(true), Change::Boosting(false)],
            Part::Jump => [Change::Jump, Change::JumpEnds],
            Part::DoubleJump => [Change::DoubleJump, Change::DoubleJumpEnds],
            Part::Dodge => [Change::Dodge, Change::DodgeEnds],
        };
        let steps = earlier.map_or(1, |earlier| count.wrapping_sub(earlier as u8));
        let changes = if count % 2 == 1 { [stop, start] } else { [start, stop] };
        for change in &changes[2 - usize::from(steps.min(2))..] {
            self.signal(player, *change);
        }
    }

    fn pickup(&mut self, update: &UpdatedAttribute, car: Option<ActorId>, word: Option<i32>) {
        let (Some((object, _)), count) = (self.actors.get(update.actor_id), self.memory.pads.len())
        else {
            return;
        };
        let (pad, last) = self.memory.pads.entry(object).or_insert((count, None));
        let (pad, is_news) = (*pad, std::mem::replace(last, word) != word);
        car.filter(|_| is_news)
            .and_then(|car| self.owner(car))
            .into_iter()
            .for_each(|player| self.signal(player, Change::Pickup { pad }));
    }

    fn of_player(&mut self, player: usize, property: &str, update: &UpdatedAttribute) {
        let axis = |byte: u8| (f32::from(byte) - 128.0) / if byte < 128 { 128.0 } else { 127.0 };
        let (own, actor) = (
            &mut self.out.players[player],
            self.actors.get(update.actor_id).map(|(_, actor)| actor),
        );
        let (word, change) = match (property, &update.attribute, actor) {
            (
                _,
                Attribute::ReplicatedBoost(boxcars::ReplicatedBoost {
                    boost_amount: amount,
                    grant_count,
                    ..
                }),
                _,
            ) => (
                i32::from(*grant_count) << 8 | i32::from(*amount),
                Some(Change::Boost(f32::from(*amount) / 2.55)),
            ),
            // It is sent again when it is the same as before, as after a second large pad.
            ("ReplicatedBoostAmount", Attribute::Byte(amount), _) if !self.is_key_frame => {
                self.is_news(update, (*amount).into());
                return self.signal(player, Change::Boost(f32::from(*amount) / 2.55));
            }
            ("ReplicatedBoostAmount", Attribute::Byte(amount), _) => {
                ((*amount).into(), Some(Change::Boost(f32::from(*amount) / 2.55)))
            }
            ("ReplicatedActive", Attribute::Byte(count), Some(Actor::Part { part, .. })) => {
                return self.count_part(player, part, *count, update);
            }
            ("DodgeTorque", Attribute::Location(torque), _) => {
                let [roll, pitch] = [torque.x, torque.y].map(|axis| (axis * 100.0).round() as i16);
                (i32::from(roll) << 16 ^ i32::from(pitch), Some(Change::DodgeTorque([roll, pitch])))
            }
            ("SteeringSensitivity", Attribute::Float(scale), _) => {
                (scale.to_bits() as i32, Some(Change::SteeringSensitivity(*scale)))
            }
            ("CameraYaw", Attribute::Byte(byte), _) => {
                ((*byte).into(), Some(Change::SwivelYaw(axis(*byte))))
            }
            ("CameraPitch", Attribute::Byte(byte), _) => {
                ((*byte).into(), Some(Change::SwivelPitch(axis(*byte))))
            }
            ("bUsingBehindView", Attribute::Boolean(is_on), _) => {
                ((*is_on).into(), Some(Change::RearView(*is_on)))
            }
            ("ReplicatedThrottle", Attribute::Byte(byte), _) => {
                ((*byte).into(), Some(Change::Throttle(axis(*byte))))
            }
            ("ReplicatedSteer", Attribute::Byte(byte), _) => {
                ((*byte).into(), Some(Change::Steer(axis(*byte))))
            }
            ("bReplicatedHandbrake", Attribute::Boolean(is_on), _) => {
                ((*is_on).into(), Some(Change::Powerslide(*is_on)))
            }
            ("bUsingSecondaryCamera", Attribute::Boolean(is_on), _) => {
                ((*is_on).into(), Some(Change::BallCam(*is_on)))
            }
            ("bBot", Attribute::Boolean(is_bot), _) => return own.is_bot = *is_bot,
            (_, Attribute::TeamPaint(paint), _) => {
                return own.swatches = Some([paint.primary_color, paint.accent_color]);
            }
            (_, Attribute::Loadout(loadout), _) => {
                return self.memory.bodies.extend([(player, [loadout.body; 2])]);
            }
            (_, Attribute::TeamLoadout(both), _) => {
                return self.memory.bodies.extend([(player, [both.blue.body, both.orange.body])]);
            }
            (_, Attribute::CamSettings(camera), _) => {
                let boxcars::CamSettings {
                    fov,
                    distance,
                    height,
                    angle,
                    stiffness,
                    swivel,
                    transition,
                    ..
                } = **camera;
                return own.camera =
                    Some(Camera { fov, distance, height, angle, stiffness, swivel, transition });
            }
            _ => return,
        };
        let is_news = self.is_news(update, word);
        change.filter(|_| is_news).into_iter().for_each(|change| self.signal(player, change));
    }
}

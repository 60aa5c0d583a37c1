//! The viewer's keys, its free camera and its pen.

use glam::{Mat3, Vec2, Vec3};
use soccar_sim::{Rotator, TICK_S};

use super::{Lens, Order, STRIDE_S, Viewer, Watch};
use crate::Action;
use crate::controls::Hands;

const FLIGHT_UU_S: f32 = 1800.0;
const TURN_DEG_S: f32 = 130.0;
const DEG_PER_DRAGGED: f32 = 0.15;
/// It stays within the stadium.
const FLIGHT_REACH_UU: Vec3 = Vec3::new(6500.0, 7500.0, 5000.0);
const MOST_DRAWN: usize = 4000;

/// What the viewer's menu lists: keys, a gamepad's buttons, and what they do.
pub(crate) const KEYS: [[&str; 3]; 13] = [
    ["SPACE", "X", "Play or pause"],
    ["J  L", "", "Back and on by five seconds"],
    ["COMMA  PERIOD", "", "Back and on by a frame"],
    ["[  ]", "", "Slower and faster"],
    ["R", "", "Play the other way"],
    ["M  N", "", "The last and the next goal, save or demolition"],
    ["C", "Y", "The next camera"],
    ["1 - 8", "BUMPERS", "Follow a player"],
    ["B", "RIGHT STICK", "Override their ball cam"],
    ["W A S D Q E", "STICKS, TRIGGERS", "Fly; drag to look, Shift to hurry"],
    ["V", "", "Draw on the picture"],
    ["TAB", "", "The scoreboard"],
    ["H", "LEFT STICK", "Hide or show the controls"],
];

impl Viewer {
    /// `pointer` is on the stage, and `is_over_picture` if no control lies under it.
    pub fn operate(
        &mut self,
        hands: &Hands,
        pressed: &[Action],
        pointer: Option<Vec2>,
        is_over_picture: bool,
    ) {
        if let Some(order) = hands.newly_down.and_then(|button| self.order_for(button.name())) {
            self.obey(order);
        }
        let begins = pressed.contains(&Action::Click) && is_over_picture;
        let held = pointer
            .filter(|_| begins || (self.grip.is_some() && hands.asked().pressed(Action::Click)));
        let dragged = std::mem::replace(&mut self.grip, held)
            .zip(held)
            .map_or(Vec2::ZERO, |(from, to)| to - from);
        match (&mut self.strokes, held) {
            (Some(strokes), Some(at))
                if strokes.iter().map(Vec::len).sum::<usize>() < MOST_DRAWN =>
            {
                strokes.extend(begins.then(Vec::new));
                let stroke = strokes
                    .last_mut()
                    .filter(|stroke| stroke.last().is_none_or(|last| last.distance(at) >= 4.0));
                stroke.into_iter().for_each(|stroke| stroke.push(at));
            }
            (None, _) if self.aim.lens == Lens::Fly => return self.fly(hands, dragged),
            (None, _) if begins && self.shows_controls => self.obey(Order::PlayOrPause),
            (None, _) if begins => self.shows_controls = true,
            _ => {}
        }
        self.flight[0] = self.flight[1];
    }

    /// The pointer is held on the picture, and so not on the scrub bar.
    pub fn is_gripped(&self) -> bool {
        self.grip.is_some()
    }

    /// The keys and the stick that would move the focus are flying the camera.
    pub fn takes_directions(&self, hands: &Hands) -> bool {
        let ways = [Action::Left, Action::Right, Action::PitchUp, Action::PitchDown];
        self.aim.lens == Lens::Fly && ways.into_iter().any(|way| hands.asked().pressed(way))
    }

    fn order_for(&self, key: &str) -> Option<Order> {
        let watch = |watch| Some(Order::Watch(watch));
        let unchanged = Watch::default();
        match key {
            "space" | "k" | "pad-x" => Some(Order::PlayOrPause),
            "j" => Some(Order::Skip(-STRIDE_S)),
            "l" => Some(Order::Skip(STRIDE_S)),
            "comma" => watch(Watch { step: Some(-1), ..unchanged }),
            "period" => watch(Watch { step: Some(1), ..unchanged }),
            "home" => watch(Watch { at: Some(0.0), ..unchanged }),
            "end" => watch(Watch { at: Some(self.reel().length_s()), ..unchanged }),
            "bracket-left" | "minus" => Some(Order::Speed(-1)),
            "bracket-right" | "equal" => Some(Order::Speed(1)),
            "r" => Some(Order::Reverse),
            "m" => Some(Order::Event(-1)),
            "n" => Some(Order::Event(1)),
            "c" | "pad-y" => Some(Order::Camera),
            "left-bumper" => Some(Order::Player(-1)),
            "right-bumper" => Some(Order::Player(1)),
            "b" | "right-stick-click" => Some(Order::BallCam),
            "v" => Some(Order::Draw),
            "h" | "left-stick-click" => {
                watch(Watch { controls: Some(!self.shows_controls), ..unchanged })
            }
            _ => {
                let mut playing = (0..self.reel().seats.len())
                    .filter(|seat| self.reel().is_playing(*seat, self.tick()));
                let seat = playing.nth(key.parse::<usize>().ok()?.checked_sub(1)?)?;
                watch(Watch { player: Some(seat as u8 + 1), ..unchanged })
            }
        }
    }

    fn fly(&mut self, hands: &Hands, dragged: Vec2) {
        use Action::*;
        let (asked, mut view) = (hands.asked(), self.flight[1]);
        let turn = Vec2::new(asked.axis(LookLeft, LookRight), asked.axis(LookUp, LookDown))
            * TURN_DEG_S
            * TICK_S
            + dragged * DEG_PER_DRAGGED;
        if turn != Vec2::ZERO {
            // Looking straight down, only the right-hand axis still says which way it faces.
            let (pitch, yaw) = (
                Rotator::towards(view.axes.x_axis).pitch,
                Rotator::towards(view.axes.y_axis).yaw - 90.0,
            );
            view.axes = Mat3::from_quat(
                Rotator::new((pitch - turn.y).clamp(-89.0, 89.0), yaw + turn.x, 0.0).to_quat(),
            );
        }
        let rise = if hands.is_on_gamepad() {
            asked.axis(Reverse, Throttle)
        } else {
            asked.axis(AirRollLeft, AirRollRight)
        };
        let way = view.axes.x_axis * asked.axis(PitchUp, PitchDown)
            + view.axes.y_axis * asked.axis(Left, Right)
            + Vec3::Z * rise;
        let speed_uu_s = FLIGHT_UU_S * if asked.pressed(Powerslide) { 3.0 } else { 1.0 };
        view.eye = (view.eye + way * speed_uu_s * TICK_S)
            .clamp((-FLIGHT_REACH_UU).with_z(15.0), FLIGHT_REACH_UU);
        self.flight = [self.flight[1], view];
    }
}

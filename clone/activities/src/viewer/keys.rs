//! The viewer's keys, its free camera and its pen.

use glam::{Mat3, Vec2, Vec3};
use soccar_controls::{Action, InputState};
use soccar_setup::{ReplayCamera, Watch};
use soccar_sim::{Rotator, TICK_S};

use super::{STRIDE_S, Viewer, ViewerCommand};

const FLIGHT_UU_S: f32 = 1800.0;
const TURN_DEG_S: f32 = 130.0;
const DEG_PER_DRAGGED: f32 = 0.15;
/// It stays within the stadium.
const FLIGHT_REACH_UU: Vec3 = Vec3::new(6500.0, 7500.0, 5000.0);
const MOST_DRAWN: usize = 4000;
/// What the viewer's menu lists: keys, a gamepad's buttons, and what they do.
pub const VIEWER_KEYS: [[&str; 3]; 13] = [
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
    pub fn operate(&mut self, input: &InputState, pointer: Option<Vec2>, is_over_picture: bool) {
        if let Some(command) = input.newly_down.and_then(|button| self.command_for(button.name())) {
            self.run(command);
        }
        let begins = input.pressed.contains(&Action::Click) && is_over_picture;
        let is_held =
            begins || (self.dragged_from.is_some() && input.asked().pressed(Action::Click));
        let held = if is_held { pointer } else { None };
        let dragged = std::mem::replace(&mut self.dragged_from, held)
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
                if let Some(stroke) = stroke {
                    stroke.push(at);
                }
            }
            (None, _) if self.aim.camera == ReplayCamera::Fly => return self.fly(input, dragged),
            (None, _) if begins && self.shows_controls => self.run(ViewerCommand::PlayOrPause),
            (None, _) if begins => self.shows_controls = true,
            _ => {}
        }
        self.flight[0] = self.flight[1];
    }

    /// Whether the pointer is being dragged on the picture, and so not on the scrub bar.
    pub fn is_dragging_picture(&self) -> bool {
        self.dragged_from.is_some()
    }

    /// Whether the keys and the stick that would move the focus are flying the camera.
    pub fn takes_directions(&self, input: &InputState) -> bool {
        let ways = [Action::Left, Action::Right, Action::PitchUp, Action::PitchDown];
        self.aim.camera == ReplayCamera::Fly
            && ways.into_iter().any(|way| input.asked().pressed(way))
    }

    fn command_for(&self, key: &str) -> Option<ViewerCommand> {
        let watch = |watch| Some(ViewerCommand::Watch(watch));
        let unchanged = Watch::default();
        match key {
            "space" | "k" | "pad-x" => Some(ViewerCommand::PlayOrPause),
            "j" => Some(ViewerCommand::Skip(-STRIDE_S)),
            "l" => Some(ViewerCommand::Skip(STRIDE_S)),
            "comma" => watch(Watch { step: Some(-1), ..unchanged }),
            "period" => watch(Watch { step: Some(1), ..unchanged }),
            "home" => watch(Watch { at: Some(0.0), ..unchanged }),
            "end" => watch(Watch { at: Some(self.playback().length_s()), ..unchanged }),
            "bracket-left" | "minus" => Some(ViewerCommand::Speed(-1)),
            "bracket-right" | "equal" => Some(ViewerCommand::Speed(1)),
            "r" => Some(ViewerCommand::Reverse),
            "m" => Some(ViewerCommand::Event(-1)),
            "n" => Some(ViewerCommand::Event(1)),
            "c" | "pad-y" => Some(ViewerCommand::Camera),
            "left-bumper" => Some(ViewerCommand::Player(-1)),
            "right-bumper" => Some(ViewerCommand::Player(1)),
            "b" | "right-stick-click" => Some(ViewerCommand::BallCam),
            "v" => Some(ViewerCommand::Draw),
            "h" | "left-stick-click" => {
                watch(Watch { controls: Some(!self.shows_controls), ..unchanged })
            }
            _ => {
                let mut playing = (0..self.playback().seats.len())
                    .filter(|seat| self.playback().is_playing(*seat, self.tick()));
                let seat = playing.nth(key.parse::<usize>().ok()?.checked_sub(1)?)?;
                watch(Watch { player: Some(seat as u8 + 1), ..unchanged })
            }
        }
    }

    fn fly(&mut self, input: &InputState, dragged: Vec2) {
        use Action::*;
        let asked = input.asked();
        let mut view = self.flight[1];
        let turn = Vec2::new(asked.axis(LookLeft, LookRight), asked.axis(LookUp, LookDown))
            * TURN_DEG_S
            * TICK_S
            + dragged * DEG_PER_DRAGGED;
        if turn != Vec2::ZERO {
            // Looking straight down, only the right-hand axis still says which way it faces.
            let pitch = Rotator::towards(view.axes.x_axis).pitch;
            let yaw = Rotator::towards(view.axes.y_axis).yaw - 90.0;
            view.axes = Mat3::from_quat(
                Rotator::new((pitch - turn.y).clamp(-89.0, 89.0), yaw + turn.x, 0.0).to_quat(),
            );
        }
        let rise = if input.is_on_gamepad() {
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

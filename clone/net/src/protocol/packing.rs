//! Bodies and controls as a few bytes. Any bytes stand for something that the physics can take.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use soccar_sim::{Body, Controls};

/// Steps to the unit: of uu in 24 bits, and of a quaternion, uu/s and rad/s in 16.
const STEPS: [f32; 4] = [1000.0, 32_000.0, 3.5, 5000.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PackedBody {
    position: [[u8; 3]; 3],
    rotation: [[u8; 2]; 4],
    velocity: [[u8; 2]; 3],
    spin: [[u8; 2]; 3],
}

impl PackedBody {
    pub fn of(body: Body) -> Self {
        let short = |steps: f32| move |value: f32| ((value * steps).round() as i16).to_le_bytes();
        let long = |value: f32| {
            let [low, middle, high, _] =
                ((value * STEPS[0]).round() as i32).clamp(-(1 << 23), (1 << 23) - 1).to_le_bytes();
            [low, middle, high]
        };
        Self {
            position: body.position.to_array().map(long),
            rotation: body.rotation.to_array().map(short(STEPS[1])),
            velocity: body.velocity.to_array().map(short(STEPS[2])),
            spin: body.spin.to_array().map(short(STEPS[3])),
        }
    }

    pub fn body(self) -> Body {
        let short = |steps: f32| move |bytes| f32::from(i16::from_le_bytes(bytes)) / steps;
        let long = |[low, middle, high]: [u8; 3]| {
            (i32::from_le_bytes([0, low, middle, high]) >> 8) as f32 / STEPS[0]
        };
        let rotation = glam::Vec4::from(self.rotation.map(short(STEPS[1]))).try_normalize();
        Body {
            position: Vec3::from(self.position.map(long)),
            rotation: rotation.map_or(Quat::IDENTITY, Quat::from_vec4),
            velocity: Vec3::from(self.velocity.map(short(STEPS[2]))),
            spin: Vec3::from(self.spin.map(short(STEPS[3]))),
        }
    }
}

/// Five axes, and a byte of buttons. Host and client both drive with these, so neither has more exact ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pressed([u8; 6]);

const STEER: usize = 1;
const YAW: usize = 3;

impl Pressed {
    pub fn of(controls: Controls) -> Self {
        let Controls { throttle, steer, pitch, yaw, roll, jump, boost, powerslide } = controls;
        let [throttle, steer, pitch, yaw, roll] = [throttle, steer, pitch, yaw, roll]
            .map(|axis| (axis.clamp(-1.0, 1.0) * 127.0).round() as i8 as u8);
        let buttons = u8::from(jump) | u8::from(boost) << 1 | u8::from(powerslide) << 2;
        Self([throttle, steer, pitch, yaw, roll, buttons])
    }

    pub fn controls(self) -> Controls {
        let [throttle, steer, pitch, yaw, roll, _] =
            self.0.map(|axis| (f32::from(axis as i8) / 127.0).max(-1.0));
        let [jump, boost, powerslide] = [1, 2, 4].map(|bit| self.0[5] & bit != 0);
        Controls { throttle, steer, pitch, yaw, roll, jump, boost, powerslide }
    }
}

/// The controls of ticks that follow one another. Each travels as a mask, and the bytes that changed.
/// One stick usually both steers and yaws, so the mask's seventh bit stands for a yaw that equals the steer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub(crate) struct Inputs(pub Vec<Pressed>);

impl Inputs {
    pub const MOST: usize = 16;
}

impl From<Inputs> for Vec<u8> {
    fn from(inputs: Inputs) -> Self {
        let mut bytes = Vec::new();
        let mut earlier = Pressed::default();
        for pressed in inputs.0 {
            let is_one_stick = pressed.0[YAW] == pressed.0[STEER];
            let changed = (0..6).filter(|index| {
                pressed.0[*index] != earlier.0[*index] && !(*index == YAW && is_one_stick)
            });
            bytes.push(
                changed.clone().map(|index| 1_u8 << index).sum::<u8>()
                    | u8::from(is_one_stick) << 6,
            );
            bytes.extend(changed.map(|index| pressed.0[index]));
            earlier = pressed;
        }
        bytes
    }
}

impl TryFrom<Vec<u8>> for Inputs {
    type Error = &'static str;

    fn try_from(bytes: Vec<u8>) -> Result<Self, Self::Error> {
        let mut bytes = bytes.into_iter();
        let mut inputs = Vec::new();
        let mut pressed = Pressed::default();
        while let Some(mask) = bytes.next() {
            for index in (0..6).filter(|index| mask >> index & 1 == 1) {
                pressed.0[index] = bytes.next().ok_or("the inputs are cut short")?;
            }
            if mask >> 6 & 1 == 1 {
                pressed.0[YAW] = pressed.0[STEER];
            }
            inputs.push(pressed);
        }
        if inputs.len() <= Self::MOST { Ok(Self(inputs)) } else { Err("too many inputs") }
    }
}

/// For a value whose bytes are mostly zero: a bit for each, ended by one more, and those that are not.
pub(super) mod sparse {
    use serde::de::{DeserializeOwned, Error};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        value: &impl Serialize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let mut room = [0; 63];
        let bytes = postcard::to_slice(value, &mut room).map_err(serde::ser::Error::custom)?;
        let mask = bytes.iter().rev().fold(1_u64, |mask, byte| mask << 1 | u64::from(*byte != 0));
        (mask, bytes.iter().filter(|byte| **byte != 0).collect::<Vec<_>>()).serialize(serializer)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        let (mask, kept) = <(u64, Vec<u8>)>::deserialize(deserializer)?;
        let mut kept = kept.into_iter();
        let byte = |bit: u32| if mask >> bit & 1 == 1 { kept.next() } else { Some(0) };
        let bytes: Option<Vec<u8>> = (0..mask.checked_ilog2().unwrap_or(0)).map(byte).collect();
        bytes
            .and_then(|bytes| postcard::from_bytes(&bytes).ok())
            .ok_or(D::Error::custom("it is cut short"))
    }
}

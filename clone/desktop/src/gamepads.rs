//! Whatever gamepads are plugged in, as one.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use soccar_host::Pad;

/// In the order of [`soccar_host::PAD_BUTTONS`]. gilrs calls a bumper a trigger.
const BUTTONS: [Button; 16] = {
    use Button::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};
/// Up is positive here, and negative on the standard gamepad.
const AXES: [(Axis, f32); 4] = [
    (Axis::LeftStickX, 1.0),
    (Axis::LeftStickY, -1.0),
    (Axis::RightStickX, 1.0),
    (Axis::RightStickY, -1.0),
];

pub struct Gamepads {
    gilrs: Gilrs,
    /// The heavy motors and the light ones, running all the time at the gain last asked for.
    motors: Option<[Effect; 2]>,
    rumbling: [f32; 2],
}

impl Gamepads {
    pub fn open() -> Result<Self, String> {
        // The game has its own dead zone, which gilrs's filters would add to.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .build()
            .map_err(|error| error.to_string())?;
        let mut gamepads = Self { gilrs, motors: None, rumbling: [0.0; 2] };
        gamepads.find_motors();
        Ok(gamepads)
    }

    /// Shows `see` every state since the last call, so that a brief press is not lost.
    pub fn poll(&mut self, mut see: impl FnMut(Pad)) {
        use gilrs::Filter;
        while let Some(event) = self
            .gilrs
            .next_event()
            .filter_ev(&gilrs::ev::filter::axis_dpad_to_button, &mut self.gilrs)
        {
            self.gilrs.update(&event);
            if matches!(event.event, EventType::Connected | EventType::Disconnected) {
                self.find_motors();
            }
            see(self.read());
        }
    }

    fn read(&self) -> Pad {
        let read = |(_, gamepad): (_, gilrs::Gamepad)| Pad {
            buttons: BUTTONS.map(|button| {
                gamepad.button_data(button).map_or(0.0, |data| {
                    if data.value() > 0.0 { data.value() } else { data.is_pressed().into() }
                })
            }),
            axes: AXES.map(|(axis, sign)| sign * gamepad.value(axis)),
        };
        self.gilrs.gamepads().map(read).fold(Pad::default(), Pad::merged)
    }

    fn find_motors(&mut self) {
        let able: Vec<_> = self
            .gilrs
            .gamepads()
            .filter(|(_, gamepad)| gamepad.is_ff_supported())
            .map(|(id, _)| id)
            .collect();
        let kinds = [
            BaseEffectType::Strong { magnitude: u16::MAX },
            BaseEffectType::Weak { magnitude: u16::MAX },
        ];
        let [heavy, light] = kinds.map(|kind| {
            let effect = EffectBuilder::new()
                .add_effect(BaseEffect { kind, ..BaseEffect::default() })
                .gamepads(&able)
                .gain(0.0)
                .finish(&mut self.gilrs);
            effect.ok().filter(|effect| effect.play().is_ok())
        });
        self.motors = heavy.zip(light).map(Into::into);
        self.rumbling = [0.0; 2];
    }

    pub fn rumble(&mut self, strengths: [f32; 2]) {
        if std::mem::replace(&mut self.rumbling, strengths) != strengths {
            for (motor, strength) in self.motors.iter().flatten().zip(strengths) {
                let _unplugged = motor.set_gain(strength);
            }
        }
    }
}

//! The changes to data that are too long for the list of faults.

use std::sync::Arc;

use soccar::content::{Level, Pack, Shading, Sound};
use soccar::sim::Hitbox;
use soccar::{Action, Bot, Setup};
use soccar_replay::{Change, Replay};

pub fn use_one_hitbox(setup: &mut Setup) {
    for car in &mut setup.config.cars {
        car.hitbox = Hitbox::Dominus;
    }
}

pub fn dull_bots(setup: &mut Setup) {
    for bot in setup.config.cars.iter_mut().filter_map(|car| car.bot.as_mut()) {
        *bot = Bot::Beginner;
    }
}

pub fn remove_paints(setup: &mut Setup) {
    for car in &mut setup.config.cars {
        car.loadout.paints.clear();
    }
}

pub fn mirror_steering(setup: &mut Setup) {
    let bindings = &mut setup.settings.bindings;
    let left = bindings.buttons(Action::Left).to_vec();
    let right = bindings.buttons(Action::Right).to_vec();
    bindings.bind(Action::Left, right);
    bindings.bind(Action::Right, left);
}

pub fn ignore_water_depth(level: &mut Level) {
    for water in level.own.materials.values_mut().filter(|material| material.reads_depth) {
        if let Shading::Program(program) = &mut Arc::make_mut(water).shading {
            program.source = program.source.replace("gap_behind(at)", "FURTHEST_UU");
        }
    }
}

/// Changes the shader of each material whose id ends with `name`.
fn edit_shader(pack: &mut Pack, name: &str, edit: fn(&str) -> String) {
    for (_, material) in pack.materials.iter_mut().filter(|(id, _)| id.ends_with(name)) {
        if let Shading::Program(program) = &mut Arc::make_mut(material).shading {
            program.source = edit(&program.source);
        }
    }
}

/// A shader that changes the `out` of the one in `source`.
fn wrapped(source: &str, change: &str) -> String {
    let inner = source.replace("fn surface(", "fn unchanged(");
    format!(
        "{inner}\nfn surface(at: Fragment) -> Surface {{ var out = unchanged(at); {change} return out; }}"
    )
}

pub fn flatten_plates(pack: &mut Pack) {
    const CHANGE: &str = "if plates(abs(at.world.xy)) < 0.0 { out = matte(vec3f(0.05)); }";
    edit_shader(pack, "stadium/pitch", |source| wrapped(source, CHANGE));
}

pub fn darken_the_sky(pack: &mut Pack) {
    edit_shader(pack, "/sky", |source| wrapped(source, "out.colour *= 0.1; out.emissive *= 0.1;"));
}

pub fn remove_lightmaps(level: &mut Level) {
    for placement in &mut level.placements {
        placement.lightmap = None;
    }
}

pub fn lengthen_particle_lives(pack: &mut Pack) {
    for effect in pack.effects.values_mut() {
        for emitter in &mut Arc::make_mut(effect).emitters {
            emitter.life_s *= 1.1;
        }
    }
}

pub fn sound<'a>(pack: &'a mut Pack, id: &str) -> &'a mut Sound {
    Arc::make_mut(pack.sounds.get_mut(id).expect("the built-in pack has it"))
}

/// `gain` is given the time.
pub fn fade(sound: &mut Sound, gain: fn(f32) -> f32) {
    let rate_hz = sound.rate_hz as f32;
    for samples in sound.edit() {
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample *= gain(index as f32 / rate_hz);
        }
    }
}

pub fn shorten_the_explosion(pack: &mut Pack) {
    fade(sound(pack, "goal-explosion"), |at_s| (3.0 - 2.0 * at_s).clamp(0.0, 1.0));
}

/// With a gentle low-pass filter at 2 kHz.
pub fn dull_the_jump(pack: &mut Pack) {
    for samples in sound(pack, "jump").edit() {
        let mut held = 0.0;
        for sample in samples {
            held += (*sample - held) * 0.23;
            *sample = held;
        }
    }
}

pub fn swap_red_and_blue(rgba: &mut [u8]) {
    for texel in rgba.as_chunks_mut::<4>().0 {
        texel.swap(0, 2);
    }
}

pub fn shrink_velocities(replay: &mut Replay) {
    for sample in replay.frames.iter_mut().flat_map(|frame| &mut frame.samples) {
        sample.body.velocity *= 0.1;
    }
}

pub fn raise_boost(replay: &mut Replay) {
    for signal in &mut replay.signals {
        if let Change::Boost(amount) = &mut signal.change {
            *amount *= 1.05;
        }
    }
}

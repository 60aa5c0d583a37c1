//! The rows of each tab of the settings, and the window that they share with the bindings.

use soccar_activities::TRAINING_SPEEDS;
use soccar_controls::Layout;
use soccar_setup::{
    CAMERA_RANGES, CAMERA_STEPS, CameraPreset, ChatFilter, Detail, FreeLook, MESSAGES, Nameplates,
    QUICK_CHAT, Settings, StatDisplay,
};
use soccar_sim::Ranged;
use soccar_ui::widgets::skin::panel;

use crate::command::HostRequest;
use crate::prelude::*;

type SettingsTab = (&'static str, fn(&mut Form<Settings>));

pub const TABS: [SettingsTab; 9] = [
    ("GAMEPLAY", gameplay),
    ("CAMERA", camera),
    ("CONTROLS", controls),
    ("INTERFACE", interface),
    ("VIDEO", video),
    ("AUDIO", audio),
    ("CHAT", chat),
    ("TRAINING", training_tab),
    ("EXTRAS", extras),
];

/// The frame that the settings and the bindings share, with its buttons.
pub fn settings_window(page: &mut Page, name: &str, reset: Handler) {
    page.scenery.splice(
        ..0,
        [
            panel(Rect::new(210.0, 84.0, 860.0, 560.0)),
            title(heading(name, 34.0)).moved(640.0, 116.0),
        ],
    );
    for (x, label, handler) in [(240.0, "BACK", closes()), (390.0, "DEFAULTS", reset)] {
        page.add(Control::new(label, Rect::new(x, 600.0, 140.0, 28.0), Widget::Plate, handler));
    }
}

pub fn blank_form(subject: Settings) -> Form<Settings> {
    Form::new(Page::default(), [240.0, 206.0, 800.0], 11, subject, |cx| {
        &mut cx.player_mut().settings
    })
}

pub fn resets_tab(tab: usize) -> Handler {
    let mut form = blank_form(Settings::default());
    TABS[tab].1(&mut form);
    form.reset_to(Settings::default())
}

/// The range that a setup is validated against.
fn range(ranges: impl IntoIterator<Item = Ranged>, name: &str) -> [f32; 2] {
    ranges.into_iter().find(|own| own.name == name).map_or([0.0, 1.0], |own| own.range)
}

#[rustfmt::skip]
fn gameplay(form: &mut Form<Settings>) {
    let awards = [("NONE", StatDisplay::None), ("MAIN STATS ONLY", StatDisplay::Primary), ("ALL", StatDisplay::All)];
    form.choice("STAT DISPLAY", "Which awards are announced in a match", &awards, |settings| &mut settings.preferences.stat_display);
    form.choice("SPEED UNITS", "For goals and the speedometer", &[("KPH", true), ("MPH", false)], |settings| &mut settings.preferences.metric);
    form.toggle("SKIP GOAL REPLAYS", "Votes to skip each one for you", |settings| &mut settings.preferences.skip_replays);
    form.toggle("DEFAULT TEAM COLOURS", "In play, every car is plain blue or orange", |settings| &mut settings.preferences.default_team_colours);
}

#[rustfmt::skip]
fn camera(form: &mut Form<Settings>) {
    use CameraPreset::*;
    form.choice_by("PRESET", "Sets the seven sliders, the shake and free look", &["DEFAULT", "BALANCED", "WIDE", "LEGACY", "MODERN"], |settings, index| {
        settings.camera = [Default, Balanced, Wide, Legacy, Modern][index].into();
    });
    type Part = fn(&mut Settings) -> &mut f32;
    let sliders: [(_, _, _, Part); 7] = [
        ("FIELD OF VIEW", "How wide the view is", "°", |settings| &mut settings.camera.fov_deg),
        ("DISTANCE", "How far behind the car it rides", "", |settings| &mut settings.camera.distance_uu),
        ("HEIGHT", "How far above the car it rides", "", |settings| &mut settings.camera.height_uu),
        ("ANGLE", "How far it looks down", "°", |settings| &mut settings.camera.angle_deg),
        ("STIFFNESS", "How closely it follows at speed", "", |settings| &mut settings.camera.stiffness),
        ("SWIVEL SPEED", "How fast it looks round", "", |settings| &mut settings.camera.swivel_speed),
        ("TRANSITION SPEED", "How fast it changes to ball cam and back", "", |settings| &mut settings.camera.transition_speed),
    ];
    for (index, (label, about, unit, part)) in sliders.into_iter().enumerate() {
        form.slider(label, about, (CAMERA_RANGES[index], CAMERA_STEPS[index], unit), part);
    }
    form.toggle("CAMERA SHAKE", "Impacts jolt the view", |settings| &mut settings.camera.shake);
    let devices = [("OFF", FreeLook::Off), ("MOUSE", FreeLook::Mouse), ("MOUSE AND STICK", FreeLook::Always)];
    form.choice("FREE LOOK", "You turn the view, and it stops following the car. With the mouse, ball cam is held", &devices, |settings| &mut settings.camera.free_look);
    form.toggle("INVERT SWIVEL", "Pushing up looks down", |settings| &mut settings.preferences.invert_swivel);
    form.choice("BALL CAM", "Whether its button switches it or holds it", &[("TOGGLE", false), ("HOLD", true)], |settings| &mut settings.preferences.hold_ball_cam);
    form.toggle("BALL ARROW", "Points to the ball while ball cam is off", |settings| &mut settings.preferences.ball_arrow);
}

#[rustfmt::skip]
fn controls(form: &mut Form<Settings>) {
    let ranges = form.subject.controls.ranges();
    let travel = |name, step| (range(ranges, name), step, "");
    form.row("CHANGE BINDINGS", "The keys and buttons for everything", Widget::Plate, opens(Screen::Bindings));
    let (label, about, other) = match form.subject.bindings.nearest_layout() {
        Layout::Classic => ("SWITCH TO THE MODERN LAYOUT", "Space jumps, and Shift boosts", Layout::Modern),
        Layout::Modern => ("SWITCH TO THE CLASSIC LAYOUT", "The mouse's buttons jump and boost", Layout::Classic),
    };
    form.row(label, about, Widget::Plate, confirms(Question::ResetBindings(Some(other))));
    form.slider("STEERING SENSITIVITY", "Multiplies the stick on the ground", travel("steering_sensitivity", 0.05), |settings| &mut settings.controls.steering_sensitivity);
    form.slider("AERIAL SENSITIVITY", "Multiplies the stick in the air", travel("air_sensitivity", 0.05), |settings| &mut settings.controls.air_sensitivity);
    form.slider("CONTROLLER DEAD ZONE", "A stick reads nothing within this", travel("dead_zone", 0.01), |settings| &mut settings.controls.dead_zone);
    form.slider("DODGE DEAD ZONE", "A second jump is a dodge beyond this", travel("dodge_dead_zone", 0.01), |settings| &mut settings.controls.dodge_dead_zone);
    form.toggle("KEYBOARD PITCH SAFETY", "Driving forwards into a jump does not tip the nose down", |settings| &mut settings.controls.pitch_safety);
    form.toggle("MOUSE STEERING", "The mouse turns the car, in place of free look", |settings| &mut settings.controls.mouse_steering);
    form.slider("MOUSE SENSITIVITY", "For steering and free look", travel("mouse_sensitivity", 1.0), |settings| &mut settings.controls.mouse_sensitivity);
    form.toggle("VIBRATION", "On jumps, impacts and explosions, and as boost starts", |settings| &mut settings.preferences.rumble);
}

#[rustfmt::skip]
fn interface(form: &mut Form<Settings>) {
    let ranges = form.subject.preferences.ranges();
    let percent = |name, step| (range(ranges, name), step, "%");
    form.slider("HUD SCALE", "The size of the clock, the dial and the rest", percent("hud_scale", 0.05), |settings| &mut settings.preferences.hud_scale);
    form.slider("SAFE ZONE", "Keeps the HUD away from the screen's edges", percent("safe_zone", 0.01), |settings| &mut settings.preferences.safe_zone);
    form.slider("NAMEPLATE SCALE", "", percent("nameplate_scale", 0.1), |settings| &mut settings.preferences.nameplate_scale);
    let modes = [("FADE WITH DISTANCE", Nameplates::DistanceFade), ("ALWAYS VISIBLE", Nameplates::AlwaysVisible), ("SIMPLIFIED", Nameplates::Simplified)];
    form.choice("NAMEPLATES", "When a car shows its name, and when a disc", &modes, |settings| &mut settings.preferences.nameplates);
    form.toggle("COLOUR-BLIND NAMEPLATES", "Dark blue and bright yellow", |settings| &mut settings.preferences.colour_blind);
    form.toggle("BALL CAM INDICATOR", "", |settings| &mut settings.preferences.ball_cam_indicator);
    form.toggle("TEAM-COLOURED BOOST METER", "The dial takes your team's colour", |settings| &mut settings.preferences.team_coloured_boost);
}

#[rustfmt::skip]
fn video(form: &mut Form<Settings>) {
    let details = [("LOW", Detail::Low), ("MEDIUM", Detail::Medium), ("HIGH", Detail::High)];
    form.choice("RENDER QUALITY", "Shadows, reflections and fine detail. Low has no bloom or anti-aliasing", &details, |settings| &mut settings.preferences.quality);
    let caps = [("THE DISPLAY'S RATE", 0), ("30", 30), ("60", 60), ("120", 120), ("144", 144), ("240", 240), ("360", 360)];
    form.choice("FRAMES PER SECOND", "In a window, a cap turns vertical sync off", &caps, |settings| &mut settings.preferences.frame_cap);
    form.toggle("BLOOM", "Bright lights spread", |settings| &mut settings.preferences.bloom);
    form.toggle("ANTI-ALIASING", "Smooths jagged edges", |settings| &mut settings.preferences.anti_aliasing);
    form.row("SWITCH FULL SCREEN", "", Widget::Plate, asks_host(HostRequest::FullScreen));
}

#[rustfmt::skip]
fn audio(form: &mut Form<Settings>) {
    let level = ([0.0, 1.0], 0.05, "%");
    form.slider("MASTER", "", level, |settings| &mut settings.volumes.master);
    form.slider("CARS AND BALL", "", level, |settings| &mut settings.volumes.gameplay);
    form.slider("CROWD", "", level, |settings| &mut settings.volumes.crowd);
    form.slider("MUSIC", "The menus' tune, and your anthem", level, |settings| &mut settings.volumes.music);
    form.slider("MENU SOUNDS", "", level, |settings| &mut settings.volumes.interface);
    form.toggle("MUTE WHEN UNFOCUSED", "While another window has the keyboard", |settings| &mut settings.preferences.mute_unfocused);
}

#[rustfmt::skip]
fn chat(form: &mut Form<Settings>) {
    let filters = [("EVERYONE", ChatFilter::All), ("MY TEAM", ChatFilter::Team), ("NOBODY ELSE", ChatFilter::None)];
    form.choice("SHOW CHAT FROM", "", &filters, |settings| &mut settings.preferences.chat);
    let messages: Vec<_> = MESSAGES.iter().map(|message| (*message, (*message).to_owned())).collect();
    for index in 0..16 {
        let label = format!("{}, {}", QUICK_CHAT[index / 4].0, ["UP", "LEFT", "RIGHT", "DOWN"][index % 4]);
        form.choice(&label, "What this quick chat says", &messages, move |settings| &mut settings.preferences.quick_chat[index]);
    }
}

#[rustfmt::skip]
fn training_tab(form: &mut Form<Settings>) {
    let names = TRAINING_SPEEDS.map(|percent| format!("{percent}%"));
    let seconds = (range(form.subject.preferences.ranges(), "shot_seconds"), 1.0, " S");
    form.toggle("UNLIMITED BOOST", "In Free Play and training packs", |settings| &mut settings.preferences.training_boost);
    form.choice("GAME SPEED", "In Free Play and training packs", &Vec::from_iter(names.iter().map(String::as_str).zip(TRAINING_SPEEDS)), |settings| &mut settings.preferences.training_speed);
    form.toggle("SPEEDOMETER", "In Free Play and training packs", |settings| &mut settings.preferences.speedometer);
    form.slider("TIME FOR A SHOT", "In a training pack", seconds, |settings| &mut settings.preferences.shot_seconds);
    form.toggle("RETRY MISSED SHOTS", "A pack moves on only once you make the shot. The first try counts", |settings| &mut settings.preferences.retry_misses);
}

#[rustfmt::skip]
fn extras(form: &mut Form<Settings>) {
    form.toggle("UNLOCK EVERY ITEM", "Use them without earning them", |settings| &mut settings.preferences.unlock_items);
    form.toggle("TURNTABLE", "The car in the menus turns by itself", |settings| &mut settings.preferences.turntable);
    form.row("RESET CAREER", "", Widget::Plate, confirms(Question::ForgetCareer));
    form.row("EXPORT PROFILE", "Saves your career, items and settings as a file", Widget::Plate, asks_host(HostRequest::ExportProfile));
    form.row("IMPORT PROFILE", "Replaces them with those of such a file", Widget::Plate, asks_host(HostRequest::PickProfile));
    form.row("CREDITS", "", Widget::Plate, opens(Screen::Credits));
}

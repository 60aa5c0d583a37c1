//! The nine tabs of settings. Each takes effect as it is changed.

use soccar_ui::Rect;
use soccar_ui::widgets::skin::panel;
use soccar_ui::widgets::{Widget, slug};

use super::form::Form;
use super::layout::*;
use super::questions::{Question, confirms};
use super::{Act, Command, Control, Page, Screen, Sight, act};
use crate::camera::facts::{RANGES, STEPS};
use crate::chat::{MESSAGES, QUICK_CHAT};
use crate::hud::style::heading;
use crate::tools::SPEEDS;
use crate::{
    Action, CameraPreset, CameraSettings, ChatFilter, Detail, Errand, Nameplates, Setup,
    StatDisplay,
};

type Tab = (&'static str, fn(&mut Form<Setup>));

pub(super) const TABS: [Tab; 9] = [
    ("GAMEPLAY", gameplay),
    ("CAMERA", camera),
    ("CONTROLS", controls),
    ("INTERFACE", interface),
    ("VIDEO", video),
    ("AUDIO", audio),
    ("CHAT", chat),
    ("TRAINING", training),
    ("EXTRAS", extras),
];

/// The frame that the settings and the bindings share, with its buttons.
pub(super) fn window(page: &mut Page, name: &str, reset: Act) {
    page.scenery.splice(
        ..0,
        [
            panel(Rect::new(210.0, 84.0, 860.0, 560.0)),
            title(heading(name, 34.0)).moved(640.0, 116.0),
        ],
    );
    for (x, label, act) in [(240.0, "BACK", closes()), (390.0, "DEFAULTS", reset)] {
        page.add(Control::new(label, Rect::new(x, 600.0, 140.0, 28.0), Widget::Plate, act));
    }
}

fn blank_form(subject: Setup) -> Form<Setup> {
    Form::new(Page::default(), [240.0, 206.0, 800.0], 11, subject, |turn| turn.setup)
}

pub(super) fn resets(tab: usize) -> Act {
    let mut form = blank_form(Setup::default());
    TABS[tab].1(&mut form);
    form.reset_to(Setup::default())
}

pub(super) fn page(sight: Sight) -> Page {
    let Some(Screen::Settings(open)) = sight.menus.screen() else { return Page::default() };
    // Without the profile, which is large and has no settings.
    let subject = Setup { profile: Default::default(), ..sight.setup.clone() };
    let mut form = blank_form(subject);
    for (index, (name, _)) in TABS.into_iter().enumerate() {
        let choose = act(move |turn| {
            turn.menus
                .stack
                .last_mut()
                .into_iter()
                .for_each(|layer| layer.screen = Screen::Settings(index));
            turn.menus.rewind();
        });
        let (rect, tab) = (
            Rect::new(226.0 + 92.5 * index as f32, 152.0, 88.0, 28.0),
            Widget::Tab { is_open: index == open, icon: None },
        );
        form.page.add(Control::new(name, rect, tab, choose).with_id(format!("tab-{}", slug(name))));
    }
    TABS[open].1(&mut form);
    window(&mut form.page, "SETTINGS", confirms(Question::ResetSettings(open)));
    if TABS[open].0 == "CAMERA" && !sight.menus.is_in_front() {
        // So that the view shows through as it changes.
        form.page.scenery[0].colour.multiply.w = 0.55;
    }
    form.page
}

/// The range that a setup is validated against.
fn range(ranges: impl IntoIterator<Item = (&'static str, f32, [f32; 2])>, name: &str) -> [f32; 2] {
    ranges.into_iter().find(|(own, ..)| *own == name).map_or([0.0, 1.0], |(.., range)| range)
}

#[rustfmt::skip]
fn gameplay(form: &mut Form<Setup>) {
    let awards = [("NONE", StatDisplay::None), ("MAIN STATS ONLY", StatDisplay::Primary), ("ALL", StatDisplay::All)];
    form.choice("STAT DISPLAY", "Which awards are announced in a match", &awards, |setup| &mut setup.preferences.stat_display);
    form.choice("SPEED UNITS", "For goals and the speedometer", &[("KPH", true), ("MPH", false)], |setup| &mut setup.preferences.metric);
    form.toggle("SKIP GOAL REPLAYS", "Votes to skip each one for you", |setup| &mut setup.preferences.skip_replays);
    form.toggle("DEFAULT TEAM COLOURS", "In play, every car is plain blue or orange", |setup| &mut setup.preferences.default_team_colours);
}

#[rustfmt::skip]
fn camera(form: &mut Form<Setup>) {
    use CameraPreset::*;
    form.choice_by("PRESET", "Sets the seven sliders", &["DEFAULT", "BALANCED", "WIDE", "LEGACY", "MODERN"], |setup, index| {
        setup.camera = CameraSettings { shake: setup.camera.shake, ..[Default, Balanced, Wide, Legacy, Modern][index].into() };
    });
    type Part = fn(&mut Setup) -> &mut f32;
    let sliders: [(_, _, _, Part); 7] = [
        ("FIELD OF VIEW", "How wide the view is", "°", |setup| &mut setup.camera.fov_deg),
        ("DISTANCE", "How far behind the car it rides", "", |setup| &mut setup.camera.distance_uu),
        ("HEIGHT", "How far above the car it rides", "", |setup| &mut setup.camera.height_uu),
        ("ANGLE", "How far it looks down", "°", |setup| &mut setup.camera.angle_deg),
        ("STIFFNESS", "How closely it follows at speed", "", |setup| &mut setup.camera.stiffness),
        ("SWIVEL SPEED", "How fast it looks round", "", |setup| &mut setup.camera.swivel_speed),
        ("TRANSITION SPEED", "How fast it changes to ball cam and back", "", |setup| &mut setup.camera.transition_speed),
    ];
    for (index, (label, about, unit, part)) in sliders.into_iter().enumerate() {
        form.slider(label, about, (RANGES[index], STEPS[index], unit), part);
    }
    form.toggle("CAMERA SHAKE", "Impacts jolt the view", |setup| &mut setup.camera.shake);
    form.toggle("INVERT SWIVEL", "Pushing up looks down", |setup| &mut setup.preferences.invert_swivel);
    form.choice("BALL CAM", "Whether its button switches it or holds it", &[("TOGGLE", false), ("HOLD", true)], |setup| &mut setup.preferences.hold_ball_cam);
    form.toggle("BALL ARROW", "Points to the ball when it is out of view", |setup| &mut setup.preferences.ball_arrow);
}

#[rustfmt::skip]
fn controls(form: &mut Form<Setup>) {
    let ranges = form.subject.controls.ranges();
    let travel = |name, step| (range(ranges, name), step, "");
    form.row("CHANGE BINDINGS", "The keys and buttons for everything", Widget::Plate, opens(Screen::Bindings));
    form.slider("STEERING SENSITIVITY", "Multiplies the stick on the ground", travel("steering_sensitivity", 0.05), |setup| &mut setup.controls.steering_sensitivity);
    form.slider("AERIAL SENSITIVITY", "Multiplies the stick in the air", travel("air_sensitivity", 0.05), |setup| &mut setup.controls.air_sensitivity);
    form.slider("CONTROLLER DEAD ZONE", "A stick reads nothing within this", travel("dead_zone", 0.01), |setup| &mut setup.controls.dead_zone);
    form.slider("DODGE DEAD ZONE", "A second jump is a dodge beyond this", travel("dodge_dead_zone", 0.01), |setup| &mut setup.controls.dodge_dead_zone);
    form.toggle("VIBRATION", "On impacts, and while boosting", |setup| &mut setup.preferences.rumble);
}

#[rustfmt::skip]
fn interface(form: &mut Form<Setup>) {
    let ranges = form.subject.preferences.ranges();
    let percent = |name, step| (range(ranges, name), step, "%");
    form.slider("HUD SCALE", "The size of the clock, the dial and the rest", percent("hud_scale", 0.05), |setup| &mut setup.preferences.hud_scale);
    form.slider("SAFE ZONE", "Keeps the HUD away from the screen's edges", percent("safe_zone", 0.01), |setup| &mut setup.preferences.safe_zone);
    form.slider("NAMEPLATE SCALE", "", percent("nameplate_scale", 0.1), |setup| &mut setup.preferences.nameplate_scale);
    let modes = [("FADE WITH DISTANCE", Nameplates::DistanceFade), ("ALWAYS VISIBLE", Nameplates::AlwaysVisible), ("SIMPLIFIED", Nameplates::Simplified)];
    form.choice("NAMEPLATES", "When a car shows its name, and when a disc", &modes, |setup| &mut setup.preferences.nameplates);
    form.toggle("COLOUR-BLIND NAMEPLATES", "Dark blue and bright yellow", |setup| &mut setup.preferences.colour_blind);
    form.toggle("BALL CAM INDICATOR", "", |setup| &mut setup.preferences.ball_cam_indicator);
    form.toggle("TEAM-COLOURED BOOST METER", "The dial is blue while you are", |setup| &mut setup.preferences.team_coloured_boost);
}

#[rustfmt::skip]
fn video(form: &mut Form<Setup>) {
    let details = [("LOW", Detail::Low), ("MEDIUM", Detail::Medium), ("HIGH", Detail::High)];
    form.choice("RENDER QUALITY", "Shadows, reflections and fine detail. Low has no bloom or anti-aliasing", &details, |setup| &mut setup.preferences.quality);
    let caps = [("THE DISPLAY'S RATE", 0), ("30", 30), ("60", 60), ("120", 120), ("144", 144), ("240", 240), ("360", 360)];
    form.choice("FRAMES PER SECOND", "In a window, a cap turns vertical sync off", &caps, |setup| &mut setup.preferences.frame_cap);
    form.toggle("BLOOM", "Bright lights spread", |setup| &mut setup.preferences.bloom);
    form.toggle("ANTI-ALIASING", "Smooths jagged edges", |setup| &mut setup.preferences.anti_aliasing);
    form.row("SWITCH FULL SCREEN", "", Widget::Plate, act(|turn| turn.command = Some(Command::Press(Action::FullScreen))));
}

#[rustfmt::skip]
fn audio(form: &mut Form<Setup>) {
    let level = ([0.0, 1.0], 0.05, "%");
    form.slider("MASTER", "", level, |setup| &mut setup.volumes.master);
    form.slider("CARS AND BALL", "", level, |setup| &mut setup.volumes.gameplay);
    form.slider("CROWD", "", level, |setup| &mut setup.volumes.crowd);
    form.slider("MUSIC", "The menus' tune, and your anthem", level, |setup| &mut setup.volumes.music);
    form.slider("MENU SOUNDS", "", level, |setup| &mut setup.volumes.interface);
    form.toggle("MUTE WHEN UNFOCUSED", "While another window has the keyboard", |setup| &mut setup.preferences.mute_unfocused);
}

#[rustfmt::skip]
fn chat(form: &mut Form<Setup>) {
    let filters = [("EVERYONE", ChatFilter::All), ("MY TEAM", ChatFilter::Team), ("NOBODY ELSE", ChatFilter::None)];
    form.choice("SHOW CHAT FROM", "", &filters, |setup| &mut setup.preferences.chat);
    let messages: Vec<_> = MESSAGES.iter().map(|message| (*message, (*message).to_owned())).collect();
    for index in 0..16 {
        let label = format!("{}, {}", QUICK_CHAT[index / 4].0, ["UP", "LEFT", "RIGHT", "DOWN"][index % 4]);
        form.choice(&label, "What this quick chat says", &messages, move |setup| &mut setup.preferences.quick_chat[index]);
    }
}

#[rustfmt::skip]
fn training(form: &mut Form<Setup>) {
    let names = SPEEDS.map(|percent| format!("{percent}%"));
    let seconds = (range(form.subject.preferences.ranges(), "shot_seconds"), 1.0, " S");
    form.toggle("UNLIMITED BOOST", "In Free Play and training packs", |setup| &mut setup.preferences.training_boost);
    form.choice("GAME SPEED", "In Free Play and training packs", &Vec::from_iter(names.iter().map(String::as_str).zip(SPEEDS)), |setup| &mut setup.preferences.training_speed);
    form.toggle("SPEEDOMETER", "In Free Play and training packs", |setup| &mut setup.preferences.speedometer);
    form.slider("TIME FOR A SHOT", "In a training pack", seconds, |setup| &mut setup.preferences.shot_seconds);
    form.toggle("RETRY MISSED SHOTS", "A pack moves on only once you make the shot. The first try counts", |setup| &mut setup.preferences.retry_misses);
}

#[rustfmt::skip]
fn extras(form: &mut Form<Setup>) {
    form.toggle("UNLOCK EVERY ITEM", "Use them without earning them", |setup| &mut setup.preferences.unlock_items);
    form.toggle("TURNTABLE", "The car in the menus turns by itself", |setup| &mut setup.preferences.turntable);
    form.row("RESET CAREER", "", Widget::Plate, confirms(Question::ForgetCareer));
    let sends = |errand: Errand| act(move |turn| turn.command = Some(Command::Errand(errand.clone())));
    form.row("EXPORT PROFILE", "Saves your career, items and settings as a file", Widget::Plate, sends(Errand::ExportProfile));
    form.row("IMPORT PROFILE", "Replaces them with those of such a file", Widget::Plate, sends(Errand::PickProfile));
    form.row("CREDITS", "", Widget::Plate, opens(Screen::Credits));
}

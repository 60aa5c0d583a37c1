//! What the HUD shows on request: a passing notice, and the list of controls.

use glam::{Vec2, Vec4};
use soccar_art::ids::FONT;
use soccar_controls::{Action, Button};
use soccar_setup::CHAT_DIRECTIONS;
use soccar_ui::{Align, Fill, Node, Outline, Text, rgba};

use super::context::HudContext;

pub(super) const NOTICE_S: f32 = 4.0;

type Row = (&'static str, &'static [Action]);

const DRIVING: [Row; 10] = [
    ("Drive, reverse", &[Action::Throttle, Action::Reverse]),
    ("Steer", &[Action::Left, Action::Right]),
    ("Pitch down, up", &[Action::PitchDown, Action::PitchUp]),
    ("Jump", &[Action::Jump]),
    ("Boost", &[Action::Boost]),
    ("Powerslide", &[Action::Powerslide]),
    ("Air roll", &[Action::AirRoll]),
    ("Air roll left, right", &[Action::AirRollLeft, Action::AirRollRight]),
    ("Ball cam", &[Action::BallCam]),
    ("Rear view", &[Action::RearView]),
];
const TOOLS: [Row; 8] = [
    ("Reset", &[Action::Reset]),
    ("Take possession", &[Action::Possession]),
    ("Dribble", &[Action::Dribble]),
    ("Pass to me", &[Action::Pass]),
    ("Launch the ball", &[Action::Launch]),
    ("Defend a shot", &[Action::Defend]),
    ("Unlimited boost", &[Action::UnlimitedBoost]),
    ("Slower, faster", &[Action::Slower, Action::Faster]),
];
const MATCH: [Row; 3] = [
    ("Scoreboard", &[Action::Scoreboard]),
    ("Quick chat", &CHAT_DIRECTIONS),
    ("Chat, team chat", &[Action::Chat, Action::TeamChat]),
];
const GENERAL: [Row; 4] = [
    ("Pause and menu", &[Action::Pause]),
    ("Save a recording", &[Action::SaveRecording]),
    ("Full screen", &[Action::FullScreen]),
    ("This list", &[Action::Help]),
];

pub(super) fn notice(text: &str, age_s: f32, pack: &soccar_content::Pack) -> Node {
    let text = Text::new(text, FONT, 18.0).within(880.0);
    let half = Vec2::new(text.width(pack) / 2.0 + 16.0, 16.0);
    let plate =
        Node::shape("", Outline::rounded(-half, half, [6.0; 4]), Fill::Solid(rgba(0x060a12, 0.78)));
    Node::group("notice", [plate, Node::text("", text)]).faded(((NOTICE_S - age_s) / 0.4).min(1.0))
}

/// About its middle.
pub(super) fn controls(context: &HudContext) -> Node {
    let bindings = &context.player.settings.bindings;
    let own: &[Row] = if context.tableau.mode.is_match() { &MATCH } else { &TOOLS };
    let listed = [&DRIVING, own, &GENERAL].concat();
    const ROW: f32 = 24.0;
    let half = Vec2::new(390.0, (listed.len() as f32 + 2.6) * ROW / 2.0);
    let line = |cells: [String; 3], row: f32, colours: [Vec4; 2]| {
        let cell = move |(index, text): (usize, String)| {
            let text =
                Text::new(text, FONT, 16.0).aligned(Align::Left).coloured(colours[index.min(1)]);
            Node::text("", text)
                .moved([26.0, 220.0, 420.0][index] - half.x, (row + 1.2) * ROW - half.y)
        };
        cells.into_iter().enumerate().map(cell)
    };
    let bound = |actions: &[Action], on_pad: bool| {
        let first = |action: &Action| {
            bindings
                .buttons(*action)
                .iter()
                .find(|button| button.is_on_a_gamepad() == on_pad)
                .copied()
        };
        actions.iter().filter_map(first).map(Button::label).collect::<Vec<_>>().join(", ")
    };
    let heading =
        line(["CONTROLS", "KEYBOARD", "GAMEPAD"].map(String::from), 0.0, [rgba(0x5ab4ff, 1.0); 2]);
    let rows = (0_u8..).zip(listed).flat_map(|(row, (name, actions))| {
        line(
            [name.into(), bound(actions, false), bound(actions, true)],
            f32::from(row) + 1.2,
            [rgba(0xb4c4d8, 1.0), Vec4::ONE],
        )
    });
    let plate =
        Node::shape("", Outline::rounded(-half, half, [10.0; 4]), Fill::Solid(rgba(0x060e1c, 0.9)));
    Node::group("controls", [plate].into_iter().chain(heading).chain(rows))
}

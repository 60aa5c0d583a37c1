//! Finds layout flaws in the open interface: text that is clipped, overlaps or leaves the frame, a control that is off
//! screen, and a menu that is left over play.

use glam::Vec2;
use soccar::Game;
use soccar::content::Pack;
use soccar::ui::widgets::STAGE;
use soccar::ui::{Line, Rect};

/// 4:3, 16:10, 16:9 and 21:9.
const SHAPES: [[u32; 2]; 4] = [[1024, 768], [1280, 800], [1280, 720], [1680, 720]];
/// What a menu adds to the display list, besides its screen.
const MENU_PARTS: [&str; 4] = ["task-bar", "hints", "shade", "toast"];

/// Describes each flaw. With `may_be_cut`, clipped text is allowed, as it must be for text that a user typed.
pub fn flaws(game: &Game, pack: &Pack, may_be_cut: bool) -> Vec<String> {
    let mut flaws = Vec::new();
    let controls = game.controls();
    for (index, control) in controls.iter().enumerate().filter(|(_, each)| each.is_in_view) {
        if !STAGE.encloses(control.rect) {
            flaws.push(format!("`{}` is off screen", control.id));
        }
        let clashes = controls[..index].iter().filter(|other| {
            other.id == control.id || (other.is_in_view && other.rect.overlaps(control.rect))
        });
        flaws.extend(clashes.map(|other| format!("`{}` lies over `{}`", control.id, other.id)));
    }
    for size @ [width, height] in SHAPES {
        let root = game.display_list(1.0, size);
        let mut found = Vec::new();
        if game.is_in_menu() {
            let mut lines = root.lines(pack);
            // A replay's nameplates go wherever its cars do, under all the rest.
            lines.retain(|line| !line.path.contains("/nameplates"));
            found = in_lines(
                &lines,
                Rect { min: Vec2::ZERO, max: Vec2::new(width as f32, height as f32) },
                may_be_cut,
            );
        } else {
            let left = root.children.iter().filter(|part| MENU_PARTS.contains(&&*part.name));
            found.extend(left.map(|part| format!("`{}` is left over play", part.name)));
        }
        flaws.extend(found.into_iter().map(|flaw| format!("{flaw} at {width} x {height}")));
    }
    flaws
}

fn in_lines(lines: &[Line], frame: Rect, may_be_cut: bool) -> Vec<String> {
    // These have an opaque panel of their own, and hide what they cover.
    let layer = |line: &Line| ["/popup", "/toast"].map(|name| line.path.contains(name));
    let mut flaws = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let words = line.text.trim();
        if line.is_clipped && !may_be_cut {
            flaws.push(format!("\"{words}\" is clipped"));
        }
        if !frame.encloses(line.bounds) {
            flaws.push(format!("\"{words}\" leaves the frame"));
        }
        let under = lines[..index]
            .iter()
            .filter(|other| layer(other) == layer(line) && other.bounds.overlaps(line.bounds));
        flaws.extend(under.map(|other| format!("\"{words}\" overlaps \"{}\"", other.text.trim())));
    }
    flaws
}

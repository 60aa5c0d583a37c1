//! Reads the game's user interface for a session: finds a control by its id or text, and prints the whole interface as
//! a tree.

use std::fmt::Write;

use soccar::Game;
use soccar::ui::widgets::Target;
use soccar::ui::{Content, Node};
use soccar_io::text;

/// Finds the open screen's control with this id, or else with this text. Returns it with its index.
pub fn find(game: &Game, name: &str) -> Result<(u16, Target), String> {
    let Some(screen) = game.screen() else { return Err("no menu is open".into()) };
    let controls = game.controls();
    let matching = |read: fn(&Target) -> &String| -> Vec<_> {
        (0..)
            .zip(&controls)
            .filter(|(_, each)| read(each).to_lowercase() == name.trim().to_lowercase())
            .collect()
    };
    let mut found = matching(|each| &each.id);
    if found.is_empty() {
        found = matching(|each| &each.label);
    }
    match found[..] {
        [(index, only)] if only.is_enabled => Ok((index, only.clone())),
        [_] => Err(format!("it is disabled on `{screen}`")),
        [] => Err(format!(
            "on `{screen}`, {}",
            text::unknown(
                "control",
                name,
                &controls.iter().map(|each| &each.id).collect::<Vec<_>>()
            )
        )),
        _ => Err(format!(
            "several have that text on `{screen}`: use {}",
            found.iter().map(|(_, each)| &*each.id).collect::<Vec<_>>().join(" or ")
        )),
    }
}

/// The interface as text: a line for each named node, indented below its parent, with its words. A control's line also
/// has its state.
pub fn tree(game: &Game, size: [u32; 2]) -> String {
    let mut out = String::new();
    describe(&game.display_list(1.0, size), 0, &game.controls(), &mut out);
    out
}

/// Collects the text of a node and of its unnamed descendants, and its nearest named descendants.
fn gather<'a>(node: &'a Node, words: &mut Vec<&'a str>, named: &mut Vec<&'a Node>) {
    if let Content::Text(text) = &node.content {
        words.push(text.text.trim_end());
    }
    for child in node.children.iter().filter(|child| child.name != "shadow") {
        if child.name.is_empty() { gather(child, words, named) } else { named.push(child) }
    }
}

fn describe(node: &Node, depth: usize, controls: &[Target], out: &mut String) {
    let mut words = Vec::new();
    let mut named = Vec::new();
    gather(node, &mut words, &mut named);
    *out += &("  ".repeat(depth) + &node.name);
    for each in words.iter().filter(|each| !each.is_empty()) {
        let _ = write!(out, " {}", serde_json::json!(text::printable(each)));
    }
    if let Some(control) = controls.iter().find(|each| depth > 1 && each.id == node.name) {
        let value = control.value.as_deref().map(text::printable);
        let state: Vec<_> = [
            Some("control"),
            value.as_deref(),
            control.has_focus.then_some("focus"),
            (!control.is_enabled).then_some("disabled"),
        ]
        .into_iter()
        .flatten()
        .collect();
        _ = write!(out, " [{}]", state.join(", "));
    }
    out.push('\n');
    named.dedup_by(|a, b| {
        a.name == b.name && a.children.is_empty() && matches!(a.content, Content::Shape(..))
    });
    for child in named {
        describe(child, depth + 1, controls, out);
    }
}

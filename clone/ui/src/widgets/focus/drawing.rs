//! A page as nodes, scrolled, with its focus and its popup.

use super::{Focus, Open};
use crate::widgets::skin::{self, Skin};
use crate::widgets::{Page, popup};
use crate::{Mask, Node, Rect};

impl Focus {
    pub fn nodes<T>(&self, page: Page<T>, skin: Skin) -> Vec<Node> {
        let popup = match &self.open {
            Some(Open::Options(inner)) => Some(inner.popup(self.options(&page), skin)),
            Some(Open::Typing(_, Some((inner, capitals)))) => {
                Some(inner.popup(popup::keyboard(*capitals), skin))
            }
            _ => None,
        };
        let focused = self.index(&page);
        let rail = page.rail();
        let [seen, hidden] = page.rows();
        let shown_row = self.shown_row.min(hidden as f32);
        let mut nodes = page.scenery;
        let mut scrolled = Vec::new();
        let lift = page.viewport.map_or(0.0, |each| each.pitch * shown_row);
        for (index, control) in page.controls.iter().enumerate() {
            let typed = match &self.open {
                Some(Open::Typing(field, _)) if focused == Some(index) => Some(field),
                _ => None,
            };
            let draw = || skin.control(control, focused == Some(index), typed);
            match page.viewport.filter(|_| control.scrolls) {
                Some(viewport) => scrolled.extend(
                    viewport
                        .rect
                        .overlaps(control.rect.moved(0.0, -lift))
                        .then(|| draw().moved(0.0, -lift)),
                ),
                None => nodes.push(draw()),
            }
        }
        nodes.extend(page.viewport.map(|viewport| {
            Node::group("", scrolled).masked(Mask::Rect(viewport.rect.inset(-4.0)))
        }));
        nodes.extend(rail.map(|rail| {
            skin::scroll_bar(
                rail,
                [shown_row, shown_row + seen as f32].map(|row| row / (seen + hidden) as f32),
            )
        }));
        nodes.extend(popup);
        nodes
    }

    fn popup<T>(&self, mut page: Page<T>, skin: Skin) -> Node {
        let bounds = Rect::around(page.controls.iter().flat_map(|each| each.rect.corners()));
        page.scenery.extend(bounds.map(|bounds| skin::popup_panel(bounds.inset(-4.0))));
        Node::group("popup", self.nodes(page, skin))
    }
}

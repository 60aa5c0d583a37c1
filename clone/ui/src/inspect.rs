//! A display list's words and where they fall, for checking a layout without drawing it.

use glam::Affine2;
use soccar_content::Pack;
use swash::shape::ShapeContext;

use crate::typeset::typeset;
use crate::{Content, Mask, Node, Rect};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    pub path: String,
    pub text: String,
    /// From the top of its capitals to its baseline, in the root's parent space.
    pub bounds: Rect,
    /// It was cut short to fit, or a mask's edge runs through it.
    pub is_clipped: bool,
}

impl Node {
    /// Every line that shows, in the order that they are drawn. Those of nodes named `shadow` are left out.
    pub fn lines(&self, pack: &Pack) -> Vec<Line> {
        let (mut lines, mut shaper) = (Vec::new(), ShapeContext::new());
        let mut pending = vec![(self, String::new(), Affine2::IDENTITY, Rect::EVERYWHERE)];
        while let Some((node, above, parent, mut clip)) = pending.pop() {
            if node.name == "shadow" || node.colour.multiply.w <= 0.0 {
                continue;
            }
            let (path, matrix) = (node.path_below(&above), parent * node.matrix);
            if let Some(Mask::Rect(rect)) = &node.mask {
                clip = clip.shared(rect.transformed(matrix));
            }
            if let Content::Text(text) = &node.content {
                let line = typeset(text, pack, &mut shaper);
                let bounds = line.bounds.transformed(matrix);
                let is_clipped = line.is_cut || !clip.encloses(bounds);
                lines.extend(clip.overlaps(bounds).then(|| Line {
                    path: path.clone(),
                    text: text.text.clone(),
                    bounds,
                    is_clipped,
                }));
            }
            pending.extend(
                node.children.iter().rev().map(|child| (child, path.clone(), matrix, clip)),
            );
        }
        lines
    }
}

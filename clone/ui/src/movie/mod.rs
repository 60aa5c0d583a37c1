//! A pack's movie as nodes. Clips become groups, with their names, matrices and colours. What only Flash can
//! draw (its fills, masks, blends and filters) is a [`Cel`]: a picture that is made once and kept in the atlas.

mod canvas;
mod drawing;
mod filters;
mod lettering;
mod painting;
mod scanning;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use soccar_content::Pack;
use soccar_content::movie::{Character, Mix, Movie, Placed};

use crate::{ColourTransform, Content, Mask, Node, Rect};

/// One placed character at one age, in its own space.
#[derive(Clone, Debug)]
pub struct Cel {
    show: Arc<Show>,
    placed: Placed,
    age: u32,
    /// How much larger its space is than the stage's.
    scale: f32,
    /// It is the whole movie, with the stage's colour behind it.
    is_stage: bool,
}

#[derive(Debug)]
struct Show {
    id: String,
    movie: Arc<Movie>,
    /// By a field's name.
    words: BTreeMap<String, String>,
}

impl Show {
    fn node(self: &Arc<Self>, placed: &Placed, age: u32, scale: f32, is_stage: bool) -> Node {
        let scale = scale * placed.matrix.matrix2.determinant().abs().sqrt();
        let mut node =
            Node { name: placed.name.clone().into(), matrix: placed.matrix, ..Node::default() };
        node.colour =
            placed.colour.map_or(node.colour, |[multiply, add]| ColourTransform { multiply, add });
        match &self.movie.characters[placed.character] {
            Character::Clip(clip)
                if placed.mix == Mix::Normal
                    && placed.filters.is_empty()
                    && clip.scale_9.is_none()
                    && !self.is_entangled(placed, age) =>
            {
                let stage = Rect { min: self.movie.stage[0], max: self.movie.stage[1] };
                let behind = self.movie.background.filter(|_| is_stage).map(|colour| {
                    crate::widgets::skin::flat(stage.inset(-1.0), 0.0, painting::unit(colour))
                });
                node.children = behind
                    .into_iter()
                    .chain(
                        clip.showing(age).map(|(child, age)| self.node(child, age, scale, false)),
                    )
                    .collect();
            }
            _ => {
                node.content = Content::Cel(Box::new(Cel {
                    show: self.clone(),
                    placed: placed.clone(),
                    age,
                    scale,
                    is_stage,
                }))
            }
        }
        node
    }

    /// Whether its parts mask each other, or blend with what is behind them.
    fn is_entangled(&self, placed: &Placed, age: u32) -> bool {
        let Character::Clip(clip) = &self.movie.characters[placed.character] else { return false };
        clip.showing(age).any(|(child, age)| child.masks_to.is_some() || self.blends(child, age))
    }

    fn blends(&self, placed: &Placed, age: u32) -> bool {
        match (&self.movie.characters[placed.character], placed.mix) {
            (Character::Clip(clip), Mix::Normal) if placed.filters.is_empty() => {
                clip.showing(age).any(|(child, age)| self.blends(child, age))
            }
            (_, mix) => !matches!(mix, Mix::Normal | Mix::Layer),
        }
    }
}

impl Node {
    /// The pack's movie after `time_s`, in its stage's space. `words` replace those of the fields that they name.
    pub fn movie(
        pack: &Pack,
        id: &str,
        time_s: f32,
        words: BTreeMap<String, String>,
    ) -> Option<Self> {
        let movie = pack.movies.get(id)?.clone();
        let root =
            Placed { character: movie.characters.len().checked_sub(1)?, ..Placed::default() };
        let (stage, age) =
            (Rect { min: movie.stage[0], max: movie.stage[1] }, (time_s * movie.rate_hz) as u32);
        let node = Arc::new(Show { id: id.into(), movie, words }).node(&root, age, 1.0, true);
        Some(node.masked(Mask::Rect(stage)))
    }

    /// With a movie in place of each node whose path is that movie's id.
    pub fn reskinned(mut self, pack: &Pack, time_s: f32) -> Self {
        if !pack.movies.is_empty() {
            self.reskin("", pack, time_s);
        }
        self
    }

    fn reskin(&mut self, above: &str, pack: &Pack, time_s: f32) {
        let path = self.path_below(above);
        let Some(movie) = pack.movies.get(&path).filter(|_| !self.name.is_empty()) else {
            return self.children.iter_mut().for_each(|child| child.reskin(&path, pack, time_s));
        };
        let mut found = BTreeMap::new();
        self.children.iter().for_each(|child| child.gather_words("", &mut found));
        let bound = movie
            .fields
            .iter()
            .map(|(field, path)| (field.clone(), found.get(path).cloned().unwrap_or_default()));
        let words = found.clone().into_iter().chain(bound).collect();
        let (size, [min, max]) = (
            movie.stage[1] - movie.stage[0],
            movie.place.unwrap_or([0.5, -0.5].map(|side| (movie.stage[0] - movie.stage[1]) * side)),
        );
        let fit = Affine2::from_scale_angle_translation((max - min) / size, 0.0, min)
            * Affine2::from_translation(Vec2::ZERO - movie.stage[0]);
        self.children.retain(|child| movie.keeps.iter().any(|name| *name == child.name));
        self.children.iter_mut().for_each(|child| child.reskin(&path, pack, time_s));
        self.children.splice(
            ..0,
            Self::movie(pack, &path, time_s, words)
                .map(|node| node.named("movie").transformed(fit)),
        );
        (self.content, self.filters) = Default::default();
    }

    /// Each text, by its path and by the paths of the groups that it is the last text in.
    fn gather_words(&self, above: &str, words: &mut BTreeMap<String, String>) {
        let path = self.path_below(above);
        let own = if let Content::Text(text) = &self.content {
            Some(&text.text)
        } else {
            self.spells.as_ref()
        };
        if let Some(text) = own {
            let groups = path.match_indices('/').map(|(at, _)| &path[..at]).chain([path.as_str()]);
            words.extend(groups.map(|path| (path.into(), text.clone())));
        }
        self.children
            .iter()
            .filter(|child| child.name != "shadow")
            .for_each(|child| child.gather_words(&path, words));
    }
}

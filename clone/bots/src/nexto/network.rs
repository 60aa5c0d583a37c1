//! Nexto's network: two blocks of attention from one query over the entities, scored against 90 actions.

use std::io::{Cursor, Read};

use glam::Vec4;

const WIDTH: usize = 128;
const HEADS: usize = 4;
const HEAD: usize = WIDTH / HEADS;
pub const ACTIONS: usize = 90;

/// Why a file is not Nexto's weights.
#[derive(Debug, thiserror::Error)]
#[error("this is not a whole copy of Nexto's weights (nexto-model.pt): {0}")]
pub struct WeightsError(String);

/// A row of weights and a bias for each output.
struct Layer {
    rows: Vec<f32>,
    biases: Vec<f32>,
}

/// Summed in four lanes in a fixed order, so that every platform gives the same bits.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [Vec4::ZERO; 2];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums[0] += Vec4::from_slice(a) * Vec4::from_slice(b);
        sums[1] += Vec4::from_slice(&a[4..]) * Vec4::from_slice(&b[4..]);
    }
    let sum = sums[0] + sums[1];
    (sum.x + sum.y) + (sum.z + sum.w)
}

fn add_scaled(sum: &mut [f32], scale: f32, values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

fn relu(mut values: Vec<f32>) -> Vec<f32> {
    for value in &mut values {
        *value = value.max(0.0);
    }
    values
}

/// In place.
pub(super) fn softmax(scores: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    for score in scores.iter_mut() {
        *score = libm::expf(*score - top);
    }
    let sum: f32 = scores.iter().sum();
    for score in scores.iter_mut() {
        *score /= sum;
    }
}

impl Layer {
    fn outputs(&self, input: &[f32], which: std::ops::Range<usize>) -> Vec<f32> {
        which
            .map(|output| {
                dot(&self.rows[output * input.len()..][..input.len()], input) + self.biases[output]
            })
            .collect()
    }

    fn apply(&self, input: &[f32]) -> Vec<f32> {
        self.outputs(input, 0..self.biases.len())
    }

    /// As a layer norm, whose one row scales.
    fn normalise(&self, input: &[f32]) -> Vec<f32> {
        let mean = input.iter().sum::<f32>() / input.len() as f32;
        let mut values: Vec<_> = input.iter().map(|value| value - mean).collect();
        let scale = 1.0 / (dot(&values, &values) / input.len() as f32 + 1e-5).sqrt();
        values
            .iter_mut()
            .zip(self.rows.iter().zip(&self.biases))
            .for_each(|(value, (gain, bias))| *value = *value * scale * gain + bias);
        values
    }
}

fn through(layers: &[Layer], input: &[f32]) -> Vec<f32> {
    layers.iter().fold(input.to_vec(), |values, layer| relu(layer.apply(&values)))
}

struct Block {
    /// Queries, keys and values, stacked.
    projections: Layer,
    output: Layer,
    widen: Layer,
    narrow: Layer,
    /// Of the query, of the entities, and before the feed-forward layers.
    norms: [Layer; 3],
}

impl Block {
    /// With one query, the key and value projections can be applied once for each head instead of once
    /// for each entity. The keys' bias moves every score alike, so it drops out.
    fn apply(&self, query: &mut [f32], entities: &[Vec<f32>]) {
        let asked = self.projections.outputs(&self.norms[0].normalise(query), 0..WIDTH);
        let entities: Vec<_> =
            entities.iter().map(|entity| self.norms[1].normalise(entity)).collect();
        let mut gathered = Vec::with_capacity(WIDTH);
        for first in (0..WIDTH).step_by(HEAD) {
            let (mut probe, mut mean) = ([0.0; WIDTH], [0.0; WIDTH]);
            (first..first + HEAD).for_each(|row| {
                add_scaled(&mut probe, asked[row], &self.projections.rows[(WIDTH + row) * WIDTH..])
            });
            let mut weights: Vec<_> =
                entities.iter().map(|entity| dot(&probe, entity) / (HEAD as f32).sqrt()).collect();
            softmax(&mut weights);
            weights
                .iter()
                .zip(&entities)
                .for_each(|(weight, entity)| add_scaled(&mut mean, *weight, entity));
            gathered.extend(
                self.projections.outputs(&mean, 2 * WIDTH + first..2 * WIDTH + first + HEAD),
            );
        }
        add_scaled(query, 1.0, &self.output.apply(&gathered));
        let widened = relu(self.widen.apply(&self.norms[2].normalise(query)));
        add_scaled(query, 1.0, &self.narrow.apply(&widened));
    }
}

/// The weights of Nexto, from github.com/Rolv-Arild/Necto. They are CC BY-NC-SA 4.0, so a user supplies them.
pub struct Nexto {
    query: [Layer; 2],
    entity: [Layer; 2],
    blocks: [Block; 2],
    head: Layer,
    /// Each action's eight controls, and its embedding.
    pub(super) actions: Vec<([f32; 8], Vec<f32>)>,
}

impl Nexto {
    /// From the bytes of `nexto-model.pt`, which is a ZIP of raw tensors. Nothing in it is run.
    pub fn parse(bytes: &[u8]) -> Result<Self, WeightsError> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| WeightsError("it is cut short, or no ZIP file".into()))?;
        let mut tensor = |name: &str, count: usize| {
            let (wrong, mut bytes) =
                (|cause: String| WeightsError(format!("tensor {name} {cause}")), Vec::new());
            let file = archive
                .by_name(&format!("nexto-model/{name}"))
                .map_err(|_| wrong("is missing".into()))?;
            file.take(4 * count as u64 + 1)
                .read_to_end(&mut bytes)
                .map_err(|_| wrong("is damaged".into()))?;
            let values: Vec<_> =
                bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
            let is_right = bytes.len() == 4 * count && values.iter().all(|value| value.is_finite());
            is_right.then_some(values).ok_or_else(|| wrong(format!("is not {count} numbers")))
        };
        let table = tensor("constants/2", ACTIONS * 8)?;
        let mut layer = |number: usize, inputs: usize, outputs: usize| {
            Ok(Layer {
                rows: tensor(&format!("data/{number}"), inputs * outputs)?,
                biases: tensor(&format!("data/{}", number + 1), outputs)?,
            })
        };
        let mut block = |first: usize| {
            Ok(Block {
                projections: layer(first, WIDTH, 3 * WIDTH)?,
                output: layer(first + 2, WIDTH, WIDTH)?,
                widen: layer(first + 4, WIDTH, 4 * WIDTH)?,
                narrow: layer(first + 6, 4 * WIDTH, WIDTH)?,
                norms: [
                    layer(first + 8, 1, WIDTH)?,
                    layer(first + 10, 1, WIDTH)?,
                    layer(first + 12, 1, WIDTH)?,
                ],
            })
        };
        let blocks = [block(8)?, block(22)?];
        let embedding = [layer(36, 8, 32)?, layer(38, 32, 32)?, layer(40, 32, 32)?];
        Ok(Self {
            query: [layer(0, 32, WIDTH)?, layer(2, WIDTH, WIDTH)?],
            entity: [layer(4, 24, WIDTH)?, layer(6, WIDTH, WIDTH)?],
            blocks,
            head: layer(42, WIDTH, 32)?,
            actions: table
                .as_chunks()
                .0
                .iter()
                .map(|controls| (*controls, through(&embedding, controls)))
                .collect(),
        })
    }

    pub fn logits(&self, query: &[f32; 32], entities: &[[f32; 24]]) -> [f32; ACTIONS] {
        let entities: Vec<_> =
            entities.iter().map(|entity| through(&self.entity, entity)).collect();
        let mut query = through(&self.query, query);
        self.blocks.iter().for_each(|block| block.apply(&mut query, &entities));
        let wish = self.head.apply(&relu(query));
        std::array::from_fn(|action| dot(&wish, &self.actions[action].1))
    }
}

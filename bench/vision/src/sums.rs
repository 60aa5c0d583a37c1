//! A summed-area table: the sum over any rectangle of a picture, in four steps.

pub(crate) struct Sums {
    stride: usize,
    sums: Vec<f64>,
}

impl Sums {
    pub fn of([width, height]: [u32; 2], value: impl Fn(u32, u32) -> f32) -> Self {
        let stride = width as usize + 1;
        let mut sums = vec![0.0; stride * (height as usize + 1)];
        for y in 0..height {
            let mut row = 0.0;
            for x in 0..width {
                row += f64::from(value(x, y));
                let above = y as usize * stride + x as usize + 1;
                sums[above + stride] = sums[above] + row;
            }
        }
        Self { stride, sums }
    }

    /// From the corner `min` up to, and not including, `max`.
    pub fn over(&self, min: [u32; 2], max: [u32; 2]) -> f64 {
        let at = |x: u32, y: u32| self.sums[y as usize * self.stride + x as usize];
        at(max[0], max[1]) - at(min[0], max[1]) - at(max[0], min[1]) + at(min[0], min[1])
    }
}

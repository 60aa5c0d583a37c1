//! Rows, columns and grids of equal cells.

use soccar_ui::Rect;

/// Equal cells, counted along each row from the top left.
#[derive(Clone, Copy)]
pub struct Grid {
    /// The first cell's x, y, width and height.
    first: [f32; 4],
    columns: usize,
    /// From one cell to the next, across and down.
    pitch: [f32; 2],
}

impl Grid {
    pub const fn new(first: [f32; 4], columns: usize, pitch: [f32; 2]) -> Self {
        Self { first, columns, pitch }
    }

    pub const fn row(first: [f32; 4], pitch: f32) -> Self {
        Self::new(first, usize::MAX, [pitch, 0.0])
    }

    pub const fn column(first: [f32; 4], pitch: f32) -> Self {
        Self::new(first, 1, [0.0, pitch])
    }

    pub fn cell(self, index: usize) -> Rect {
        let [x, y, width, height] = self.first;
        let [across, down] = self.pitch;
        let column = (index % self.columns) as f32;
        let row = (index / self.columns) as f32;
        Rect::new(x + across * column, y + down * row, width, height)
    }

    /// Without end, to be zipped with what goes in them.
    pub fn cells(self) -> impl Iterator<Item = Rect> {
        (0..).map(move |index| self.cell(index))
    }

    /// The size of a cell, with its top left corner at the origin. A tile's face is drawn in this.
    pub const fn face(self) -> Rect {
        Rect::new(0.0, 0.0, self.first[2], self.first[3])
    }
}

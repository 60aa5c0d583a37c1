//! Draws pictures in the terminal: with its graphics protocol if it has one (kitty, sixel, iTerm2), else in half
//! blocks, or in shades where there is no colour.

use std::hash::{DefaultHasher, Hash, Hasher};

use image::imageops::{self, FilterType};
use pitwall_compare::picture::Picture;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;
use ratatui_image::picker::{Picker, ProtocolType};
use ratatui_image::protocol::Protocol;
use ratatui_image::{Image, Resize};

/// Names a protocol to use without asking the terminal: kitty, sixel, iterm2 or halfblocks.
const PROTOCOL_VARIABLE: &str = "PITWALL_PICTURES";

/// How a picture fills its area.
#[derive(Clone, Copy)]
pub enum Fit {
    /// As large as fits, with the aspect ratio of this width and height.
    Shaped(u32, u32),
    Stretched,
}

enum Encoded {
    /// Two pixels for each cell.
    Cells(Picture),
    Graphics(Protocol),
}

pub struct Viewer {
    graphics: Option<Picker>,
    colour: bool,
    /// What was drawn in this frame, and in the one before.
    kept: [Vec<(u64, Encoded)>; 2],
}

impl Viewer {
    /// Asks the terminal what it can do.
    pub fn for_terminal() -> Self {
        let asked = std::env::var(PROTOCOL_VARIABLE).unwrap_or_default().to_lowercase();
        let mut picker = if asked == "halfblocks" {
            Picker::halfblocks()
        } else {
            Picker::from_query_stdio().unwrap_or_else(|_| Picker::halfblocks())
        };
        match asked.as_str() {
            "kitty" => picker.set_protocol_type(ProtocolType::Kitty),
            "sixel" => picker.set_protocol_type(ProtocolType::Sixel),
            "iterm2" => picker.set_protocol_type(ProtocolType::Iterm2),
            _ => {}
        }
        Self {
            graphics: Some(picker)
                .filter(|picker| picker.protocol_type() != ProtocolType::Halfblocks),
            ..Self::text(true)
        }
    }

    /// Uses characters alone.
    pub fn text(colour: bool) -> Self {
        Self { graphics: None, colour, kept: Default::default() }
    }

    fn cell_pixels(&self) -> [u32; 2] {
        self.graphics.as_ref().map_or([1, 2], |picker| {
            [picker.font_size().width, picker.font_size().height].map(|side| side.max(1).into())
        })
    }

    /// The cells of `area` that a picture takes.
    pub fn place(&self, area: Rect, fit: Fit) -> Rect {
        let Fit::Shaped(width, height) = fit else { return area };
        let [cell_width, cell_height] = self.cell_pixels().map(f64::from);
        let wanted = [f64::from(width) / cell_width, f64::from(height) / cell_height];
        let scale = (f64::from(area.width) / wanted[0]).min(f64::from(area.height) / wanted[1]);
        let [width, height] = wanted.map(|cells| ((cells * scale).round() as u16).max(1));
        Rect { x: area.x + area.width.saturating_sub(width) / 2, width, height, ..area }
            .intersection(area)
    }

    /// How many pixels these cells show.
    pub fn pixels_in(&self, area: Rect) -> [u32; 2] {
        let [width, height] = self.cell_pixels();
        [u32::from(area.width) * width, u32::from(area.height) * height]
    }

    /// A size at which to render a frame of `shape` for `area`: no more than can be seen.
    pub fn render_size(&self, area: Rect, shape: [u32; 2]) -> [u32; 2] {
        let oversampling = if self.graphics.is_some() { 1 } else { 4 };
        let seen = u32::from(self.place(area, Fit::Shaped(shape[0], shape[1])).width)
            * self.cell_pixels()[0]
            * oversampling;
        let width = seen.clamp(16, shape[0].max(16));
        [width, (width * shape[1] / shape[0]).max(1)]
    }

    /// `picture` is called only when `key` or the area has changed. Returns the cells that it took.
    pub fn draw(
        &mut self,
        buffer: &mut Buffer,
        area: Rect,
        fit: Fit,
        key: impl Hash,
        picture: impl FnOnce() -> Picture,
    ) -> Rect {
        let area = self.place(area, fit);
        if area.is_empty() {
            return area;
        }
        let mut hasher = DefaultHasher::new();
        (key, area).hash(&mut hasher);
        let key = hasher.finish();
        let earlier = self.kept[1]
            .iter()
            .position(|(own, _)| *own == key)
            .map(|index| self.kept[1].swap_remove(index).1);
        let encoded = earlier.unwrap_or_else(|| self.encode(&picture(), area));
        match &encoded {
            Encoded::Graphics(protocol) => Image::new(protocol).render(area, buffer),
            Encoded::Cells(pixels) => self.paint_cells(pixels, area, buffer),
        }
        self.kept[0].push((key, encoded));
        area
    }

    fn encode(&self, picture: &Picture, area: Rect) -> Encoded {
        let scaled = |[cell_width, cell_height]: [u32; 2]| {
            let width = u32::from(area.width) * cell_width;
            let height = u32::from(area.height) * cell_height;
            // Enlarged pixels stay square, so that a zoom shows exactly what is there.
            if width >= picture.width() || height >= picture.height() {
                imageops::resize(picture, width, height, FilterType::Nearest)
            } else {
                imageops::thumbnail(picture, width, height)
            }
        };
        let graphics = self.graphics.as_ref().and_then(|picker| {
            picker
                .new_protocol(scaled(self.cell_pixels()).into(), area.as_size(), Resize::Fit(None))
                .ok()
        });
        graphics.map_or_else(|| Encoded::Cells(scaled([1, 2])), Encoded::Graphics)
    }

    fn paint_cells(&self, pixels: &Picture, area: Rect, buffer: &mut Buffer) {
        for at in area.positions() {
            let [upper, lower] = [0, 1].map(|half| {
                pixels.get_pixel((at.x - area.x).into(), u32::from(at.y - area.y) * 2 + half).0
            });
            if self.colour {
                let [upper, lower] =
                    [upper, lower].map(|[red, green, blue, _]| Color::Rgb(red, green, blue));
                buffer[at].set_char('▀').set_fg(upper).set_bg(lower);
            } else {
                let light: usize =
                    upper[..3].iter().chain(&lower[..3]).map(|channel| usize::from(*channel)).sum();
                buffer[at].set_char([' ', '░', '▒', '▓', '█'][light * 5 / (6 * 256)]);
            }
        }
    }

    /// Whether a cell drawn over a picture leaves the rest of it intact.
    pub fn draws_cells(&self) -> bool {
        self.graphics.is_none()
    }

    pub(crate) fn end_frame(&mut self, buffer: &mut Buffer) {
        self.kept[1] = std::mem::take(&mut self.kept[0]);
        if !self.colour {
            for cell in &mut buffer.content {
                cell.fg = Color::Reset;
                cell.bg = Color::Reset;
            }
        }
    }
}

//! The page's canvas, with a renderer on WebGPU or else WebGL2.

use std::cell::Cell;
use std::rc::Rc;

use soccar::Game;
use soccar::content::Pack;
use soccar_host::Framing;
use soccar_render::{Quality, RenderError, Window};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::input::listen;
use crate::{document, window};

pub struct Canvas {
    element: HtmlCanvasElement,
    renderer: Window,
    /// wgpu does not notice when WebGL's context goes.
    is_lost: Rc<Cell<bool>>,
}

impl Canvas {
    /// `wanted` is as [`crate::shell::Shell::graphics`] gives it.
    pub async fn open(wanted: &str, pack: &Pack, quality: Quality) -> Result<Self, JsValue> {
        let mut cause = match wanted {
            "" => "This browser offers neither WebGPU nor WebGL2. Turn on its hardware acceleration, or try another.".to_owned(),
            _ => format!("This browser does not offer `{wanted}`. Take `graphics` out of the address, or make it webgpu or webgl2."),
        };
        for (name, backend) in
            [("webgpu", wgpu::Backends::BROWSER_WEBGPU), ("webgl2", wgpu::Backends::GL)]
        {
            if !["", name].contains(&wanted)
                || (name == "webgpu" && !wgpu::util::is_browser_webgpu_supported().await)
            {
                continue;
            }
            // A canvas keeps its first kind of context for good, even a lost one.
            let element: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
            match Window::open(
                wgpu::SurfaceTarget::Canvas(element.clone()),
                Some(backend),
                pack,
                quality,
            )
            .await
            {
                Ok(renderer) => {
                    element.set_attribute("data-graphics", name)?;
                    document()
                        .query_selector("canvas")?
                        .ok_or("The page has no canvas.")?
                        .replace_with_with_node_1(&element)?;
                    let is_lost = Rc::new(Cell::new(false));
                    let flag = is_lost.clone();
                    listen(&element, "webglcontextlost", move |_: web_sys::Event| flag.set(true));
                    return Ok(Self { element, renderer, is_lost });
                }
                Err(RenderError::NoAdapter) => {}
                Err(error) => cause = format!("It cannot draw: {error}."),
            }
        }
        Err(cause.into())
    }

    pub fn renderer(&mut self) -> &mut soccar_render::Renderer {
        self.renderer.renderer()
    }

    /// Draws a pixel for each of the display's.
    pub fn draw(&mut self, game: &Game, blend: f32, framing: Framing) -> Result<(), RenderError> {
        if self.is_lost.get() {
            return Err(RenderError::Lost);
        }
        let shown = self.element.get_bounding_client_rect();
        let density = window().device_pixel_ratio();
        let size = self
            .renderer
            .fitted([shown.width(), shown.height()].map(|side| (side * density).round() as u32));
        let (scene, interface) = framing.frame(game, blend, size);
        self.renderer.present(&scene, &interface, size)
    }
}

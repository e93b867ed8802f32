//! Where a pass draws: a window's back buffer, or a texture.

use anyhow::{Error, Result, ensure};
use glam::DVec4;
use glow::HasContext;

use super::{Format, Gl, State, Texture};

/// In physical pixels, from the bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Viewport {
    pub fn of_size([width, height]: [u32; 2]) -> Viewport {
        Viewport { x: 0, y: 0, width, height }
    }

    pub fn size(self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub fn aspect(self) -> f64 {
        f64::from(self.width.max(1)) / f64::from(self.height.max(1))
    }

    fn signed(self) -> [i32; 4] {
        [self.x, self.y, self.width, self.height].map(|n| n as i32)
    }
}

/// 8-bit RGB, top row first.
#[derive(Clone, PartialEq)]
pub struct Image {
    pub size: [u32; 2],
    pub rgb: Vec<u8>,
}

/// A rectangle of a framebuffer.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub(super) framebuffer: Option<glow::Framebuffer>,
    pub viewport: Viewport,
}

impl Canvas {
    pub fn part(self, viewport: Viewport) -> Canvas {
        Canvas { viewport, ..self }
    }

    pub fn bind(self, gl: &Gl) {
        let [x, y, width, height] = self.viewport.signed();
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, self.framebuffer);
            gl.viewport(x, y, width, height);
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(x, y, width, height);
        }
    }

    /// Binds it, and clears its colour and depth.
    pub fn clear(self, gl: &Gl, color: DVec4) {
        self.bind(gl);
        State::OPAQUE.apply(gl);
        let color = color.as_vec4();
        unsafe {
            gl.clear_color(color.x, color.y, color.z, color.w);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    /// Scales its colour onto `other`.
    pub fn copy_to(self, gl: &Gl, other: Canvas) {
        other.bind(gl);
        State::FLAT.apply(gl);
        let corners = |[x, y, width, height]: [i32; 4]| [x, y, x + width, y + height];
        let [a, b, c, d] = corners(self.viewport.signed());
        let [e, f, g, h] = corners(other.viewport.signed());
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffer);
            gl.blit_framebuffer(a, b, c, d, e, f, g, h, glow::COLOR_BUFFER_BIT, glow::LINEAR);
        }
    }

    pub fn read_image(self, gl: &Gl) -> Image {
        let bottom_up = self.read::<[u8; 3]>(gl, glow::RGB, glow::UNSIGNED_BYTE);
        let rows = bottom_up.chunks(self.viewport.width as usize).rev();
        Image { size: self.viewport.size(), rgb: rows.map(|row| row.as_flattened()).collect::<Vec<_>>().concat() }
    }

    /// Bottom row first.
    pub fn read_floats(self, gl: &Gl) -> Vec<[f32; 4]> {
        self.read(gl, glow::RGBA, glow::FLOAT)
    }

    fn read<Pixel: bytemuck::Pod>(self, gl: &Gl, channels: u32, scalar: u32) -> Vec<Pixel> {
        let [x, y, width, height] = self.viewport.signed();
        let mut pixels = vec![Pixel::zeroed(); width as usize * height as usize];
        self.bind(gl);
        let into = glow::PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut pixels)));
        unsafe {
            gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
            gl.read_pixels(x, y, width, height, channels, scalar, into);
        }
        pixels
    }
}

/// A framebuffer and the textures behind it.
pub struct Target {
    gl: Gl,
    framebuffer: glow::Framebuffer,
    size: [u32; 2],
    pub texture: Texture,
    pub depth: Option<Texture>,
}

impl Target {
    /// The longest side that the driver can draw.
    pub fn max_side(gl: &Gl) -> u32 {
        unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) as u32 }
    }

    /// One texture, with no depth buffer beside it.
    pub fn new(gl: &Gl, size: [u32; 2], format: Format) -> Result<Target> {
        let limit = Target::max_side(gl);
        ensure!(size[0].max(size[1]) <= limit, "this OpenGL driver draws at most {limit} pixels a side");
        let target = Target::around(gl, Texture::flat(gl, size, format)?, size)?;
        if format == Format::Depth {
            target.attach(glow::DEPTH_ATTACHMENT, glow::TEXTURE_2D, &target.texture);
            unsafe {
                gl.draw_buffer(glow::NONE);
                gl.read_buffer(glow::NONE);
            }
        } else {
            target.attach(glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, &target.texture);
        }
        target.complete()
    }

    pub fn with_depth(gl: &Gl, size: [u32; 2], format: Format) -> Result<Target> {
        let mut target = Target::new(gl, size, format)?;
        let depth = Texture::flat(gl, size, Format::Depth)?;
        target.attach(glow::DEPTH_ATTACHMENT, glow::TEXTURE_2D, &depth);
        target.depth = Some(depth);
        target.complete()
    }

    /// The target in `slot`, made again when it has another size.
    pub fn sized<'a>(slot: &'a mut Option<Target>, gl: &Gl, size: [u32; 2], format: Format) -> Result<&'a Target> {
        let kept = slot.take().filter(|target| target.size == size);
        Ok(slot.insert(kept.map_or_else(|| Target::with_depth(gl, size, format), Ok)?))
    }

    pub fn cube(gl: &Gl, side: u32, format: Format) -> Result<Target> {
        let target = Target::around(gl, Texture::cube(gl, side, format)?, [side, side])?;
        target.cube_face(0);
        target.complete()
    }

    /// In the order +x, -x, +y, -y, +z, -z.
    pub fn cube_face(&self, face: u32) -> Canvas {
        self.attach(glow::COLOR_ATTACHMENT0, glow::TEXTURE_CUBE_MAP_POSITIVE_X + face, &self.texture);
        self.canvas()
    }

    pub fn canvas(&self) -> Canvas {
        Canvas { framebuffer: Some(self.framebuffer), viewport: Viewport::of_size(self.size) }
    }

    fn around(gl: &Gl, texture: Texture, size: [u32; 2]) -> Result<Target> {
        let framebuffer = unsafe { gl.create_framebuffer() }.map_err(Error::msg)?;
        Ok(Target { gl: gl.clone(), framebuffer, size, texture, depth: None })
    }

    fn attach(&self, attachment: u32, face: u32, texture: &Texture) {
        self.canvas().bind(&self.gl);
        unsafe { self.gl.framebuffer_texture_2d(glow::FRAMEBUFFER, attachment, face, Some(texture.name), 0) }
    }

    fn complete(self) -> Result<Target> {
        super::check(&self.gl)?;
        let status = unsafe { self.gl.check_framebuffer_status(glow::FRAMEBUFFER) };
        let [width, height] = self.size;
        ensure!(status == glow::FRAMEBUFFER_COMPLETE, "OpenGL cannot draw at {width}x{height} (status {status:#x})");
        Ok(self)
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        unsafe { self.gl.delete_framebuffer(self.framebuffer) }
    }
}

//! RenderPlane: a grid of vertices in one VAO, one VBO and one IBO, drawn with one call.

use std::sync::Arc;

use glow::HasContext;

/// x, y, z, u, v.
pub type PlaneVertex = [f32; 5];

/// The vertex in column `x` and row `z`. The plane is centred in x, and runs from z = 0 to -length.
pub fn vertex(x: u32, z: u32, width: u32, length: f64) -> PlaneVertex {
    let u = f64::from(x) / f64::from(width - 1);
    let v = f64::from(z) / f64::from(width - 1);
    [length * u - length / 2.0, 0.0, -length * v, u, v].map(|value| value as f32)
}

pub fn vertices(width: u32, length: f64) -> Vec<PlaneVertex> {
    let mut vertices = Vec::new();
    for z in 0..width {
        for x in 0..width {
            vertices.push(vertex(x, z, width, length));
        }
    }
    vertices
}

/// Two triangles per cell, counter-clockwise from above.
pub fn indices(width: u32) -> Vec<u32> {
    let mut indices = Vec::new();
    for z in 0..width - 1 {
        for x in 0..width - 1 {
            let left_bottom = x + z * width;
            let left_top = left_bottom + width;
            let right_top = left_top + 1;
            let right_bottom = left_bottom + 1;
            indices.extend([left_top, left_bottom, right_top]);
            indices.extend([left_bottom, right_bottom, right_top]);
        }
    }
    indices
}

pub struct RenderPlane {
    gl: Arc<glow::Context>,
    vao: glow::VertexArray,
    vbo: glow::Buffer,
    ibo: glow::Buffer,
    index_count: i32,
}

impl RenderPlane {
    /// `width` vertices and `length` metres a side. The tutorial has 150 and 60.
    pub fn new(gl: &Arc<glow::Context>, width: u32, length: f64) -> Result<RenderPlane, String> {
        const FLOAT: i32 = size_of::<f32>() as i32;
        let vertices = vertices(width, length);
        let indices = indices(width);
        let vertex_bytes = Vec::from_iter(vertices.as_flattened().iter().flat_map(|number| number.to_ne_bytes()));
        let index_bytes = Vec::from_iter(indices.iter().flat_map(|index| index.to_ne_bytes()));
        // SAFETY: the context is current, and the attributes describe `PlaneVertex`.
        unsafe {
            let vao = gl.create_vertex_array()?;
            let vbo = gl.create_buffer()?;
            let ibo = gl.create_buffer()?;
            gl.bind_vertex_array(Some(vao));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(vbo));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &vertex_bytes, glow::STATIC_DRAW);
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(ibo));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, &index_bytes, glow::STATIC_DRAW);
            gl.enable_vertex_attrib_array(0); // aPos
            gl.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, 5 * FLOAT, 0);
            gl.enable_vertex_attrib_array(1); // aTexCoords
            gl.vertex_attrib_pointer_f32(1, 2, glow::FLOAT, false, 5 * FLOAT, 3 * FLOAT);
            gl.bind_vertex_array(None);
            Ok(RenderPlane { gl: gl.clone(), vao, vbo, ibo, index_count: indices.len() as i32 })
        }
    }

    pub fn draw(&self) {
        // SAFETY: every index is a vertex of this VAO.
        unsafe {
            self.gl.bind_vertex_array(Some(self.vao));
            self.gl.draw_elements(glow::TRIANGLES, self.index_count, glow::UNSIGNED_INT, 0);
            self.gl.bind_vertex_array(None);
        }
    }
}

impl Drop for RenderPlane {
    fn drop(&mut self) {
        // SAFETY: these objects are ours, and the context outlives them.
        unsafe {
            self.gl.delete_vertex_array(self.vao);
            self.gl.delete_buffer(self.vbo);
            self.gl.delete_buffer(self.ibo);
        }
    }
}

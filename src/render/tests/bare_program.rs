//! A vertex shader, untouched, in an OpenGL program with nothing of the laboratory's in it.

use glam::{DMat4, DVec3, DVec4, Vec4, Vec4Swizzles};
use glow::HasContext;

use crate::model::scene::Scene;
use crate::model::waves::Shape;
use crate::render::gl::{Feedback, Gl, Mesh};
use crate::render::pass::CameraMatrices;
use crate::tutorial::plane::PlaneVertex;
use crate::tutorial::water as port;

pub struct BareProgram {
    gl: Gl,
    program: glow::Program,
}

impl BareProgram {
    pub fn new(gl: &Gl, text: &str) -> BareProgram {
        let fragment = port::ShaderFile { name: "empty", text: "#version 330 core\nvoid main() {}" };
        let program = port::compile(gl, &port::ShaderFile { name: text, text }, &fragment).unwrap();
        // SAFETY: the context is current.
        unsafe {
            gl.transform_feedback_varyings(program, &["gl_Position"], glow::INTERLEAVED_ATTRIBS);
            gl.link_program(program);
        }
        BareProgram { gl: gl.clone(), program }
    }

    /// The world position at which `gl_Position` draws each vertex. The port sets the uniforms.
    pub fn run(&self, scene: &Scene, camera: CameraMatrices, vertices: &[PlaneVertex]) -> Vec<DVec3> {
        let mut waves = Vec::new();
        for wave in &scene.waves {
            let Shape::Directional(direction) = wave.shape() else { panic!("a ring") };
            let wavelength = wave.wavelength;
            let amplitude = wave.amplitude;
            let steepness = wave.steepness;
            let speed = wave.actual_speed();
            let phase = wave.phase;
            waves.push(port::Wave { direction, center: None, wavelength, speed, amplitude, steepness, phase });
        }
        // The port sets `A[0]`, which Mesa takes for a plain `A` too.
        // SAFETY: the context is current.
        if unsafe { self.gl.get_uniform_location(self.program, "waveNum") }.is_none() {
            waves.clear();
        }
        let values = port::Scene { waves, k: scene.k, model: DMat4::IDENTITY, view: camera.view };
        let gl = &self.gl;
        port::set_uniforms(gl, self.program, &values, camera.projection, scene.time);
        // SAFETY: the context is current.
        unsafe {
            let at = |name| gl.get_uniform_location(self.program, name);
            gl.uniform_matrix_4_f32_slice(
                at("viewProjection").as_ref(),
                false,
                camera.view_projection().as_mat4().as_ref(),
            );
            gl.uniform_3_f32_slice(at("eye").as_ref(), scene.camera.eye.as_vec3().as_ref());
            gl.vertex_attrib_3_f32(2, 0.0, 1.0, 0.0);
        }
        let mut mesh = Mesh::new(gl, &[3, 2]).unwrap();
        mesh.fill(vertices);
        let count = vertices.len();
        let clips: Vec<[f32; 4]> =
            Feedback::new(gl).unwrap().capture(count, || mesh.draw_points(0..count as u32)).unwrap();
        clips.into_iter().map(|clip| world_position(camera, clip)).collect()
    }
}

impl Drop for BareProgram {
    fn drop(&mut self) {
        // SAFETY: the context is current.
        unsafe { self.gl.delete_program(self.program) }
    }
}

/// Worked out here a second time, so that the test does not lean on `CameraMatrices::unprojection`.
pub fn world_position(camera: CameraMatrices, clip: [f32; 4]) -> DVec3 {
    let mut clip: DVec4 = Vec4::from(clip).as_dvec4();
    let projection = camera.projection;
    if projection.w_axis.w == 0.0 {
        // z follows from w, which has more digits.
        clip.z = projection.w_axis.z - projection.z_axis.z * clip.w;
    }
    (camera.view_projection().inverse() * clip).xyz()
}

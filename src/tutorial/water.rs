//! The water: compile a pair of shaders, and give them their uniforms.

use glam::{DMat4, DVec2};
use glow::HasContext;

/// Metres and seconds. A `DVec2` is (x, z), since y is up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wave {
    /// D, of unit length. Crests travel along -D.
    pub direction: DVec2,
    /// Makes it a circular wave, which needs no direction.
    pub center: Option<DVec2>,
    pub wavelength: f64,
    pub speed: f64,
    pub amplitude: f64,
    pub steepness: f64,
    pub phase: f64,
}

pub struct Scene {
    pub waves: Vec<Wave>,
    /// The sine mode's exponent.
    pub k: f64,
    pub model: DMat4,
    pub view: DMat4,
}

pub struct ShaderFile<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

pub fn compile(gl: &glow::Context, vertex: &ShaderFile, fragment: &ShaderFile) -> Result<glow::Program, String> {
    // SAFETY: the context is current.
    unsafe {
        let program = gl.create_program()?;
        for (stage, file) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, file.text);
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(format!("{} does not compile:\n{}", file.name, gl.get_shader_info_log(shader)));
            }
            gl.attach_shader(program, shader);
            gl.delete_shader(shader); // it lives on in the program
        }
        // For a shader that gives no `layout(location = ...)`.
        gl.bind_attrib_location(program, 0, "aPos");
        gl.bind_attrib_location(program, 1, "aTexCoords");
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            let log = gl.get_program_info_log(program);
            return Err(format!("{} and {} do not link:\n{log}", vertex.name, fragment.name));
        }
        Ok(program)
    }
}

/// Makes `program` the one in use, and sets its uniforms. `time` is in seconds.
pub fn set_uniforms(gl: &glow::Context, program: glow::Program, scene: &Scene, projection: DMat4, time: f64) {
    // SAFETY: the context is current. OpenGL ignores a uniform that the shaders do not have.
    unsafe {
        gl.use_program(Some(program));
        let at = |name: &str| gl.get_uniform_location(program, name);
        gl.uniform_matrix_4_f32_slice(at("projection").as_ref(), false, projection.as_mat4().as_ref());
        gl.uniform_matrix_4_f32_slice(at("view").as_ref(), false, scene.view.as_mat4().as_ref());
        gl.uniform_matrix_4_f32_slice(at("model").as_ref(), false, scene.model.as_mat4().as_ref());
        gl.uniform_1_f32(at("iTime").as_ref(), time as f32);
        gl.uniform_1_f32(at("k").as_ref(), scene.k as f32);
        gl.uniform_1_i32(at("waveNum").as_ref(), scene.waves.len() as i32);
        for (i, wave) in scene.waves.iter().enumerate() {
            let item = |array: &str| at(&format!("{array}[{i}]"));
            let direction = wave.direction.as_vec2();
            let center = wave.center.unwrap_or(DVec2::ZERO).as_vec2();
            gl.uniform_1_f32(item("L").as_ref(), wave.wavelength as f32);
            gl.uniform_1_f32(item("S").as_ref(), wave.speed as f32);
            gl.uniform_1_f32(item("A").as_ref(), wave.amplitude as f32);
            gl.uniform_1_f32(item("Q").as_ref(), wave.steepness as f32);
            gl.uniform_1_f32(item("phase").as_ref(), wave.phase as f32);
            gl.uniform_2_f32(item("D").as_ref(), direction.x, direction.y); // the tutorial's name
            gl.uniform_2_f32(item("direction").as_ref(), direction.x, direction.y);
            gl.uniform_1_i32(item("circular").as_ref(), wave.center.is_some().into());
            gl.uniform_2_f32(item("center").as_ref(), center.x, center.y);
        }
    }
}

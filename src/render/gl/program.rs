//! Shader programs and their uniforms.

use std::cell::RefCell;
use std::collections::BTreeMap;

use glam::{DMat4, DVec2, DVec3, DVec4};
use glow::HasContext;

use super::Gl;

/// The driver's log, by the step that failed.
pub enum BuildError {
    Vertex(String),
    Fragment(String),
    Link(String),
}

pub struct Program {
    gl: Gl,
    name: glow::Program,
    uniforms: BTreeMap<String, Uniform>,
}

struct Uniform {
    location: glow::UniformLocation,
    /// Such as `FLOAT_VEC3`.
    kind: u32,
    is_array: bool,
    /// What its initialiser gave it, or zeros.
    initial: Vec<f64>,
    /// What it was last set to.
    current: RefCell<Vec<f32>>,
}

/// The numbers in one uniform of this type.
fn components(kind: u32) -> usize {
    match kind {
        glow::FLOAT_VEC2 | glow::INT_VEC2 => 2,
        glow::FLOAT_VEC3 | glow::INT_VEC3 => 3,
        glow::FLOAT_VEC4 | glow::INT_VEC4 => 4,
        glow::FLOAT_MAT4 => 16,
        _ => 1,
    }
}

/// Any sampler but a `sampler2D`.
fn is_other_sampler(kind: u32) -> bool {
    use glow::*;
    matches!(kind, SAMPLER_1D | SAMPLER_3D..=SAMPLER_2D_RECT_SHADOW | SAMPLER_1D_ARRAY..=SAMPLER_CUBE_SHADOW)
        || matches!(kind, INT_SAMPLER_1D..=UNSIGNED_INT_SAMPLER_BUFFER)
        || matches!(kind, SAMPLER_2D_MULTISAMPLE..=UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY)
}

impl Program {
    /// `captured` names the vertex outputs for transform feedback.
    pub fn new(gl: &Gl, vertex: &str, fragment: &str, captured: &[&str]) -> Result<Program, BuildError> {
        let mut program = Program::empty(gl).map_err(BuildError::Link)?;
        let name = program.name;
        program.attach(glow::VERTEX_SHADER, vertex).map_err(BuildError::Vertex)?;
        program.attach(glow::FRAGMENT_SHADER, fragment).map_err(BuildError::Fragment)?;
        unsafe {
            gl.transform_feedback_varyings(name, captured, glow::INTERLEAVED_ATTRIBS);
            for (location, attribute) in (0..).zip(["aPos", "aTexCoords", "aNormal"]) {
                // A `layout(location = ...)` in the shader overrides this.
                gl.bind_attrib_location(name, location, attribute);
            }
            gl.link_program(name);
            if !gl.get_program_link_status(name) {
                return Err(BuildError::Link(gl.get_program_info_log(name)));
            }
            let mut sampler_kinds = Vec::new();
            for uniform in (0..gl.get_active_uniforms(name)).filter_map(|i| gl.get_active_uniform(name, i)) {
                // Some drivers list an array without its [0].
                let is_array = uniform.size > 1 || uniform.name.ends_with("[0]");
                program.add_uniform(uniform.name.trim_end_matches("[0]"), uniform.utype, is_array);
                if is_other_sampler(uniform.utype) {
                    // Each sampler starts on unit 0, and two kinds may not share a unit. Every driver has 48.
                    if !sampler_kinds.contains(&uniform.utype) {
                        sampler_kinds.push(uniform.utype);
                    }
                    let index = sampler_kinds.iter().take_while(|kind| **kind != uniform.utype).count();
                    let units = vec![47 - index as i32; uniform.size as usize];
                    program.bind();
                    gl.uniform_1_i32_slice(gl.get_uniform_location(name, &uniform.name).as_ref(), &units);
                }
            }
        }
        Ok(program)
    }

    fn add_uniform(&mut self, name: &str, kind: u32, is_array: bool) {
        let Some(location) = (unsafe { self.gl.get_uniform_location(self.name, name) }) else { return };
        let mut initial = [0.0; 16];
        unsafe { self.gl.get_uniform_f32(self.name, &location, &mut initial) };
        let initial = initial[..components(kind)].iter().map(|x| f64::from(*x)).collect();
        let uniform = Uniform { location, kind, is_array, initial, current: RefCell::default() };
        self.uniforms.insert(name.to_owned(), uniform);
    }

    /// If `name` is one item of an array, such as `heights[2]`, lets it be set by itself.
    pub fn add_array_item(&mut self, name: &str) {
        let Some((array, _)) = name.strip_suffix(']').and_then(|name| name.rsplit_once('[')) else { return };
        if let Some(kind) = self.uniforms.get(array).map(|array| array.kind) {
            self.add_uniform(name, kind, false);
        }
    }

    fn empty(gl: &Gl) -> Result<Program, String> {
        Ok(Program { gl: gl.clone(), name: unsafe { gl.create_program() }?, uniforms: BTreeMap::new() })
    }

    fn attach(&self, stage: u32, source: &str) -> Result<(), String> {
        let gl = &self.gl;
        unsafe {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            gl.attach_shader(self.name, shader);
            let compiled = gl.get_shader_compile_status(shader);
            let result = if compiled { Ok(()) } else { Err(gl.get_shader_info_log(shader)) };
            // It lives on until the program is deleted.
            gl.delete_shader(shader);
            result
        }
    }

    pub fn bind(&self) {
        unsafe { self.gl.use_program(Some(self.name)) }
    }

    /// None for a uniform that the shaders do not use.
    pub fn initial(&self, name: &str) -> Option<&[f64]> {
        Some(&self.uniforms.get(name)?.initial)
    }

    /// Sets a uniform of the bound program. It skips a uniform that is unused, or whose size does not fit.
    pub fn set(&self, name: &str, Value(numbers): &Value) {
        let Some(uniform) = self.uniforms.get(name) else { return };
        let size = components(uniform.kind);
        if numbers.is_empty() || numbers.len() % size != 0 {
            return;
        }
        // An array of which only the first item is used may be listed as a plain uniform.
        let numbers = if uniform.is_array { numbers } else { &numbers[..size] };
        let gl = &self.gl;
        let at = Some(&uniform.location);
        let floats = Vec::from_iter(numbers.iter().map(|number| *number as f32));
        let integers = || Vec::from_iter(numbers.iter().map(|number| *number as i32));
        unsafe {
            match uniform.kind {
                glow::FLOAT | glow::BOOL => gl.uniform_1_f32_slice(at, &floats),
                glow::FLOAT_VEC2 => gl.uniform_2_f32_slice(at, &floats),
                glow::FLOAT_VEC3 => gl.uniform_3_f32_slice(at, &floats),
                glow::FLOAT_VEC4 => gl.uniform_4_f32_slice(at, &floats),
                glow::FLOAT_MAT4 => gl.uniform_matrix_4_f32_slice(at, false, &floats),
                glow::INT | glow::SAMPLER_2D | glow::SAMPLER_2D_SHADOW | glow::SAMPLER_CUBE if !uniform.is_array => {
                    gl.uniform_1_i32(at, numbers[0] as i32)
                }
                glow::UNSIGNED_INT => gl.uniform_1_u32(at, numbers[0] as u32),
                glow::INT_VEC2 => gl.uniform_2_i32_slice(at, &integers()),
                glow::INT_VEC3 => gl.uniform_3_i32_slice(at, &integers()),
                glow::INT_VEC4 => gl.uniform_4_i32_slice(at, &integers()),
                _ => {}
            }
        }
        uniform.current.replace(floats);
    }

    /// The values of all the uniforms that the driver has found a use for.
    pub fn active_values(&self) -> Vec<f32> {
        self.uniforms.values().flat_map(|uniform| uniform.current.borrow().clone()).collect()
    }

    /// Whether the driver has found a use for any attribute.
    pub fn has_active_attributes(&self) -> bool {
        unsafe { self.gl.get_active_attributes(self.name) > 0 }
    }
}

/// The error is the driver's log.
pub fn compile_vertex_shader(gl: &Gl, source: &str) -> Result<(), String> {
    Program::empty(gl)?.attach(glow::VERTEX_SHADER, source)
}

pub fn compile_fragment_shader(gl: &Gl, source: &str) -> Result<(), String> {
    Program::empty(gl)?.attach(glow::FRAGMENT_SHADER, source)
}

impl Drop for Program {
    fn drop(&mut self) {
        unsafe { self.gl.delete_program(self.name) }
    }
}

/// A uniform's numbers, matrices in column order. They become f32 only on their way to the GPU.
#[derive(Clone, Debug)]
pub struct Value(pub Vec<f64>);

macro_rules! value_from {
    ($($type:ty: $numbers:expr),+ $(,)?) => {
        $(impl From<$type> for Value {
            fn from(value: $type) -> Value {
                Value($numbers(value))
            }
        })+
    };
}
value_from! {
    i32: |x: i32| vec![x.into()],
    f64: |x| vec![x],
    DVec2: |v: DVec2| v.to_array().to_vec(),
    DVec3: |v: DVec3| v.to_array().to_vec(),
    DVec4: |v: DVec4| v.to_array().to_vec(),
    DMat4: |m: DMat4| m.to_cols_array().to_vec(),
    Vec<DVec4>: |list: Vec<DVec4>| list.iter().flat_map(DVec4::to_array).collect(),
}

/// Values that several programs share.
#[derive(Clone, Default)]
pub struct Uniforms(pub Vec<(&'static str, Value)>);

impl Uniforms {
    pub fn set(&mut self, name: &'static str, value: impl Into<Value>) {
        self.0.push((name, value.into()));
    }
}

//! The state that all passes share: programs, meshes, and the uniforms and textures from this pane's earlier passes.

use std::rc::Rc;

use anyhow::{Error, Result};

use super::camera::CameraMatrices;
use super::frame::Frame;
use super::light_uniforms::light_uniforms;
use super::maps::is_map_uniform;
use super::points::PointVertex;
use super::programs::{PassProgram, Programs, Variant};
use super::seabed_uniforms::seabed_uniforms;
use super::stages::{FragmentStage, Pass, VertexStage};
use crate::model::scene::{MeshShape, Scene, UniformValue};
use crate::model::shapes::Texels;
use crate::render::gl::{Feedback, Gl, Mesh, Texture, Uniforms, Value};
use crate::shader::{Conventions, Library, OwnUniform, UniformKind};
use crate::tutorial::plane::RenderPlane;

struct CachedPlane {
    size: (u32, f64),
    plane: Rc<RenderPlane>,
    idle_frames: u32,
}

pub struct Gpu {
    pub gl: Gl,
    pub programs: Programs,
    /// The uniforms that every program of this pane gets.
    pub shared: Uniforms,
    /// The number of shared textures. They use the units from 1 on, and unit 0 is kept for creating textures.
    shared_textures: u32,
    /// The texture for a sampler that the scene gives no image.
    black: Texture,
    /// The texture for a map that the scene does not draw. It means no slope, or nothing in a mirror.
    transparent: Texture,
    /// An empty mesh, for shaders with no attributes. A core context still needs a VAO.
    pub blank: Mesh,
    /// The buffer for the rest points whose results are read back.
    pub points: Mesh,
    /// The rest point at the base of each arrow, with one point for each instance.
    pub arrow_feet: Mesh,
    pub feedback: Feedback,
    planes: Vec<CachedPlane>,
}

impl Gpu {
    pub fn new(gl: &Gl, helpers: Library) -> Result<Gpu> {
        Ok(Gpu {
            gl: gl.clone(),
            programs: Programs::new(gl, helpers),
            shared: Uniforms::default(),
            shared_textures: 0,
            black: Texture::of_texels(gl, &Texels { size: [1, 1], channels: 1, is_16_bit: false, bytes: vec![0] })?,
            transparent: Texture::of_texels(
                gl,
                &Texels { size: [1, 1], channels: 4, is_16_bit: false, bytes: vec![0; 4] },
            )?,
            blank: Mesh::new(gl, &[])?,
            points: Mesh::new(gl, &PointVertex::LAYOUT)?,
            arrow_feet: Mesh::per_instance(gl, &PointVertex::LAYOUT)?,
            feedback: Feedback::new(gl)?,
            planes: Vec::new(),
        })
    }

    /// Replaces the last pane's shared uniforms, and forgets its textures.
    pub fn begin(&mut self, frame: &Frame) {
        self.shared_textures = 0;
        self.shared = Uniforms::default();
        self.shared.set("eye", frame.eye());
        self.shared.set("k", frame.scene.k);
        self.shared.set("iTime", frame.scene.time);
        self.shared.set("rippleTile", frame.scene.ripples.clone().unwrap_or_default().tile);
        light_uniforms(frame, &mut self.shared);
        seabed_uniforms(frame, &mut self.shared);
    }

    /// Binds a texture for the passes that follow. Each pane must bind it again, because egui binds its own textures.
    pub fn share_texture(&mut self, sampler: &'static str, texture: &Texture) {
        self.shared_textures += 1;
        texture.bind(self.shared_textures);
        self.shared.set(sampler, self.shared_textures as i32);
    }

    /// Binds the pass's program, and sets each uniform that does not depend on where the base mesh lies.
    pub fn bind(&mut self, pass: &'static Pass, frame: &Frame) -> Result<Rc<PassProgram>> {
        let program = self.programs.bind(Variant::of(pass, frame))?;
        for (name, value) in &self.shared.0 {
            program.set(name, value.clone());
        }
        if pass.displaces() {
            // The frame's inputs are set last, so that its `iTime` replaces the shared one.
            for (name, value) in self.shared.0.iter().chain(&frame.inputs().0) {
                program.fill(name, value);
            }
            program.use_index_attribute(false);
            let Conventions { plane, normal_space, .. } = frame.shaders.vertex.conventions;
            program.raw().set(Conventions::PLANE_UNIFORM, &(plane as i32).into());
            program.raw().set(Conventions::NORMAL_SPACE_UNIFORM, &(normal_space as i32).into());
            let fragment = frame.shaders.fragment.as_ref().filter(|_| pass.fragment == FragmentStage::FromScene);
            let own = [&frame.shaders.vertex].into_iter().chain(fragment).flat_map(|shader| &shader.own_uniforms);
            self.set_own_uniforms(&program, own, frame);
        }
        set_camera(&program, pass, frame, frame.matrices());
        Ok(program)
    }

    /// Sets each user's uniform to the scene's value, or else to its initialiser. Another pane may have changed it.
    fn set_own_uniforms<'a>(&self, program: &PassProgram, own: impl Iterator<Item = &'a OwnUniform>, frame: &Frame) {
        let program = program.raw();
        let mut unit = self.shared_textures;
        for uniform in own {
            let Some(initial) = program.initial(&uniform.name) else { continue };
            let is_map = is_map_uniform(uniform, frame.scene);
            if let Some((_, value)) = self.shared.0.iter().find(|(name, _)| is_map && *name == uniform.name) {
                program.set(&uniform.name, value);
            } else if uniform.kind == UniformKind::Texture {
                let image = frame.textures.iter().find(|(name, _)| *name == uniform.name);
                let texture =
                    image.map_or(if is_map { &self.transparent } else { &self.black }, |(_, texture)| texture);
                unit += 1;
                texture.bind(unit);
                texture.set_repeating(closed_axes(frame.scene));
                program.set(&uniform.name, &(unit as i32).into());
            } else {
                let value = frame.scene.uniforms.get(&uniform.name).filter(|value| fits(value, uniform.kind));
                program.set(&uniform.name, &Value(value.map_or_else(|| initial.to_vec(), UniformValue::numbers)));
            }
        }
    }

    /// Runs the bound screen.vert program over the viewport.
    pub fn cover_viewport(&self) {
        self.blank.draw_instances(3, 1);
    }

    /// The grid of this size. It is uploaded once, and kept for as long as frames use it.
    pub fn plane(&mut self, vertices: u32, length: f64) -> Result<Rc<RenderPlane>> {
        let size = (vertices, length);
        if let Some(cached) = self.planes.iter_mut().find(|cached| cached.size == size) {
            cached.idle_frames = 0;
            return Ok(cached.plane.clone());
        }
        let plane = Rc::new(RenderPlane::new(&self.gl, vertices, length).map_err(Error::msg)?);
        self.planes.push(CachedPlane { size, plane: plane.clone(), idle_frames: 0 });
        Ok(plane)
    }

    pub fn forget_unused_planes(&mut self) {
        const MAX_IDLE_FRAMES: u32 = 3;
        self.planes.retain_mut(|cached| {
            cached.idle_frames += 1;
            cached.idle_frames <= MAX_IDLE_FRAMES
        });
    }
}

/// Gives the bound program a camera.
pub fn set_camera(program: &PassProgram, pass: &Pass, frame: &Frame, mut matrices: CameraMatrices) {
    program.set("viewProjection", matrices.view_projection());
    if !pass.displaces() {
        return;
    }
    program.set("worldToClip", matrices.view_projection());
    program.set("unprojects", i32::from(frame.features.displacement.unprojects));
    if frame.features.displacement.unprojects {
        let (matrix, point) = matrices.unprojection();
        program.set("clipToWorld", matrix);
        program.set("clipOrigin", point);
    } else if pass.vertex != VertexStage::Mode && frame.shaders.vertex.position.is_none() {
        // The shader has no position output. With an identity camera, its `gl_Position` is the world position.
        matrices = CameraMatrices::IDENTITY;
    }
    program.fill("projection", &matrices.projection.into());
    program.fill("view", &matrices.view.into());
    program.fill("viewProjection", &matrices.view_projection().into());
}

/// Whether a uniform of this kind can hold the value.
pub fn fits(value: &UniformValue, kind: UniformKind) -> bool {
    match (value, kind) {
        (UniformValue::File(_), UniformKind::Texture) | (UniformValue::Bool(_), UniformKind::Bool) => true,
        (UniformValue::Number(_), UniformKind::Float) => true,
        (UniformValue::Number(number), UniformKind::Int) => number.fract() == 0.0,
        (UniformValue::Number(number), UniformKind::Uint) => number.fract() == 0.0 && *number >= 0.0,
        (UniformValue::Number(number), UniformKind::Bool) => [0.0, 1.0].contains(number),
        (UniformValue::Vector(numbers), _) => {
            let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
            numbers.len() > 1 && numbers.len() == kind.components() && (are_whole || !kind.holds_whole_numbers())
        }
        _ => false,
    }
}

/// For u and for v: whether the mesh wraps around, so that 1 meets 0.
pub fn closed_axes(scene: &Scene) -> [bool; 2] {
    match &scene.mesh {
        Some(mesh) if mesh.file.is_some() || mesh.shape == MeshShape::Torus => [true, true],
        Some(mesh) if mesh.shape == MeshShape::Sphere => [true, false],
        _ => [false, false],
    }
}

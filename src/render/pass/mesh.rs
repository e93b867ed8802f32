//! A sphere, a torus, a cube or an OBJ file, on the GPU.

use anyhow::Result;

use crate::model::shapes::{Geometry, MeshVertex};
use crate::render::gl::{self, Gl, Mesh};

pub struct GpuMesh {
    pub geometry: Geometry,
    pub triangles: Mesh,
    /// The bases of the arrows: a few evenly spread vertices, one for each instance. Attribute 9 is the vertex's index.
    pub arrow_feet: Mesh,
}

impl GpuMesh {
    pub fn upload(gl: &Gl, geometry: Geometry) -> Result<GpuMesh> {
        let mut triangles = Mesh::new(gl, &MeshVertex::LAYOUT)?;
        triangles.fill(&geometry.vertices);
        triangles.set_indices(&geometry.indices)?;

        let mut feet = Vec::<[f32; 25]>::new();
        for index in geometry.spread_vertices() {
            let mut foot = [index as f32; 25];
            foot[..24].copy_from_slice(bytemuck::cast_slice(&geometry.vertices[index..=index]));
            feet.push(foot);
        }
        let mut arrow_feet = Mesh::per_instance(gl, &[&MeshVertex::LAYOUT[..], &[1]].concat())?;
        arrow_feet.fill(&feet);
        gl::check(gl)?;
        Ok(GpuMesh { geometry, triangles, arrow_feet })
    }

    pub fn vertex_count(&self) -> u32 {
        self.geometry.vertices.len() as u32
    }
}

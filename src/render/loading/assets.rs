//! The images and meshes that a scene names, on the GPU.

use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::last_good::LastGood;
use crate::model::scene::shader_file::{GLTF_ADVICE, GLTF_ENDINGS, has_ending};
use crate::model::scene::{self, Axis, MeshShape, Scene};
use crate::model::shapes::{self, Texels};
use crate::render::gl::{Gl, Texture};
use crate::render::pass::{GpuMesh, ShaderPair};
use crate::shader::{Library, Location, built_in_files};
use crate::support::files::read_long_text;

const MAX_OBJ_MEBIBYTES: u64 = 64;

/// A name in a scene, and that scene's folder.
type Named = (String, Option<PathBuf>);
/// Changes when the file does.
type FileVersion = Option<(Location, Option<(u64, SystemTime)>)>;

#[derive(PartialEq)]
enum MeshSource {
    Shape(MeshShape, u32),
    File(Named, Option<Axis>),
}

pub struct Assets {
    gl: Gl,
    textures: LastGood<Named, (FileVersion, Rc<Texture>)>,
    /// By source and radius.
    meshes: LastGood<(MeshSource, f64), (FileVersion, Rc<GpuMesh>)>,
}

impl Assets {
    pub fn new(gl: &Gl) -> Assets {
        Assets { gl: gl.clone(), textures: LastGood::new(64), meshes: LastGood::new(4) }
    }

    pub fn mark_stale(&mut self) {
        self.textures.mark_stale();
        self.meshes.mark_stale();
    }

    pub fn texture(&mut self, library: &Library, scene: &Scene, name: &str) -> Result<Rc<Texture>> {
        let loaded = self.textures.get((name.to_owned(), scene.folder.clone()), |last| {
            let location = library.locate(name, "png", scene.folder.as_deref())?;
            unless_unchanged(last, &location, || {
                let texels = match &location {
                    Location::Disk(path) | Location::Embedded(path, ..) => {
                        Texels::read(BufReader::new(File::open(path)?))
                    }
                    Location::Library(name) => Texels::read(Cursor::new(built_in_files()[name])),
                };
                Texture::of_texels(&self.gl, &texels?)
            })
        });
        Ok(loaded?.1)
    }

    /// None for a scene with no `[mesh]`.
    pub fn mesh(&mut self, library: &Library, scene: &Scene) -> Result<Option<Rc<GpuMesh>>> {
        let Some(mesh) = &scene.mesh else { return Ok(None) };
        let loaded = self.meshes.get(mesh_key(scene, mesh), |last| {
            let Some(name) = &mesh.file else {
                let generate =
                    || GpuMesh::upload(&self.gl, shapes::generate(mesh.shape, mesh.radius, scene.grid.vertices));
                return last.cloned().map_or_else(|| Ok((None, Rc::new(generate()?))), Ok);
            };
            let location = library.locate(name, "obj", scene.folder.as_deref())?;
            unless_unchanged(last, &location, || {
                let text = match &location {
                    Location::Disk(path) if has_ending(path, &GLTF_ENDINGS) => bail!(GLTF_ADVICE),
                    Location::Disk(path) => read_long_text(path, MAX_OBJ_MEBIBYTES)?,
                    _ => library.open(&location)?.text,
                };
                let mut geometry = shapes::read_obj(&text, mesh.radius)?;
                geometry.turn_up(mesh.up.unwrap_or(Axis::Y));
                GpuMesh::upload(&self.gl, geometry)
            })
        });
        Ok(Some(loaded?.1))
    }

    /// The image of each of the shaders' samplers that has one.
    pub fn textures(
        &mut self,
        library: &Library,
        scene: &Scene,
        shaders: &ShaderPair,
    ) -> Result<Vec<(String, Rc<Texture>)>> {
        let mut textures = Vec::new();
        for own in shaders.each().flat_map(|shader| &shader.own_uniforms) {
            if let Some(file) = own.image_in(scene) {
                textures.push((own.name.clone(), self.texture(library, scene, file)?));
            }
        }
        Ok(textures)
    }

    /// Why this file of the scene's, as it now is, did not load.
    pub fn texture_error(&self, scene: &Scene, name: &str) -> Option<String> {
        self.textures.error(&(name.to_owned(), scene.folder.clone()))
    }

    pub fn mesh_error(&self, scene: &Scene) -> Option<String> {
        self.meshes.error(&mesh_key(scene, scene.mesh.as_ref()?))
    }
}

fn mesh_key(scene: &Scene, mesh: &scene::Mesh) -> (MeshSource, f64) {
    match &mesh.file {
        Some(name) => (MeshSource::File((name.clone(), scene.folder.clone()), mesh.up), mesh.radius),
        None => (MeshSource::Shape(mesh.shape, scene.grid.vertices), mesh.radius),
    }
}

fn unless_unchanged<T>(
    last: Option<&(FileVersion, Rc<T>)>,
    location: &Location,
    load: impl FnOnce() -> Result<T>,
) -> Result<(FileVersion, Rc<T>)> {
    let (shown, size_and_time) = match location {
        Location::Disk(path) | Location::Embedded(path, ..) => {
            (path.display().to_string(), path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok())
        }
        Location::Library(name) => (name.clone(), None),
    };
    let version = Some((location.clone(), size_and_time));
    match last {
        Some(last) if last.0 == version => Ok(last.clone()),
        _ => Ok((version, Rc::new(load().context(shown)?))),
    }
}

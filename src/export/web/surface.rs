//! What a vertex shader runs on in a page: its uniforms, its images, and its plane or mesh.

use std::collections::BTreeMap;
use std::io::Cursor;

use anyhow::Result;
use glam::{DMat4, DVec2};
use serde::Serialize;

use super::assets::{Assets, Image, Mesh, index_in, packed};
use super::sea::Sea;
use crate::export::uniforms::{Values, page_values};
use crate::model::scene::{Grid, Scene};
use crate::model::shapes::Texels;
use crate::model::waves::Placement;
use crate::render::Renderer;
use crate::render::pass::{Frame, closed_axes};
use crate::tutorial::water as port;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Surface {
    /// The program's.
    pub values: Values,
    /// The scene's. They win over the shader's own initialisers.
    uniforms: Values,
    grid: Grid,
    /// Metres, for finite differences.
    step: f64,
    /// Whether FADE takes out the waves that are too short for the mesh.
    is_filtered: bool,
    sea: Option<Sea>,
    textures: BTreeMap<String, Texture>,
    pub mesh: Option<usize>,
    planes: Vec<Plane>,
}

#[derive(Serialize)]
struct Texture {
    image: usize,
    repeats: [bool; 2],
}

/// `before` acts on the vertices before the shader runs, and the shader gets `model`.
#[derive(Serialize)]
pub struct Plane {
    pub before: DMat4,
    pub model: DMat4,
}

impl Plane {
    pub fn of(scene: &Scene, placement: Placement) -> Plane {
        let matrix = placement.matrix(DVec2::ZERO);
        match scene.displaces_in_object_space() {
            true => Plane { before: DMat4::IDENTITY, model: matrix },
            false => Plane { before: matrix, model: DMat4::IDENTITY },
        }
    }
}

impl Assets {
    /// A surface with no mesh of its own: `add_mesh` gives it one.
    pub(super) fn surface(&mut self, renderer: &Renderer, frame: &Frame, spare: port::Wave) -> Result<Surface> {
        let (scene, mut textures) = (frame.scene, BTreeMap::new());
        for own in frame.shaders.each().flat_map(|shader| &shader.own_uniforms) {
            let Some(name) = own.image_in(scene) else { continue };
            let bytes = renderer.library().locate(name, "png", scene.folder.as_deref())?.bytes()?;
            let image = index_in(&mut self.images, image_of(Texels::read(Cursor::new(bytes))?));
            textures.insert(own.name.clone(), Texture { image, repeats: closed_axes(scene) });
        }
        let planes = scene.placements().map(|placement| Plane::of(scene, placement)).collect();
        let mut uniforms =
            Values::from_iter(scene.uniforms.iter().map(|(name, value)| (name.clone(), value.numbers())));
        uniforms.retain(|_, numbers| !numbers.is_empty());
        Ok(Surface {
            values: page_values(frame, spare),
            uniforms,
            grid: scene.grid,
            step: scene.actual_difference_step(),
            is_filtered: scene.filter.is_some() || scene.tiles.is_some(),
            sea: Sea::of(frame),
            textures,
            mesh: None,
            planes,
        })
    }

    pub(super) fn add_mesh(&mut self, renderer: &mut Renderer, scene: &Scene) -> Result<Option<usize>> {
        let Some(mesh) = renderer.measure().mesh(scene)? else { return Ok(None) };
        let mesh = Mesh { vertices: packed(&mesh.geometry.vertices), indices: packed(&mesh.geometry.indices) };
        Ok(Some(index_in(&mut self.meshes, mesh)))
    }
}

/// A browser's own decoder would keep only 8 bits, and may change the colours.
fn image_of(Texels { size, channels, is_16_bit, bytes }: Texels) -> Image {
    let widened = || Vec::from_iter(bytes.iter().map(|level| u16::from(*level) * 257));
    Image { size, channels, texels: if is_16_bit { packed(&bytes) } else { packed(&widened()) } }
}

//! The scene itself.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::optional_tables::*;
use super::{
    Axis, Boat, Camera, Compare, Grid, Lesson, Mesh, ModeName, OutputSpace, Pane, Quality, Role, Space, Theme,
    UniformValue, View, WaveSpec,
};
use crate::model::waves::{Cycle, Mode, Normals, Placement, Ripples, Seabed, Wind};

/// The format that this release writes.
pub const VERSION: u32 = 1;

/// docs/scenes.md describes each key. The default is the `tutorial` scene.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    pub version: u32,
    /// The scene file's, where the files that it names are looked for first.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
    /// For a trial of the checker: where the rest points along the cross-section should go.
    #[serde(skip)]
    pub target: Vec<DVec3>,
    /// For an animation that must loop.
    #[serde(skip)]
    pub cycle: Option<Cycle>,
    /// About how its file is written.
    #[serde(skip)]
    pub file_warnings: Vec<String>,
    /// The water that key D has pinned beside this one.
    #[serde(skip)]
    pub before: Option<Box<Scene>>,
    /// For pinned water: the number under which its shaders are kept.
    #[serde(skip)]
    pub pin: Option<usize>,
    /// A folder, as for `--shaders`.
    pub shaders: Option<String>,
    pub mode: ModeName,
    /// In place of the mode's file.
    pub shader: Option<String>,
    /// Which of the vertex shaders in a JavaScript or HTML file, counted from 1.
    pub shader_number: Option<u32>,
    /// In place of diffuse.frag.
    pub fragment: Option<String>,
    /// Has the program work out the conventions of `shader`, as for one that is opened by its path.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub infer: bool,
    /// These two override what the program measures of a vertex shader.
    pub up: Option<Axis>,
    pub normal_space: Option<OutputSpace>,
    #[serde(with = "crate::support::choices")]
    pub normals: Normals,
    /// Metres, for finite-difference normals on a plane.
    pub difference_step: Option<f64>,
    pub k: f64,
    pub time: f64,
    #[serde(with = "crate::support::choices")]
    pub space: Space,
    #[serde(with = "crate::support::choices")]
    pub view: View,
    #[serde(with = "crate::support::choices")]
    pub compare: Compare,
    pub wireframe: bool,
    pub arrows: bool,
    pub arrows_per_row: u32,
    /// Shows which way each wave's crests go.
    pub travel: bool,
    /// Also shows where each buoy would be if its height were read at its own (x, z).
    pub naive: bool,
    /// The inspector shows the vertex that rests nearest to this point.
    pub inspect: Option<DVec2>,
    /// x, z and the time of the last click on the water.
    pub click: Option<DVec3>,
    pub antialias: bool,
    pub text_scale: f64,
    #[serde(with = "crate::support::choices")]
    pub theme: Theme,
    #[serde(with = "crate::support::choices")]
    pub quality: Quality,
    /// The theme's, where none is given.
    pub background: Option<DVec3>,
    pub grid: Grid,
    pub camera: Camera,
    #[serde(skip_serializing_if = "Sun::is_default")]
    pub sun: Sun,
    #[serde(skip_serializing_if = "Marks::is_default")]
    pub marks: Marks,
    #[serde(rename = "wave")]
    pub waves: Vec<WaveSpec>,
    /// Further copies of the grid.
    #[serde(rename = "plane", skip_serializing_if = "Vec::is_empty")]
    pub planes: Vec<Placement>,
    #[serde(rename = "buoy", skip_serializing_if = "Vec::is_empty")]
    pub buoys: Vec<Buoy>,
    #[serde(rename = "pane", skip_serializing_if = "Vec::is_empty")]
    pub panes: Vec<Pane>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub uniforms: BTreeMap<String, UniformValue>,
    /// By the name of a shader's variable.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub bind: BTreeMap<String, Role>,
    pub mesh: Option<Mesh>,
    pub section: Option<Section>,
    pub wind: Option<Wind>,
    pub ripples: Option<Ripples>,
    pub seabed: Option<Seabed>,
    pub filter: Option<Filter>,
    pub sky: Option<Sky>,
    pub tiles: Option<Tiles>,
    pub boat: Option<Boat>,
    pub foam: Option<Foam>,
    pub reflection: Option<Reflection>,
    pub refraction: Option<Refraction>,
    pub shadows: Option<Shadows>,
    pub prepass: Option<Prepass>,
    pub lesson: Option<Lesson>,
}

impl Default for Scene {
    fn default() -> Self {
        Scene {
            version: VERSION,
            folder: None,
            target: Vec::new(),
            cycle: None,
            file_warnings: Vec::new(),
            before: None,
            pin: None,
            shaders: None,
            mode: Mode::Gerstner.into(),
            shader: None,
            fragment: None,
            shader_number: None,
            infer: false,
            up: None,
            normal_space: None,
            normals: Normals::Tutorial,
            difference_step: None,
            k: 2.5,
            time: 0.0,
            space: Space::World,
            view: View::Lit,
            compare: Compare::Off,
            wireframe: false,
            arrows: false,
            arrows_per_row: 19,
            travel: false,
            naive: false,
            inspect: None,
            click: None,
            antialias: false,
            text_scale: 1.0,
            theme: Theme::Dark,
            quality: Quality::Auto,
            background: None,
            grid: Grid::default(),
            camera: Camera::default(),
            sun: Sun::default(),
            marks: Marks::default(),
            waves: WaveSpec::tutorial_waves(),
            planes: Vec::new(),
            buoys: Vec::new(),
            panes: Vec::new(),
            uniforms: BTreeMap::new(),
            bind: BTreeMap::new(),
            mesh: None,
            section: None,
            wind: None,
            ripples: None,
            seabed: None,
            filter: None,
            sky: None,
            tiles: None,
            boat: None,
            foam: None,
            reflection: None,
            refraction: None,
            shadows: None,
            prepass: None,
            lesson: None,
        }
    }
}

impl Scene {
    /// The grid's placement, then each further plane's.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        [self.grid.placement()].into_iter().chain(self.planes.iter().copied())
    }

    /// A mesh always does. Tiles belong to no object, so they never do.
    pub fn displaces_in_object_space(&self) -> bool {
        self.mesh.is_some() || (self.space == Space::Object && self.tiles.is_none())
    }

    /// The mode whose formulas describe this scene, unless it names a shader, a mode or a mesh of its own.
    pub fn modelled_mode(&self) -> Option<Mode> {
        match self.mode {
            ModeName::Shipped(mode) if self.shader.is_none() && self.mesh.is_none() => Some(mode),
            _ => None,
        }
    }

    /// For commands that use only the f64 model. It fails if that model does not describe the scene.
    pub fn check_is_modelled(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.shaders.is_none(),
            "the scene's `shaders` needs OpenGL: the f64 model knows only the shipped files"
        );
        self.mode.check_among(&[])?;
        let key = if self.mesh.is_some() { "[mesh]" } else { "`shader`" };
        anyhow::ensure!(
            self.modelled_mode().is_some(),
            "the scene's {key} needs OpenGL: the f64 model knows only the three modes, on a plane"
        );
        Ok(())
    }

    /// Whether the vertex shader that shows now is one whose conventions the program works out.
    pub fn infers_conventions(&self) -> bool {
        self.infer && self.shader.is_some()
    }

    /// Changes the grid's length, and moves the camera so that the plane fills as much of the picture as before.
    pub fn resize_plane(&mut self, length: f64) {
        self.camera = self.camera.scaled(length / self.grid.length);
        self.grid.offset *= length / self.grid.length;
        self.grid.length = length;
    }

    /// The tutorial's light comes from straight above, which leaves a mesh's sides black.
    /// So a mesh that takes the plane's place is lit from the camera's side.
    pub fn light_new_mesh(&mut self) {
        if self.mesh.is_some() && self.fragment.is_none() {
            self.uniforms.entry("lightDir".to_owned()).or_insert(UniformValue::Vector(vec![0.45, 0.55, 0.7]));
        }
    }

    /// The `shaders` key, as a path from the working folder.
    pub fn shader_folder(&self) -> Option<PathBuf> {
        Some(self.folder.clone().unwrap_or_default().join(self.shaders.as_ref()?))
    }

    /// What titles and labels call the vertex shader.
    pub fn title(&self) -> &str {
        self.shader.as_deref().unwrap_or(self.mode.title())
    }

    pub fn background(&self) -> DVec3 {
        self.background.unwrap_or(if self.theme == Theme::Light { DVec3::ONE } else { DVec3::new(0.1, 0.1, 0.12) })
    }

    /// A vec3 of `[uniforms]`.
    pub fn uniform_vec3(&self, name: &str) -> Option<DVec3> {
        <[f64; 3]>::try_from(self.uniforms.get(name)?.numbers()).ok().map(DVec3::from)
    }

    /// Toward the sun. A `lightDir` takes the place of `[sun]`, and is kept a degree above the horizon.
    pub fn sun_direction(&self) -> DVec3 {
        let Some(light) = self.uniform_vec3("lightDir").and_then(DVec3::try_normalize) else {
            return self.sun.direction();
        };
        let elevation = light.y.clamp(-1.0, 1.0).asin().to_degrees().max(1.0);
        Sun { elevation, azimuth: light.x.atan2(-light.z).to_degrees() }.direction()
    }

    /// Of the eye-vector correction's sphere. The open sea has no middle, so there it goes along with the eye.
    pub fn sky_centre(&self, eye: DVec2) -> DVec2 {
        if self.tiles.is_some() { eye } else { self.grid.placement().world_point(self.grid.middle()) }
    }

    /// Each name of a file, to read or to change.
    pub fn file_names(&mut self) -> Vec<&mut String> {
        let mut names = Vec::from_iter(self.shader.iter_mut().chain(&mut self.fragment));
        names.extend(self.mesh.iter_mut().flat_map(|mesh| &mut mesh.file));
        for value in self.uniforms.values_mut() {
            if let UniformValue::File(name) = value {
                names.push(name);
            }
        }
        let on_reveal = self.lesson.iter_mut().flat_map(|lesson| &mut lesson.on_reveal);
        for setting in self.panes.iter_mut().flat_map(|pane| &mut pane.set).chain(on_reveal) {
            names.extend(setting.file_name());
        }
        names
    }
}

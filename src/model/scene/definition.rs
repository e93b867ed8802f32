//! The scene itself.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::{DVec2, DVec3};

use crate::model::keys::{Key, MAX_WAVES, table};

use super::optional_tables::*;
use super::{
    Axis, Boat, Camera, Compare, Grid, Lesson, Mesh, ModeName, OutputSpace, Pane, Quality, Role, Space, Theme,
    UniformValue, View, WaveSpec,
};
use crate::model::waves::{Cycle, Mode, Normals, Placement, Ripples, Seabed, Wind, lift};

/// The format that this release writes.
pub const VERSION: u32 = 1;
pub const MAX_BUOYS: usize = 64;

table! {
    /// docs/scenes.md describes each key. The default is the `tutorial` scene.
    Scene {
        version: u32 = VERSION,
        /// The scene file's, where the files that it names are looked for first.
        #[serde(skip)]
        folder: Option<PathBuf> = None,
        /// For a trial of the checker: where the rest points along the cross-section should go.
        #[serde(skip)]
        target: Vec<DVec3> = Vec::new(),
        /// For an animation that must loop.
        #[serde(skip)]
        cycle: Option<Cycle> = None,
        /// About how its file is written.
        #[serde(skip)]
        file_warnings: Vec<String> = Vec::new(),
        /// The water that key D has pinned beside this one.
        #[serde(skip)]
        before: Option<Box<Scene>> = None,
        /// For pinned water: the number under which its shaders are kept.
        #[serde(skip)]
        pin: Option<usize> = None,
        /// A folder, as for `--shaders`.
        shaders: Option<String> = None,
        mode: ModeName = Mode::Gerstner.into(),
        /// In place of the mode's file.
        shader: Option<String> = None,
        /// Which of the vertex shaders in a JavaScript or HTML file, counted from 1.
        shader_number: Option<u32> = None,
        /// In place of diffuse.frag.
        fragment: Option<String> = None,
        /// Has the program work out the conventions of `shader`, as for one that is opened by its path.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        infer: bool = false,
        /// These two override what the program measures of a vertex shader.
        up: Option<Axis> = None,
        normal_space: Option<OutputSpace> = None,
        #[serde(with = "crate::support::choices")]
        normals: Normals = Normals::Tutorial,
        /// Metres, for finite-difference normals on a plane.
        difference_step: Option<f64> = None => Scene::DIFFERENCE_STEP,
        k: f64 = 2.5 => Scene::K,
        time: f64 = 0.0 => Key::TIME,
        #[serde(with = "crate::support::choices")]
        space: Space = Space::World,
        #[serde(with = "crate::support::choices")]
        view: View = View::Lit,
        #[serde(with = "crate::support::choices")]
        compare: Compare = Compare::Off,
        wireframe: bool = false,
        arrows: bool = false,
        arrows_per_row: u32 = 19 => Key::within(2.0..=64.0),
        /// Shows which way each wave's crests go.
        travel: bool = false,
        /// Also shows where each buoy would be if its height were read at its own (x, z).
        naive: bool = false,
        /// The inspector shows the vertex that rests nearest to this point.
        inspect: Option<DVec2> = None => Key::POSITION,
        /// x, z and the time of the last click on the water.
        click: Option<DVec3> = None,
        antialias: bool = false,
        text_scale: f64 = 1.0 => Scene::TEXT_SCALE,
        #[serde(with = "crate::support::choices")]
        theme: Theme = Theme::Dark,
        #[serde(with = "crate::support::choices")]
        quality: Quality = Quality::Auto,
        /// The theme's, where none is given.
        background: Option<DVec3> = None => Key::SHARE,
        grid: Grid = Grid::default() => Key::PLAIN,
        camera: Camera = Camera::default() => Key::PLAIN,
        #[serde(skip_serializing_if = "Sun::is_default")]
        sun: Sun = Sun::default() => Key::PLAIN,
        #[serde(skip_serializing_if = "Marks::is_default")]
        marks: Marks = Marks::default() => Key::PLAIN,
        #[serde(rename = "wave")]
        waves: Vec<WaveSpec> = WaveSpec::tutorial_waves() => Key::list("wave", MAX_WAVES),
        /// Further copies of the grid.
        #[serde(rename = "plane", skip_serializing_if = "Vec::is_empty")]
        planes: Vec<Placement> = Vec::new() => Key::list("plane", 8),
        #[serde(rename = "buoy", skip_serializing_if = "Vec::is_empty")]
        buoys: Vec<Buoy> = Vec::new() => Key::list("buoy", MAX_BUOYS),
        #[serde(rename = "pane", skip_serializing_if = "Vec::is_empty")]
        panes: Vec<Pane> = Vec::new(),
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        uniforms: BTreeMap<String, UniformValue> = BTreeMap::new(),
        /// By the name of a shader's variable.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        bind: BTreeMap<String, Role> = BTreeMap::new(),
        mesh: Option<Mesh> = None => Key::PLAIN,
        section: Option<Section> = None => Key::PLAIN,
        wind: Option<Wind> = None => Key::PLAIN,
        ripples: Option<Ripples> = None => Key::PLAIN,
        seabed: Option<Seabed> = None => Key::PLAIN,
        filter: Option<Filter> = None,
        sky: Option<Sky> = None => Key::PLAIN,
        tiles: Option<Tiles> = None => Key::PLAIN,
        boat: Option<Boat> = None => Key::PLAIN,
        foam: Option<Foam> = None => Key::PLAIN,
        reflection: Option<Reflection> = None => Key::PLAIN,
        refraction: Option<Refraction> = None => Key::PLAIN,
        shadows: Option<Shadows> = None => Key::PLAIN,
        prepass: Option<Prepass> = None,
        lesson: Option<Lesson> = None,
    }
}

impl Scene {
    pub const K: Key = Key::within(1.0..=32.0).log();
    pub const DIFFERENCE_STEP: Key = Key::within(1e-7..=100.0).slider(1e-6..=4.0).log();
    pub const TEXT_SCALE: Key = Key::within(0.5..=3.0);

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

    /// A camera just above the crests at the near edge of the plane, which looks across it. A mesh is seen from its side.
    pub fn eye_level_camera(&self) -> Camera {
        if let Some(mesh) = &self.mesh {
            return Camera { eye: DVec3::Z * 3.0 * mesh.radius, target: DVec3::ZERO, ..Camera::default() };
        }
        let length = self.grid.length;
        let crests = if self.modelled_mode().is_some() { self.surface().height_range()[1] } else { 0.03 * length };
        let [eye, target] = [0.05, -0.6].map(|share| self.grid.placement().world_point(DVec2::Y * share * length));
        Camera { eye: lift(eye, crests + 0.02 * length), target: lift(target, crests / 2.0), ..Camera::default() }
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

//! Scenes to and from TOML.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use toml::{Table, Value};

use super::definition::VERSION;
use super::{Camera, Grid, Mesh, Scene, Setting, WaveSpec};
use crate::support::files::folder_of;

impl Scene {
    /// Reads a scene, applies `settings` over it, and holds the result to the limits.
    pub fn parse(text: &str, settings: &[Setting]) -> Result<Scene> {
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = text.bytes().take(start).filter(|byte| *byte == b'\n').count();
            let quoted: String = text.lines().nth(line).unwrap_or_default().chars().take(60).collect();
            let has_curly_quotes = text.lines().nth(line).is_some_and(|line| line.contains(['“', '”', '„', '‘', '’']));
            let hint = if has_curly_quotes { "; TOML does not accept curly quotes: type straight ones" } else { "" };
            anyhow!("line {}: {}, in {:?}{hint}", line + 1, error.message().trim(), quoted.trim())
        })?;
        Scene::from_value(table.into(), settings)
    }

    pub fn with(&self, settings: &[Setting]) -> Result<Scene> {
        Ok(Scene {
            folder: self.folder.clone(),
            target: self.target.clone(),
            cycle: self.cycle,
            before: self.before.clone(),
            pin: self.pin,
            ..Scene::from_value(Value::try_from(self)?, settings)?
        })
    }

    pub fn to_toml(&self) -> Result<String> {
        Ok(toml::to_string(self)?)
    }

    /// The text to save as `path`, from where the files that it names are still found.
    pub fn to_toml_at(&self, path: &Path) -> Result<String> {
        let mut scene = self.clone();
        let destination = std::path::absolute(folder_of(path))?;
        for name in scene.file_names() {
            let folders = [self.folder.as_deref(), Some(Path::new(""))].into_iter().flatten();
            let Some(found) = folders.map(|folder| folder.join(&*name)).find(|path| path.is_file()) else { continue };
            let found = std::path::absolute(found)?;
            *name = found.strip_prefix(&destination).unwrap_or(&found).to_string_lossy().into_owned();
        }
        if let Some(folder) = self.shader_folder() {
            let folder = std::path::absolute(folder)?;
            let name = folder.strip_prefix(&destination).unwrap_or(&folder).to_string_lossy().into_owned();
            scene.shaders = Some(if name.is_empty() { ".".to_owned() } else { name });
        }
        scene.to_toml()
    }

    pub(super) fn from_value(mut root: Value, settings: &[Setting]) -> Result<Scene> {
        // `--mode` overrides the scene's `shader` key.
        let sets = |key| settings.iter().any(|setting| setting.sets(key));
        if let (true, Value::Table(table)) = (sets("mode") && !sets("shader"), &mut root) {
            table.remove("shader");
        }
        let had_mesh = root.get("mesh").is_some();
        for setting in settings {
            // A change to one wave, or to one coordinate, starts from the default that it changes.
            let waves = default_waves(&root);
            let camera = default_camera(&root);
            let defaults = Scene { waves, camera, background: Some(Scene::default().background()), ..Scene::default() };
            for key in ["wave", "camera", "grid", "background"] {
                if let (true, Value::Table(table)) = (setting.reaches_into(key), &mut root) {
                    table.entry(key).or_insert(Value::try_from(&defaults)?[key].clone());
                }
            }
            setting.apply(&mut root).with_context(|| format!("cannot set {setting}"))?;
        }
        whole_floats_to_integers(&mut root);
        // Before anything else, since a later format's keys would be reported as unknown.
        if let Some(version) = root.get("version").and_then(Value::as_integer).filter(|v| *v != i64::from(VERSION)) {
            bail!("version = {version}, but this gems-water reads version {VERSION}; a newer one may read it");
        }
        let unnamed_waves = root.get("wave").is_none().then(|| default_waves(&root));
        let unnamed_camera = root.get("camera").is_none().then(|| default_camera(&root));
        let mut scene: Scene = serde_path_to_error::deserialize(root.clone()).map_err(|error| {
            let key = error.path().to_string();
            anyhow!("{key}: {}", in_users_words(error.inner().message(), &key))
        })?;
        note_lists_read_as_tables("", &root, &Value::try_from(&scene)?, &mut scene.file_warnings);
        scene.waves = unnamed_waves.unwrap_or(scene.waves);
        scene.camera = unnamed_camera.unwrap_or(scene.camera);
        scene.fragment.take_if(|name| name.is_empty());
        if !had_mesh {
            scene.light_new_mesh();
        }
        scene.check_limits()?;
        Ok(scene)
    }
}

/// For a scene that names no waves: the wind's take the place of the tutorial's.
fn default_waves(root: &Value) -> Vec<WaveSpec> {
    if root.get("wind").is_some() { Vec::new() } else { WaveSpec::tutorial_waves() }
}

fn default_camera(root: &Value) -> Camera {
    let Some(mesh) = root.get("mesh").and_then(|mesh| mesh.clone().try_into::<Mesh>().ok()) else {
        // A shader from elsewhere may need a much smaller plane, so there the camera follows the plane's size.
        let length = root.get("grid").and_then(|grid| grid.get("length")?.clone().try_into::<f64>().ok());
        let length = length.filter(|length| length.is_finite() && root.get("infer") == Some(&Value::Boolean(true)));
        return Camera::default()
            .scaled(length.map_or(1.0, |length| Grid::LENGTH.clamp(length) / Grid::default().length));
    };
    // A radius that is out of range is refused by its own name.
    Camera::facing_mesh(if mesh.radius.is_finite() { Mesh::RADIUS.clamp(mesh.radius) } else { 1.0 })
}

/// Lets `150.0` stand for `150`. Every float key reads an integer too.
fn whole_floats_to_integers(value: &mut Value) {
    match value {
        Value::Float(x) if x.fract() == 0.0 && x.abs() < 1e15 => *value = Value::Integer(*x as i64),
        Value::Array(items) => items.iter_mut().for_each(whole_floats_to_integers),
        Value::Table(table) => table.iter_mut().for_each(|(_, value)| whole_floats_to_integers(value)),
        _ => {}
    }
}

/// `grid = [30, 20]` fills the table's keys in order, which its author may not have meant.
fn note_lists_read_as_tables(key: &str, written: &Value, read: &Value, warnings: &mut Vec<String>) {
    match (written, read) {
        (Value::Array(_), Value::Table(_)) => {
            warnings.push(format!("{key} is a list, and was read as {read}; write it as that table"));
        }
        (Value::Array(written), Value::Array(read)) => {
            for (index, (written, read)) in written.iter().zip(read).enumerate() {
                note_lists_read_as_tables(&format!("{key}[{index}]"), written, read, warnings);
            }
        }
        (Value::Table(written), Value::Table(read)) => {
            for (name, written) in written {
                let key = if key.is_empty() { name.clone() } else { format!("{key}.{name}") };
                if let Some(read) = read.get(name) {
                    note_lists_read_as_tables(&key, written, read, warnings);
                }
            }
        }
        _ => {}
    }
}

fn in_users_words(message: &str, key: &str) -> String {
    let form = match key {
        "camera.eye" | "camera.target" => "expected [x, y, z]",
        "background" => "expected [red, green, blue]",
        "click" => "expected [x, z, time]",
        _ if key == "inspect" || key.contains('.') => "expected [x, z]",
        _ => "expected a table",
    };
    [
        ("unknown field", "unknown key"),
        ("missing field", "missing key"),
        ("there are no fields", "this table has no keys"),
        ("expected f64", "expected a number"),
        ("expected u32", "expected a whole number, 0 or more"),
        ("expected a sequence of 2 f64 values", "expected [x, z]"),
        ("expected a sequence of 3 f64 values", form),
        ("map, expected a sequence", "a table, expected a list: [[double brackets]] in a file, KEY=[{...}] in a flag"),
        ("expected fewer elements in array", form),
    ]
    .iter()
    .fold(message.to_owned(), |message, (theirs, ours)| message.replace(theirs, ours))
}

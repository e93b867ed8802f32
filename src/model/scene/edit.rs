//! Carries an edit of a scene file over to a scene that has been tuned since the file was read.

use anyhow::Result;
use toml::{Table, Value};

use super::Scene;

impl Scene {
    /// This scene, with each key that differs between `old` and `new` as `new` has it.
    pub fn with_edit(&self, old: &Scene, new: &Scene) -> Result<Scene> {
        let table = combine_tables(&table_of(old)?, &table_of(self)?, &table_of(new)?);
        let mut scene = Scene::from_value(table.into(), &[])?;
        scene.folder = new.folder.clone();
        scene.file_warnings = new.file_warnings.clone();
        scene.before = self.before.clone();

        // Some keys make sense only together.
        let shaders = |scene: &Scene| (scene.mode.clone(), scene.shader.clone(), scene.fragment.clone());
        if shaders(old) != shaders(new) {
            (scene.mode, scene.shader, scene.fragment) = shaders(new);
        }
        let view = |scene: &Scene| (scene.camera, scene.boat.as_ref().is_some_and(|boat| boat.chase));
        if view(old) != view(new) {
            scene.camera = new.camera;
            if let Some(boat) = &mut scene.boat {
                (_, boat.chase) = view(new);
            }
        }
        Ok(scene)
    }
}

/// With the tables that a saved file leaves out while they have their defaults.
fn table_of(scene: &Scene) -> Result<Table> {
    let mut table = Table::try_from(scene)?;
    table.insert("sun".to_owned(), Value::try_from(scene.sun)?);
    table.insert("marks".to_owned(), Value::try_from(scene.marks)?);
    table.insert("uniforms".to_owned(), Value::try_from(&scene.uniforms)?);
    table.insert("bind".to_owned(), Value::try_from(&scene.bind)?);
    Ok(table)
}

fn combine_tables(old: &Table, tuned: &Table, new: &Table) -> Table {
    let mut table = Table::new();
    for key in tuned.keys().chain(new.keys().filter(|key| !tuned.contains_key(*key))) {
        let value = match (old.get(key), tuned.get(key), new.get(key)) {
            (Some(old), Some(tuned), Some(new)) => Some(combine(old, tuned, new)),
            (old, tuned, new) if old == new => tuned.cloned(),
            (_, _, new) => new.cloned(),
        };
        table.extend(value.map(|value| (key.clone(), value)));
    }
    table
}

/// Where both have changed one value, the file's edit wins.
fn combine(old: &Value, tuned: &Value, new: &Value) -> Value {
    match (old, tuned, new) {
        _ if old == new => tuned.clone(),
        _ if old == tuned => new.clone(),
        (Value::Table(old), Value::Table(tuned), Value::Table(new)) => combine_tables(old, tuned, new).into(),
        (Value::Array(old), Value::Array(tuned), Value::Array(new)) if old.iter().all(Value::is_table) => {
            combine_lists(old, tuned, new).into()
        }
        _ => new.clone(),
    }
}

/// For a list such as `[[wave]]`, to which both may have added, and from which both may have taken.
fn combine_lists(old: &[Value], tuned: &[Value], new: &[Value]) -> Vec<Value> {
    let tuned_origins = origins(old, tuned);
    let mut list = Vec::new();
    for (item, origin) in new.iter().zip(origins(old, new)) {
        match (origin, tuned_origins.iter().position(|other| *other == origin)) {
            (Some(origin), Some(index)) => list.push(combine(&old[origin], &tuned[index], item)),
            // It was removed in the window.
            (Some(origin), None) if old[origin] == *item => {}
            _ => list.push(item.clone()),
        }
    }
    for (item, origin) in tuned.iter().zip(tuned_origins) {
        if origin.is_none() {
            list.push(item.clone());
        }
    }
    list
}

/// For each of `items`: the index in `old` of the item that it comes from, or None if it was added.
fn origins(old: &[Value], items: &[Value]) -> Vec<Option<usize>> {
    // The pairs that share the most keys are matched first, and of those the nearest.
    let mut pairs = Vec::new();
    for (index, item) in items.iter().enumerate() {
        for (origin, old_item) in old.iter().enumerate() {
            let keys = item.as_table().into_iter().flatten();
            let changes = keys.filter(|(key, value)| old_item.get(key.as_str()) != Some(value)).count();
            pairs.push((changes, index.abs_diff(origin), index, origin));
        }
    }
    pairs.sort();
    let mut origins = vec![None; items.len()];
    let mut is_taken = vec![false; old.len()];
    for (_, _, index, origin) in pairs {
        if origins[index].is_none() && !is_taken[origin] {
            origins[index] = Some(origin);
            is_taken[origin] = true;
        }
    }
    origins
}

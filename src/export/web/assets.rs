//! The files, meshes and images of a page. Each is stored once, and the players name it by its index.

use std::collections::BTreeMap;

use base64::prelude::*;
use serde::Serialize;

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct File {
    pub name: String,
    pub text: String,
    /// A student's work is shared by all the players of a page.
    pub is_work: bool,
}

#[derive(PartialEq, Serialize)]
pub struct Mesh {
    pub vertices: String,
    pub indices: String,
}

#[derive(PartialEq, Serialize)]
pub struct Image {
    pub size: [u32; 2],
    pub channels: usize,
    /// 16 bits for each channel.
    pub texels: String,
}

#[derive(Default, Serialize)]
pub struct Assets {
    pub files: Vec<File>,
    pub meshes: Vec<Mesh>,
    pub images: Vec<Image>,
    /// Many trials use the same points.
    pub points: Vec<String>,
}

impl Assets {
    pub fn add_work(&mut self, starters: &BTreeMap<String, String>, name: &str) -> usize {
        let text = starters.get(name).cloned().unwrap_or_default();
        index_in(&mut self.files, File { name: name.to_owned(), text, is_work: true })
    }
}

/// Adds the item unless the list has it already.
pub fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// Numbers as the player's typed arrays hold them.
pub fn packed<T: bytemuck::Pod>(numbers: &[T]) -> String {
    BASE64_STANDARD.encode(bytemuck::cast_slice(numbers))
}

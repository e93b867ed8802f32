//! The uniforms that the program does not fill, which a scene's `[uniforms]` can set.

use super::declarations::{Declaration, Declarations};
use super::preprocess::text::Line;
use crate::model::scene::{Scene, UniformValue};

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum UniformKind {
    Float,
    Int,
    Bool,
    Vec2,
    Vec3,
    Vec4,
    Uint,
    IVec2,
    IVec3,
    IVec4,
    #[strum(serialize = "sampler2D")]
    Texture,
}

impl UniformKind {
    /// How many numbers it holds.
    pub fn components(self) -> usize {
        match self {
            UniformKind::Texture => 0,
            UniformKind::Float | UniformKind::Int | UniformKind::Uint | UniformKind::Bool => 1,
            UniformKind::Vec2 | UniformKind::IVec2 => 2,
            UniformKind::Vec3 | UniformKind::IVec3 => 3,
            UniformKind::Vec4 | UniformKind::IVec4 => 4,
        }
    }

    pub fn holds_whole_numbers(self) -> bool {
        use UniformKind::*;
        matches!(self, Int | Uint | IVec2 | IVec3 | IVec4)
    }
}

/// A plain uniform, or one element of an array or a struct, such as `waves[0].height`.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnUniform {
    pub name: String,
    pub kind: UniformKind,
    pub has_initialiser: bool,
    /// The uniform's range, from a comment such as `// 0..5`.
    pub range: Option<[f64; 2]>,
    /// The image that a `sampler2D` has while the scene names none.
    pub starting_image: Option<&'static str>,
    /// `file:line`.
    pub place: String,
}

impl OwnUniform {
    /// For a `sampler2D`: the name of its image.
    pub fn image_in<'a>(&self, scene: &'a Scene) -> Option<&'a str> {
        match scene.uniforms.get(&self.name) {
            Some(UniformValue::File(name)) if self.kind == UniformKind::Texture => Some(name),
            _ => self.starting_image,
        }
    }

    /// An `OwnUniform` for each element of this declaration that a scene can set.
    pub fn declared(uniform: &Declaration, line: &Line, all: &Declarations) -> Vec<OwnUniform> {
        let mut elements = Vec::new();
        add_elements(uniform, uniform.name.clone(), all, &mut elements);
        let has_initialiser = uniform.initialiser.is_some();
        let range = range_in(&line.comment);
        let own =
            |(name, kind)| OwnUniform { name, kind, has_initialiser, range, starting_image: None, place: line.place() };
        elements.into_iter().map(own).collect()
    }
}

fn add_elements(variable: &Declaration, name: String, all: &Declarations, elements: &mut Vec<(String, UniformKind)>) {
    /// No driver allows more uniform elements than this.
    const MOST_ELEMENTS: usize = 4096;
    if variable.array.is_some() {
        let item = Declaration { array: None, ..variable.clone() };
        for index in 0..all.length_of(variable).unwrap_or(0).min(MOST_ELEMENTS) {
            if elements.len() < MOST_ELEMENTS {
                add_elements(&item, format!("{name}[{index}]"), all, elements);
            }
        }
    } else if let Some(members) = all.members_of(variable) {
        for member in members {
            add_elements(member, format!("{name}.{}", member.name), all, elements);
        }
    } else if let Ok(kind) = variable.type_name.parse() {
        elements.push((name, kind));
    }
}

fn range_in(comment: &str) -> Option<[f64; 2]> {
    let is_outside = |character: char| !character.is_ascii_digit() && !"+-.e".contains(character);
    let (before, after) = comment.split_once("..")?;
    let low: f64 = before.trim_end().rsplit(is_outside).next()?.parse().ok()?;
    let high: f64 =
        after.trim_start_matches(['.', '=', ' ']).split(is_outside).next()?.trim_end_matches('.').parse().ok()?;
    (low < high && (high - low).is_finite()).then_some([low, high])
}

//! What a file's `#version` line decides before the file is translated to 330: macros and line continuation.

use std::collections::BTreeSet;

use super::tokens::tokens;

/// The extensions of WebGL 1 that are part of 330.
const WEBGL_EXTENSIONS: [&str; 3] = ["GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod", "GL_EXT_frag_depth"];

#[derive(Clone, Copy, PartialEq)]
pub struct Version {
    number: i64,
    profile: Profile,
}

#[derive(Clone, Copy, PartialEq)]
enum Profile {
    Core,
    Compatibility,
    Es,
}

impl Version {
    /// The version that OpenGL assumes for a file with no `#version`.
    pub const UNSTATED: Version = Version { number: 110, profile: Profile::Core };
    /// The version that three.js puts in front of a shader.
    pub const THREE_JS: Version = Version { number: 300, profile: Profile::Es };

    /// The version that `code` states, if it is a `#version` line.
    pub fn stated_by(code: &str) -> Option<Version> {
        let ["#", "version", number, profile @ ..] = &tokens(code)[..] else { return None };
        let profile = match (*number, profile) {
            ("100", _) | (_, ["es"]) => Profile::Es,
            (_, ["compatibility"]) => Profile::Compatibility,
            _ => Profile::Core,
        };
        Some(Version { number: number.parse().ok()?, profile })
    }

    /// Whether a backslash at the end of a line joins the next line to it, even in a comment.
    pub fn continues_lines(self) -> bool {
        self.number >= if self.profile == Profile::Es { 300 } else { 420 }
    }

    /// The number of the line after `#line N`. From 330 on that is N, and in earlier versions it is N + 1.
    pub fn line_after_directive(self, number: i64) -> i64 {
        number + i64::from(self.profile != Profile::Es && self.number < 330)
    }

    /// The value of a macro that a compiler for this version defines. `extensions` are the driver's.
    pub fn macro_value(self, name: &str, extensions: &BTreeSet<String>) -> Option<i64> {
        let is_es = self.profile == Profile::Es;
        let is_defined = match name {
            "__VERSION__" => return Some(self.number),
            "GL_ES" => is_es,
            "GL_core_profile" => !is_es && self.number >= 150,
            "GL_compatibility_profile" => self.profile == Profile::Compatibility,
            "GL_FRAGMENT_PRECISION_HIGH" => is_es || self.number >= 130,
            _ if is_es => self.number == 100 && WEBGL_EXTENSIONS.contains(&name),
            _ => extensions.contains(name),
        };
        is_defined.then_some(1)
    }
}

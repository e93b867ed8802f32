//! What a pass declares: the files that make its program.

#[derive(Debug, PartialEq)]
pub struct Pass {
    pub vertex: VertexStage,
    pub fragment: FragmentStage,
    /// The outputs that transform feedback reads back.
    pub captured: &'static [&'static str],
}

#[derive(Debug, PartialEq)]
pub enum VertexStage {
    File(&'static str),
    /// This file, joined to the water's vertex shader, which it calls as a function.
    AroundMode(&'static str),
    /// The water's vertex shader alone.
    Mode,
}

#[derive(Debug, PartialEq)]
pub enum FragmentStage {
    File(&'static str),
    /// diffuse.frag, or the one that the scene names.
    FromScene,
}

/// One colour: for lines, and for passes that write only depth.
pub const ONE_COLOR: &str = "shared/ink.frag";
/// One triangle over the whole viewport.
pub const SCREEN: &str = "shared/screen.vert";
/// Runs the water's vertex shader, and does nothing else.
pub const MAIN: &str = "shared/main.vert";

/// The scene's two shaders, with nothing added.
pub const AS_WRITTEN: Pass = Pass { vertex: VertexStage::Mode, fragment: FragmentStage::FromScene, captured: &[] };
/// The scene's two shaders, with the vertex shader called from shared/main.vert.
pub const JOINED: Pass = Pass { vertex: VertexStage::AroundMode(MAIN), ..AS_WRITTEN };
/// As `JOINED`, for a fragment shader that reads `vRest`, `vCompression` or `vDepth`.
pub const WITH_INPUTS: Pass = Pass { vertex: VertexStage::AroundMode("shared/with_inputs.vert"), ..AS_WRITTEN };
/// The scene's fragment shader, at one pixel with chosen inputs.
pub const COLOR_SAMPLE: Pass = Pass { vertex: VertexStage::AroundMode("inspect/color_sample.vert"), ..AS_WRITTEN };

impl Pass {
    pub const fn of_files(vertex: &'static str, fragment: &'static str) -> Pass {
        Pass { vertex: VertexStage::File(vertex), fragment: FragmentStage::File(fragment), captured: &[] }
    }

    pub const fn around_mode(vertex: &'static str, fragment: &'static str) -> Pass {
        Pass { vertex: VertexStage::AroundMode(vertex), fragment: FragmentStage::File(fragment), captured: &[] }
    }

    pub fn displaces(&self) -> bool {
        !matches!(self.vertex, VertexStage::File(_))
    }
}

//! What kind of file a shader is.

/// How much a file differs from the program's own shaders. Each kind needs more processing than the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Kind {
    /// A shipped mode, diffuse.frag or shading.frag, byte for byte. The driver gets the file itself.
    Verbatim,
    /// A shipped file, apart from comments and spacing.
    Shipped,
    /// A user's file that needs only preprocessing.
    #[default]
    Native,
    /// A user's file whose dialect or names have been changed to the program's.
    Adapted,
    /// A vertex shader whose axes and outputs may be in any space, so test draws have to measure them.
    Foreign,
}

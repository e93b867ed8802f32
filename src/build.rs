//! The build script. `include_dir!` cannot tell cargo which folders it reads, so this does.

fn main() {
    for folder in [
        "shaders",
        "src/check/exercises/sets",
        "src/export/web/player",
        "src/model/scene/examples",
        "src/course/lessons",
        "src/model/scene/scenes",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
}

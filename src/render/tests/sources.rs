//! The shader files, and the programs made of them.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use strum::VariantArray;

use super::{differing, picture};
use crate::check::EXERCISES;
use crate::model::scene::{Scene, built_in};
use crate::model::waves::{Mode, Normals};
use crate::render::draw::sample_programs::sample_variants;
use crate::render::pass::{Features, Programs, Variant};
use crate::shader::{EXAMPLES, Library, built_in_files};
use crate::testing::{built_in, changed, library_of, released, shipped, with_renderer};

fn every_variant(library: &Library) -> Vec<Variant> {
    let mut variants = Vec::new();
    for &normals in Normals::VARIANTS {
        let everything = Features::everything(normals);
        let mut plain = Features::default();
        plain.displacement.normals = normals;
        plain.displacement.waves = 4;
        let [mut dived, mut plainly_dived] = [everything, plain];
        dived.shading.under_water = true;
        plainly_dived.shading.under_water = true;
        let dives = [dived, plainly_dived].into_iter().filter(|_| normals == Normals::Tutorial);
        for features in dives.chain([everything, plain, Features { mesh: true, ..plain }]) {
            let samples = sample_variants(library, features).unwrap().into_iter();
            variants.extend(samples.filter(|sample| !variants.contains(sample)).collect::<Vec<_>>());
        }
    }
    variants
}

#[test]
fn each_of_the_tutorials_shaders_stands_alone_on_a_projector() {
    for name in Mode::VARIANTS.iter().map(|mode| mode.row().file).chain(["diffuse.frag"]) {
        let text = shipped(name);
        assert!(text.starts_with("#version 330 core") && text.lines().count() <= 60 && text.is_ascii(), "{name}");
        assert!(!text.contains("#include"), "{name}");
    }
}

#[test]
fn the_port_is_short_and_takes_nothing_from_the_rest() {
    let paths = std::fs::read_dir("src/tutorial").unwrap().map(|file| file.unwrap().path());
    let text: String = paths.filter(|path| path.is_file()).map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert!((300..430).contains(&text.lines().count()) && !text.contains("crate::"));
}

#[test]
fn the_shipped_files_a_commented_copy_and_the_joined_files_draw_one_picture() {
    let commented = Mode::VARIANTS.iter().map(|mode| (mode.row().file, shipped(mode.row().file) + "// mine"));
    let commented = Vec::from_iter(commented);
    let (_folder, library) = library_of(&Vec::from_iter(commented.iter().map(|(name, text)| (*name, text.as_str()))));
    with_renderer(|renderer| {
        for (&mode, time) in Mode::VARIANTS.iter().flat_map(|mode| [(mode, 2.5), (mode, 1e6)]) {
            let scene = Scene { mode: mode.into(), time, ..Scene::default() };
            renderer.reload(Library::default()).unwrap();
            assert_eq!(renderer.sources(&scene).unwrap(), [shipped(mode.row().file), shipped("diffuse.frag")]);
            let port = picture(renderer, &scene);

            let wrapped = changed(&scene, &["prepass={}"]);
            assert!(renderer.sources(&wrapped).unwrap()[0].contains("labRunMode"));
            assert_eq!(differing(&port, &picture(renderer, &wrapped), 1), 0, "{mode}");

            renderer.reload(library.clone()).unwrap();
            let [as_written, _] = renderer.sources(&scene).unwrap();
            assert!(!as_written.contains("lab") && !as_written.contains("//"));
            assert_eq!(differing(&port, &picture(renderer, &scene), 0), 0, "{mode}");
        }
    });
}

#[test]
fn joining_keeps_every_line_of_the_modes_arithmetic() {
    with_renderer(|renderer| {
        let [joined, _] = renderer.sources(&built_in("sea")).unwrap();
        let file = shipped("gerstner.vert");
        let (_, main) = file.split_once("void main() {").unwrap();
        for line in main.lines().filter(|line| !line.contains("FADE")) {
            assert!(joined.contains(line.split("//").next().unwrap().trim_end()), "{line}");
        }
    });
}

#[test]
fn every_variant_builds_on_this_driver() {
    with_renderer(|renderer| {
        let mut programs = Programs::new(renderer.gl(), Library::default());
        let errors: Vec<_> =
            every_variant(&Library::default()).into_iter().filter_map(|variant| programs.bind(variant).err()).collect();
        assert!(errors.is_empty(), "{errors:?}");
    });
}

/// Mesa forgives what other drivers do not.
#[test]
#[ignore = "needs glslangValidator; tests/run.sh runs it"]
fn every_variant_passes_the_reference_compiler() {
    let old = ["sine.vert", "gerstner.vert"].map(|name| (name, released(&format!("shaders/{name}"))));
    let (folder, exercises) =
        library_of(&Vec::from_iter(EXERCISES.iter().map(|exercise| (exercise.file, exercise.starter))));
    let (_old_folder, displace_files) = library_of(&old.each_ref().map(|(name, text)| (*name, text.as_str())));
    let mut programs = BTreeSet::new();
    for library in [Library::default(), exercises, displace_files] {
        for sources in every_variant(&library).iter().map(|variant| variant.sources(&library).unwrap()) {
            programs.insert([sources.vertex.source(), sources.fragment.source()]);
        }
    }
    with_renderer(|renderer| {
        let lessons = built_in::LESSONS.iter().flat_map(|lesson| renderer.panes(&built_in(lesson.name)));
        let mut scenes = Vec::from_iter(lessons.map(|(_, pane)| pane).filter(|pane| pane.shader.is_some()));
        scenes.extend(built_in::EXAMPLES.iter().map(|example| built_in(example.name)));
        for scene in scenes {
            programs.extend(
                [scene.clone(), changed(&scene, &["normals=exact"])].map(|scene| renderer.sources(&scene).unwrap()),
            );
        }
    });
    for name in built_in_files().into_keys().filter(|name| name.ends_with(".vert")) {
        if !name.contains('/') || name.starts_with(EXAMPLES) {
            programs.insert([shipped(&name), shipped("diffuse.frag")]);
        }
    }
    // The validator takes long to start. So one run compiles many files, and of the programs with the
    // same declarations only one is linked.
    let mut paths = BTreeMap::new();
    let mut linked = BTreeMap::new();
    for sources in &programs {
        let pair = [0, 1].map(|stage| {
            let path = folder.path().join(format!("{}.{}", paths.len(), ["vert", "frag"][stage]));
            paths.entry(&sources[stage]).or_insert(path).clone()
        });
        let top_level = sources.iter().flat_map(|source| source.lines()).filter(|line| !line.starts_with([' ', '}']));
        linked.insert(BTreeSet::from_iter(top_level), pair);
    }
    for (source, path) in &paths {
        std::fs::write(path, source).unwrap();
    }
    let validate = |command: &mut Command| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    };
    validate(Command::new("glslangValidator").args(paths.values()));
    for pair in linked.values() {
        validate(Command::new("glslangValidator").arg("-l").args(pair));
    }
}

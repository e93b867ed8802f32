//! What earlier releases drew and stored, recorded from them in tests/released.

use glam::DVec3;

use crate::support::{Folder, degrees_between, file_with, released_shader_with};

fn with_old_folder() -> Folder {
    let folder = Folder::new();
    folder.copy_in("tests/released/shaders", "old");
    folder
}

/// `flags` gives the ways to open a scene, by its name.
fn assert_vertices_as_recorded(folder: &Folder, file: &str, count: usize, flags: impl Fn(&str) -> Vec<String>) {
    let recorded = file_with(file, &[]);
    let rows = Vec::from_iter(recorded.lines().skip(1).map(|line| Vec::from_iter(line.split(','))));
    let scenes = Vec::from_iter(rows.chunk_by(|a, b| a[0] == b[0]));
    assert_eq!(scenes.len(), count);
    for rows in scenes {
        for scene in flags(rows[0][0]) {
            let vertices = folder.dump(&format!("{scene} --time 7.5"));
            for row in rows {
                let numbers = Vec::from_iter(row[2..].iter().map(|cell| cell.parse::<f64>().unwrap()));
                let vertex = vertices[row[1].parse::<usize>().unwrap()];
                let metres = vertex.position.distance(DVec3::from_slice(&numbers));
                let degrees = degrees_between(vertex.normal, DVec3::from_slice(&numbers[3..]));
                assert!(metres < 1e-3 && degrees < 0.1, "{scene}: {row:?}, {vertex:?}");
            }
        }
    }
}

#[test]
fn every_scene_has_the_vertices_that_it_had_by_name_and_from_a_saved_copy() {
    let folder = with_old_folder();
    folder.copy_in("tests/released/scenes", "saved");
    let flags = |name: &str| vec![name.to_owned(), format!("saved/{name}.toml --shaders old")];
    assert_vertices_as_recorded(&folder, "tests/released/vertices.csv", 33, flags);
}

/// The folder is from `init --all`, with an edited gerstner.vert and a mode of its own.
#[test]
fn the_scenes_the_shader_folder_and_the_assignment_of_release_9cd7887_open_whole() {
    let folder = Folder::new();
    folder.copy_in("tests/released/9cd7887", "old");
    let flags = |name: &str| vec![format!("old/scenes/{name}.toml --shaders old/shaders")];
    assert_vertices_as_recorded(&folder, "tests/released/9cd7887/vertices.csv", 55, flags);

    let marked = folder.succeed("check --shaders old/shaders --against old/assignment.json");
    assert!(marked.out.matches("passed").count() >= 2 && marked.messages.is_empty(), "{}", marked.messages);
    folder.write("wrong/gerstner.vert", folder.read("old/shaders/gerstner.vert").replace("lift, 0.0)", "0.0, 0.0)"));
    assert!(folder.run("check --shaders wrong --against old/assignment.json").out.contains("level"));

    // Edited copies of the helpers that have changed since.
    let flags = "--shaders old/shaders --set arrows=true";
    let before = folder.render(flags);
    for name in ["inspect/arrows.vert", "shared/rest.glsl", "shared/displaced.glsl"] {
        let name = format!("old/shaders/{name}");
        folder.write(&name, folder.read(&name) + "precision highp float;");
        assert!(folder.render(flags).difference(&before) < 0.002, "{name}");
    }
}

#[test]
fn the_pictures_are_as_they_were_also_with_a_folder_from_the_old_init() {
    let folder = with_old_folder();
    folder.copy_in("tests/released/pictures", "was");
    folder.copy_in("tests/released/scenes", "saved");
    for name in ["tutorial", "seam", "cove", "sea", "circular", "shadows", "tiles"] {
        for shaders in ["", "--shaders old"] {
            let flags =
                format!("saved/{name}.toml {shaders} --time 7.5 --size 192x108 --set lesson={{}} --set lesson=");
            let (mut now, was) = (folder.render(&flags), folder.picture(&format!("was/{name}.png")));
            if name == "sea" {
                // Here the first release wrongly showed far shallows through a crest.
                for row in 39..44 {
                    let masked = row * was.width..row * was.width + 70;
                    now.pixels[masked.clone()].copy_from_slice(&was.pixels[masked]);
                }
            }
            // Drivers round differently, and an outline may move by a pixel.
            let changed = now.difference_over(6, &was);
            assert!(changed < 0.005, "{name} {shaders}: {changed}");
        }
    }
}

#[test]
fn an_old_folders_unedited_helpers_give_way_its_edited_ones_are_used_and_a_gone_one_is_named() {
    let folder = with_old_folder();
    assert_eq!(folder.succeed("check --shaders old").messages, "");
    // The old diffuse.frag has no such uniform.
    assert!(folder.render("--shaders old --set uniforms.waterColor=1,0,0 --mode flat").count([255, 0, 0]) > 10_000);

    let edits = [
        ("shared/main.vert", ("vNormal = vertex.normal;", "vNormal = vertex.normal / PI;"), ""),
        ("diffuse.frag", ("0.196", "0.9"), ""),
        ("inspect/views.vert", ("vertex.position.y", "-vertex.position.y"), "--set view=height"),
        ("inspect/arrows.vert", ("0.8 * arrowSpacing", "3.0 * arrowSpacing"), "--set arrows=true"),
        ("sea/water.vert", ("vRest = vertex.rest", "vRest = 3.0 * vertex.rest"), "cove"),
        ("sea/optics.glsl", ("0.004, 0.043", "0.3, 0.043"), "cove"),
    ];
    for (name, edit, flags) in edits {
        let before = folder.render(&format!("{flags} --shaders old"));
        folder.write(&format!("old/{name}"), released_shader_with(name, &[edit]));
        assert!(folder.render(&format!("{flags} --shaders old")).difference(&before) > 0.02, "{name}");
        folder.write(&format!("old/{name}"), released_shader_with(name, &[]));
    }

    folder.write("old/shared/get_wave.glsl", released_shader_with("shared/get_wave.glsl", &[("0.5 /", "0.4 /")]));
    let messages = folder.succeed("dump --shaders old").messages;
    assert!(
        messages.contains("get_wave.glsl is edited, but no longer used") && messages.lines().count() == 1,
        "{messages}"
    );
}

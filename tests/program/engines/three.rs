//! The demos run in Chromium with the npm package, and waves.js under Node.

use std::process::Command;

use super::{SCENES, Sample, TIMES, assert_agree, assert_shows_a_box_on_water, exported, numbers, succeed};
use crate::support::{Folder, file_with, project_file, shader_with};

/// A new three.js project, with the two files and the five lines of docs/export.md.
fn write_new_project(folder: &Folder) {
    let manual = file_with("docs/export.md", &[]);
    let lines = manual.split("```js\n").nth(1).unwrap().split("```").next().unwrap();
    let (once, each_frame) = lines.split_once("// In every frame:\n").unwrap();
    assert_eq!(once.lines().chain(each_frame.lines()).count(), 5);
    let program = format!(
        "import * as THREE from 'three';
        const renderer = new THREE.WebGLRenderer(), scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera(45, 16 / 9);
        renderer.setSize(640, 360);
        document.body.replaceChildren(renderer.domElement);
        const boat = new THREE.Mesh(new THREE.BoxGeometry(4, 4, 4), new THREE.MeshBasicMaterial({{ color: 'orange' }}));
        scene.add(boat.translateZ(-30));
        camera.position.set(0, 25, 10);
        camera.lookAt(boat.position);
        {once}
        renderer.setAnimationLoop((milliseconds) => {{
            const seconds = milliseconds / 1000;
            {each_frame}
            renderer.render(scene, camera);
        }});"
    );
    folder.succeed("export shaded shaded --to three");
    for file in ["water.js", "waves.js", "index.html", "package.json"] {
        folder.write(&format!("new/{file}"), folder.read(&format!("shaded/{file}")));
    }
    folder.write("new/demo.js", program);
}

#[test]
#[ignore = "needs Chromium and Node; tests/run.sh runs it"]
fn the_demos_agree_with_probe_and_draw_the_laboratorys_water() {
    let folder = exported("three");
    write_new_project(&folder);
    let own = shader_with("sine.vert", &[("aPos", "rest"), ("// Key 2", "// `${1}` Key 2"), ("2.0 * a", "3.0 * a")]);
    folder.write("mine/gerstner.vert", own);
    let pictures = [
        ("tuned", "--set fragment=shading.frag --set uniforms.deepColor=0.2,0,0 --normals exact"),
        ("flat", "--mode flat"),
        ("own", "--shaders mine --set grid.offset=9,4 --set grid.rotation=30 --set uniforms.waterColor=0,1,0"),
        ("image", "height-map --set antialias=false"),
    ];
    let mut node = Command::new("node");
    node.arg(project_file("tests/browser/three.js")).current_dir(folder.path("")).args(["new", "2"]);
    for (name, flags) in pictures {
        let messages = folder.succeed(&format!("export {name} --to three {flags}")).messages;
        assert_eq!(messages.contains("left out: waves.js"), ["own", "image"].contains(&name), "{messages}");
        node.args([name, "2"]);
    }
    for (name, _) in SCENES {
        node.args(TIMES.iter().flat_map(|seconds| [name.to_owned(), seconds.to_string()]));
    }
    succeed(&mut node);

    for (name, _) in SCENES {
        for seconds in TIMES {
            let rows = folder.read(&format!("{name}-{seconds}.txt"));
            assert_agree(&folder, name, seconds, &Vec::from_iter(rows.lines().map(|row| Sample::new(&numbers(row)))));
        }
    }
    for picture in ["new-2.png", "rings-10.25.png"] {
        assert_shows_a_box_on_water(&folder.picture(picture));
    }
    for (name, flags) in pictures {
        let expected = folder.render(&format!("{flags} --time 2 --size 640x360"));
        // The demo has smooth edges, and a box.
        let share = folder.picture(&format!("{name}-2.png")).difference_over(12, &expected);
        assert!(share < 0.02, "{name}: {share}");
    }
}

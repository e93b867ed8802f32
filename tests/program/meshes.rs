//! Displacing what is not a plane.

use glam::DVec3;

use crate::support::{Folder, csv_rows, degrees_between};

/// Each vertex's rest position, position and normal.
fn dump(folder: &Folder, arguments: &str) -> Vec<[DVec3; 3]> {
    let rows = csv_rows(&folder.succeed(&format!("dump {arguments}")).out, "rest_x,rest_z,u,v,x,y,z,nx,ny,nz,rest_y");
    rows.iter()
        .map(|row| [DVec3::new(row[0], row[10], row[1]), DVec3::from_slice(&row[4..]), DVec3::from_slice(&row[7..])])
        .collect()
}

/// examples/sphere.vert's normal at time 0, where the rest normal at a point is `normal_at`.
fn true_normal(rest: DVec3, normal_at: impl Fn(DVec3) -> DVec3) -> DVec3 {
    let moved = |p: DVec3| p + normal_at(p) * 1.5 * (0.7 * p).map(f64::sin).element_product();
    let (first, second) = normal_at(rest).any_orthonormal_pair();
    let [first, second] = [first, second].map(|way| moved(rest + way * 1e-5) - moved(rest - way * 1e-5));
    first.cross(second).normalize()
}

#[test]
fn finite_difference_normals_are_within_3_degrees_on_every_mesh_poles_and_seam_included() {
    let folder = Folder::new();
    folder.succeed("dump sphere --set uniforms.height=0 --set grid.vertices=101 -o ball.obj");
    let bare = folder
        .read("ball.obj")
        .lines()
        .filter(|line| !line.starts_with("vn"))
        .map(|line| Vec::from_iter(line.split(' ').map(|word| word.split('/').next().unwrap())).join(" ") + "\n")
        .collect::<String>();
    folder.write("bare.obj", format!("\u{feff}{}", bare.replace('\n', "\r\n")));

    let torus = |p: DVec3| (p - p.with_y(0.0).normalize() * 7.0).normalize();
    let cube = |p: DVec3| DVec3::AXES[p.abs().max_position()] * p[p.abs().max_position()].signum();
    let meshes: [(&str, &dyn Fn(DVec3) -> DVec3); 5] = [
        ("shape=sphere", &DVec3::normalize),
        ("shape=torus", &torus),
        ("shape=cube", &cube),
        ("file=ball.obj", &DVec3::normalize),
        ("file=bare.obj", &DVec3::normalize),
    ];
    for (mesh, normal_at) in meshes {
        for normals in ["finite-difference", "exact"] {
            let mut vertices = dump(&folder, &format!("sphere --set mesh.{mesh} --normals {normals}"));
            // On a cube's edge the position does not say which face a vertex belongs to.
            vertices.retain(|[rest, ..]| {
                mesh != "shape=cube" || rest.abs().to_array().iter().filter(|x| **x > 5.77).count() == 1
            });
            let worst = vertices
                .iter()
                .map(|[rest, _, normal]| degrees_between(*normal, true_normal(*rest, normal_at)))
                .fold(0.0, f64::max);
            println!("{mesh} {normals}: {worst:.2} degrees");
            assert!(vertices.len() > 5000 && worst < 3.0, "{mesh} {normals}: {worst}");
        }
    }
}

#[test]
fn a_displacement_by_uv_is_whole_across_the_seam_and_at_the_poles() {
    let by_uv = "float phi = 6.2831853 * aTexCoords.x, ring = sin(3.1415927 * aTexCoords.y);\nvec3 pos = aPos + aNormal * ring * sin(phi);";
    let edits = [
        ("vec3 pos = aPos + aNormal * height * wave.x * wave.y * wave.z;", by_uv),
        ("uniform mat4", "in vec2 aTexCoords;\nuniform mat4"),
    ];
    let folder = Folder::with_shaders(&[("sphere.vert", crate::support::shader_with("examples/sphere.vert", &edits))]);
    for [rest, position, normal] in dump(&folder, "sphere --shaders mine") {
        // That is r = 10 - x / 10, whose gradient is known.
        let outward = rest / 10.0;
        let expected = outward * position.length() + (DVec3::X - outward * outward.x);
        assert!(
            (position.length() - (10.0 - outward.x)).abs() < 1e-4 && degrees_between(normal, expected) < 0.5,
            "{rest}"
        );
    }
}

#[test]
fn views_wireframe_arrows_and_shadows_work_on_a_mesh_and_other_parts_say_that_they_do_not() {
    let folder = Folder::new();
    let mut seen = vec![folder.render("sphere")];
    let low_sun = "shadows.range=15 --set uniforms.height=3";
    let settings = [
        "view=normals",
        "view=height",
        "view=uv",
        "view=compression",
        "wireframe=true",
        "arrows=true",
        "uniforms.height=3",
        low_sun,
    ];
    for setting in settings {
        let picture = folder.render(&format!("sphere --set {setting}"));
        assert!(seen.iter().all(|earlier| picture.difference_over(8, earlier) > 0.005), "{setting}");
        seen.push(picture);
    }
    let run = folder.succeed("render sphere --set tiles={} --set boat={} --size 320x180 -o a.png");
    assert!(run.messages.contains("a mesh is drawn without [tiles], [boat]") && folder.picture("a.png") == seen[0]);
    // The shipped flat.vert knows only a plane's normal, so the mesh's is measured.
    assert!(
        dump(&folder, "--mode flat --set mesh={}")
            .iter()
            .all(|[rest, _, normal]| degrees_between(*rest, *normal) < 0.1)
    );
}

#[test]
fn a_broken_or_oversized_mesh_is_named_with_its_cause() {
    let folder = Folder::new();
    folder.write("broken.obj", "v 0 0 0\nv 1 0\n");
    std::fs::File::create(folder.path("huge.obj")).unwrap().set_len((64 << 20) + 1).unwrap();
    for (file, cause) in [
        ("broken.obj", "broken.obj: line 2"),
        ("huge.obj", "over the limit of 64 MiB"),
        ("none.obj", "there is no file none.obj"),
    ] {
        folder.run(&format!("render sphere --set mesh.file={file} -o a.png")).assert_fails(1, cause);
    }
}

#[test]
fn a_solid_keeps_its_y_and_its_sides_are_lit() {
    let folder = Folder::new();
    folder.write(
        "sway.vert",
        "#version 330 core
        in vec3 aPos, aNormal; out vec3 vNormal; uniform mat4 projection, view, model; uniform float iTime;
        void main() {
            float h = 0.1 * aPos.y + 0.6;
            vec3 p = aPos;
            p.x += h * h * sin(iTime);
            vNormal = normalize(aNormal - vec3(0.0, 0.2 * h * sin(iTime) * aNormal.x, 0.0));
            gl_Position = projection * view * model * vec4(p, 1.0);
        }",
    );
    let cube = "--set mesh.shape=cube --set grid.vertices=21";
    for [rest, position, _] in dump(&folder, &format!("sway.vert {cube} --time 1")) {
        let sway = (0.1 * rest.y + 0.6).powi(2) * 1_f64.sin();
        assert!(position.distance(rest + DVec3::X * sway) < 1e-3, "{rest}: {position}");
    }
    let run = folder.succeed(&format!("check sway.vert {cube}"));
    assert!(run.out.contains("passed  normal") && !run.messages.contains("warning"), "{}{}", run.out, run.messages);
    for source in ["sway.vert", "--mode flat"] {
        let picture = folder.render(&format!("{source} {cube} --time 1 --set background=1,1,1"));
        // On the outline, a back face can win one pixel from the front face that it shares an edge with.
        let dark = picture.pixels.iter().filter(|pixel| pixel[2] < 30).count();
        assert!(dark <= 2, "{source}: {dark}");
    }
}

#[test]
fn a_grid_from_a_z_up_editor_gets_the_key_that_lays_it_down() {
    let folder = Folder::new();
    folder.write("grid.obj", "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4");
    let grid = "--mode flat --set mesh.file=grid.obj";
    let messages = |flags| folder.succeed(&format!("dump {grid} {flags}")).messages;
    assert!(messages("").contains("stands upright") && messages("").contains("--set mesh.up=z"));
    assert_eq!(messages("--set mesh.up=z") + &messages("--set mesh.up=y"), "");
    for [rest, _, normal] in dump(&folder, &format!("{grid} --set mesh.up=z")) {
        assert!(rest.y == 0.0 && degrees_between(normal, DVec3::Y) < 0.1, "{rest}: {normal}");
    }
}

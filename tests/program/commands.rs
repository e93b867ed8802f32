//! What each command writes.

use std::io::Read;
use std::process::Stdio;

use crate::support::{FLAT_WATER, Folder};

#[test]
fn the_three_modes_differ_and_flat_water_is_the_tutorials_blue() {
    let folder = Folder::new();
    let [flat, sine, gerstner] = ["flat", "sine", "Gerstner"].map(|mode| folder.render(&format!("--mode {mode}")));
    let background = flat.pixels[0];
    assert_eq!(flat.count(FLAT_WATER) + flat.count(background), 320 * 180);
    assert!(flat.count(FLAT_WATER) > 10_000 && flat.difference(&sine) > 0.15 && sine.difference(&gerstner) > 0.15);
    assert!(folder.render("") == gerstner);
    for picture in [sine, gerstner] {
        let (rows, last) = (picture.pixels.chunks(320).enumerate(), 179);
        let mut border = rows.flat_map(|(y, row)| if y % last == 0 { row.to_vec() } else { vec![row[0], row[319]] });
        assert!(border.all(|pixel| pixel == background), "the camera shows the whole plane");
    }
}

#[test]
fn every_listed_scene_prints_and_renders() {
    let folder = Folder::new();
    let list = folder.succeed("scenes").out;
    let names: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(names.len() > 30 && ["tutorial", "cove", "sea"].iter().all(|name| names.contains(name)));
    folder.write("gone.vert", "#version 330 core\nvoid main() { gl_Position = vec4(0.0, -1e5, 0.0, 1.0); }");
    for name in names {
        folder.write("copy.toml", folder.succeed(&format!("scenes {name}")).out);
        let few = "--set grid.vertices=3";
        assert_eq!(
            folder.succeed(&format!("dump copy.toml {few}")).out,
            folder.succeed(&format!("dump {name} {few}")).out
        );
        // With its vertices thrown out of sight, all that is left is what is not water.
        let gone = "--set shader=gone.vert --set fragment=diffuse.frag --set pane=[] --set buoy=[] --set section={} --set section=";
        let [water, no_water] =
            ["", gone].map(|flags| folder.render(&format!("copy.toml --set lesson={{}} --set lesson= {flags}")));
        assert!(water.difference_over(12, &no_water) > 0.1, "{name} shows next to no water");
        assert!(
            // The lines between four panes are 1,080 pixels.
            water.count([0; 3]) < 1200 || folder.read("copy.toml").contains("wireframe"),
            "{name} has black patches"
        );
        if folder.read("copy.toml").contains("[lesson]") {
            assert!(folder.render("copy.toml --size 480x360").count([17, 19, 25]) > 20_000, "{name} has no card");
        }
    }
}

#[test]
fn every_view_and_overlay_is_a_scene_setting() {
    let folder = Folder::new();
    let settings = "view=lit view=normals view=normal-error view=height view=compression view=uv compare=modes \
        compare=normals wireframe=true arrows=true normals=rest buoy=[{size=9}]";
    let mut seen = Vec::new();
    for setting in settings.split_whitespace() {
        let picture = folder.render(&format!("--set {setting}"));
        assert!(seen.iter().all(|earlier| picture.difference(earlier) > 0.002), "{setting}");
        seen.push(picture);
    }
}

#[test]
fn render_writes_labels_legends_plots_and_the_inspector() {
    let folder = Folder::new();
    let text_pixels = |flags: &str| {
        let pixels = folder.render(&format!("--size 800x450 --set wave=[] {flags}")).pixels;
        pixels.iter().filter(|[red, green, blue]| *red > 150 && red == green && red == blue).count()
    };
    assert_eq!(text_pixels(""), 0);
    for setting in ["compare=modes", "view=normal-error", "section={}", "inspect=0,-9", "lesson.title=Hello"] {
        assert!(text_pixels(&format!("--set {setting}")) > 5, "{setting}");
    }
}

#[test]
fn frames_are_the_stills_at_their_times() {
    let folder = Folder::new();
    folder.succeed("render sea --time -2 --frames 3 --fps 4 --size 160x90 -o moving.png");
    folder.succeed("render sea --time -2 --frames 3 --fps 4 --size 160x90 -o frame-%04d.png");
    let frames = folder.frames("moving.png");
    assert_eq!(folder.names(), ["frame-0000.png", "frame-0001.png", "frame-0002.png", "moving.png"]);
    assert!(frames.len() == 3 && frames[0] != frames[2] && frames[2] == folder.picture("frame-0002.png"));
    assert!(frames[2] == folder.render("sea --time -1.5 --size 160x90"));
}

#[test]
fn dump_writes_buffer_order_as_csv_and_obj() {
    let folder = Folder::new();
    let grid = "--mode flat --set grid.vertices=2 --set grid.offset=1e6,0.00001";
    let csv = folder.succeed(&format!("dump {grid}")).out;
    let second =
        "1000030.000000,0.000010,1.000000,0.000000,1000030.000000,0.000000,0.000010,0.000000,1.000000,0.000000";
    assert_eq!((csv.lines().count(), csv.lines().nth(2)), (5, Some(second)));
    assert!(folder.succeed(&format!("dump {grid} -o a.csv")).out.is_empty() && folder.read("a.csv") == csv);

    folder.succeed(&format!("dump {grid} --cpu -o a.obj"));
    let obj = folder.read("a.obj");
    let obj = obj.strip_prefix("# ").and_then(|rest| rest.split_once('\n')).unwrap().1;
    assert!(obj.starts_with("v 999970.000000 0.000000 0.000010\nvn 0.000000 1.000000 0.000000\n"));
    assert!(obj.ends_with("f 3//3 1//1 4//4\nf 1//1 2//2 4//4\n") && obj.lines().count() == 10);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut child = folder.command("dump --cpu").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_scene_as_editors_save_it_reads_the_same_and_flags_win() {
    let text = "mode = \"sine\" # é\ntime = 3.0\n";
    let folder = Folder::with_scene(text);
    let clean = folder.probe("scene.toml --at 1,2");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [windows.into_bytes(), utf16, b"mode = 'Sine' # \xe9\ntime = 3".to_vec()] {
        folder.write("saved.toml", saved);
        assert_eq!(folder.probe("saved.toml --at 1,2"), clean);
    }
    assert_eq!(folder.probe("scene.toml --mode gerstner --time 0 --at 1,2"), folder.probe("--at 1,2"));
}

#[test]
fn init_copies_the_shaders_and_never_overwrites() {
    let folder = Folder::new();
    folder.write("mine/sine.vert", "my work");
    assert!(folder.succeed("init mine").messages.contains("kept 1"));
    assert_eq!(folder.read("mine/sine.vert"), "my work");
    assert_eq!(folder.read("mine/gerstner.vert"), include_str!("../../shaders/glsl/gerstner.vert"));
    assert!(folder.render("cove --shaders mine") == folder.render("cove"));
    assert_eq!(folder.path("mine").read_dir().unwrap().count(), 4);

    folder.succeed("init all --all");
    assert!(folder.path("all/sea/water.frag").exists() && folder.render("cove --shaders all") == folder.render("cove"));
    folder.succeed("init examples --examples");
    folder.write("examples/flag.frag", folder.read("examples/flag.frag").replace("0.1, 0.35, 0.75", "1.0, 0.0, 0.0"));
    assert!(folder.render("examples/height-map.toml") == folder.render("height-map"));
    assert!(folder.render("examples/flag.toml").difference(&folder.render("flag")) > 0.05);
}

#[test]
fn bench_checks_its_answers_and_reports_as_json() {
    let report: serde_json::Value = serde_json::from_str(&Folder::new().succeed("bench tutorial --json").out).unwrap();
    assert!(report["renderer"].is_string() && report["results"][0]["name"] == "tutorial");
    assert!(["ours_ms", "baseline_ms", "ratio"].iter().all(|key| report["results"][0][key].as_f64().unwrap() > 0.0));
    let row = &report["results"][0];
    assert!([&row["spread"][0], &row["ratio"], &row["spread"][1]].map(|x| x.as_f64().unwrap()).is_sorted());
}

#[test]
fn text_that_is_not_utf_8_opens_with_a_warning() {
    let folder = Folder::new();
    folder.write("old.toml", b"[lesson]\ntitle = 'H\xf6he'");
    let messages = folder.succeed("render old.toml --size 8x8 -o a.png").messages;
    assert_eq!(messages, "warning: old.toml has characters that cannot be read; save it as UTF-8\n");
}

#[test]
fn doctor_tries_each_pass_and_ends_with_a_verdict() {
    let folder = Folder::new();
    let report = folder.succeed("doctor").out;
    assert!(["renderer", "texture size", "sin and cos", "shadows"].iter().all(|name| report.contains(name)));
    assert!(
        report.matches(" ok\n").count() >= 23 && report.lines().last().unwrap().starts_with("verdict: READY"),
        "{report}"
    );
    if cfg!(target_os = "linux") {
        let mut command = folder.command("doctor");
        let run = crate::support::Run::of(
            command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "none").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"),
        );
        assert!(
            run.status == Some(1) && run.out.ends_with("verdict: NOT READY\n") && run.messages.contains("OpenGL 3.3")
        );
    }
}

#[test]
fn waves_that_fade_fast_enough_to_fold_are_warned_of() {
    let folder = Folder::new();
    let sudden = folder.succeed("probe --set seabed.calm_depth=0.1 --at -18.848701,-36.032579");
    assert!(
        sudden.messages.contains("crests can loop")
            && folder.succeed("probe --set seabed={} --at 0,0").messages.is_empty()
    );
    assert!(gems_water::Water::from_toml("seabed.calm_depth = 0.1").unwrap().crests_can_loop(0.0));
    for scene in ["cove", "sea"] {
        assert!(!gems_water::Water::open(scene).unwrap().crests_can_loop(0.0));
    }
}

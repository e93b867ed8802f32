//! Bad input and bad surroundings: one clear message, the right exit status, and nothing lost.

use crate::support::Folder;

#[test]
fn wrong_usage_exits_with_2() {
    let cases = [
        ("render", "--output"),
        ("render -o a.jpg", ".png"),
        ("render -o a.png --size 8193x10", "8192"),
        ("render -o a.png --size 0x0", "WxH"),
        ("render -o a.png --frames 10001", "10000"),
        ("render -o a.png --fps 0", "0.01 to 600"),
        ("dump --mode wavy", "flat, sine, gerstner"),
        ("dump --set k", "KEY=VALUE"),
        ("probe --at 3", "two numbers"),
        ("bench quick", "many-waves"),
    ];
    for (arguments, cause) in cases {
        Folder::new().run(arguments).assert_fails(2, cause);
    }
}

#[test]
fn bad_files_exit_with_1_and_leave_the_output_as_it_was() {
    let folder = Folder::with_scene("[grid]\nvertices = 1");
    folder.write("old.png", "precious");
    folder.write("mine/gerstner.vert", "not GLSL");
    let cases = [
        ("render scene.toml -o old.png", "scene.toml: grid.vertices = 1 is out of range: allowed are 2 to 2048"),
        ("render nowhere.toml -o old.png", "nowhere.toml is neither a file nor a built-in scene"),
        ("render --shaders mine -o old.png", "gerstner.vert:1"),
        ("render --shaders mine --frames 2 -o old.png", "gerstner.vert:1"),
        ("render --shaders nowhere -o old.png", "gems-water init nowhere"),
        ("render -o nowhere/new.png", "choose a file in a folder that you can write to"),
        ("probe --set mode=sin --at 0,0", "not one of flat, sine, gerstner"),
        ("probe sphere --at 0,0", "several surfaces above one point"),
        ("dump flag --cpu", "needs OpenGL"),
        ("render --set shader=flg -o old.png", "there is no file flg; built in are click-ripples.vert"),
        ("probe --at 0,1e8", "out of range"),
        ("scenes nowhere", "gems-water scenes"),
        ("init old.png", "cannot make the folder"),
    ];
    for (arguments, cause) in cases {
        folder.run(arguments).assert_fails(1, cause);
    }
    assert_eq!(folder.names(), ["mine", "old.png", "scene.toml"]);
    assert_eq!(folder.read("old.png"), "precious");
}

#[test]
fn an_interrupted_render_leaves_the_old_file() {
    let folder = Folder::new();
    folder.succeed("render --size 8x8 -o film.png");
    let old = folder.picture("film.png");
    let mut child = folder.command("render --frames 10000 -o film.png").spawn().unwrap();
    let begun = || folder.names().iter().any(|name| folder.path(name).metadata().is_ok_and(|file| file.len() > 1000));
    crate::support::wait_for("the film to be begun", begun);
    assert_eq!(child.try_wait().unwrap(), None, "the render ended before it was interrupted");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(folder.picture("film.png") == old);
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::process::Command;

    use crate::support::{Folder, PROGRAM, Run};

    fn without_display(folder: &Folder, arguments: &str) -> Command {
        let mut command = folder.command(arguments);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    #[test]
    fn with_no_display_the_window_points_to_render_and_render_works() {
        let folder = Folder::new();
        Run::of(&mut without_display(&folder, "cove")).assert_fails(1, "gems-water render cove -o water.png");
        assert_eq!(Run::of(&mut without_display(&folder, "render -o water.png")).status, Some(0));
        assert_eq!(folder.picture("water.png").pixels.len(), 1280 * 720);
    }

    #[test]
    fn with_no_opengl_the_remedy_is_given_and_the_cpu_commands_work() {
        let folder = Folder::new();
        let run =
            |arguments| Run::of(without_display(&folder, arguments).env("__EGL_VENDOR_LIBRARY_FILENAMES", "none"));
        run("render -o a.png").assert_fails(1, "OpenGL 3.3 is not available: update the graphics driver");
        assert_eq!([run("probe --at 0,0").status, run("dump --cpu").status], [Some(0); 2]);
    }

    #[test]
    fn a_missing_library_is_named_with_its_package() {
        let folder = Folder::new();
        folder.write("libxkbcommon-x11.so.0", "");
        let mut command = without_display(&folder, "");
        let run = Run::of(command.env("DISPLAY", "unused").env("LD_LIBRARY_PATH", folder.path("")));
        run.assert_fails(1, "is missing; on Debian or Ubuntu: sudo apt install lib");
    }

    /// The caps are on memory and on processor time, so a busy machine does not fail this.
    #[test]
    fn input_past_each_limit_is_refused_within_2_gb_and_one_second() {
        let folder = Folder::new();
        folder.write("waves.toml", "[[wave]]\nwavelength = 1\namplitude = 1\n".repeat(25_000));
        folder.write("deep.toml", format!("k = {}", "[".repeat(500_000)));
        folder.write("big.toml", "#".repeat((1 << 20) + 1));
        folder.write("mine/sine.vert", "/".repeat((1 << 20) + 1));
        let files =
            [("waves.toml", "at most 64"), ("deep.toml", "line 1"), ("big.toml", "1 MiB"), ("/dev/zero", "1 MiB")];
        let settings = "grid.vertices=2049 grid.vertices=4000000000 grid.length=100001 k=33 time=1.1e9 camera.fov=171 \
            grid.offset=0,1.1e7 wave.0.wavelength=0.0009 wave.0.amplitude=10001 wave.0.steepness=11 wind.count=4000000000 \
            ripples.count=65 tiles.cells=100000 tiles.range=1e9 tiles.edge=1e-9 boat.wake=1e9 seabed.radius=0";
        let settings = settings.split_whitespace().map(|setting| (format!("--set {setting}"), "out of range"));
        let files = files
            .into_iter()
            .chain([("--shaders mine --mode sine", "1 MiB")])
            .map(|(file, cause)| (file.to_owned(), cause));
        for (arguments, cause) in settings.chain(files) {
            let script = format!("ulimit -v 2000000; ulimit -t 1; exec \"$0\" render {arguments} -o a.png");
            Run::of(Command::new("sh").args(["-c", &script, PROGRAM]).current_dir(folder.path("")))
                .assert_fails(1, cause);
        }
    }
}

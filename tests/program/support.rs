//! Running the binary in an empty folder, and reading what it writes.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::{Command, Output};

use glam::{DVec2, DVec3};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gems-water");
pub const FLAT_WATER: [u8; 3] = [50, 88, 167];

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub messages: String,
}

/// A row of `dump`.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub rest: DVec2,
    pub position: DVec3,
    pub normal: DVec3,
}

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// With `text` as scene.toml.
    pub fn with_scene(text: &str) -> Folder {
        let folder = Folder::new();
        folder.write("scene.toml", text);
        folder
    }

    /// With these files in mine/.
    pub fn with_shaders(files: &[(&str, impl AsRef<[u8]>)]) -> Folder {
        let folder = Folder::new();
        for (name, contents) in files {
            folder.write(&format!("mine/{name}"), contents);
        }
        folder
    }

    /// Copies a folder of the project's, with all that is in it.
    pub fn copy_in(&self, from: &str, to: &str) {
        for entry in project_file(from).read_dir().unwrap().map(Result::unwrap) {
            let [from, to] = [from, to].map(|folder| format!("{folder}/{}", entry.file_name().display()));
            match entry.path().is_dir() {
                true => self.copy_in(&from, &to),
                false => self.write(&to, fs::read(entry.path()).unwrap()),
            }
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn succeed(&self, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(0), "{arguments}: {}", run.messages);
        run
    }

    pub fn dump(&self, arguments: &str) -> Vec<Vertex> {
        // A mesh has one more column.
        let text = self.succeed(&format!("dump {arguments}")).out.replacen(",rest_y", "", 1);
        let rows = csv_rows(&text, "rest_x,rest_z,u,v,x,y,z,nx,ny,nz");
        Vec::from_iter(rows.iter().map(|row| Vertex {
            rest: DVec2::from_slice(row),
            position: DVec3::from_slice(&row[4..]),
            normal: DVec3::from_slice(&row[7..]),
        }))
    }

    pub fn probe(&self, arguments: &str) -> Vec<Vec<f64>> {
        csv_rows(&self.succeed(&format!("probe {arguments}")).out, "x,z,y,nx,ny,nz,rest_x,rest_z,residual")
    }

    pub fn render(&self, arguments: &str) -> Picture {
        let size = if arguments.contains("--size") { "" } else { "--size 320x180" };
        self.succeed(&format!("render {arguments} {size} -o picture.png"));
        self.picture("picture.png")
    }

    pub fn picture(&self, name: &str) -> Picture {
        self.frames(name).remove(0)
    }

    pub fn frames(&self, name: &str) -> Vec<Picture> {
        let mut reader = png::Decoder::new(Cursor::new(fs::read(self.path(name)).unwrap())).read_info().unwrap();
        let count = reader.info().animation_control.map_or(1, |animation| animation.num_frames);
        Vec::from_iter((0..count).map(|_| {
            let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
            let frame = reader.next_frame(&mut rgb).unwrap();
            let pixels = rgb.chunks(frame.color_type.samples()).map(|pixel| [pixel[0], pixel[1], pixel[2]]);
            Picture { width: frame.width as usize, pixels: pixels.collect() }
        }))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [out, messages] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        // A test that reads only the output would not notice a panic or a signal after that output.
        if command.get_program() == PROGRAM {
            assert!(matches!(status.code(), Some(0..=2)), "{command:?} crashed with {status}: {messages}");
        }
        Run { status: status.code(), out, messages }
    }

    pub fn assert_fails(&self, status: i32, cause: &str) {
        assert!(self.status == Some(status) && self.messages.contains(cause), "{:?}: {}", self.status, self.messages);
        assert!(self.out.is_empty() && self.messages.contains("error: "), "{}", self.messages);
    }
}

impl Picture {
    pub fn count(&self, color: [u8; 3]) -> usize {
        self.pixels.iter().filter(|pixel| **pixel == color).count()
    }

    /// The share of the pixels that differ by more than rounding.
    pub fn difference(&self, other: &Picture) -> f64 {
        self.difference_over(1, other)
    }

    pub fn difference_over(&self, levels: u8, other: &Picture) -> f64 {
        let differ = |(a, b): &(&[u8; 3], &[u8; 3])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > levels);
        assert_eq!((self.width, self.pixels.len()), (other.width, other.pixels.len()));
        self.pixels.iter().zip(&other.pixels).filter(differ).count() as f64 / self.pixels.len() as f64
    }
}

pub fn csv_rows(text: &str, header: &str) -> Vec<Vec<f64>> {
    assert_eq!(text.lines().next(), Some(header));
    text.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

pub fn degrees_between(a: DVec3, b: DVec3) -> f64 {
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}

/// A file of the project's.
pub fn project_file(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A shipped shader with each `(from, to)` replaced.
pub fn shader_with(name: &str, edits: &[(&str, &str)]) -> String {
    file_with(&format!("shaders/glsl/{name}"), edits)
}

/// The same for the first release's, whose modes are `displace` files.
pub fn released_shader_with(name: &str, edits: &[(&str, &str)]) -> String {
    file_with(&format!("tests/released/shaders/{name}"), edits)
}

pub fn file_with(name: &str, edits: &[(&str, &str)]) -> String {
    let shipped = fs::read_to_string(project_file(name)).unwrap();
    edits.iter().fold(shipped, |text, (from, to)| {
        assert!(text.contains(from), "{name} has no {from:?}");
        text.replace(from, to)
    })
}

/// The deadline is far off, since it is only there to end a test that hangs.
#[track_caller]
pub fn wait_for(what: &str, mut done: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !done() {
        assert!(start.elapsed().as_secs() < 60, "gave up waiting for {what}");
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
}

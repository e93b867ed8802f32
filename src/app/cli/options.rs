//! The flags that several commands share.

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use clap::Args;

use crate::check::exercises::exercises;
use crate::check::{Assignment, Exercise, ExerciseSet};
use crate::course::quote_warnings;
use crate::model::scene::{ModeName, Scene, Setting, Source};
use crate::model::waves::Normals;
use crate::render::Renderer;
use crate::render::diagnostics::{Diagnostics, Fit};
use crate::render::gl::Headless;
use crate::shader::{Library, Location};
use crate::support::choices::Choice;
use crate::support::files::{note_input, tell, warn_all};

#[derive(Args)]
pub struct SceneOptions {
    /// A scene file (.toml), a vertex shader, or a built-in name from `gems-water scenes`
    #[arg(default_value = "tutorial")]
    pub scene: PathBuf,
    /// flat, sine, gerstner, or NAME for a NAME.vert in the --shaders folder
    #[arg(long)]
    mode: Option<ModeName>,
    /// tutorial, exact, finite-difference or rest
    #[arg(long, value_parser = Normals::named)]
    normals: Option<Normals>,
    /// The scene's time
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true)]
    time: Option<f64>,
    /// Change any scene key: grid.vertices=30, wave.0.amplitude=2, "sky={}" to add a table, sky= to remove it
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Setting>,
    /// In place of SCENE: a trial that `check` names, with your curve over the target
    #[arg(long, value_name = "STEP/TRIAL", conflicts_with = "scene")]
    trial: Option<String>,
    #[command(flatten)]
    pub assignment: AssignmentOptions,
}

#[derive(Args)]
pub struct AssignmentOptions {
    /// A file from `gems-water assign`, in place of the built-in exercises
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
    /// The assignment stays open, because its trials name temporary files that are deleted when it closes.
    #[arg(skip)]
    opened: OnceCell<Rc<Assignment>>,
}

impl AssignmentOptions {
    /// Without --against, it is the exercises that `is_wanted` chooses in the first call.
    pub fn homework(&self, is_wanted: impl Fn(&Exercise) -> bool) -> Result<Rc<Assignment>> {
        if let Some(homework) = self.opened.get() {
            return Ok(homework.clone());
        }
        let homework = self.against.as_deref().map_or_else(|| exercises(is_wanted), Assignment::open)?;
        Ok(self.opened.get_or_init(|| Rc::new(homework)).clone())
    }
}

/// Which exercises earn marks, besides exercises 1 to 5.
#[derive(Args)]
#[group(conflicts_with = "against")]
pub struct MarkedSets {
    /// Also count the five exercises in shading.frag
    #[arg(long)]
    shading: bool,
    /// Also count the four exercises in chapter.frag
    #[arg(long)]
    chapter: bool,
    /// Also count the seven challenges
    #[arg(long)]
    challenges: bool,
}

impl MarkedSets {
    pub fn has(&self, exercise: &Exercise) -> bool {
        match exercise.set {
            ExerciseSet::Waves => true,
            ExerciseSet::Shading => self.shading,
            ExerciseSet::Chapter => self.chapter,
            ExerciseSet::Challenges => self.challenges,
        }
    }
}

impl SceneOptions {
    /// An unknown `--mode` is wrong usage, like a bad value for any other flag.
    pub fn check_mode(&self, shaders: &ShaderOptions, scene: &Scene) -> Result<()> {
        if let Some(mode @ ModeName::Own(_)) = &self.mode
            && let Err(error) = mode.check_among(shaders.with_folder_of(scene).library()?.own_modes())
        {
            return Err(clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("--{error}\n")).into());
        }
        Ok(())
    }

    /// With an assignment and no scene, its first trial.
    pub fn source(&self) -> Result<Source> {
        if self.trial.is_none() && (self.assignment.against.is_none() || self.scene != Path::new("tutorial")) {
            return Source::named(&self.scene);
        }
        let homework = self.assignment.homework(|_| true)?;
        let name = self.trial.as_ref().unwrap_or(&homework.tasks[0].steps[0].name);
        Ok(Source::Trial(Box::new(homework.trial_scene(name)?)))
    }

    pub fn is_about_homework(&self) -> bool {
        self.trial.is_some() || self.assignment.against.is_some()
    }

    pub fn settings(&self) -> Vec<Setting> {
        let flags = [
            ("mode", self.mode.as_ref().map(|mode| mode.to_string().into())),
            ("normals", self.normals.map(|normals| normals.to_string().into())),
            ("time", self.time.map(toml::Value::Float)),
        ];
        let given = flags.into_iter().filter(|(_, value)| value.is_some());
        self.set.iter().cloned().chain(given.map(|(key, value)| Setting::new(key, value))).collect()
    }

    pub fn load_quietly(&self, shaders: &ShaderOptions) -> Result<Scene> {
        let scene = shaders.load(&self.source()?, &self.settings())?;
        self.check_mode(shaders, &scene)?;
        Ok(scene)
    }

    pub fn load(&self, shaders: &ShaderOptions) -> Result<Scene> {
        let scene = self.load_quietly(shaders)?;
        warn_all(&scene.warnings());
        Ok(scene)
    }
}

#[derive(Args, Default)]
pub struct ShaderOptions {
    /// A folder from `gems-water init`; a file that it lacks comes from the built-in set
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
    /// The renderer that `load` has used. It is kept, so that nothing is compiled twice.
    #[arg(skip)]
    started: Cell<Option<Offscreen>>,
}

/// Fields drop in order, so the renderer goes before its context.
pub struct Offscreen {
    pub renderer: Renderer,
    /// A shader that was opened by its path draws no water. A warning has said why.
    pub is_blank: bool,
    _context: Headless,
}

impl ShaderOptions {
    /// Without the flag, the scene's `shaders` key names the folder.
    pub fn with_folder_of(&self, scene: &Scene) -> ShaderOptions {
        ShaderOptions { shaders: self.shaders.clone().or(scene.shader_folder()), ..ShaderOptions::default() }
    }

    /// A shader that is opened by its path gets a scene that fits it.
    pub fn load(&self, source: &Source, settings: &[Setting]) -> Result<Scene> {
        let scene = source.load(settings)?;
        if !source.is_shader() {
            return Ok(scene);
        }
        let mut offscreen = self.offscreen_with_folder_of(&scene)?;
        let fit = Fit::of(&mut offscreen.renderer, source, settings);
        self.started.set(Some(offscreen));
        warn_all(fit.warning.as_slice());
        fit.note().into_iter().for_each(tell);
        source.load(&[&fit.settings, settings].concat())
    }

    pub fn offscreen_with_folder_of(&self, scene: &Scene) -> Result<Offscreen> {
        self.started.take().map_or_else(|| self.with_folder_of(scene).offscreen(), Ok)
    }

    pub fn library(&self) -> Result<Library> {
        Library::read(self.shaders.as_deref())
    }

    pub fn offscreen(&self) -> Result<Offscreen> {
        let library = self.library()?;
        let context = Headless::new()?;
        Ok(Offscreen { renderer: Renderer::new(&context.gl, library)?, is_blank: false, _context: context })
    }

    /// Also checks the scene's shaders and files. An error ends the command, and warnings are printed.
    pub fn offscreen_for(&self, scene: &Scene) -> Result<Offscreen> {
        let mut offscreen = self.offscreen_with_folder_of(scene)?;
        let mut diagnostics = Diagnostics::of(&mut offscreen.renderer, scene);
        diagnostics.warnings.extend(quote_warnings(scene, offscreen.renderer.library()));
        offscreen.is_blank = diagnostics.is_blank;
        diagnostics.report()?;
        Ok(offscreen)
    }

    /// The same for a command that only reads vertices back, which a broken fragment shader does not stop.
    pub fn offscreen_for_vertices(&self, scene: &Scene) -> Result<Offscreen> {
        let mut offscreen = self.offscreen_with_folder_of(scene)?;
        let scene = scene.unsplit();
        let renderer = &mut offscreen.renderer;
        renderer.measure().capture(&scene, scene.grid.placement(), 0..1)?;
        let mut diagnostics = Diagnostics::of(renderer, &scene);
        if renderer.check_drawable(&scene).is_err() {
            diagnostics.other_errors.append(&mut diagnostics.errors);
        }
        diagnostics.report()?;
        Ok(offscreen)
    }
}

/// No output may replace an image that the scene uses, even in a pane or an answer that is not shown.
pub fn note_files_of(scene: &Scene, renderer: &mut Renderer) {
    let mut paths = renderer.loader.files_of(scene);
    // A sampler that the scene does not set has an image too.
    for control in renderer.measure().controls(&scene.unsplit()).unwrap_or_default() {
        if let Some(name) = control.uniform.image_in(scene)
            && let Ok(Location::Disk(path)) = renderer.library().locate(name, "png", scene.folder.as_deref())
        {
            paths.push(path);
        }
    }
    paths.iter().for_each(|path| note_input(path));
}

pub fn parse_size(text: &str) -> Result<[u32; 2], String> {
    const MAX_SIDE: u32 = 8192;
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or(format!("expected WxH, such as 1280x720, with sides from 1 to {MAX_SIDE}"))
}

/// A path that ends in one of `extensions`, in any case.
pub fn path_ending_in(text: &str, extensions: &[&str]) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let fits = extensions.iter().any(|wanted| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted)));
    if fits { Ok(path) } else { Err(format!("the name must end in .{}", extensions.join(" or ."))) }
}

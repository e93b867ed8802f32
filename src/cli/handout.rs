//! `gems-water handout`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::ProgressIterator;

use super::options::{ShaderOptions, path_ending_in, report};
use super::screenshot::screenshot;
use crate::diagnostics::Diagnostics;
use crate::files::{encode_png, tell, warn_all, write_text};
use crate::lessons::{Card, handout};
use crate::overlay::Overlay;
use crate::scene::{Lesson, Scene, Source, Theme, built_in};

const PICTURE: [u32; 2] = [1120, 448];

#[derive(Args)]
pub struct Arguments {
    /// A folder of your own lessons, in place of the built-in course
    folder: Option<PathBuf>,
    /// The page
    #[arg(short, long, value_name = "F.html", value_parser = |text: &str| path_ending_in(text, &["html", "htm"]))]
    output: PathBuf,
    /// With the answers, and what they add to the pictures
    #[arg(long)]
    answers: bool,
    #[command(flatten)]
    shaders: ShaderOptions,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (title, sources) = match &arguments.folder {
        Some(folder) => {
            let name = std::path::absolute(folder)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
            (name, Source::all_in(folder)?)
        }
        None => ("Water by vertex displacement".to_owned(), built_in::LESSONS.iter().map(Source::BuiltIn).collect()),
    };
    // All are read first, so that a broken one is named at once.
    let scenes = sources.iter().map(|source| source.load(&[])).collect::<Result<Vec<_>>>()?;
    let mut offscreen = arguments.shaders.offscreen()?;
    let renderer = &mut offscreen.renderer;
    let (mut overlay, mut entries) = (Overlay::new(renderer.gl())?, Vec::new());
    for (source, mut scene) in sources.iter().zip(scenes).progress() {
        warn_all(&scene.file_warnings);
        // A scene that is no lesson still gets its picture.
        let lesson = scene.lesson.get_or_insert_with(|| Lesson { title: source.to_string(), ..Lesson::default() });
        lesson.reveal = arguments.answers;
        let scene = Scene { theme: Theme::Light, text_scale: 1.2, ..scene.as_shown() };
        report(Diagnostics::of(renderer, &scene)).with_context(|| source.to_string())?;

        let card = Card::of(&scene, renderer).with_context(|| format!("{source}: its answer removes the lesson"))?;
        let image = screenshot(renderer, &mut overlay, &Scene { lesson: None, ..scene }, PICTURE)?;
        let mut png = Vec::new();
        encode_png(&mut png, image.size, &image.rgb)?;
        entries.push(handout::Entry { card, name: source.to_string(), png });
    }
    write_text(&arguments.output, &handout::html(&title, &entries))?;
    tell(format_args!("wrote {} lessons to {}", entries.len(), arguments.output.display()));
    Ok(())
}

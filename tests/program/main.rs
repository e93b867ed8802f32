//! The program as users run it. These tests need no EGL, so they work wherever OpenGL does.

mod accuracy;
mod as_written;
mod cases;
mod challenges;
mod checker;
mod class;
mod commands;
mod conventions;
mod course;
mod downloads;
mod earned_marks;
#[cfg(target_os = "linux")]
mod engines;
mod export;
mod failures;
mod file_names;
mod gradebooks;
mod homework;
mod imports;
#[cfg(target_os = "linux")]
mod limits;
mod lost_work;
mod meshes;
mod opening;
mod own_inputs;
mod pages;
#[allow(dead_code, reason = "the unit tests use the rest")]
#[path = "../support/random_scenes.rs"]
mod random_scenes;
mod released;
mod self_check;
mod shaders;
mod shading;
mod slides;
mod support;
#[cfg(target_os = "linux")]
mod window;

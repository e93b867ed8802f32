//! Water by vertex displacement, after GPU Gems chapter 1 by Mark Finch. Keys 1, 2 and 3 choose the
//! vertex shader, and Esc quits.
//!
//! Read `Screen::open`, then `Screen::draw`: they make their OpenGL calls in the order they happen.

mod plane;
mod scene;
mod water;

use std::error::Error;
use std::num::NonZeroU32;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use glam::dcamera::rh::proj::opengl::perspective;
use glow::HasContext;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::HasWindowHandle;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

use plane::RenderPlane;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Fallible<()> {
    let mut app = App { screen: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

/// Fields drop in order, so the GL objects go before their context, and the window goes last.
struct Screen {
    plane: RenderPlane,
    programs: Vec<glow::Program>,
    mode: usize,
    scene: water::Scene,
    start: Instant,
    gl: Arc<glow::Context>,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    window: Window,
}

impl Screen {
    fn open(event_loop: &ActiveEventLoop) -> Fallible<Screen> {
        // 1. A window with a depth buffer, in the simplest pixel format that the GPU offers.
        let attributes = Window::default_attributes().with_inner_size(LogicalSize::new(1280, 720));
        let template = ConfigTemplateBuilder::new().with_depth_size(24);
        let (window, config) =
            DisplayBuilder::new().with_window_attributes(Some(attributes)).build(event_loop, template, |configs| {
                let simplest = configs.min_by_key(|config| (!config.hardware_accelerated(), config.num_samples()));
                simplest.expect("glutin has already refused an empty list")
            })?;
        let window = window.ok_or("no window could be made")?;

        // 2. An OpenGL 3.3 core context that draws into it.
        let wanted = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .with_profile(GlProfile::Core)
            .build(Some(window.window_handle()?.as_raw()));
        let display = config.display();
        let surface_attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the surface and the context.
        let surface = unsafe { display.create_window_surface(&config, &surface_attributes) }?;
        let context = unsafe { display.create_context(&config, &wanted) }?.make_current(&surface)?;
        surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN)).ok();
        let gl = Arc::new(unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) });

        // 3. One program for each mode.
        let mut programs = Vec::new();
        for (_, vertex, fragment) in scene::MODES {
            programs.push(water::compile(&gl, vertex, fragment)?);
        }

        // 4. The grid, uploaded once. Only the vertex shader ever moves it.
        let plane = RenderPlane::new(&gl, scene::PLANE_VERTICES, scene::PLANE_LENGTH)?;

        let scene = scene::scene();
        let start = Instant::now();
        let mut screen = Screen { plane, programs, mode: 0, scene, start, gl, surface, context, window };
        screen.choose_mode(scene::FIRST_MODE);
        Ok(screen)
    }

    fn choose_mode(&mut self, mode: usize) {
        if let Some((name, ..)) = scene::MODES.get(mode) {
            self.mode = mode;
            self.window.set_title(&format!("water - {name}"));
        }
    }

    fn draw(&self) -> Fallible<()> {
        let size = self.window.inner_size();
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else {
            return Ok(()); // minimised
        };
        self.surface.resize(&self.context, width, height);

        // 5. Clear.
        let [red, green, blue] = scene::BACKGROUND;
        // SAFETY: the context is current.
        unsafe {
            self.gl.viewport(0, 0, size.width as i32, size.height as i32);
            self.gl.enable(glow::DEPTH_TEST);
            self.gl.clear_color(red, green, blue, 1.0);
            self.gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }

        // 6. Set the uniforms, and draw the plane.
        let aspect = f64::from(size.width) / f64::from(size.height);
        let [near, far] = scene::DEPTH_RANGE;
        let projection = perspective(scene::FIELD_OF_VIEW.to_radians(), aspect, near, far);
        let time = self.start.elapsed().as_secs_f64();
        water::set_uniforms(&self.gl, self.programs[self.mode], &self.scene, projection, time);
        self.plane.draw();

        // 7. Show it, and ask for the next frame.
        self.surface.swap_buffers(&self.context)?;
        self.window.request_redraw();
        Ok(())
    }
}

/// winit calls these methods from its event loop.
struct App {
    screen: Option<Screen>,
    outcome: Fallible<()>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match Screen::open(event_loop) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => self.stop(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => match event.physical_key {
                PhysicalKey::Code(KeyCode::Digit1) => screen.choose_mode(0),
                PhysicalKey::Code(KeyCode::Digit2) => screen.choose_mode(1),
                PhysicalKey::Code(KeyCode::Digit3) => screen.choose_mode(2),
                PhysicalKey::Code(KeyCode::Escape) => self.stop(event_loop, Ok(())),
                _ => {}
            },
            WindowEvent::RedrawRequested => {
                if let Err(error) = screen.draw() {
                    self.stop(event_loop, Err(error));
                }
            }
            WindowEvent::CloseRequested => self.stop(event_loop, Ok(())),
            _ => {}
        }
    }
}

impl App {
    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Fallible<()>) {
        self.screen = None; // Wayland wants the window gone before the event loop is
        self.outcome = outcome;
        event_loop.exit();
    }
}

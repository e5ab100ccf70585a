//! Moves a player through a Quake 3 map, and prints the engine's answer. It needs no crate.
//!
//!     rustc --edition 2021 trace.rs
//!     ./trace baseoa oa_dm1  280 1416 -100  280 1416 -500

use std::ffi::c_void;
use std::mem::size_of;
use std::process::ExitCode;
use std::ptr::{null, null_mut};

/// The part of urtext.h that this program uses.
mod sys {
    use std::ffi::c_void;

    pub const MASK_PLAYER: i32 = 0x2010001;

    #[repr(C)]
    pub struct Text {
        pub data: *const u8,
        pub size: usize,
    }

    #[repr(C)]
    pub struct Error {
        pub status: i32,
        pub offset: i64,
        pub line: i64,
        pub file: Text,
        pub message: Text,
        pub code: Text,
        pub description: Text,
    }

    /// Both urtext_input and urtext_output.
    #[repr(C)]
    pub struct Rows {
        pub data: *mut c_void,
        pub count: usize,
        pub stride: usize,
    }

    #[repr(C)]
    pub struct Traces {
        pub size: usize,
        pub count: usize,
        pub starts: Rows,
        pub ends: Rows,
        pub mins: Rows,
        pub maxs: Rows,
        pub masks: Rows,
        pub capsules: Rows,
        pub origins: Rows,
        pub angles: Rows,
        pub jobs: u32,
    }

    #[repr(C)]
    pub struct Hits {
        pub size: usize,
        pub fraction: Rows,
        pub end: Rows,
        pub normal: Rows,
        pub dist: Rows,
        pub surface_flags: Rows,
        pub contents: Rows,
        pub start_solid: Rows,
        pub all_solid: Rows,
    }

    #[link(name = "urtext")]
    extern "C" {
        pub fn urtext_release(handle: *const c_void);
        pub fn urtext_error_free(error: *mut Error);
        pub fn urtext_game_mount(
            paths: *const Text,
            path_count: usize,
            options: *const c_void,
            game: *mut *mut c_void,
            error: *mut *mut Error,
        ) -> i32;
        pub fn urtext_game_collision(
            game: *const c_void,
            target: *const u8,
            target_size: usize,
            collision: *mut *mut c_void,
            error: *mut *mut Error,
        ) -> i32;
        pub fn urtext_collision_trace(
            collision: *const c_void,
            traces: *const Traces,
            hits: *const Hits,
            monitor: *mut c_void,
            error: *mut *mut Error,
        ) -> i32;
    }
}

struct Handle(*mut c_void);

impl Drop for Handle {
    fn drop(&mut self) {
        unsafe { sys::urtext_release(self.0) }
    }
}

fn checked(call: impl FnOnce(*mut *mut sys::Error) -> i32) -> Result<(), String> {
    let mut error = null_mut();
    if call(&mut error) == 0 {
        return Ok(());
    }
    unsafe {
        let text = &(*error).description;
        let description = String::from_utf8_lossy(std::slice::from_raw_parts(text.data, text.size)).into_owned();
        sys::urtext_error_free(error);
        Err(description)
    }
}

/// The world keeps alive all that it needs, so the game may go.
fn load_world(folder: &str, map: &str) -> Result<Handle, String> {
    let path = sys::Text { data: folder.as_ptr(), size: folder.len() };
    let (mut game, mut world) = (Handle(null_mut()), Handle(null_mut()));
    checked(|error| unsafe { sys::urtext_game_mount(&path, 1, null(), &mut game.0, error) })?;
    checked(|error| unsafe { sys::urtext_game_collision(game.0, map.as_ptr(), map.len(), &mut world.0, error) })?;
    Ok(world)
}

fn one<T>(value: *const T) -> sys::Rows {
    sys::Rows { data: value as *mut c_void, count: 1, stride: 0 }
}

fn room<T>(value: &mut T) -> sys::Rows {
    one(value as *mut T)
}

fn run(arguments: &[String]) -> Result<(), String> {
    if arguments.len() != 8 {
        return Err("usage: trace GAME MAP X Y Z X Y Z".into());
    }
    let parse = |word: &String| word.parse::<f32>().map_err(|_| format!("{word} is no number"));
    let numbers = arguments[2..].iter().map(parse).collect::<Result<Vec<f32>, String>>()?;
    let world = load_world(&arguments[0], &arguments[1])?;

    let (mins, maxs, mask) = ([-15f32, -15.0, -24.0], [15f32, 15.0, 32.0], sys::MASK_PLAYER);
    let traces = sys::Traces {
        size: size_of::<sys::Traces>(),
        count: 1,
        starts: one(numbers[..3].as_ptr()),
        ends: one(numbers[3..].as_ptr()),
        mins: one(&mins),
        maxs: one(&maxs),
        masks: one(&mask),
        ..unsafe { std::mem::zeroed() }
    };
    let (mut fraction, mut end, mut normal) = (0f32, [0f32; 3], [0f32; 3]);
    let hits = sys::Hits {
        size: size_of::<sys::Hits>(),
        fraction: room(&mut fraction),
        end: room(&mut end),
        normal: room(&mut normal),
        ..unsafe { std::mem::zeroed() }
    };
    checked(|error| unsafe { sys::urtext_collision_trace(world.0, &traces, &hits, null_mut(), error) })?;

    println!("fraction {fraction}");
    println!("end {} {} {}", end[0], end[1], end[2]);
    println!("normal {} {} {}", normal[0], normal[1], normal[2]);
    Ok(())
}

fn main() -> ExitCode {
    match run(&std::env::args().skip(1).collect::<Vec<String>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

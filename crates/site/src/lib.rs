//! The board's requests as a WebAssembly module, which `static/js/module.js` drives.
//!
//! Bytes go in through [`input`], and text comes out through the host's `send` or `refuse`. The module holds no
//! network, so that it arrives quickly: before a request that searches, [`load_network`] gives it the one for that
//! game's pieces.

#![allow(unsafe_code)]

mod instance;

use instance::Instance;

// SAFETY: the host only reads that many bytes there, and only during the call.
#[link(wasm_import_module = "ettu")]
unsafe extern "C" {
    safe fn send(text: *const u8, length: usize);
    safe fn refuse(reason: *const u8, length: usize);
}

thread_local! {
    static INSTANCE: Instance = Instance::new(|text| send(text.as_ptr(), text.len()));
}

/// Makes room for the next call's bytes, and says where the host must put them.
#[unsafe(export_name = "ettu_input")] // SAFETY: no other symbol has this prefix. The same goes for those below.
pub extern "C" fn input(length: usize) -> *mut u8 {
    INSTANCE.with(|instance| instance.input(length))
}

/// Sets the module's only source of chance.
#[unsafe(export_name = "ettu_seed")]
pub extern "C" fn seed(seed: u32) {
    fastrand::seed(seed.into());
}

/// Reads the input as a network file, which takes the place of any other.
#[unsafe(export_name = "ettu_load_network")]
pub extern "C" fn load_network() {
    attempt(Instance::load_network);
}

/// Reads the input as a route, a line feed and a body, and sends each value of the answer.
#[unsafe(export_name = "ettu_request")]
pub extern "C" fn request() {
    attempt(Instance::request);
}

/// Sends the line that `ettu bench` prints. A `depth` of 0 means the usual one.
#[unsafe(export_name = "ettu_bench")]
pub extern "C" fn bench(depth: u32) {
    INSTANCE.with(|instance| instance.bench(depth));
}

/// Stops the search in hand. The host calls it from within one of its own functions.
#[unsafe(export_name = "ettu_stop")]
pub extern "C" fn stop() {
    INSTANCE.with(Instance::stop);
}

fn attempt(work: impl FnOnce(&Instance) -> Result<(), String>) {
    if let Err(reason) = INSTANCE.with(work) {
        refuse(reason.as_ptr(), reason.len());
    }
}

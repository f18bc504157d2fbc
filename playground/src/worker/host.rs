//! What `page/worker.js` does for the engine.
#![allow(unsafe_code, reason = "functions of the host")]

use serde_json::Value;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    fn copy_order(to: *mut u8);
    fn post_text(text: *const u8, length: usize);
}

/// The order that the host holds, which has so many bytes.
pub fn order(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the host writes as many bytes as it has announced.
    unsafe { copy_order(bytes.as_mut_ptr()) };
    bytes
}

/// Sends a message to the page.
pub fn post(message: &Value) {
    let text = message.to_string();
    // SAFETY: the host only reads these bytes, and before it returns.
    unsafe { post_text(text.as_ptr(), text.len()) }
}

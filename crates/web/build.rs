//! The page is part of the binary, and the compiler sees neither its changes nor its new files by itself.

fn main() {
    println!("cargo::rerun-if-changed=page");
}

//! Cargo does not notice by itself when a file is added to an embedded folder.

fn main() {
    println!("cargo::rerun-if-changed=docs");
    println!("cargo::rerun-if-changed=specs");
    println!("cargo::rerun-if-changed=src/languages/java/host");
    println!("cargo::rerun-if-changed=src/languages/python/host");
    println!("cargo::rerun-if-changed=src/languages/python/survey");
}

//! What it takes to build the library for one of Rust's targets, on this machine.

use std::path::PathBuf;
use std::process::Command;

use super::platform::Platform;
use crate::{Result, process, target_dir};

/// The oldest that the Linux libraries load on: Debian 10's, and RHEL 8's.
const GLIBC: &str = "2.28";
/// The oldest that runs on both kinds of Mac. Zig would choose its own newest.
const MACOS: &str = "11.0";
const MINGW: &str = "x86_64-w64-mingw32-gcc";

enum Linker {
    Native,
    /// Zig has the headers and stubs of macOS and of every glibc.
    Zig,
    Mingw,
}

fn linker(target: &str) -> Linker {
    if target.ends_with("windows-gnu") {
        Linker::Mingw
    } else if target.ends_with("msvc") || (target.ends_with("darwin") && cfg!(target_os = "macos"))
    {
        Linker::Native
    } else {
        Linker::Zig
    }
}

/// Names all that is missing, before minutes are spent on what is not.
pub fn require(platforms: &[&Platform]) -> Result {
    let mut missing = Vec::new();
    for &target in platforms.iter().flat_map(|platform| platform.targets) {
        if !rustlib(target)?.is_dir() && !rustlib("src/rust/library")?.is_dir() {
            missing.push(format!("Rust's library for {target}: rustup target add {target}"));
        }
        missing.extend(missing_linker(target).map(String::from));
    }
    missing.sort();
    missing.dedup();
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!(
        "These are missing:\n  {}\n`cargo xtask package --host` needs none of them, and builds for \
         this system alone.",
        missing.join("\n  ")
    )
    .into())
}

fn missing_linker(target: &str) -> Option<&'static str> {
    let has = |program| process::on_path(program).is_some();
    match linker(target) {
        Linker::Zig if !(has("cargo-zigbuild") && (has("zig") || has("python-zig"))) => {
            Some("cargo-zigbuild and Zig: pip install cargo-zigbuild ziglang")
        }
        Linker::Mingw if !has(MINGW) => {
            Some("MinGW-w64: apt install gcc-mingw-w64-x86-64, or brew install mingw-w64")
        }
        _ => None,
    }
}

/// Returns the folder that the library is in.
pub fn build(target: &str) -> Result<PathBuf> {
    eprintln!("Building for {target}...");
    let (mut cargo, mut output) = (process::cargo(), target_dir());
    cargo.arg(if matches!(linker(target), Linker::Zig) { "zigbuild" } else { "build" });
    cargo.args(["--release", "--locked", "--package", "melee-trace", "--target"]);
    cargo.arg(if target.contains("linux") { format!("{target}.{GLIBC}") } else { target.into() });
    if target.ends_with("darwin") {
        cargo.env("MACOSX_DEPLOYMENT_TARGET", MACOS);
    }
    if target.ends_with("msvc") {
        // So that players need no Visual C++ runtime.
        cargo.arg(format!("--config=target.{target}.rustflags=['-Ctarget-feature=+crt-static']"));
    }
    if !rustlib(target)?.is_dir() {
        // A folder of its own, since build scripts run again whenever this variable changes.
        output.push("build-std");
        cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind");
        cargo.arg("--target-dir").arg(&output);
    }
    process::run(&mut cargo)?;
    Ok(output.join(target).join("release"))
}

fn rustlib(folder: &str) -> Result<PathBuf> {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let sysroot = process::output(rustc.args(["--print", "sysroot"]))?;
    Ok(PathBuf::from(sysroot.trim()).join("lib/rustlib").join(folder))
}

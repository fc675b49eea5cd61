//! The systems that the zip has a library for.

use std::fs;
use std::path::PathBuf;

use super::toolchain;
use crate::{Result, addon, target_dir};

pub struct Platform {
    os: &'static str,
    arch: &'static str,
    /// Rust's targets. Several are joined into one universal library.
    pub targets: &'static [&'static str],
}

/// Only Windows has Microsoft's linker.
const WINDOWS: &str =
    if cfg!(windows) { "x86_64-pc-windows-msvc" } else { "x86_64-pc-windows-gnu" };

pub static PLATFORMS: [Platform; 4] = [
    Platform { os: "linux", arch: "x86_64", targets: &["x86_64-unknown-linux-gnu"] },
    Platform { os: "linux", arch: "aarch64", targets: &["aarch64-unknown-linux-gnu"] },
    Platform { os: "windows", arch: "x86_64", targets: &[WINDOWS] },
    Platform {
        os: "macos",
        arch: "universal",
        targets: &["x86_64-apple-darwin", "aarch64-apple-darwin"],
    },
];

impl Platform {
    /// Each name is a system, or a system and a processor. No names are all of them.
    pub fn named(names: &[&str]) -> Result<Vec<&'static Self>> {
        let is_known = |name: &&&str| PLATFORMS.iter().any(|platform| platform.answers_to(name));
        if let Some(unknown) = names.iter().find(|name| !is_known(name)) {
            return Err(format!(
                "package takes --host, --from FOLDER, or any of windows, macos, linux, \
                 linux-x86_64 and linux-aarch64. It does not take \"{unknown}\" here."
            )
            .into());
        }
        let wanted = |platform: &&Self| names.iter().any(|name| platform.answers_to(name));
        Ok(PLATFORMS.iter().filter(|platform| names.is_empty() || wanted(platform)).collect())
    }

    fn answers_to(&self, name: &str) -> bool {
        name == self.os || name.split_once('-') == Some((self.os, self.arch))
    }

    /// Of its library, within the addon.
    pub fn place(&self) -> String {
        addon::library_path(self.os, self.arch)
    }

    pub fn build(&self) -> Result<PathBuf> {
        let place = PathBuf::from(self.place());
        let name = place.file_name().unwrap_or_default();
        let build = |target: &&str| Ok(toolchain::build(target)?.join(name));
        let libraries = self.targets.iter().map(build).collect::<Result<Vec<_>>>()?;
        if let [only] = &libraries[..] {
            return Ok(only.clone());
        }
        let slices = libraries.iter().map(fs::read).collect::<std::io::Result<Vec<_>>>()?;
        let joined = target_dir().join(name);
        fs::write(&joined, universal(&slices)?)?;
        Ok(joined)
    }
}

/// Joins Mach-O libraries as `lipo -create` does, which only a Mac has.
fn universal(slices: &[Vec<u8>]) -> Result<Vec<u8>> {
    const UNIVERSAL: u32 = 0xCAFE_BABE;
    const THIN: u32 = 0xFEED_FACF;
    /// Each slice starts on a page, and the larger kind has 2^14 bytes.
    const PAGE_BITS: u32 = 14;

    let (mut header, mut file) = (vec![UNIVERSAL, slices.len() as u32], vec![0]);
    for slice in slices {
        let word = |index| slice.as_chunks().0.get(index).copied().map(u32::from_le_bytes);
        let (Some(THIN), Some(processor), Some(model)) = (word(0), word(1), word(2)) else {
            return Err("a library for macOS is not a 64-bit Mach-O file".into());
        };
        file.resize(file.len().next_multiple_of(1 << PAGE_BITS), 0);
        header.extend([processor, model, file.len() as u32, slice.len() as u32, PAGE_BITS]);
        file.extend(slice);
    }
    let header: Vec<_> = header.into_iter().flat_map(u32::to_be_bytes).collect();
    file[..header.len()].copy_from_slice(&header);
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifest_names_each_library_where_it_is_put() {
        let manifest = crate::root().join(addon::FOLDER).join(addon::MANIFEST);
        let manifest = fs::read_to_string(manifest).unwrap();
        assert_eq!(manifest.matches("\"bin/").count(), PLATFORMS.len());
        for platform in &PLATFORMS {
            assert!(manifest.contains(&format!("\"{}\"", platform.place())), "{}", platform.os);
        }
    }

    #[test]
    fn platforms_are_chosen_by_system_or_processor() {
        let count = |names: &[&str]| Platform::named(names).map(|chosen| chosen.len()).ok();
        assert_eq!(count(&[]), Some(4));
        assert_eq!(count(&["linux"]), Some(2));
        assert_eq!(count(&["linux-aarch64", "macos"]), Some(2));
        assert_eq!(count(&["android"]), None);
    }

    #[test]
    fn a_universal_library_says_where_each_slice_is() {
        let slice = |cpu| [0xFEED_FACF, cpu, 3, 99].map(u32::to_le_bytes).concat();
        let slices = [slice(7), slice(12)];
        let file = universal(&slices).unwrap();
        let header: Vec<_> =
            file.as_chunks().0[..12].iter().map(|&word| u32::from_be_bytes(word)).collect();
        assert_eq!(header, [0xCAFE_BABE, 2, 7, 3, 16384, 16, 14, 12, 3, 32768, 16, 14]);
        assert_eq!([&file[16384..16400], &file[32768..]], [&slices[0], &slices[1]]);
        assert!(universal(&[b"\x7fELF and more bytes".to_vec()]).is_err());
    }
}

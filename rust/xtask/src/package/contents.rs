//! All that goes into the addon beside its libraries.

use std::fs;
use std::path::Path;

use super::{VERSION, notices};
use crate::addon::{FOLDER, MANIFEST, copy_folder};
use crate::{Result, root};

/// Call once the libraries are in `addon`.
pub fn write(addon: &Path) -> Result {
    copy_folder(&root().join(FOLDER), addon, &["bin"])?;
    copy_folder(&root().join("docs"), &addon.join("docs"), &[])?;
    // Or Godot would import the manual's pictures, and export them with the game.
    fs::write(addon.join("docs/.gdignore"), "")?;
    fs::write(addon.join("THIRD_PARTY_NOTICES.md"), notices::write()?)?;
    let manifest = fs::read_to_string(addon.join(MANIFEST))?;
    let present = only_libraries(&manifest, |place| addon.join(place).is_file());
    Ok(fs::write(addon.join(MANIFEST), format!("; MeleeTrace {VERSION}\n\n{present}"))?)
}

fn only_libraries(manifest: &str, is_there: impl Fn(&str) -> bool) -> String {
    let stays = |line: &&str| {
        line.split('"').nth(1).is_none_or(|path| !path.starts_with("bin/") || is_there(path))
    };
    manifest.lines().filter(stays).flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_manifest_lists_only_the_libraries_that_are_there() {
        let manifest =
            "[libraries]\r\na = \"bin/a.so\"\r\nb = \"bin/b.dll\"\r\n[icons]\r\nC = \"c.svg\"";
        let kept = super::only_libraries(manifest, |place| place == "bin/b.dll");
        assert_eq!(kept, "[libraries]\nb = \"bin/b.dll\"\n[icons]\nC = \"c.svg\"\n");
    }
}

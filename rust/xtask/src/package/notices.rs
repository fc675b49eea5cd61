//! The licences of the crates that are linked into the library.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use serde::Deserialize;

use crate::{Result, process};

const INTRODUCTION: &str = "\
# Third-party notices

The libraries in `bin/` hold the code below, unmodified. Ship this file with a game that uses them.

- The Rust standard library: MIT OR Apache-2.0, <https://github.com/rust-lang/rust>.
- In a Windows library built with MinGW-w64, parts of its runtime, <https://www.mingw-w64.org>, and
  of GCC's, under the GCC Runtime Library Exception.
- These crates, each linked to its source code. The text of a licence that is not printed here is
  at <https://spdx.org/licenses/>.

| Crate | Licence | Authors |
|---|---|---|
";

const LICENCE_FILES: [&str; 6] =
    ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

#[derive(Deserialize)]
struct Crate {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    /// None for the project's own.
    source: Option<String>,
    manifest_path: PathBuf,
}

pub fn write() -> Result<String> {
    let (mut page, mut texts) = (INTRODUCTION.to_owned(), BTreeMap::new());
    for linked in linked_crates()? {
        let Crate { name, version, .. } = &linked;
        let licence = linked.license.as_ref().ok_or(format!("{name} states no licence"))?;
        let without_address = |author: &'_ String| author.split(" <").next().map(String::from);
        let authors = linked.authors.iter().filter_map(without_address).collect::<Vec<_>>();
        let source = format!("https://docs.rs/crate/{name}/{version}/source/");
        writeln!(page, "| [{name} {version}]({source}) | {licence} | {} |", authors.join(", "))?;
        for text in linked.licence_texts()? {
            // Most copies of a licence differ only in their spacing.
            let words: String = text.split_whitespace().collect();
            texts.entry(words).or_insert((Vec::new(), text)).0.push(format!("{name} {version}"));
        }
    }
    let mut texts: Vec<_> = texts.into_values().collect();
    texts.sort();
    for (crates, text) in texts {
        write!(page, "\n## {}\n\n````text\n{text}\n````\n", crates.join(", "))?;
    }
    Ok(page)
}

/// On any platform. Macros and build scripts leave none of their own code in the library.
fn linked_crates() -> Result<Vec<Crate>> {
    let ask = |question: &str| process::output(process::cargo().args(question.split(' ')));
    let tree = ask("tree -p melee-trace -e normal,no-proc-macro --target all --prefix none")?;
    let Metadata { mut packages } = serde_json::from_str(&ask("metadata --format-version 1")?)?;
    packages.retain(|Crate { name, version, source, .. }| {
        let is_it = |line: &str| line.split(' ').take(2).eq([name, &format!("v{version}")]);
        source.is_some() && tree.lines().any(is_it)
    });
    Ok(packages)
}

impl Crate {
    fn licence_texts(&self) -> Result<Vec<String>> {
        let mut texts = Vec::new();
        for entry in fs::read_dir(self.manifest_path.with_file_name(""))? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if path.is_file() && LICENCE_FILES.iter().any(|start| name.starts_with(start)) {
                let text = String::from_utf8_lossy(&fs::read(path)?).replace('\r', "");
                texts.push(text.trim_matches('\n').to_owned());
            }
        }
        Ok(texts)
    }
}

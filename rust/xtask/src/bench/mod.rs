//! Runs the benchmarks in `tests/bench`, and prints their results as Markdown tables.

mod accuracy;
mod chart;
mod cost;

use serde::de::DeserializeOwned;

use crate::addon::{self, Profile};
use crate::godot::{ENGINES, Godot, Project};
use crate::{Result, log, process};

/// As the benchmarks name them, and as the tables do. Ours is first.
const METHODS: [(&str, &str); 5] = [
    ("melee_trace", "MeleeTrace"),
    ("area", "Area3D"),
    ("shape_cast", "ShapeCast3D"),
    ("rays", "Rays"),
    ("sub_steps", "Sub-stepped overlaps"),
];

pub fn run(arguments: &[&str]) -> Result {
    let (options, tables): (Vec<&str>, Vec<&str>) =
        arguments.iter().partition(|argument| argument.contains('='));
    if let Some(unknown) =
        tables.iter().find(|table| !["accuracy", "layers", "cost", "exported"].contains(table))
    {
        return Err(format!(
            "There is no benchmark called \"{unknown}\". There are accuracy, layers, cost and exported."
        )
        .into());
    }
    let options = options.into_iter().map(with_absolute_rig).collect::<Result<Vec<_>>>()?;
    let (godot, library) = (Godot::find()?, addon::build(Profile::Benchmark)?);
    let projects = process::in_parallel(&ENGINES, |&physics| godot.tests_under(physics, &library))?;
    let wanted = |table| tables.is_empty() || tables.contains(&table);
    if wanted("accuracy") {
        accuracy::by_rate(&projects, &options)?;
    }
    if wanted("layers") {
        accuracy::by_layer(&projects[0], &options)?;
    }
    if wanted("cost") {
        cost::in_editor(&projects, &options)?;
    }
    if wanted("exported") {
        cost::exported(&projects[0], &options)?;
    }
    Ok(())
}

/// Godot runs in a copy of the project, where a relative path would lead nowhere.
fn with_absolute_rig(option: &str) -> Result<String> {
    let Some(rig) = option.strip_prefix("rig=") else { return Ok(option.to_owned()) };
    let found = std::fs::canonicalize(rig)
        .map_err(|error| format!("cannot read the rig {rig}: {error}"))?;
    Ok(format!("rig={}", found.display()))
}

fn measure<Row: DeserializeOwned>(
    project: &Project,
    script: &str,
    fps: u32,
    options: &[String],
) -> Result<Vec<Row>> {
    rows_of(project.run_script(script, fps, options)?)
}

fn rows_of<Row: DeserializeOwned>(run: process::Finished) -> Result<Vec<Row>> {
    log::require_clean(run)?
        .lines()
        .filter_map(|line| line.strip_prefix("ROW "))
        .map(|row| Ok(serde_json::from_str(row)?))
        .collect()
}

fn print_table(
    title: &str,
    header: impl IntoIterator<Item = String>,
    rows: impl IntoIterator<Item = Vec<String>>,
) {
    let header: Vec<_> = header.into_iter().collect();
    println!("\n{title}\n\n| {} |\n|{}", header.join(" | "), "---|".repeat(header.len()));
    rows.into_iter().for_each(|row| println!("| {} |", row.join(" | ")));
}

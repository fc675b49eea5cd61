//! Whole-tick time with detection, less the same scene without it.

use serde::Deserialize;

use super::{METHODS, measure, print_table, rows_of};
use crate::Result;
use crate::export::Build;
use crate::godot::{ENGINES, Project};

const EXPORTED_SCENES: &str = "scenes=duel,crowd,crowd_tree,brawl,hurtboxes";

/// Debian's release template logs this for each BoneAttachment3D that leaves the tree.
const TEMPLATE_FAULT: &str = "disconnect a nonexistent connection from 'Skeleton3D";

#[derive(Deserialize)]
struct Row {
    scene: String,
    method: String,
    unit: String,
    cost: f64,
}

/// One engine at a time, so that nothing else competes for the machine.
pub fn in_editor(projects: &[Project], options: &[String]) -> Result {
    for (project, physics) in projects.iter().zip(ENGINES) {
        eprintln!("Measuring cost under {}...", physics.name);
        print(physics.name, &measure(project, "bench/cost.gd", 60, options)?);
    }
    Ok(())
}

/// `project` is Jolt's.
pub fn exported(project: &Project, options: &[String]) -> Result {
    let game = project.export(Build::Game, "res://bench/cost/benchmark.tscn")?;
    let mut arguments = vec!["--fixed-fps", "60", "--", EXPORTED_SCENES];
    arguments.extend(options.iter().map(String::as_str));
    let mut run = game.run(&arguments)?;
    run.output = run
        .output
        .lines()
        .filter(|line| !line.contains(TEMPLATE_FAULT))
        .collect::<Vec<_>>()
        .join("\n");
    print("Jolt, in an exported release build", &rows_of(run)?);
    Ok(())
}

fn print(engine: &str, rows: &[Row]) {
    let columns =
        ["Scene", "Unit"].into_iter().chain(METHODS.map(|(_, name)| name)).chain(["Beside it"]);
    print_table(
        &format!("Cost under {engine}"),
        columns.map(String::from),
        rows.chunk_by(|a, b| a.scene == b.scene).map(cells),
    );
}

fn cells(scene: &[Row]) -> Vec<String> {
    let figure = |row: &Row| {
        format!(
            "{:.*}",
            if row.cost.abs() < 1.0 { 2 } else { usize::from(row.cost < 100.0) },
            row.cost
        )
    };
    let of_method =
        |(method, _)| scene.iter().find(|row| row.method == method).map(figure).unwrap_or_default();
    let others = scene.iter().filter(|row| METHODS.iter().all(|(method, _)| row.method != *method));
    let beside: Vec<_> =
        others.map(|row| format!("{} {}", row.method.replace('_', " "), figure(row))).collect();
    let names = [format!("`{}`", scene[0].scene), scene[0].unit.replace("us ", "µs ")];
    names.into_iter().chain(METHODS.map(of_method)).chain([beside.join(", ")]).collect()
}

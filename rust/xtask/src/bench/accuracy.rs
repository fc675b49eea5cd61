//! Misses and false hits, against the engine's own pose at 2400 Hz.

use serde::Deserialize;

use super::{METHODS, chart, measure, print_table};
use crate::godot::Project;
use crate::{Result, files_under, process, rigs_dir, target_dir};

const RATES: [u32; 8] = [10, 15, 24, 30, 45, 60, 144, 240];
const LAYER_RATES: [u32; 3] = [15, 30, 60];
const LAYERS: [(&str, &str); 4] = [
    ("run", "Running and turning"),
    ("aim", "Aim offset"),
    ("crossfade", "Cross-fade"),
    ("ik", "IK"),
];

#[derive(Deserialize)]
struct Row {
    rig: String,
    method: String,
    fps: u32,
    ticks: u32,
    layer: String,
    contacts: u32,
    missed: u32,
    false_hits: u32,
    worst_point_error: f64,
}

#[derive(Default)]
struct Score {
    contacts: u32,
    missed: u32,
    false_hits: u32,
    worst_point_error: f64,
}

struct Job<'a> {
    project: &'a Project<'a>,
    fps: u32,
    options: Vec<String>,
}

impl Score {
    fn of<'a>(rows: impl Iterator<Item = &'a Row>) -> Self {
        rows.fold(Self::default(), |sum, row| Self {
            contacts: sum.contacts + row.contacts,
            missed: sum.missed + row.missed,
            false_hits: sum.false_hits + row.false_hits,
            worst_point_error: sum.worst_point_error.max(row.worst_point_error),
        })
    }

    fn percent(&self, count: u32) -> f64 {
        100.0 * f64::from(count) / f64::from(self.contacts.max(1))
    }

    fn errors(&self) -> f64 {
        self.percent(self.missed + self.false_hits)
    }
}

/// Every tick rate against every render rate. The alternatives run where the two are equal.
pub fn by_rate(projects: &[Project], options: &[String]) -> Result {
    let mut jobs = Vec::new();
    for (project, rig) in
        rigs(options)?.iter().flat_map(|rig| projects.iter().map(move |project| (project, rig)))
    {
        for (fps, ticks) in RATES.into_iter().flat_map(|fps| RATES.map(|ticks| (fps, ticks))) {
            let methods = if fps == ticks { "all" } else { "ours" };
            let own =
                format!("ticks={ticks} methods={methods} mixer=player,tree mode=idle,physics");
            jobs.push(Job::new(project, fps, &own, rig, options));
        }
    }
    let rows = run(&jobs)?;
    let score = |method: &str, rate| {
        Score::of(
            rows.iter().filter(|row| row.method == method && (row.fps, row.ticks) == (rate, rate)),
        )
    };
    let cell = |score: Score| match score.missed + score.false_hits {
        0 => "0 / 0".to_owned(),
        _ => format!("{:.1} / {:.1}", score.percent(score.missed), score.percent(score.false_hits)),
    };
    print_table(
        "Missed / false hits, in % of real contacts",
        ["Method".to_owned()].into_iter().chain(RATES.map(|rate| format!("{rate} Hz"))),
        METHODS.map(|(method, name)| {
            [name.to_owned()]
                .into_iter()
                .chain(RATES.map(|rate| cell(score(method, rate))))
                .collect()
        }),
    );
    let mut names: Vec<_> = rows.iter().map(|row| row.rig.as_str()).collect();
    names.dedup();
    let ours = |rig: &str| {
        let score =
            Score::of(rows.iter().filter(|row| row.method == METHODS[0].0 && row.rig == rig));
        let counts =
            [score.contacts, score.missed, score.false_hits].map(|count| count.to_string());
        [rig.to_owned()]
            .into_iter()
            .chain(counts)
            .chain([format!("{:.1} mm", score.worst_point_error * 1e3)])
            .collect()
    };
    let header = ["Rig", "Contacts", "Missed", "False hits", "Worst point"].map(String::from);
    print_table(
        "MeleeTrace, at all 64 pairs of tick rate and render rate",
        header,
        names.into_iter().map(ours),
    );
    let missed = |method| {
        RATES.map(|rate| score(method, rate)).map(|score| score.percent(score.missed)).to_vec()
    };
    let path = target_dir().join("misses.svg");
    std::fs::write(
        &path,
        chart::misses_by_rate(&RATES, &METHODS.map(|(method, name)| (name, missed(method)))),
    )?;
    println!("\nThe chart is in {}", path.display());
    Ok(())
}

/// With something on top of the clip, whose motion between two frames cannot be known.
pub fn by_layer(project: &Project, options: &[String]) -> Result {
    let layers = LAYERS.map(|(layer, _)| layer).join(",");
    let job = |rate, rig| {
        Job::new(
            project,
            rate,
            &format!("ticks={rate} methods=all mixer=player,tree mode=physics layer={layers}"),
            rig,
            options,
        )
    };
    let rigs = rigs(options)?;
    let rows = run(&rigs
        .iter()
        .flat_map(|rig| LAYER_RATES.map(|rate| job(rate, rig)))
        .collect::<Vec<_>>())?;
    let cell = |layer: &str, rate| {
        let errors = |method| {
            Score::of(
                rows.iter()
                    .filter(|row| (&*row.method, &*row.layer, row.ticks) == (method, layer, rate)),
            )
            .errors()
        };
        let best =
            METHODS[1..].iter().map(|(method, _)| errors(method)).fold(f64::INFINITY, f64::min);
        format!("{:.2} / {best:.2}", errors(METHODS[0].0))
    };
    print_table(
        "Missed and false hits together, in % of real contacts: MeleeTrace / the best alternative",
        ["On top of the clip".to_owned()]
            .into_iter()
            .chain(LAYER_RATES.map(|rate| format!("{rate} Hz"))),
        LAYERS.map(|(layer, name)| {
            [name.to_owned()].into_iter().chain(LAYER_RATES.map(|rate| cell(layer, rate))).collect()
        }),
    );
    Ok(())
}

impl<'a> Job<'a> {
    /// The user's options come last, and so win.
    fn new(
        project: &'a Project,
        fps: u32,
        own: &str,
        rig: &Option<String>,
        user: &[String],
    ) -> Self {
        let options = own
            .split(' ')
            .map(String::from)
            .chain([format!("fps={fps}")])
            .chain(rig.clone())
            .chain(user.iter().cloned());
        Self { project, fps, options: options.collect() }
    }
}

fn run(jobs: &[Job]) -> Result<Vec<Row>> {
    eprintln!("Measuring accuracy in {} runs of Godot...", jobs.len());
    let rows = process::in_parallel(jobs, |job| {
        measure::<Row>(job.project, "bench/accuracy.gd", job.fps, &job.options)
    })?;
    Ok(rows.into_iter().flatten().collect())
}

/// The option that picks each rig: none for the project's own, or for one that the user has picked.
fn rigs(options: &[String]) -> Result<Vec<Option<String>>> {
    let folder = rigs_dir().filter(|_| !options.iter().any(|option| option.starts_with("rig=")));
    let files = folder.map_or(Ok(Vec::new()), |folder| files_under(&folder, &[]))?;
    let models = files.iter().filter(|file| {
        file.extension().is_some_and(|kind| {
            kind.eq_ignore_ascii_case("glb") || kind.eq_ignore_ascii_case("gltf")
        })
    });
    Ok([None]
        .into_iter()
        .chain(models.map(|model| Some(format!("rig={}", model.display()))))
        .collect())
}

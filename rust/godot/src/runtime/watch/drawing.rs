//! What one step of a swing looks like.

use std::f64::consts::TAU;

use godot::prelude::*;
use melee_core::geometry::{Blade, Sector};
use melee_core::math::{Vec3, lerp};
use melee_core::motion::Path;
use melee_core::trace::{Account, Verdict, Volume};

use super::canvas::{self, Figure};
use crate::classes::MeleeSocket;
use crate::runtime::Fighter;
use crate::{ids, outline};

const STRIKE_COLOR: Color = Color::from_rgb(1.0, 0.75, 0.2);
const HIT_COLOR: Color = Color::from_rgb(1.0, 0.15, 0.1);
/// For a socket that is red already.
const OTHER_HIT_COLOR: Color = Color::from_rgb(0.2, 1.0, 0.2);
const HIT_MARK_COLOR: Color = Color::WHITE;
const SENSED_MARK_COLOR: Color = Color::from_rgb(1.0, 1.0, 0.2);
const MISS_MARK_COLOR: Color = Color::from_rgb(0.6, 0.6, 0.6);

const MARK_RADIUS: f64 = 0.025;
const NORMAL_LENGTH: f64 = 0.25;

/// Round a sector's axis, and from that axis to its rim.
const SECTOR_SIDES: u32 = 32;
const SECTOR_RINGS: u32 = 12;

/// `had_hit` is whether the swing had landed before this step.
pub fn draw<Note>(fighter: &Fighter, account: &Account<Note>, had_hit: bool) {
    let Some(trace) = fighter.trace() else { return };
    let first_hit = account.findings.iter().find(|finding| finding.verdict.lands());
    let turns_at = if had_hit { Some(0.0) } else { first_hit.map(|hit| hit.fraction) };
    let mut figures = Vec::new();
    for stretch in &account.stretches {
        let socket = stretch.socket.and_then(ids::find_key::<MeleeSocket>);
        let own = socket.map_or(STRIKE_COLOR, |socket| socket.bind().debug_color);
        let (from, to) = (stretch.span.0, account.stopped_at.unwrap_or(stretch.span.1));
        match (&stretch.volume, turns_at) {
            (Volume::Sector(sector), None) => figures.push(sector_figure(sector, own)),
            (Volume::Sector(sector), _) => figures.push(sector_figure(sector, hit_color(own))),
            (Volume::Path(path), None) => figures.push(path_figure(path, from, to, own)),
            (Volume::Path(path), Some(turn)) => {
                figures.extend((turn > from).then(|| path_figure(path, from, turn, own)));
                figures.push(path_figure(path, turn.max(from), to, hit_color(own)));
            }
        }
    }
    for finding in &account.findings {
        let color = match finding.verdict {
            Verdict::Unspent => continue,
            Verdict::Sensed => SENSED_MARK_COLOR,
            verdict if verdict.lands() => HIT_MARK_COLOR,
            _ => MISS_MARK_COLOR,
        };
        figures.push(mark(finding.contact.point, finding.contact.normal, color));
    }
    canvas::add(&trace, figures);
}

fn hit_color(own: Color) -> Color {
    let is_red = own.r > 0.5 && own.g.max(own.b) < own.r / 2.0;
    if is_red { OTHER_HIT_COLOR } else { HIT_COLOR }
}

/// The pieces that the sweep itself uses, the ways of hilt and tip, and the blade at the end.
fn path_figure(path: &Path, from: f64, to: f64, color: Color) -> Figure {
    let mut figure = Figure::new(color);
    let mut last = None;
    for [(_, start), (_, end)] in path.pieces(from, to) {
        outline::add_hull(&start, &end, &mut figure.corners, &mut figure.indices);
        figure.lines.extend([[start.hilt(), end.hilt()], [start.tip(), end.tip()]]);
        last = Some(end);
    }
    figure.lines.extend(last.iter().flat_map(outline::lines));
    figure
}

fn sector_figure(sector: &Sector, color: Color) -> Figure {
    let (across, through) = sector.forward.any_orthonormal_pair();
    // The ring after the rim is the origin, which closes the cone.
    let point = |ring: u32, side: u32| {
        let tilt = lerp(0.0, sector.half_angle, f64::from(ring) / f64::from(SECTOR_RINGS));
        let (sine, cosine) = (TAU * f64::from(side) / f64::from(SECTOR_SIDES)).sin_cos();
        let way = sector.forward * tilt.cos() + (across * cosine + through * sine) * tilt.sin();
        sector.origin + way * if ring > SECTOR_RINGS { 0.0 } else { sector.range }
    };
    let mut figure = Figure::new(color);
    for (ring, side) in
        (0..=SECTOR_RINGS).flat_map(|ring| (0..SECTOR_SIDES).map(move |it| (ring, it)))
    {
        let quad = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(out, on)| point(ring + out, side + on));
        let first = figure.corners.len() as i32;
        figure.corners.extend(quad);
        figure.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        figure.lines.extend((ring == SECTOR_RINGS).then_some([quad[0], quad[1]]));
        figure.lines.extend((side % (SECTOR_SIDES / 4) == 0).then_some([quad[0], quad[3]]));
    }
    figure
}

fn mark(point: Vec3, normal: Vec3, color: Color) -> Figure {
    let (mut figure, ball) = (Figure::new(color), Blade::sphere(point, MARK_RADIUS));
    outline::add_hull(&ball, &ball, &mut figure.corners, &mut figure.indices);
    figure.lines.push([point, point + normal * NORMAL_LENGTH]);
    Figure { is_mark: true, ..figure }
}

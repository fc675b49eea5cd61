//! What a file must satisfy beyond its grammar, so that a replay can trust it.

use std::f64::consts::PI;

use melee_core::math::Vec3;

use crate::format::{Point, Presence, Shape, State, Step, Sweep, Swing, Volume};

/// No length, coordinate, scale or time is larger.
pub const LARGEST: f64 = 1e9;

const MAX_KNOTS: usize = 8192;
const MAX_POSES: usize = 1024;
const MAX_SWEEPS: usize = 1024;

/// The fault, with the way to it.
type Checked = Result<(), String>;

pub fn swing(swing: &Swing) -> Checked {
    lengths("hit_interval", &[swing.rules.hit_interval])?;
    each("shapes", &swing.shapes, shape)?;
    each("states", &swing.states, |it| state(it, swing))?;
    each("steps", &swing.steps, |it| step(it, swing))
}

pub fn each<T>(list: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    items.iter().enumerate().try_for_each(|(index, item)| {
        check(item).map_err(|fault| format!("{list}[{index}].{fault}"))
    })
}

fn shape(shape: &Shape) -> Checked {
    match shape {
        &Shape::Capsule { radius, half_length } => lengths("capsule", &[radius, half_length]),
        &Shape::Cylinder { radius, half_height } => lengths("cylinder", &[radius, half_height]),
        Shape::Box { half_extents } => lengths("box", half_extents),
        Shape::Hull { points: corners } => {
            demand(!corners.is_empty(), "hull", "has no points")?;
            points("hull", corners)
        }
        Shape::Mesh { triangles } => triangles
            .iter()
            .try_for_each(|triangle| points("mesh", &triangle.map(|corner| corner.map(f64::from)))),
        &Shape::HalfSpace { normal, offset } => points("half_space", &[normal, [offset; 3]]),
    }
}

fn state(state: &State, swing: &Swing) -> Checked {
    within("collider", Some(state.collider), &swing.colliders)?;
    each("parts", &state.parts, |part| {
        within("shape", Some(part.shape), &swing.shapes)?;
        points("transform", &part.transform)
    })
}

fn step(step: &Step, swing: &Swing) -> Checked {
    points("time", &[[step.time; 3]])?;
    lengths("seconds", &[step.seconds])?;
    fractions("open", step.open)?;
    fractions("stopped_at", step.stopped_at)?;
    let wielder = &step.wielder;
    points("wielder.from", &wielder.from)?;
    points("wielder.to", &wielder.to)?;
    points("wielder", &[wielder.center.unwrap_or_default(), wielder.feet])?;
    direction("wielder.up", wielder.up)?;
    counted("sweeps", &step.sweeps, MAX_SWEEPS)?;
    each("sweeps", &step.sweeps, |it| sweep(it, swing))?;
    each("near", &step.near, |it| presence(it, swing))?;
    let mut near: Vec<_> = step.near.iter().map(|it| swing.states[it.state].collider).collect();
    near.sort_unstable();
    demand(near.is_sorted_by(|a, b| a < b), "near", "has a collider twice")?;
    each("contacts", &step.contacts, |contact| {
        within("collider", Some(contact.collider), &swing.colliders)?;
        within("socket", contact.socket, &swing.sockets)?;
        fractions("at", [contact.at])?;
        points("point", &[contact.point])?;
        points("normal", &[contact.normal])
    })
}

fn sweep(sweep: &Sweep, swing: &Swing) -> Checked {
    within("socket", sweep.socket, &swing.sockets)?;
    match sweep.volume {
        Volume::Path { radius, ref knots } => {
            lengths("radius", &[radius])?;
            counted("knots", knots, MAX_KNOTS)?;
            fractions("knots", knots.iter().map(|knot| knot.at))?;
            each("knots", knots, |knot| {
                demand(knot.axes.len() <= 3, "axes", "has more than three")?;
                points("center", &[knot.center])?;
                points("axes", &knot.axes)
            })
        }
        Volume::Arc { origin, forward, range, half_angle } => {
            points("origin", &[origin])?;
            direction("forward", forward)?;
            lengths("range", &[range])?;
            demand((0.0..=PI + 1e-6).contains(&half_angle), "half_angle", "is not from 0 to pi")
        }
    }
}

fn presence(presence: &Presence, swing: &Swing) -> Checked {
    within("state", Some(presence.state), &swing.states)?;
    counted("poses", &presence.poses, MAX_POSES)?;
    fractions("poses", presence.poses.iter().map(|pose| pose.at))?;
    demand(presence.poses.is_sorted_by(|a, b| b.at - a.at > 1e-10), "poses", "has a time twice")?;
    each("poses", &presence.poses, |pose| points("transform", &pose.transform))
}

fn demand(holds: bool, field: &str, fault: impl std::fmt::Display) -> Checked {
    if holds { Ok(()) } else { Err(format!("{field} {fault}")) }
}

fn counted<T>(field: &str, list: &[T], most: usize) -> Checked {
    let fault = format_args!("has {} entries, and needs from 1 to {most}", list.len());
    demand((1..=most).contains(&list.len()), field, fault)
}

fn within<T>(field: &str, index: Option<usize>, list: &[T]) -> Checked {
    let fault = format_args!("is past the end of a list of {}", list.len());
    demand(index.is_none_or(|index| index < list.len()), field, fault)
}

fn fractions(field: &str, values: impl IntoIterator<Item = f64>) -> Checked {
    let in_order = [0.0].into_iter().chain(values).chain([1.0]).is_sorted();
    demand(in_order, field, "is not in order from 0 to 1")
}

fn lengths(field: &str, values: &[f64]) -> Checked {
    let fit = values.iter().all(|value| (0.0..=LARGEST).contains(value));
    demand(fit, field, "has a number that is negative or over a billion")
}

fn points(field: &str, points: &[Point]) -> Checked {
    let fit = points.as_flattened().iter().all(|value| value.abs() <= LARGEST);
    demand(fit, field, "has a number over a billion")
}

fn direction(field: &str, vector: Point) -> Checked {
    demand((Vec3::from(vector).length() - 1.0).abs() < 1e-3, field, "is not of length 1")
}

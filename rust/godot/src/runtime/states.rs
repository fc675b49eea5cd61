//! The state tags that characters hold for a time. They are kept here so that they are never saved.

use std::cell::RefCell;

use godot::prelude::*;
use melee_core::rules::tags;

use super::time;
use crate::convert::to_packed;
use crate::ids::{self, IdMap};
use crate::names::name;
use crate::{scene, script};

/// Ticks for which a tag is remembered after its window closed, for contacts that are swept late.
const REMEMBERED_TICKS: f64 = 32.0;

struct Grant {
    tags: Vec<String>,
    /// In ticks.
    from: f64,
    until: f64,
    source: Source,
}

#[derive(PartialEq)]
enum Source {
    Window(InstanceId),
    Status { seconds_left: f64 },
}

thread_local! {
    static GRANTS: RefCell<IdMap<InstanceId, Vec<Grant>>> = RefCell::default();
}

pub fn clear() {
    GRANTS.take();
}

/// Every state tag of `character` at `tick`, or now.
pub fn tags_of(character: &Gd<Node>, tick: Option<f64>) -> Vec<String> {
    let mut held =
        scene::target_settings(character).map_or_else(Vec::new, |it| it.state_tags.clone());
    GRANTS.with_borrow(|grants| {
        let holds = |grant: &&Grant| {
            tick.map_or(grant.until.is_infinite(), |tick| (grant.from..grant.until).contains(&tick))
        };
        for grant in
            grants.get(&character.instance_id_unchecked()).into_iter().flatten().filter(holds)
        {
            held = tags::merged(&held, &grant.tags);
        }
    });
    held
}

/// The first tick after `tick` at which `character` is known to have lost a tag.
pub fn next_loss(character: InstanceId, tick: f64) -> Option<f64> {
    GRANTS.with_borrow(|grants| {
        grants
            .get(&character)?
            .iter()
            .map(|grant| grant.until)
            .filter(|&until| until > tick && until.is_finite())
            .reduce(f64::min)
    })
}

pub(super) fn grant(character: InstanceId, window: InstanceId, tags: Vec<String>, from: f64) {
    add(character, Grant { tags, from, until: f64::INFINITY, source: Source::Window(window) });
}

pub(super) fn revoke(character: InstanceId, window: InstanceId, tick: f64) {
    GRANTS.with_borrow_mut(|grants| {
        for grant in grants
            .get_mut(&character)
            .into_iter()
            .flatten()
            .filter(|grant| grant.source == Source::Window(window))
        {
            grant.until = grant.until.min(tick);
        }
    });
}

/// Applying the same tags again extends them. Runs game code.
pub fn apply_status(character: &Gd<Node>, tags: Vec<String>, seconds: f64) {
    let arguments = [to_packed(&tags).to_variant(), seconds.to_variant()];
    let mut seconds_left = seconds;
    GRANTS.with_borrow_mut(|grants| {
        grants.entry(character.instance_id()).or_default().retain(|grant| match grant.source {
            Source::Status { seconds_left: left } if grant.tags == tags => {
                seconds_left = seconds_left.max(left);
                false
            }
            _ => true,
        });
    });
    add(
        character.instance_id(),
        Grant {
            tags,
            from: f64::NEG_INFINITY,
            until: f64::INFINITY,
            source: Source::Status { seconds_left },
        },
    );
    if let Some(target) = scene::melee_target(character) {
        script::emit(target.instance_id(), &name("status_applied"), &arguments);
    }
}

fn add(character: InstanceId, grant: Grant) {
    GRANTS.with_borrow_mut(|grants| grants.entry(character).or_default().push(grant));
}

/// Runs game code.
pub(super) fn age(seconds: f64) {
    let (mut expired, oldest) = (Vec::new(), time::now().to - REMEMBERED_TICKS);
    GRANTS.with_borrow_mut(|all| {
        all.retain(|&character, grants| {
            grants.retain_mut(|grant| match &mut grant.source {
                Source::Window(_) => grant.until > oldest,
                Source::Status { seconds_left } => {
                    let lasts = *seconds_left > seconds * 1e-3;
                    *seconds_left -= seconds;
                    expired.extend((!lasts).then(|| (character, to_packed(&grant.tags))));
                    lasts
                }
            });
            !grants.is_empty() && character.lookup_validity()
        });
    });
    // The order of the map differs from one run of a game to the next.
    expired.sort_by_key(|(character, _)| *character);
    for (character, tags) in expired {
        if let Some(target) = ids::find(character).as_ref().and_then(scene::melee_target) {
            script::emit(target.instance_id(), &name("status_expired"), &[tags.to_variant()]);
        }
    }
}

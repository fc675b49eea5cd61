use melee_core::math::Vec3;
use melee_core::rules::{HitKind, TeamFilter};
use melee_rapier::{Actor, Arena, Target, bearing};

use crate::{assert_near, row, slash};

fn kinds(arena: &Arena) -> Vec<HitKind> {
    arena.hits().iter().map(|hit| hit.kind).collect()
}

fn first_target(arena: &mut Arena) -> &mut Target {
    arena.cast.values_mut().find_map(|role| role.target.as_mut()).unwrap()
}

#[test]
fn events_come_in_the_order_of_contact_even_within_a_tick() {
    let mut arena =
        row([Actor::target("A"), Actor::sensor("Zone"), Actor::wall("Post"), Actor::target("B")]);
    arena.swing(70.0, -70.0, 1);
    let story = "opened, hit B, response B, hit Post, sensed Zone, hit A, response A, closed";
    assert_eq!(arena.story().join(", "), story);
}

#[test]
fn a_hit_has_the_time_point_normal_and_speed_of_first_contact() {
    let mut arena = Arena::with_sword();
    arena.add(Actor::target("A").at(bearing(0.0, 1.0)));
    arena.swing(-60.0, 60.0, 60);
    let (hit, touching) = (arena.hits()[0], -f64::asin(0.15).to_degrees());
    let heading = bearing(touching + 90.0, 1.0);
    assert!((hit.time - (touching + 60.0) / 120.0).abs() < 1e-4);
    assert_near(hit.contact.point, Vec3::NEG_Z - heading * 0.1);
    assert_near(hit.contact.normal, -heading);
    assert!(hit.contact.blade_velocity.distance(heading * 120_f64.to_radians()) < 0.1);
}

#[test]
fn an_inert_target_takes_no_damage_and_costs_the_swing_nothing() {
    let mut arena = row([Actor::target("Corpse").inert(), Actor::target("A")]);
    arena.attack.rules.limits.max_targets = 1;
    arena.swing(-70.0, 70.0, 40);
    assert_eq!(arena.story(), ["opened", "hit Corpse", "hit A", "response A", "closed"]);
    assert_eq!(kinds(&arena), [HitKind::Inert, HitKind::Damageable]);
}

#[test]
fn a_target_that_stops_being_inert_can_be_hurt_by_the_same_swing() {
    let mut arena = row([Actor::target("A").inert()]);
    arena.open(-40.0);
    arena.turn(-40.0, -40.0, 2);
    first_target(&mut arena).facts.can_be_damaged = true;
    arena.turn(-40.0, -40.0, 2);
    assert_eq!(kinds(&arena), [HitKind::Inert, HitKind::Damageable]);
}

#[test]
fn the_sorting_switches_decide_each_kind() {
    use HitKind::{Damageable, Inert, Scenery};
    for (respect, require, expected) in [
        (true, false, [Inert, Damageable, Damageable]),
        (false, false, [Damageable; 3]),
        (false, true, [Damageable, Inert, Scenery]),
    ] {
        let mute = |name| Actor::target(name).with_target(|target| target.facts.answers = false);
        let prop = mute("Prop").with_target(|target| target.facts.combatant = false);
        let mut arena = row([Actor::target("Corpse").inert(), mute("Mute"), prop]);
        arena.rules.sorting.respect_can_be_damaged = respect;
        arena.rules.sorting.require_damageable_target = require;
        slash(&mut arena);
        assert_eq!(kinds(&arena), expected);
    }
}

#[test]
fn a_dodging_target_is_passed_through_until_its_tag_goes() {
    let mut arena = row([Actor::target("A").tagged("State.Intangible.Roll")]);
    arena.open(-40.0);
    arena.turn(-40.0, -40.0, 3);
    assert_eq!(arena.story(), ["opened"]);
    first_target(&mut arena).state_tags.clear();
    arena.tick();
    assert_eq!(arena.struck(), ["A"]);
}

#[test]
fn a_skip_record_answer_leaves_the_swing_unspent() {
    let mut arena = row([Actor::target("A").answering("result.evaded"), Actor::target("B")]);
    arena.rules.skip_record_tags = vec!["result.evaded".to_owned()];
    arena.attack.rules.limits.max_targets = 1;
    arena.open(-40.0);
    arena.tick();
    arena.turn(-40.0, 0.0, 1);
    assert_eq!(arena.struck(), ["A", "A", "B"]);
}

#[test]
fn team_filters_sort_targets_but_never_scenery() {
    for (filter, struck) in [
        (TeamFilter::None, &["Friend", "Foe", "Ally", "Stray", "Post"][..]),
        (TeamFilter::EnemiesOnly, &["Foe", "Ally", "Stray", "Post"]),
        (TeamFilter::FriendliesOnly, &["Friend", "Post"]),
        (TeamFilter::NeutralOnly, &["Ally", "Stray", "Post"]),
    ] {
        let teams = [("Friend", 0), ("Foe", 1), ("Ally", 2), ("Stray", -1)];
        let targets = teams.map(|(name, team)| Actor::target(name).team(team));
        let mut arena = row(targets.into_iter().chain([Actor::wall("Post")]));
        (arena.rules.team, arena.rules.excluded_teams) = (0, vec![2]);
        arena.attack.rules.team_filter = filter;
        slash(&mut arena);
        assert_eq!(arena.struck(), struck, "{filter:?}");
    }
}

#[test]
fn a_team_filter_holds_for_a_targets_sensors() {
    let mut arena = row([Actor::sensor("Friend").team(0), Actor::sensor("Foe").team(1)]);
    (arena.rules.team, arena.attack.rules.team_filter) = (0, TeamFilter::EnemiesOnly);
    slash(&mut arena);
    assert_eq!(arena.story(), ["opened", "sensed Foe", "closed"]);
}

#[test]
fn sensors_report_once_and_neither_they_nor_triggers_stop_or_spend_a_swing() {
    let mut arena = row([Actor::sensor("Zone"), Actor::trigger("Pickup"), Actor::target("A")]);
    let rules = &mut arena.attack.rules;
    (rules.stop_on_scenery, rules.limits.scenery_counts, rules.limits.max_targets) =
        (true, true, 1);
    arena.swing(-70.0, 70.0, 40);
    assert_eq!(arena.story(), ["opened", "sensed Zone", "hit A", "response A", "closed"]);
}

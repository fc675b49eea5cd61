use melee_core::math::{Quat, Vec3};
use melee_core::rules::{
    Attitude, Conditions, HitKind, Outcome, Quadrant, TeamFilter, bearing, cue_variant,
    is_within_arc, tags,
};

use crate::support::random::Random;

fn strings(tags: &[&str]) -> Vec<String> {
    tags.iter().map(|&tag| tag.to_owned()).collect()
}

#[test]
fn tags_match_by_whole_segments_whatever_the_case_and_spacing() {
    let random = &mut Random::new(0);
    let mut tag = || {
        let length = random.pick(&[0, 1, 2, 3]);
        let segments: Vec<_> = (0..length).map(|_| random.pick(&["fire", "fir", "été"])).collect();
        let typed = |segment: &&str| match random.pick(&[true, false]) {
            true => format!(" {} ", segment.to_uppercase()),
            false => segment.to_string(),
        };
        (segments.iter().map(typed).collect::<Vec<_>>().join("."), segments)
    };
    for _ in 0..5000 {
        let ((held, path), (query, prefix)) = (tag(), tag());
        let under = !prefix.is_empty() && path.starts_with(&prefix);
        assert_eq!(tags::matches(&held, &query), under, "{held:?} under {query:?}");
        assert_eq!(tags::same(&held, &query), under && path == prefix, "{held:?} as {query:?}");
    }
}

#[test]
fn merged_tags_keep_their_order_without_blanks_or_repeats() {
    let merged = tags::merged(&strings(&["a.b", " ", "c"]), &strings(&["A.B", "a"]));
    assert_eq!(merged, ["a.b", "c", "a"]);
}

#[test]
fn each_team_filter_allows_its_own_teams() {
    // The attacker is on team 1 and leaves team 2 alone.
    let allowed = |filter: TeamFilter| -> Vec<_> {
        (-1..=3).filter(|&team| filter.allows(Attitude::between(1, &[2], team))).collect()
    };
    assert_eq!(allowed(TeamFilter::None), [-1, 0, 1, 2, 3]);
    assert_eq!(allowed(TeamFilter::EnemiesOnly), [-1, 0, 2, 3]);
    assert_eq!(allowed(TeamFilter::FriendliesOnly), [1]);
    assert_eq!(allowed(TeamFilter::NeutralOnly), [-1, 2]);
    assert_eq!(Attitude::between(-1, &[], -1), Attitude::Neutral);
}

#[test]
fn an_effect_runs_only_when_every_condition_holds() {
    let random = &mut Random::new(0);
    for _ in 0..5000 {
        let [on @ .., needs_damage, damaged] = [(); 5].map(|()| random.pick(&[true, true, false]));
        // Each list is blank, names a tag above the one held, or names another.
        let lists = [(); 4].map(|()| random.pick(&[" ", " ", "held", "other"]));
        let (kind, runs_on_kind) = random.pick(&[
            (HitKind::Damageable, on[0]),
            (HitKind::Inert, on[1]),
            (HitKind::Scenery, on[2]),
        ]);
        let list = |index: usize, side: &str| vec![lists[index].replace("held", side)];
        let conditions = Conditions {
            on_damageable: on[0],
            on_inert: on[1],
            on_scenery: on[2],
            require_any_result_tags: list(0, "result"),
            require_any_target_tags: list(1, "state"),
            suppress_on_result_tags: list(2, "result"),
            suppress_on_target_tags: list(3, "state"),
            require_damage_applied: needs_damage,
        };
        let outcome = Outcome {
            kind,
            damage_applied: f64::from(damaged),
            result_tags: strings(&["result.blocked"]),
            target_tags: strings(&["state.wet"]),
        };
        let tags_allow = !lists[..2].contains(&"other") && !lists[2..].contains(&"held");
        let expected = runs_on_kind && tags_allow && (damaged || !needs_damage);
        assert_eq!(conditions.are_met(&outcome), expected, "{conditions:?} on {outcome:?}");
    }
}

#[test]
fn a_cue_falls_back_from_its_surface_to_its_tag() {
    let known = strings(&["hit", "hit.stone"]);
    assert_eq!(cue_variant(&known, "hit", "Stone"), Some(1));
    assert_eq!(cue_variant(&known, "hit", "wood"), Some(0));
    assert_eq!(cue_variant(&known, "miss", "stone"), None);
}

#[test]
fn a_blow_comes_from_the_side_where_its_attacker_stands() {
    let random = &mut Random::new(0);
    for _ in 0..5000 {
        let forward = Quat::from_rotation_y(random.between(-4.0, 4.0)) * Vec3::NEG_Z;
        let (degrees, target) = (random.between(-180.0, 180.0), random.vector(-50.0, 50.0));
        let toward = Quat::from_rotation_y(degrees.to_radians()) * forward;
        let attacker = target + (toward * 2.0).with_y(random.between(-3.0, 3.0));
        let direction = bearing(attacker, target, Vec3::Y);
        assert!(direction.distance(-toward) < 1e-9);

        let (ahead, left) = (toward.dot(forward), toward.dot(Vec3::Y.cross(forward)));
        let side = match ahead.abs() > left.abs() {
            true if ahead > 0.0 => Quadrant::Front,
            true => Quadrant::Back,
            false if left > 0.0 => Quadrant::Left,
            false => Quadrant::Right,
        };
        assert_eq!(Quadrant::of(direction, forward), side, "{degrees} degrees");
        let arc = random.between(0.0, 180.0);
        assert_eq!(is_within_arc(direction, forward, arc.to_radians()), degrees.abs() <= arc);
    }
}

#[test]
fn a_blow_from_straight_above_goes_down_and_counts_as_frontal() {
    let direction = bearing(Vec3::Y, Vec3::ZERO, Vec3::Y);
    assert_eq!(direction, Vec3::NEG_Y);
    assert_eq!(Quadrant::of(direction, Vec3::X), Quadrant::Front);
    assert_eq!(bearing(Vec3::ONE, Vec3::ONE, Vec3::Y), Vec3::ZERO);
}

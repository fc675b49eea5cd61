//! Finds the server's effect among those that this machine has loaded.
//!
//! A message names an effect by digests, so it cannot make a client load anything of its choosing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use godot::classes::notify::ObjectNotification;
use godot::classes::{MultiplayerSpawner, ResourceUid};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use godot::sys;
use melee_core::rules::cue_variant;

use super::message::Play;
use super::session;
use super::wire::{digest, wire_struct};
use crate::classes::{EffectKind, HitEffect, MeleeCueLibrary};
use crate::ids::{self, IdMap};

/// Until another thread has taken its first reference to a resource, taking and dropping one here
/// would free it.
const SETTLING: Duration = Duration::from_millis(200);

/// Seconds before what was not found is searched for again.
const RETRY: f64 = 1.0;

/// Every effect and cue library that exists, each with when it was made if that was on another thread.
static LISTED: Mutex<BTreeMap<InstanceId, Option<Instant>>> = Mutex::new(BTreeMap::new());

/// What was found, and when it was looked for.
type Search<T> = (Option<T>, f64);

thread_local! {
    static EFFECTS: RefCell<IdMap<(u64, u64), Search<InstanceId>>> = RefCell::default();
    /// Spawnable scenes are kept so that their effects stay loaded.
    static SCENES: RefCell<IdMap<u64, Search<Gd<PackedScene>>>> = RefCell::default();
}

pub fn clear() {
    EFFECTS.take();
    SCENES.take();
}

/// Keeps a resource in the catalogue for as long as it lives.
#[derive(Default)]
pub struct Listing(Option<InstanceId>);

impl Listing {
    /// Lists the resource once the engine says that it has been made.
    pub fn notice(&mut self, what: ObjectNotification, base: &Base<Resource>) {
        if what != ObjectNotification::POSTINITIALIZE {
            return;
        }
        // SAFETY: the base is a live object. The safe way to its id takes a reference, which a
        // resource that is still being made gives up only at the end of the frame.
        let id = unsafe { sys::interface_fn!(object_get_instance_id)(base.obj_sys()) };
        let id = InstanceId::from_i64(id as i64);
        let made = (!sys::is_main_thread()).then(Instant::now);
        LISTED.lock().unwrap_or_else(PoisonError::into_inner).insert(id, made);
        self.0 = Some(id);
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        if let Some(id) = self.0 {
            LISTED.lock().unwrap_or_else(PoisonError::into_inner).remove(&id);
        }
    }
}

fn listed<T: Inherits<Resource>>() -> Vec<Gd<T>> {
    let listed = LISTED.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let settled =
        listed.into_iter().filter(|(_, made)| made.is_none_or(|made| made.elapsed() > SETTLING));
    settled.filter_map(|(id, _)| ids::find::<Resource>(id)?.try_cast().ok()).collect()
}

wire_struct! {
    #[derive(Clone, Copy)]
    pub struct EffectId {
        /// Of its resource path. 0 for one made in code, or local to a scene.
        pub path: u32,
        /// Of what sets it apart from other effects.
        pub settings: u32,
    }
}

impl EffectId {
    /// Runs game code.
    pub fn of(effect: &Gd<HitEffect>) -> Self {
        let mut text = format!("{} {}", HitEffect::summary(effect), effect.get_name());
        if let Some(script) = effect.get_script() {
            let _ = write!(text, " {}", file_of(&script.get_path()));
            for property in script.get_script_property_list().iter_shared() {
                let saved = PropertyUsageFlags::STORAGE.ord() as i64;
                if property.at("usage").to::<i64>() & saved != 0 {
                    let name = StringName::from(&property.at("name").stringify());
                    let _ = write!(text, " {}", plain(&effect.get(&name)));
                }
            }
        }
        Self { path: path_id(effect), settings: digest(&text) }
    }

    fn has_path(self, path: u32) -> bool {
        self.path != 0 && self.path == path
    }

    pub fn is(self, other: Self) -> bool {
        self.has_path(other.path) || self.settings == other.settings
    }
}

fn path_id(effect: &Gd<HitEffect>) -> u32 {
    let path = effect.get_path().to_string();
    if path.is_empty() { 0 } else { digest(&path) }
}

/// The file that a resource is, or is embedded in.
pub fn file_of(path: &GString) -> String {
    path.to_string().split("::").next().unwrap_or_default().to_owned()
}

/// Objects, and whatever may hold one, print differently on each machine.
fn plain(value: &Variant) -> String {
    match value.get_type() {
        VariantType::OBJECT => value
            .try_to::<Gd<Resource>>()
            .map(|resource| file_of(&resource.get_path()))
            .unwrap_or_default(),
        VariantType::NIL | VariantType::ARRAY | VariantType::DICTIONARY => String::new(),
        _ => value.to_string(),
    }
}

/// The index of the best of `effects` for `play`. Runs game code.
pub fn choose(effects: &[Gd<HitEffect>], play: &Play) -> Option<usize> {
    let kind = EffectKind::ALL[usize::from(play.kind)];
    let of_kind = || (0..effects.len()).filter(|&at| HitEffect::effect_kind(&effects[at]) == kind);
    let by_path = of_kind().find(|&at| play.effect.has_path(path_id(&effects[at])));
    by_path.or_else(|| of_kind().find(|&at| EffectId::of(&effects[at]).is(play.effect)))
}

/// Searches everything that is loaded, and then the attacker's `scene` if a spawner under `root`
/// lists it. Runs game code.
pub fn effect_for(play: &Play, root: &Gd<Node>, scene: u32) -> Option<Gd<HitEffect>> {
    let key = (play.effect.path.into(), play.effect.settings.into());
    match EFFECTS.with_borrow(|effects| effects.get(&key).copied()) {
        Some((Some(id), _)) if id.lookup_validity() => return ids::find(id),
        Some((None, when)) if is_recent(when) => return None,
        _ => {}
    }
    let search = || {
        let effects = listed();
        Some(effects[choose(&effects, play)?].clone())
    };
    let found = search().or_else(|| load_spawnable(root, scene).then(search)?);
    EFFECTS.with_borrow_mut(|effects| {
        effects.retain(|_, (id, when)| id.map_or(is_recent(*when), InstanceId::lookup_validity));
        effects.insert(key, (found.as_ref().map(Gd::instance_id), session::now()));
    });
    found
}

fn is_recent(when: f64) -> bool {
    (session::now() - when).abs() < RETRY
}

/// Whether it has loaded something new. The path comes from this machine's own scene.
fn load_spawnable(root: &Gd<Node>, scene: u32) -> bool {
    let tried = SCENES.with_borrow_mut(|scenes| {
        scenes.retain(|_, (loaded, when)| loaded.is_some() || is_recent(*when));
        scenes.contains_key(&scene.into())
    });
    if tried || scene == digest("") {
        return false;
    }
    let spawners = root.find_children_ex("*").type_("MultiplayerSpawner").owned(false).done();
    let loaded = spawners
        .iter_shared()
        .filter_map(|node| ids::cast::<MultiplayerSpawner>(&node))
        .flat_map(|spawner| {
            (0..spawner.get_spawnable_scene_count())
                .map(move |index| ResourceUid::ensure_path(&spawner.get_spawnable_scene(index)))
        })
        .find(|path| digest(&path.to_string()) == scene)
        .and_then(|path| try_load::<PackedScene>(&path).ok());
    let found = loaded.is_some();
    SCENES.with_borrow_mut(|scenes| scenes.insert(scene.into(), (loaded, session::now())));
    found
}

/// Never 0.
pub fn library_id(library: &Gd<MeleeCueLibrary>) -> u32 {
    digest(&library.get_path().to_string()).max(1)
}

/// A loaded library that has the cue: the server's own if possible.
pub fn library_for(play: &Play) -> Option<Gd<MeleeCueLibrary>> {
    let has_cue = |library: &Gd<MeleeCueLibrary>| {
        cue_variant(&MeleeCueLibrary::tagged(library).1, &play.cue_tag, &play.surface).is_some()
    };
    listed().into_iter().filter(has_cue).min_by_key(|library| library_id(library) != play.library)
}

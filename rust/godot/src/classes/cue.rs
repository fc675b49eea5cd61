use godot::classes::AudioStream;
use godot::classes::notify::ObjectNotification;
use godot::prelude::*;

use crate::collections::Slots;
use crate::net::Listing;
use crate::report;

/// Something to see or hear at an impact.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct MeleeCue {
    /// The name that a [member HitEffect.cue_tag] asks for, such as `impact` or `impact.stone`.
    #[export]
    pub tag: GString,

    /// Placed at the impact, with +Y along the normal. If its root has `_on_melee_cue(context)`, that
    /// is called with a [MeleeEffectContext].
    #[export]
    pub scene: Option<Gd<PackedScene>>,

    /// Played at the impact.
    #[export]
    pub sound: Option<Gd<AudioStream>>,

    /// Game time after which both are freed.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Self::LIFETIME)]
    pub lifetime: f64,

    base: Base<Resource>,
}

impl MeleeCue {
    pub const LIFETIME: f64 = 3.0;
}

/// The cues that a [HitEffect] can play.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct MeleeCueLibrary {
    /// Found by their tags.
    #[export]
    cues: Slots<MeleeCue>,

    listing: Listing,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for MeleeCueLibrary {
    fn on_notification(&mut self, what: ObjectNotification) {
        self.listing.notice(what, &self.base);
    }
}

impl MeleeCueLibrary {
    /// Its cues, and their tags.
    pub fn tagged(this: &Gd<Self>) -> (Vec<Gd<MeleeCue>>, Vec<String>) {
        let slots = this.bind().cues.shared();
        let cues: Vec<Gd<MeleeCue>> = report::filled_slots(this, "cues", "a MeleeCue", &slots);
        let tags = cues.iter().map(|cue| cue.bind().tag.to_string()).collect();
        (cues, tags)
    }
}

//! The game's side of each contact: the addon's default rules, with no hooks or effects.

use melee_core::rules::{Attitude, ContactClass, ContactFacts, HitKind, Sorting, Team, tags};
use melee_core::trace::{Combat, Contact, Identity, Swing};
use melee_core::world::BodyId;

use crate::{Cast, Event, Fighter, Hit, Role, SwingId, Target};

pub(crate) type Handler = Box<dyn FnMut(&Event, &Fighter, &mut Cast)>;

/// The settings that hold for all of a fighter's swings.
#[derive(Clone, Debug)]
pub struct Rules {
    pub team: Team,
    pub excluded_teams: Vec<Team>,
    pub pass_through_tags: Vec<String>,
    pub skip_record_tags: Vec<String>,
    pub sorting: Sorting,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            team: -1,
            excluded_teams: Vec::new(),
            pass_through_tags: vec!["state.intangible".to_owned()],
            skip_record_tags: Vec::new(),
            sorting: Sorting { respect_can_be_damaged: true, require_damageable_target: false },
        }
    }
}

pub(crate) struct Referee<'a> {
    pub fighter: &'a Fighter,
    pub rules: &'a Rules,
    pub cast: &'a mut Cast,
    pub events: &'a mut Vec<Event>,
    pub handler: &'a mut Option<Handler>,
}

impl Referee<'_> {
    fn emit(&mut self, event: Event) {
        if let Some(handler) = self.handler {
            handler(&event, self.fighter, self.cast);
        }
        self.events.push(event);
    }

    fn target(&self, body: BodyId) -> Option<&Target> {
        let owner = self.cast.get(&body)?.part_of.unwrap_or(body);
        self.cast.get(&owner)?.target.as_ref()
    }

    fn kind(&self, body: BodyId) -> HitKind {
        self.rules.sorting.classify(self.target(body).map(|target| target.facts))
    }
}

fn class_of(role: &Role, intangible: bool) -> ContactClass {
    ContactFacts { intangible, sensor: role.sensor, trigger: role.trigger }.classify()
}

impl Combat for Referee<'_> {
    type Data = SwingId;
    type Hit = Hit;
    /// The result's tags.
    type Result = Vec<String>;

    fn is_alive(&self) -> bool {
        true
    }

    fn detects_hits(&mut self) -> bool {
        true
    }

    fn identify(&mut self, body: BodyId) -> Option<Identity> {
        let (role, Rules { team, excluded_teams, .. }) = (self.cast.get(&body)?, self.rules);
        let class = class_of(role, false);
        // A prop that is out of combat is a wall like any other, and has no team.
        let target = self.target(body).filter(|_| self.kind(body) != HitKind::Scenery);
        let attitude = target.map(|target| Attitude::between(*team, excluded_teams, target.team));
        Some(Identity {
            collider: body,
            target: attitude.map(|attitude| (role.part_of.unwrap_or(body), attitude)),
            class: Some(class),
            wall: !role.loose && target.is_none() && class == ContactClass::Body,
            loose: role.loose,
        })
    }

    fn opened(&mut self, swing: &Swing<SwingId>) {
        self.emit(Event::Opened(swing.data));
    }

    fn closed(&mut self, swing: &Swing<SwingId>) {
        self.emit(Event::Closed { swing: swing.data, interrupted: swing.interrupted() });
    }

    fn describe(&mut self, swing: &Swing<SwingId>, contact: &Contact) -> Option<Hit> {
        Some(Hit {
            swing: swing.data,
            name: self.cast.get(&contact.body)?.name.clone(),
            owner: self.identify(contact.body)?.record_owner(),
            kind: self.kind(contact.body),
            time: swing.time(),
            contact: *contact,
        })
    }

    fn classify_contact(&mut self, hit: &Hit) -> ContactClass {
        let intangible = self.target(hit.contact.body).is_some_and(|target| {
            tags::any_match(&target.state_tags, &self.rules.pass_through_tags)
        });
        let role = self.cast.get(&hit.contact.body);
        role.map_or(ContactClass::Drop, |role| class_of(role, intangible))
    }

    fn sensed(&mut self, hit: &Hit) {
        self.emit(Event::Sensed(hit.clone()));
    }

    fn classify_hit(&mut self, hit: &Hit) -> HitKind {
        hit.kind
    }

    fn announce(&mut self, hit: &Hit, _kind: HitKind) {
        self.emit(Event::Hit(hit.clone()));
    }

    fn deal_damage(&mut self, hit: &Hit) -> Option<Vec<String>> {
        let receiver = self.target(hit.contact.body).filter(|target| target.facts.answers)?;
        Some(receiver.result_tags.clone())
    }

    fn run_effects(&mut self, _hit: &Hit, _result: Option<&Vec<String>>) {}

    fn handle_result(&mut self, swing: &Swing<SwingId>, hit: &Hit, result: &Vec<String>) {
        if !tags::any_match(result, &self.rules.skip_record_tags) {
            swing.record(hit.owner, HitKind::Damageable);
        }
    }

    fn responded(&mut self, hit: &Hit, _result: &Vec<String>) {
        self.emit(Event::Response(hit.clone()));
    }

    fn blocked(&mut self, hit: &Hit) {
        self.emit(Event::Blocked(hit.clone()));
    }
}

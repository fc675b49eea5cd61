//! The top of a window's inspector: its timeline, the buttons that time it, and what it will hit.

use godot::classes::node::AutoTranslateMode;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    AnimationPlayer, Button, CheckBox, EditorInterface, HBoxContainer, IVBoxContainer, Label,
    VBoxContainer,
};
use godot::prelude::*;

use super::edit::{self, tidy};
use super::inspector::button;
use super::preview::{MeleeSwingPreview, Shown};
use super::timeline::MeleeWindowTimeline;
use crate::classes::MeleeTraceWindow;
use crate::{ids, report, scene, script};

/// Hits that are listed. A multi-hit swing through a crowd may have hundreds.
const LISTED: usize = 8;

type Preview = Gd<MeleeSwingPreview>;

struct Parts {
    preview: Preview,
    timeline: Gd<MeleeWindowTimeline>,
    timing: [Gd<Button>; 2],
    propose: Gd<Button>,
    show_clip: Gd<Button>,
    summary: Gd<Label>,
    /// It is a trace window, and not a tag window.
    strikes: bool,
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = VBoxContainer)]
pub struct MeleeWindowPanel {
    parts: Option<Parts>,
    revision: Option<u64>,
    base: Base<VBoxContainer>,
}

impl MeleeWindowPanel {
    pub fn create(window: &Gd<Node>, preview: &Preview) -> Gd<Self> {
        let action = |name: &str, text: &str, tip: &str, act: fn(Preview) -> Option<()>| {
            let preview = preview.clone();
            button(name, text, tip, move || _ = act(preview.clone()))
        };
        let parts = Parts {
            preview: preview.clone(),
            timeline: MeleeWindowTimeline::create(preview),
            timing: [
                action("SetStart", "Set Start", "Open the window at the playhead.", |it| {
                    set_edge(it, "start")
                }),
                action("SetEnd", "Set End", "Close the window at the playhead.", |it| {
                    set_edge(it, "end")
                }),
            ],
            propose: action(
                "Propose",
                "Propose",
                "Set the start and end to where the blade is fastest.",
                propose,
            ),
            show_clip: action(
                "ShowClip",
                "Show Clip",
                "Open the clip in the Animation panel, whose playhead poses the character.",
                show_clip,
            ),
            summary: Label::new_alloc(),
            strikes: ids::is::<MeleeTraceWindow>(window),
        };
        let pin = pin_box(preview.clone());
        [&pin, &parts.propose].into_iter().for_each(|it| it.clone().set_visible(parts.strikes));
        let mut summary = parts.summary.clone();
        summary.set_name("Summary");
        summary.set_autowrap_mode(AutowrapMode::WORD_SMART);
        summary.set_auto_translate_mode(AutoTranslateMode::DISABLED);

        let mut panel = Gd::from_init_fn(|base| Self { parts: None, revision: None, base });
        panel.set_name("MeleeWindowPanel");
        panel.add_child(&parts.timeline);
        for buttons in
            [&[&parts.timing[0], &parts.timing[1], &parts.propose][..], &[&parts.show_clip, &pin]]
        {
            let mut row = HBoxContainer::new_alloc();
            buttons.iter().for_each(|button| row.add_child(*button));
            panel.add_child(&row);
        }
        panel.add_child(&summary);
        panel.bind_mut().parts = Some(parts);
        panel.bind_mut().update();
        panel
    }

    fn update(&mut self) {
        let Some(parts) = self.parts.as_mut().filter(|it| it.preview.is_instance_valid()) else {
            return;
        };
        let preview = parts.preview.bind();
        if self.revision.replace(preview.revision) == Some(preview.revision) {
            return;
        }
        let take = &preview.take;
        let timed = take.clip.is_some() && !take.keyed;
        parts.timeline.set_visible(take.clip.is_some());
        parts.timeline.queue_redraw();
        parts.timing.iter_mut().for_each(|button| button.set_disabled(!timed));
        parts.propose.set_disabled(!timed || take.shown.speeds.strike(&[]).is_none());
        parts.show_clip.set_disabled(take.clip.is_none());
        let summary = if parts.strikes { summary(&take.shown) } else { take.shown.note.to_owned() };
        parts.summary.set_visible(!summary.is_empty());
        parts.summary.set_text(&summary);
    }
}

#[godot_api]
impl IVBoxContainer for MeleeWindowPanel {
    fn process(&mut self, _: f64) {
        self.update();
    }
}

fn pin_box(mut preview: Preview) -> Gd<Button> {
    let mut pin = CheckBox::new_alloc();
    pin.set_name("Pin");
    pin.set_text("Pin");
    pin.set_tooltip_text("Keep showing the swing while other nodes are selected.");
    pin.set_pressed(preview.bind().pinned);
    let toggle = Callable::from_fn("pin", move |_| preview.bind_mut().pinned ^= true);
    script::connect(&pin, "toggled", &toggle);
    pin.upcast()
}

fn summary(shown: &Shown) -> String {
    let hits = shown.hits.iter().take(LISTED);
    let mut lines: Vec<_> =
        hits.map(|hit| format!("{:.3} s  {}: {}", hit.time, hit.name, hit.verdict().0)).collect();
    match (shown.hits.len(), shown.note) {
        (0, "") => lines.push("It hits nothing in this scene.".to_owned()),
        (count, _) if count > LISTED => lines.push(format!("and {} more", count - LISTED)),
        _ => {}
    }
    lines.extend((!shown.note.is_empty()).then(|| shown.note.to_owned()));
    lines.join("\n")
}

fn set_edge(preview: Preview, edge: &str) -> Option<()> {
    let time = preview.bind().playhead;
    set_times(preview, &format!("Set Window {}", GString::from(edge).capitalize()), &[(edge, time)])
}

fn propose(preview: Preview) -> Option<()> {
    let window = ids::cast(&preview.bind().window()?)?;
    let span = report::quietly(|| preview.bind().take.proposal(&window))?;
    set_times(preview, "Propose Strike Frames", &[("start", span.start), ("end", span.end)])
}

/// A marker would take the place of the new time, so it is cleared.
fn set_times(mut preview: Preview, action: &str, edges: &[(&str, f64)]) -> Option<()> {
    let window = preview.bind().window()?;
    let names: Vec<_> =
        edges.iter().map(|(edge, _)| ["time", "marker"].map(|it| format!("{edge}_{it}"))).collect();
    let values = edges.iter().zip(&names).flat_map(|((_, seconds), [time, marker])| {
        [(&**time, tidy(*seconds).to_variant()), (&**marker, StringName::default().to_variant())]
    });
    edit::set(&window, action, &values.collect::<Vec<_>>());
    preview.bind_mut().refresh();
    Some(())
}

/// The Animation panel takes up a mixer when that is selected, and keeps it afterwards.
fn show_clip(preview: Preview) -> Option<()> {
    let (window, (mixer, clip)) = (preview.bind().window()?, preview.bind().take.clip.clone()?);
    let mixer = Some(mixer).filter(Gd::is_instance_valid)?;
    let character = preview.bind().take.character.clone().filter(Gd::is_instance_valid)?;
    let players = scene::parts_of::<AnimationPlayer>(&character);
    let player = players.into_iter().find(|player| !player.find_animation(&clip).is_empty());
    let shown: Gd<Node> = player.map_or(mixer.upcast(), |mut player| {
        let name = GString::from(&player.find_animation(&clip));
        if player.get_assigned_animation() != name {
            player.set_assigned_animation(&name);
        }
        player.upcast()
    });
    // Deferred, since the inspector frees this panel as it turns to another node.
    let turn = Callable::from_fn("show_clip", move |_| {
        for node in [&shown, &window].into_iter().filter(|node| node.is_instance_valid()) {
            EditorInterface::singleton().edit_node(node);
        }
    });
    turn.call_deferred(&[]);
    Some(())
}

//! A strip that shows a clip: the blade's speed, the window, its hits and the playhead.

use godot::classes::control::CursorShape;
use godot::classes::{Control, EditorInterface, IControl, InputEvent, InputEventMouse};
use godot::global::{HorizontalAlignment, MouseButtonMask};
use godot::prelude::*;

use super::edit::tidy;
use super::preview::MeleeSwingPreview;

/// In pixels, before the editor's scale.
const HEIGHT: f32 = 64.0;
const MARGIN: f32 = 4.0;

#[derive(GodotClass)]
#[class(init, tool, internal, base = Control)]
pub struct MeleeWindowTimeline {
    preview: Option<Gd<MeleeSwingPreview>>,
    base: Base<Control>,
}

impl MeleeWindowTimeline {
    pub fn create(preview: &Gd<MeleeSwingPreview>) -> Gd<Self> {
        let mut timeline = Gd::from_init_fn(|base| Self { preview: Some(preview.clone()), base });
        timeline.set_name("Timeline");
        timeline.set_custom_minimum_size(Vector2::new(0.0, HEIGHT * scale()));
        timeline.set_default_cursor_shape(CursorShape::HSIZE);
        timeline.set_tooltip_text(
            "The blade's speed through the clip. The window is shaded.\nDrag to move the playhead.",
        );
        timeline
    }
}

fn scale() -> f32 {
    EditorInterface::singleton().get_editor_scale()
}

#[godot_api]
impl IControl for MeleeWindowTimeline {
    fn gui_input(&mut self, event: Gd<InputEvent>) {
        let Ok(mouse) = event.try_cast::<InputEventMouse>() else { return };
        let fraction = f64::from(mouse.get_position().x / self.base().get_size().x);
        if let Some(preview) =
            self.preview.as_mut().filter(|_| mouse.get_button_mask().is_set(MouseButtonMask::LEFT))
        {
            let length = preview.bind().take.shown.length;
            preview.bind_mut().move_playhead(tidy(fraction * length));
        }
    }

    fn draw(&mut self) {
        let Some(preview) = self.preview.clone().filter(Gd::is_instance_valid) else { return };
        let (preview, mut canvas) = (preview.bind(), self.base_mut());
        let (shown, size, margin) = (&preview.take.shown, canvas.get_size(), MARGIN * scale());
        let [back, accent, ink] = ["dark_color_2", "accent_color", "font_color"]
            .map(|name| canvas.get_theme_color_ex(name).theme_type("Editor").done());
        let x = |time: f64| (time / shown.length.max(f64::MIN_POSITIVE)).min(1.0) as f32 * size.x;
        let band = |from: f32, to: f32, top: f32| {
            Rect2::from_position_end(Vector2::new(from, top), Vector2::new(to, size.y))
        };
        canvas.draw_rect(band(0.0, size.x, 0.0), back);
        for span in &shown.spans {
            canvas.draw_rect(band(x(span.start), x(span.end) + 1.0, 0.0), accent.with_alpha(0.35));
        }
        let top = shown.speeds.top();
        let point = |(index, speed): (usize, &f64)| {
            let height = (speed / top) as f32 * (size.y - 2.0 * margin);
            Vector2::new(x((index as f64 + 0.5) * shown.speeds.step), size.y - margin - height)
        };
        if top > 0.0 && shown.speeds.samples.len() > 1 {
            let curve = shown.speeds.samples.iter().enumerate().map(point).collect();
            canvas.draw_polyline_ex(&curve, ink).width(scale()).antialiased(true).done();
        }
        for hit in &shown.hits {
            let mark = band(x(hit.time) - scale(), x(hit.time) + scale(), size.y - 3.0 * margin);
            canvas.draw_rect(mark, hit.verdict().1);
        }
        canvas.draw_rect(
            band(x(preview.playhead) - scale(), x(preview.playhead) + scale(), 0.0),
            accent,
        );
        let (font, font_size) =
            (canvas.get_theme_default_font(), canvas.get_theme_default_font_size());
        let speed = if top > 0.0 { format!("top {top:.1} m/s") } else { String::new() };
        let time = format!("{:.3} s", preview.playhead);
        for (text, side) in [(time, HorizontalAlignment::LEFT), (speed, HorizontalAlignment::RIGHT)]
        {
            let corner = Vector2::new(margin, margin + font_size as f32 * 0.8);
            let text = canvas.draw_string_ex(font.as_ref(), corner, &text).alignment(side);
            text.width(size.x - 2.0 * margin).font_size(font_size * 6 / 7).modulate(ink).done();
        }
    }
}

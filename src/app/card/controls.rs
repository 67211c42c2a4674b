//! The bars under a figure: its parameters and stages.

use egui::accesskit::Role as Part;
use egui::{Id, Sense, Ui, WidgetInfo, vec2};
use glam::DVec3;

use crate::app::remote::Remote;
use crate::lesson::{Misread, parse_on_slider};
use crate::session::Act;

use crate::app::look::{CONTROL_SIZE, Look};
use crate::app::textures::MathsTextures;
use crate::app::widgets::{self, Emphasis, GAP, HEIGHT, Slide};
use crate::figure::text::{Face, Markup, typeset_or_source};
use crate::lesson::parse_number;
use crate::scene::{Control, Edit, Parameter, Refusal, Scene, Slider};
use crate::script::{Value, read_as_text};

const FIELD_WIDTH: f32 = 58.0;
const TRACK_WIDTH: f32 = 124.0;

/// A name from the source, as words for a button.
pub fn spoken(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// A label that may hold maths.
struct Caption<'a> {
    text: &'a str,
    width: f32,
}

impl<'a> Caption<'a> {
    fn new(ui: &Ui, text: &'a str) -> Self {
        let set =
            || typeset_or_source(text, Markup::Mixed(Face::Regular)).width as f32 * CONTROL_SIZE;
        Self {
            text,
            width: if text.contains('$') {
                set()
            } else {
                widgets::text_width(ui, text)
            }
            .ceil(),
        }
    }

    fn of(ui: &Ui, parameter: &'a Parameter) -> Self {
        Self::new(ui, parameter.label.as_deref().unwrap_or(&parameter.name))
    }

    fn show(&self, ui: &mut Ui, maths: &mut MathsTextures, is_lit: bool) {
        let look = Look::of(ui.ctx());
        let (rect, response) = ui.allocate_exact_size(vec2(self.width, HEIGHT), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Part::Label, true, self.text));
        if is_lit {
            ui.painter().rect_filled(
                rect.expand2(vec2(5.0, -3.0)),
                5,
                look.ink.gamma_multiply(0.15),
            );
        }
        if self.text.contains('$') {
            let text = typeset_or_source(self.text, Markup::Mixed(Face::Regular));
            maths.paint(
                ui,
                self.text,
                &text,
                CONTROL_SIZE,
                look.ink,
                rect.left_center() + vec2(0.0, 0.36 * CONTROL_SIZE),
            );
        } else {
            let font = crate::app::look::Font::Regular.sized(CONTROL_SIZE);
            ui.painter().text(
                rect.left_center(),
                egui::Align2::LEFT_CENTER,
                self.text,
                font,
                look.ink,
            );
        }
    }
}

fn set(remote: &mut Remote<'_>, parameter: &Parameter, value: Result<Value, Misread>) {
    remote.send(match value {
        // Nothing changes, but any message about the last value goes.
        Ok(value) if value == parameter.value => Act::LetGo,
        Ok(value) => Act::Edit(Edit::Set([(parameter.name.clone(), value)].into())),
        Err(misread) => Act::Refuse(Refusal::because(misread)),
    });
}

pub fn has_settings(scene: &Scene) -> bool {
    let is_elsewhere = |it: &Parameter| {
        matches!(
            it.control,
            Control::Point(_) | Control::Points | Control::Button(_)
        )
    };
    !scene.shown_parameters().iter().all(is_elsewhere)
}

pub fn stages(ui: &mut Ui, remote: &mut Remote<'_>, maths: &mut MathsTextures) {
    let (last, stage) = (remote.scene().stages().len(), remote.scene().stage());
    let earlier = widgets::sized_button(ui, "‹", Emphasis::enabled_if(stage > 0), HEIGHT);
    // One button does both jobs, so it can be pressed again and again.
    let (text, next) = if stage == last {
        ("Step through", 0)
    } else {
        ("Next stage ›", stage + 1)
    };
    let onward = widgets::sized_button(
        ui,
        text,
        Emphasis::Primary,
        widgets::button_width(ui, "Step through"),
    );
    let is_earlier = earlier.accessible_name("Earlier stage").clicked();
    if let Some(wanted) = is_earlier
        .then(|| stage - 1)
        .or(onward.clicked().then_some(next))
    {
        remote.send(Act::Edit(Edit::Stage((wanted < last).then_some(wanted))));
    }
    widgets::caption(ui, &format!("Stage {} of {}", stage + 1, last + 1));
    let title = remote.scene().stage_title(stage).map_or("", |title| title);
    Caption::new(ui, title).show(ui, maths, false);
}

/// Every parameter but the points and the buttons.
pub fn settings(
    ui: &mut Ui,
    remote: &mut Remote<'_>,
    maths: &mut MathsTextures,
    lit: Option<&str>,
) {
    let parameters = remote.scene().shown_parameters().to_vec();
    for parameter in &parameters {
        let caption = Caption::of(ui, parameter);
        let width = match &parameter.control {
            Control::Point(_) | Control::Points | Control::Button(_) => continue,
            Control::Slider(slider) => TRACK_WIDTH + GAP + field_width(ui, slider),
            Control::Toggle => 34.0,
            Control::Choice(options) => {
                options
                    .iter()
                    .map(|it| GAP + widgets::button_width(ui, &spoken(it)))
                    .sum::<f32>()
                    - GAP
            }
        };
        let is_lit = lit == Some(&parameter.name);
        let width = caption.width + GAP + width;
        if width < ui.max_rect().width() {
            widgets::group(ui, width, |ui| {
                caption.show(ui, maths, is_lit);
                control(ui, parameter, caption.text, remote);
            });
        } else {
            // The label takes a line of its own, so that the control's parts stay together.
            if ui.cursor().left() > ui.max_rect().left() {
                ui.end_row();
            }
            caption.show(ui, maths, is_lit);
            ui.end_row();
            control(ui, parameter, caption.text, remote);
        }
        ui.add_space(GAP.min(ui.available_size_before_wrap().x).max(0.0));
    }
}

fn control(ui: &mut Ui, parameter: &Parameter, name: &str, remote: &mut Remote<'_>) {
    match (&parameter.control, &parameter.value) {
        (Control::Toggle, &Value::Bool(is_on)) if widgets::switch(ui, name, is_on).clicked() => {
            set(remote, parameter, Ok((!is_on).into()));
        }
        (Control::Choice(options), Value::Text(current)) => {
            for option in options {
                let emphasis = Emphasis::chosen_if(option == current);
                if widgets::button(ui, &spoken(option), emphasis).clicked() {
                    set(remote, parameter, Ok(Value::Text(option.clone())));
                }
            }
        }
        (Control::Slider(slider), &Value::Number(value)) => {
            let slid = widgets::slider(ui, name, slider.range.share(value), value, TRACK_WIDTH)
                .map(|slide| match slide {
                    Slide::To(share) => slider.range.at(share),
                    Slide::By(steps) => value + steps * slider.stride(),
                });
            let id = ui.make_persistent_id(&parameter.name);
            let field = format!("{name} value");
            let typed =
                widgets::value_field(ui, id, &field, &slider.show(value), field_width(ui, slider));
            match (slid.map(|it| slider.snapped(it)), typed) {
                (Some(slid), _) if slid == value => remote.send(Act::LetGo),
                (Some(slid), _) => {
                    remote.send(Act::Slide([(parameter.name.clone(), slid.into())].into()))
                }
                (None, Some(text)) => set(
                    remote,
                    parameter,
                    parse_on_slider(slider, &text).map(Value::from),
                ),
                (None, None) => {}
            }
        }
        _ => {}
    }
}

fn field_width(ui: &Ui, slider: &Slider) -> f32 {
    let width = |end: f64| widgets::text_width(ui, &slider.show(end)).ceil() + 20.0;
    FIELD_WIDTH
        .max(width(slider.range.low))
        .max(width(slider.range.high))
}

/// Asks for the keyboard to go to the first field of a point, later in this frame.
pub fn focus_point(ui: &Ui, name: &str) {
    ui.data_mut(|data| data.insert_temp(Id::unique("point to type"), name.to_owned()));
}

/// A field for each coordinate of each point.
pub fn points(ui: &mut Ui, remote: &mut Remote<'_>, maths: &mut MathsTextures) {
    let wanted: Option<String> = ui.data_mut(|data| data.remove_temp(Id::unique("point to type")));
    for parameter in remote.scene().parameters().to_vec() {
        let (mut parts, count) = match parameter.value {
            Value::Vec2(v) => (v.extend(0.0).to_array(), 2),
            Value::Vec3(v) => (v.to_array(), 3),
            _ => continue,
        };
        let (caption, id) = (
            Caption::of(ui, &parameter),
            ui.make_persistent_id(&parameter.name),
        );
        widgets::group(
            ui,
            caption.width + (GAP + FIELD_WIDTH) * count as f32,
            |ui| {
                caption.show(ui, maths, false);
                for (index, axis) in ["x", "y", "z"].into_iter().enumerate().take(count) {
                    let (name, shown) = (
                        format!("{} {axis}", parameter.name),
                        read_as_text(&parts[index].into(), 2),
                    );
                    let Some(typed) =
                        widgets::value_field(ui, id.with(index), &name, &shown, FIELD_WIDTH)
                    else {
                        continue;
                    };
                    let value = parse_number(&typed).map(|number| {
                        parts[index] = number;
                        if count == 2 {
                            DVec3::from(parts).truncate().into()
                        } else {
                            DVec3::from(parts).into()
                        }
                    });
                    set(remote, &parameter, value);
                }
            },
        );
        if wanted.as_deref() == Some(&parameter.name) {
            let first_field = id.with(0_usize);
            ui.memory_mut(|memory| memory.request_focus(first_field));
            ui.ctx().request_repaint();
        }
        ui.add_space(GAP.min(ui.available_size_before_wrap().x).max(0.0));
    }
}

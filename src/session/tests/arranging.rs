//! Labels, points and sliders that are moved by hand, and saved into the figure's code.

use super::*;

const FIGURE: &str = "# T\n\n```figure f\nview(x: [-6, 6], y: [-3, 3])
p = point(1, 1, snap: 0.5, label: \"P\")  # the point
turn = slider(30deg, min: 0, max: 90deg, step: 5deg)
k = slider(1 + p.x - p.x, min: 0, max: 9)
arrow((0, 0), p, label: \"v\")
for x in [1, 2] { marker((x, -2), label: \"twin\") }
marker((-4, 0), label: \"tied\", label_at: p + (1, 1))\n```\n";

impl Visit {
    fn panels(&self) -> layout::Panels {
        let figure = self.scene().figure();
        let size = Size::new(720.0, layout::panels_height(figure, 720.0));
        layout::panels(figure, size, Theme::Light, None)
    }

    fn pin(&mut self, text: &str, to: DVec2) {
        let panels = self.panels();
        let label = panels.movable.iter().find(|it| *it.text == *text).unwrap();
        let camera = &panels.cameras[0];
        let pointer = Pointer {
            panel: 0,
            camera,
            at: camera.project(to.extend(0.0)),
            level: false,
        };
        self.session.act(
            0,
            Act::PinLabel {
                call: label.call.clone(),
                pointer,
            },
        );
        self.session.act(0, Act::LiftHand);
    }
}

#[test]
fn a_dragged_label_is_pinned_in_its_own_call_and_can_be_undone() {
    let mut visit = Visit::on_file(FIGURE);
    let original = visit.code();
    assert!(visit.panels().movable.iter().all(|it| *it.text != *"twin"));
    visit.pin("v", dvec2(-2.0, 2.0));
    visit.pin("P", dvec2(4.0, 1.0));
    visit.pin("v", dvec2(-3.0, 2.0));
    let wanted = original
        .replace("\"v\")", "\"v\", label_at: (-3, 2))")
        .replace("\"P\")", "\"P\", label_at: (4, 1))");
    assert_eq!(visit.code(), wanted);
    let panels = visit.panels();
    let label = panels.movable.iter().find(|it| *it.text == *"v").unwrap();
    let place = panels.cameras[0].project(DVec3::new(-3.0, 2.0, 0.0));
    assert!(label.rect.center().distance(place) < 0.01);

    visit.pin("tied", dvec2(0.0, 0.0));
    assert_eq!(visit.code(), wanted);
    assert!(visit.session.reading().player(0).refusal.is_some());
    (0..3).for_each(|_| visit.act(Act::Go(Way::Undo)));
    assert_eq!(visit.code(), original);
}

#[test]
fn saving_writes_values_only_if_asked_and_leaves_a_formula_alone() {
    let mut visit = Visit::on_file(FIGURE);
    visit.drag_handle("p", DVec3::new(-2.0, 0.5, 0.0));
    visit.set("turn", 45_f64.to_radians());
    visit.set("k", 4.0);
    assert_eq!(visit.save("a.md"), FIGURE);

    let saving = Saving {
        figure: 0,
        portion: Portion::WhatWasMade,
        file: visit.path("a.md"),
        is_confirmed: false,
        keeps_values: true,
    };
    let outcome = visit.session.save(&saving).unwrap();
    assert!(matches!(outcome, Outcome::Saved { remarks } if remarks[0].contains("formula")));
    let wanted = FIGURE
        .replace("point(1, 1,", "point(-2, 0.5,")
        .replace("slider(30deg", "slider(45deg");
    assert_eq!(visit.read("a.md"), wanted);
}

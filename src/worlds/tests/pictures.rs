//! What figures come to look like, where a baseline could not say whether that is right.

use glam::dvec3;
use kurbo::{Point, Rect, Shape as _, Size};

use super::Trial;
use crate::figure::layout::{self, Panels};
use crate::figure::{Item, Picture, Role, Theme};
use crate::render::{PixelSize, rasterize};
use crate::scene::{Edit, Pointer};

fn whole(trial: &Trial) -> Picture {
    let (figure, size) = (
        trial.scene.figure(),
        layout::natural_size(trial.scene.figure(), 720.0),
    );
    layout::whole(figure, size, layout::Room::of(figure, size), Theme::Light)
}

fn panels(trial: &Trial) -> Panels {
    layout::panels(
        trial.scene.figure(),
        Size::new(720.0, 360.0),
        Theme::Light,
        None,
    )
}

#[test]
fn undefined_hides_a_mark_and_the_figure_says_why() {
    let trial = Trial::new(
        "arrow((0, 0), normalize((0, 0)))\npolygon([(0, 0), undefined])\nmarker((1, 1))",
    );
    assert_eq!(trial.scene.figure().panels[0].marks.len(), 1);
    assert_eq!(
        trial.scene.figure().notes,
        ["a vector of length zero has no direction"]
    );
}

#[test]
fn a_figure_of_charts_alone_has_no_empty_panel() {
    let trial = Trial::new("graph([(0, 0), (1, 1)])");
    assert_eq!(whole(&trial).size, Size::new(720.0, 196.0));
}

#[test]
fn stages_hide_what_comes_later_and_keep_the_frame() {
    let mut trial = Trial::new("marker((0, 0))\nstage(\"Next\")\nmarker((9, 9))\nformula(\"x\")");
    let whole = trial.scene.figure().clone();
    trial.scene.apply(Edit::Stage(Some(0))).unwrap();
    let first = trial.scene.figure();
    assert_eq!(
        (
            first.panels[0].marks.len(),
            first.formulas.len(),
            whole.panels[0].marks.len()
        ),
        (1, 0, 2)
    );
    assert_eq!(first.panels[0].view, whole.panels[0].view);
}

#[test]
fn a_label_keeps_its_side_as_its_mark_moves_through_open_space() {
    let color = Theme::Light.palette().color(Role::Force);
    for mark in [
        "circle(AT, 0.15,",
        "circle(AT, 0.4,",
        "marker(AT,",
        "p = point(AT,",
        "arrow(AT, AT + (1, 1),",
    ] {
        let label = |step: u32| {
            let (x, y) = (0.0071 * f64::from(step), 0.0113 * f64::from(step));
            let mark = mark.replace("AT", &format!("({x}, {y})"));
            let trial = Trial::new(&format!(
                "view(x: [-6, 6], y: [-3, 3])\n{mark} label: \"bob\", role: \"force\")"
            ));
            let last = panels(&trial)
                .picture
                .items
                .into_iter()
                .rev()
                .find_map(|item| match item {
                    Item::Fill(path, ink) if ink == color => Some(path.bounding_box().center()),
                    _ => None,
                });
            last.unwrap() - (60.0 * x, -60.0 * y)
        };
        assert!(
            (1..40).all(|step| label(step).distance(label(0)) < 1.0),
            "{mark}"
        );
    }
}

#[test]
fn crowded_labels_stay_apart_and_in_the_frame() {
    let code = "view(x: [-6, 6], y: [-3, 3])
        for at in [(0, 0), (5.95, 2.95), (-5.95, 0)] { for i in range(0, 3) { marker(at, label: \"label\", role: \"force\") } }";
    let color = Theme::Light.palette().color(Role::Force);
    let outlines = panels(&Trial::new(code))
        .picture
        .items
        .into_iter()
        .filter_map(|item| match item {
            Item::Fill(path, ink) if ink == color => Some(path.bounding_box()),
            _ => None,
        });
    let labels: Vec<Rect> = outlines.filter(|outline| outline.width() > 20.0).collect();
    assert_eq!(labels.len(), 9);
    for (index, label) in labels.iter().enumerate() {
        assert!(
            Rect::new(0.0, 0.0, 720.0, 360.0).contains_rect(*label),
            "{label:?}"
        );
        assert!(
            labels[..index].iter().all(|other| !other.overlaps(*label)),
            "{label:?}"
        );
    }
}

#[test]
fn crossing_faces_hide_each_other_on_the_right_sides() {
    // A wall crosses a red sheet, so each is in front on one side. No order of whole faces can draw that.
    let trial = Trial::new(
        "view(x: [-3, 3], y: [-2, 2], z: [-3, 3], yaw: 0, pitch: 0)
        polygon([(-2, -1, 2), (2, -1, -2), (2, 1, -2), (-2, 1, 2)])
        polygon([(-2, -1, -2), (2, -1, 2), (2, 1, 2), (-2, 1, -2)], role: \"velocity\")",
    );
    let panels = panels(&trial);
    let pixels = rasterize(&panels.picture, PixelSize::new(720, 360).unwrap(), 1.0);
    let is_reddish = |x: f64| {
        let at = panels.cameras[0].project(dvec3(x, 0.0, 0.0));
        let pixel = &pixels.rgba[4 * (720 * at.y as usize + at.x as usize)..];
        pixel[0] > pixel[2]
    };
    assert_eq!([is_reddish(-1.0), is_reddish(1.0)], [false, true]);
}

#[test]
fn every_camera_finds_the_point_that_it_drew() {
    for view in [
        "x: [-4, 4], y: [-3, 3]",
        "r: [0, 5]",
        "r: [0, 5], theta: [-3, 1]",
        "x: [-4, 4], y: [-3, 3], z: [-2, 2]",
    ] {
        let (camera, point) = (
            panels(&Trial::new(&format!("view({view})"))).cameras[0],
            dvec3(1.5, -2.0, 0.0),
        );
        let ray = camera.ray(camera.project(point));
        assert!(
            (point - ray.origin).cross(ray.direction).length() < 1e-9,
            "{view}"
        );
    }
}

#[test]
fn a_drag_snaps_stays_in_the_frame_and_stops_at_a_requirement() {
    let mut trial =
        Trial::new("view(x: [-6, 6], y: [-3, 3])\np = point(0, 0, snap: 0.1)\nrequire(p.y < 1.05)");
    let camera = panels(&trial).cameras[0];
    let mut drag = |at: Point| {
        let is_refused = crate::scene::drag(
            &mut trial.scene,
            "p",
            Pointer {
                panel: 0,
                camera: &camera,
                at,
                level: false,
            },
            crate::scene::Manner::Placed,
        )
        .is_err();
        (trial.text("p"), is_refused)
    };
    assert_eq!(
        drag(camera.project(dvec3(0.31, -0.68, 0.0))),
        ("(0.3, -0.7)".into(), false)
    );
    assert_eq!(
        drag(Point::new(-5000.0, 180.0)),
        ("(-5.9, 0)".into(), false)
    );
    assert_eq!(
        drag(camera.project(dvec3(-5.9, 2.5, 0.0))),
        ("(-5.9, 1)".into(), true)
    );
}

#[test]
fn marks_of_any_size_can_be_drawn_in_any_view() {
    for view in [
        "x: [-4, 4], y: [-3, 3], grid: \"polar\"",
        "r: [0, 5]",
        "x: [-4, 4], y: [-3, 3], z: [-2, 2]",
        "",
    ] {
        for size in ["0", "1e-300", "1e9", "1e300"] {
            let trial = Trial::new(&format!(
                "view({view})\ns = {size}\no = (0, 0)\nq = point(s, -s, label: \"q\")
                [segment(o, q, dashed: true, label: \"a\"), line(q, (1, 1)), arrow(-q, q, label: \"b\"), marker(q), text(q, \"c\")]
                [circle(o, s, dashed: true), circle(q, s), capsule(o, q, s), polygon([o, q, (s, s)], label: \"d\"), curve([o, q])]
                [angle(q, o, (1, 0), radius: s, label: \"e\"), sector([s, 1], [-s, s], label: \"f\"), region([half_plane(q, (1, 1))])]
                [box((0, 0, 0), (s, s, 1)), plane((0, 1, 0), s), graph([o, q], dashed: true), graph([q, -q], log: true, x_label: \"x\")]"
            ));
            let picture = whole(&trial);
            for item in &picture.items {
                if let Item::Fill(path, _) | Item::Stroke { path, .. } = item {
                    let bounds = path.control_box();
                    assert!(
                        path.is_finite() && bounds.size().max_side() < 1e5,
                        "{view} at {size}: {bounds:?}"
                    );
                }
            }
            rasterize(
                &picture,
                PixelSize::covering(picture.size, 0.5).unwrap(),
                0.5,
            );
        }
    }
}

#[test]
fn long_crossing_pieces_and_a_ball_show_where_rays_find_them() {
    // Few pieces are split by planes alone, and many are first ordered by what covers what.
    for count in [6, 40] {
        let trial = Trial::new(&format!("view(x: [-5, 5], y: [-4, 4], z: [-5, 5])\ntrack()\nb = ball((0, 1, 2), radius: 1.5, role: \"force\")
any(k) = (random(k), random(k + 0.1), random(k + 0.2)) - (0.5, 0.5, 0.5)
for k in range(0, {count}) {{ ramp(6 * any(k), (9, 0.2, 0.8), rotation: 6 * any(k + 0.5), role: if k % 2 == 0 {{ \"velocity\" }} else {{ \"accent3\" }}) }}"));
        let (panels, track) = (
            panels(&trial),
            &trial.scene.worlds()[0]
                .get::<crate::worlds::track::TrackWorld>()
                .unwrap()
                .track,
        );
        let size = crate::render::PixelSize::covering(panels.picture.size, 1.0).unwrap();
        let pixels = crate::render::rasterize(&panels.picture, size, 1.0);
        // The channel that is strongest in the colour of the nearest thing. Where the ball passes through a piece, it is drawn as if flat.
        let expected = |x: u32, y: u32| {
            let ray = panels.cameras[0].ray((f64::from(x), f64::from(y)).into());
            let hits = track
                .pieces()
                .iter()
                .enumerate()
                .filter_map(|(index, piece)| {
                    Some((
                        piece
                            .sweep(ray.origin, ray.origin + ray.direction * 100.0, 0.0)?
                            .u
                            * 100.0,
                        2 * (index % 2),
                    ))
                });
            let nearest = hits.min_by(|a, b| a.0.total_cmp(&b.0));
            let to_ball = track.balls()[0].position - ray.origin;
            let ball = (to_ball.reject_from_normalized(ray.direction).length() < 1.5)
                .then(|| to_ball.dot(ray.direction));
            match (ball, nearest) {
                (Some(ball), Some((piece, _))) if (piece - ball).abs() < 0.3 => None,
                (Some(ball), _) if nearest.is_none_or(|(piece, _)| ball < piece) => Some(1),
                _ => nearest.map(|(_, channel)| channel),
            }
        };
        let mut checked = 0;
        for (x, y) in (6..size.width() - 6)
            .step_by(7)
            .flat_map(|x| (6..size.height() - 6).step_by(7).map(move |y| (x, y)))
        {
            let is_clear = |channel: &usize| {
                (0..49).all(|step| expected(x + step % 7 - 3, y + step / 7 - 3) == Some(*channel))
            };
            let Some(channel) = expected(x, y).filter(is_clear) else {
                continue;
            };
            let pixel = &pixels.rgba[4 * (y * size.width() + x) as usize..][..3];
            assert_eq!(
                pixel.iter().max(),
                Some(&pixel[channel]),
                "{count} pieces, at {x}, {y}: {pixel:?}"
            );
            checked += 1;
        }
        assert!(checked > 100, "{checked}");
    }
}

#[test]
fn a_name_for_several_marks_takes_the_first_colour_among_them() {
    let draw = ["muted", "wall", "wrong", "force"]
        .map(|role| format!("marker(p, role: \"{role}\")"))
        .join("\n");
    let trial = Trial::new(&format!("draw(p) = {{\n{draw}\n}}\nall = draw((0, 0))"));
    assert_eq!(trial.scene.role("all"), Some(crate::figure::Role::Wrong));
}

#[test]
fn a_chart_is_against_time_because_it_has_a_plot_and_not_because_of_its_label() {
    let timed = "graph([(0, 0), (1, 1)], x_label: \"Time (s)\")";
    let bare = "graph([(0, 1), (1, 0)])";
    for (lines, counts) in [
        ([timed, bare], vec![2]),
        (["plot(time)", bare], vec![1, 1]),
        (["plot(time)", timed], vec![2]),
        ([bare, "plot(time)"], vec![1, 1]),
    ] {
        let trial = Trial::new(&lines.join("\n"));
        let charts = trial.scene.figure().charts.iter();
        assert_eq!(
            charts.map(|it| it.series.len()).collect::<Vec<_>>(),
            counts,
            "{lines:?}"
        );
    }
}

#[test]
fn a_line_that_asks_for_ink_gets_it() {
    let trial = Trial::new("graph([(0, 0)], role: \"ink\")\ngraph([(0, 1)])");
    let series = trial.scene.figure().charts[0].series.iter();
    assert_eq!(
        series.map(|it| it.role).collect::<Vec<_>>(),
        [Role::Ink, Role::Accent3]
    );
}

/// The text of each label in the panels, and where it is.
fn placed_labels(code: &str) -> Vec<(Rect, std::sync::Arc<str>)> {
    let trial = Trial::new(code);
    layout::panels(
        trial.scene.figure(),
        (720.0, 300.0).into(),
        Theme::Light,
        None,
    )
    .labels
}

#[test]
fn text_stays_where_it_is_put() {
    let view = "view(x: [0, 7.2], y: [0, 3], grid: \"none\")";
    let alone = placed_labels(&format!("{view}\ntext((3, 2.15), \"2.5\")"));
    let on_a_bar = placed_labels(&format!(
        "{view}\nbox((3, 1), (1, 2))\nsegment((2, 2.15), (4, 2.15))\ntext((3, 2.15), \"2.5\")"
    ));
    assert_eq!(alone, on_a_bar);
    assert!(alone[0].0.center().distance((300.0, 85.0).into()) < 1.0);
}

#[test]
fn a_range_passes_through_zero_exactly() {
    assert_eq!(Trial::new("").text("range(-1.2, 1.2, step: 0.1)[12]"), "0");
}

#[test]
fn on_a_phone_the_banner_keeps_off_the_level() {
    let lesson = include_str!("../../../tests/formats/lessons-1/level.md");
    let mut trial = Trial::new(
        lesson
            .split("```")
            .nth(1)
            .unwrap()
            .split_once('\n')
            .unwrap()
            .1,
    );
    trial.scene.apply(Edit::State(0)).unwrap();
    let figure = trial.scene.figure();
    for width in [343.0, 720.0] {
        let panels = layout::panels(
            figure,
            (width, layout::panels_height(figure, width)).into(),
            Theme::Light,
            None,
        );
        let field_top = panels.cameras[0].project(dvec3(0.0, 5.25, 0.0)).y;
        let green = Theme::Light.palette().color(Role::Force);
        let mut plates = panels.picture.items.iter().filter_map(|item| match item {
            Item::Fill(path, color) if *color == green => Some(path.bounding_box()),
            _ => None,
        });
        let plate = plates.next_back().unwrap();
        assert!(
            plate.width() > 200.0 && plate.y1 <= field_top,
            "{plate:?} against {field_top}"
        );
    }
}

#[test]
fn every_axis_of_a_chart_has_two_or_more_distinct_numbers_and_none_is_cropped() {
    let ranges = [
        (21.0, 48.0),
        (0.45, 0.46),
        (1e6, 1e6 + 0.04),
        (3.1, 3.9),
        (2e-7, 9e3),
        (101.0, 199.0),
    ];
    for ((low, high), log) in ranges
        .into_iter()
        .flat_map(|range| ["", ", log: \"x\"", ", log: \"y\""].map(|log| (range, log)))
    {
        let trial = Trial::new(&format!("graph([({low}, {low}), ({high}, {high})]{log})"));
        for axis in trial.scene.figure().charts[0].axes() {
            let labels: std::collections::BTreeSet<_> =
                axis.ticks.iter().map(|it| &it.label).collect();
            assert!(
                labels.len() >= 2 && labels.len() == axis.ticks.len(),
                "{low} to {high}{log}: {labels:?}"
            );
        }
        let is_cropped =
            |item: &Item| matches!(item, Item::Fill(path, _) if path.bounding_box().x1 > 720.0);
        assert!(
            !whole(&trial).items.iter().any(is_cropped),
            "{low} to {high}{log}"
        );
    }
}

#[test]
fn a_grid_far_from_the_origin_still_has_numbers() {
    let letters = |grid: &str| {
        let picture = whole(&Trial::new(&format!(
            "view(x: [10, 20], y: [5, 10], grid: \"{grid}\")"
        )));
        let is_seen = |item: &&Item| matches!(item, Item::Fill(path, _) if picture.size.to_rect().contains_rect(path.bounding_box()));
        picture.items.iter().filter(is_seen).count()
    };
    assert!(letters("axes") >= letters("square") + 4);
}

#[test]
fn a_graph_in_ink_is_not_drawn_as_a_result() {
    let drawn = |role: &str| {
        whole(&Trial::new(&format!(
            "graph([(0, 0), (1, 1)], role: \"{role}\")"
        )))
    };
    assert!(drawn("ink") != drawn("result"));
}

#[test]
fn a_plot_against_time_is_broken_at_its_poles() {
    let mut trial = Trial::new("motion(dt: 0.02)\nplot(tan(time))");
    trial.seek(6.0);
    let chart = &trial.scene.figure().charts[0];
    assert_eq!(
        chart.series[0]
            .points
            .iter()
            .filter(|it| it.is_none())
            .count(),
        2
    );
    assert!(chart.axes()[1].range.high <= 20.0);
}

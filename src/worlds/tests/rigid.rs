//! The rigid world, as a figure sees it.

use super::Trial;
use crate::figure::Shape;

const SLOPE: &str = "mu = slider(0.25, min: 0, max: 1)
w = rigid(gravity: (0, -10))
wall((-80, -60), (8, 6))
b = crate((-0.3, 0.4), (2, 1), angle: atan2(3, 4), mass: 2, friction: mu)
free_body(b, scale: 0.1)";

/// Each arrow, as a vector in thousandths of a metre.
fn arrows(trial: &Trial) -> Vec<[f64; 2]> {
    let marks = &trial.scene.figure().panels[0].marks;
    let arrows = marks.iter().filter_map(|mark| match mark.shape {
        Shape::Arrow(from, to) => Some(((to - from).truncate() * 1e3).round().into()),
        _ => None,
    });
    arrows.collect()
}

#[test]
fn a_free_body_diagram_is_right_from_the_start_and_follows_a_slider() {
    let mut trial = Trial::new(SLOPE);
    let sliding = [[0.0, -2000.0], [-960.0, 1280.0], [320.0, 240.0]];
    assert_eq!(arrows(&trial), sliding);
    trial.seek(1.0);
    assert_eq!(arrows(&trial), sliding);
    assert_eq!(
        trial.text("[it.kind for it in b.forces]"),
        r#"["weight", "normal", "friction"]"#
    );

    // It is slowed at 2 m/s² from 4 m/s, and then held.
    trial.set("mu", 1.0);
    trial.seek(2.0);
    assert_eq!(trial.text("round(1000 * length(b.velocity))"), "2000");
    trial.seek(4.0);
    assert_eq!(arrows(&trial)[2], [960.0, 720.0]);
}

#[test]
fn joints_report_their_force_on_the_body_whichever_end_it_is() {
    let mut trial = Trial::new(
        "w = rigid(gravity: (0, -10))
        hung = rod((0, 0), ball((0, -2), mass: 3))
        propped = rod(ball((5, 2), mass: 3), (5, 0))",
    );
    trial.seek(0.5);
    let read = "[[round(it.force.y), round(it.tension)] for it in [hung, propped] + w.joints]";
    assert_eq!(
        trial.text(read),
        "[[30, 30], [30, -30], [30, 30], [30, -30]]"
    );
}

#[test]
fn a_motor_follows_the_clock_beside_an_obstacle_that_does() {
    let mut trial = Trial::new(
        "rigid(gravity: (0, 0))
        lift = disc((9, 0), 1, velocity: (0, 2 * time))
        j = hinge(crate((0, 0), (2, 1)), (0, 0), motor: if time < 1 { 2 } else { -1 })",
    );
    trial.seek(2.0);
    assert_eq!(
        trial.text("[round(1000 * j.angle), round(1000 * lift.center.y)]"),
        "[1000, 4000]"
    );
}

#[test]
fn a_push_at_a_point_turns_only_a_rigid_body() {
    let push = "b = ball((0, 0), radius: 1)\npush(b, (0, 3), point: (1, 0))";
    let mut trial = Trial::new(&format!("rigid()\n{push}"));
    trial.seek(0.5);
    assert_eq!(trial.text("b.spin"), "6");
    assert_eq!(
        Trial::new(&format!("arena()\n{push}"))
            .scene
            .ignored_arguments()
            .count(),
        1
    );
}

#[test]
fn each_iteration_can_be_read() {
    let mut trial = Trial::new(
        "w = rigid(gravity: (0, -8), dt: 0.125, iterations: 3)
        wall((-1, 0), (1, 0))
        ball((0, 0.5))
        ball((0, 1.5))",
    );
    trial.seek(0.125);
    assert_eq!(
        trial.text("[it.velocities[1].y for it in w.iterations]"),
        "[-1, -1, -0.5, -0.25]"
    );
}

#[test]
fn older_figures_may_use_the_names_of_its_calls() {
    let trial = Trial::new("rod = 3\nbody = (1, 2)\nspring(x) = 2 * x\nk = spring(rod)");
    assert_eq!(trial.text("k"), "6");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (code, cause) in [
        ("body([(0, 0), (4, 0), (1, 1), (0, 4)])", "convex"),
        ("body([(0, 0), (1, 1), (2, 2)])", "area"),
        ("crate((0, 0), (1, 0))", "`size` must be"),
        ("crate((0, 0), (1, 1), mass: 0)", "`mass` must be"),
        ("b = ball((0, 0))\nrod(b, b)", "different things"),
        (
            "b = ball((0, 0))\nhinge(b, (0, 0), to: b)",
            "different things",
        ),
        ("rod((0, 0), (1, 0))", "at least one of them a body"),
        ("rod((0, 0), ball((0, 0)))", "`hinge`"),
        (
            "hinge(ball((0, 0)), (0, 0), limits: [1, 0])",
            "the least and then the most",
        ),
        (
            "b = ball((0, 0))\nrigid()\nrod(b, (1, 0))",
            "the latest world",
        ),
        ("arena()\ncrate((0, 0), (1, 1))", "rigid"),
        ("arena()\nfree_body(ball((0, 0)))", "a rigid world"),
        ("rigid(iterations: 0)", "from 1 to 100"),
    ] {
        let fault = Trial::start(&format!("rigid()\n{code}")).err().expect(code);
        let message = fault.message().to_string();
        assert!(message.contains(cause), "{code}: {message}");
    }
}

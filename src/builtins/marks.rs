use glam::{DVec2, DVec3};

use super::call::{Call, Outcome};
use super::misuse::Misuse;
use super::planes::{turn, turns};
use super::table::{Entry, Table};
use super::take::Take;
use crate::figure::{HalfPlane, Head, Interval, Mark, Role, Samples, Shape, Style, zigzag};
use crate::geometry::{Cuboid, Degenerate, Plane, length, unit};
use crate::scene::{Constraint, Effect, Space, depends_on_state};
use crate::script::{Kind, Object, Value};

/// The inputs that every mark takes after its own.
pub const STYLE_INPUTS: &str =
    "role: none, label: none, dashed: false, bold: false, hollow: false, label_at: none";

impl Table {
    fn mark(
        &mut self,
        name: &str,
        inputs: &str,
        doc: &'static str,
        example: &'static str,
    ) -> Entry<'_> {
        self.add(
            Kind::Drawing,
            &format!("{name}({inputs}, {STYLE_INPUTS})"),
            doc,
            example,
        )
    }
}

pub fn register(table: &mut Table) {
    table
        .mark("marker", "p", "A dot.", "marker((1, 2), label: \"$q$\")")
        .runs(|call| {
            let shape = Shape::Marker(call.get("p")?);
            draw(call, shape, Role::Ink)
        });
    table
        .add(
            Kind::Drawing,
            "text(p, text, role: none, bold: false)",
            "Words, with maths between dollar signs, centred on `p`.",
            "text((0, 1), \"The gap is `= 1 / 4` m\")",
        )
        .runs(|call| {
            let style = Style {
                role: call.role()?.unwrap_or_default(),
                bold: call.get("bold")?,
                ..Style::default()
            };
            let shape = Shape::Text(call.get("p")?);
            let label = call.label("text")?;
            call.emit(Effect::Mark(Mark {
                label,
                name: call.machine.defining.clone(),
                ..Mark::plain(shape, style)
            }))
        });
    table
        .mark(
            "segment",
            "a, b",
            "A straight line between two points.",
            "segment((0, 0), (3, 1), role: \"wall\")",
        )
        .runs(|call| between(call, ["a", "b"], Shape::Segment));
    table
        .mark(
            "line",
            "a, b",
            "The endless line through two points.",
            "line((0, 0), (3, 1), dashed: true)",
        )
        .runs(|call| {
            let ([a, b], _) = call.vectors(["a", "b"])?;
            unit(b - a).ok_or(Degenerate::ZeroVector)?;
            between(call, ["a", "b"], Shape::Line)
        });
    table
        .add(
            Kind::Drawing,
            &format!("arrow(from, to, {STYLE_INPUTS}, head: none)"),
            "An arrow. Its `head` is `\"plain\"`, `\"slim\"`, `\"barbed\"`, `\"diamond\"` or `\"double\"`, and \
             otherwise depends on its role.",
            "arrow((0, 0), (2, 1), role: \"velocity\")",
        )
        .runs(|call| between(call, ["from", "to"], Shape::Arrow));
    table
        .mark(
            "coil",
            "a, b, turns: 7, width: 0.4",
            "A spring between two points, as a zigzag. It is only a drawing: `spring` makes one that pulls.",
            "coil((0, 0), (3, 0), label: \"$k$\")",
        )
        .runs(coil);
    table
        .mark(
            "circle",
            "center, radius",
            "A circle, or in 3D a ball.",
            "circle((0, 0), 1)",
        )
        .runs(|call| {
            let shape = Shape::Circle {
                center: call.get("center")?,
                radius: size(call, "radius")?,
            };
            draw(call, shape, Role::Ink)
        });
    table
        .mark(
            "capsule",
            "a, b, radius",
            "A thick segment with round ends.",
            "capsule((0, 0), (3, 0), 0.5)",
        )
        .runs(|call| {
            let shape = Shape::Capsule {
                a: call.get("a")?,
                b: call.get("b")?,
                radius: size(call, "radius")?,
            };
            draw(call, shape, Role::Wall)
        });
    table
        .mark(
            "polygon",
            "points",
            "A closed outline, filled unless `hollow`.",
            "polygon([(0, 0), (2, 0), (0, 1)])",
        )
        .runs(|call| {
            let shape = Shape::Polygon(points(call)?);
            draw(call, shape, Role::Wall)
        });
    table
        .mark(
            "curve",
            "points, dots: false",
            "A line through a list of points, or along a path from `integrate`. It has a gap where a point is undefined, \
             and at a pole, such as that of 1/x.",
            "curve([(x, x^2) for x in range(0, 2, step: 0.1)])",
        )
        .runs(curve);
    table
        .mark(
            "angle",
            "a, corner, b, radius: none",
            "The smaller angle at a corner. A right angle is a square.",
            "angle((1, 0), (0, 0), (1, 1))",
        )
        .runs(|call| {
            let ([a, corner, b], _) = call.vectors(["a", "corner", "b"])?;
            let radius = call.maybe("radius")?;
            draw(
                call,
                Shape::Angle {
                    a,
                    corner,
                    b,
                    radius,
                },
                Role::Muted,
            )
        });
    table
        .mark(
            "sector",
            "r, theta, center: (0, 0)",
            "A box in polar coordinates, from two ranges `[low, high]`. An unrolled view draws it at the angles given, \
             even beyond the seam.",
            "sector([2, 3], [0, 30deg])",
        )
        .runs(|call| {
            let shape = Shape::Sector { center: call.get("center")?, r: ends(call, "r")?, theta: ends(call, "theta")? };
            draw(call, shape, Role::Wall)
        });
    table
        .function(
            "half_plane(point, normal)",
            "For `region`: the side of the line through `point` that `normal` points to.",
            "half_plane((0, 0), (0, 1))",
        )
        .runs(|call| {
            let (point, normal): (DVec2, DVec2) = (call.get("point")?, call.get("normal")?);
            Ok(Value::record([
                ("point", point.into()),
                ("normal", unit(normal).ok_or(Degenerate::ZeroVector)?.into()),
            ]))
        });
    table
        .mark(
            "region",
            "sides",
            "Shades what lies in every one of a list of half-planes. `dashed` draws its borders.",
            "region([half_plane((0, 0), (0, 1)), half_plane((0, 0), (1, 0))], role: \"ghost\")",
        )
        .runs(|call| {
            let shape = Shape::Region(call.get("sides")?);
            draw(call, shape, Role::Muted)
        });
    table
        .mark(
            "plane",
            "normal, d",
            "The part of the plane normal · x + d = 0 that is in a 3D view.",
            "plane((0, 1, 0), -1)",
        )
        .runs(|call| {
            let normal: DVec3 = call.get("normal")?;
            let shape = Shape::Plane {
                normal: unit(normal).ok_or(Degenerate::ZeroVector)?,
                d: call.number("d")? / length(normal),
            };
            draw(call, shape, Role::Wall)
        });
    table
        .mark(
            "box",
            "center, size, angle: 0, rotation: (0, 0, 0)",
            "A rectangle or a 3D box of full extent `size`. `rotation` turns it about x, y and z in that order, and \
             `angle` then turns it about z.",
            "box((0, 0), (3, 1), angle: 20deg)",
        )
        .runs(draw_box);
    table
        .mark(
            "trail",
            "body, seconds: 10, dots: false",
            "Where a body has been lately.",
            "motion()\ntrail(particle((0, 0), velocity: (1, 1)))",
        )
        .runs(trail);
}

pub fn style(call: &mut Call<'_, '_>, usual_role: Role) -> Outcome<Style> {
    let role = call.role()?.unwrap_or(usual_role);
    Ok(Style {
        role,
        dashed: call.get("dashed")?,
        bold: call.get("bold")?,
        hollow: call.get("hollow")?,
        head: call.word("head", &Head::NAMED)?,
    })
}

/// Draws the shape. Its value is a record of it, for `on:` and for reading back.
fn draw(call: &mut Call<'_, '_>, shape: Shape, usual_role: Role) -> Outcome {
    call.spend(20)?;
    match shape {
        Shape::Marker(_) => call.ignore(&["dashed"], "a dot has no line"),
        Shape::Segment(..)
        | Shape::Line(..)
        | Shape::Arrow(..)
        | Shape::Curve { .. }
        | Shape::Branches { .. } => {
            call.ignore(&["hollow"], "a line has no inside");
        }
        Shape::Region(_) if !call.is_given("label") => {
            call.ignore(&["bold"], "in a region, only a label is made bold")
        }
        _ => {}
    }
    let mark = Mark {
        shape,
        style: style(call, usual_role)?,
        label: call.label("label")?,
        pin: call.pin()?,
        name: call.machine.defining.clone(),
        is_body: false,
    };
    call.emit(Effect::Mark(mark))?;
    let signature = call.arguments.signature;
    let own_inputs = signature
        .inputs
        .iter()
        .map(|input| input.name.as_str())
        .take_while(|&name| name != "role");
    let fields = own_inputs.filter_map(|name| Some((name, call.raw(name)?.clone())));
    Ok(Value::record(
        [("shape", signature.name.as_str().into())]
            .into_iter()
            .chain(fields),
    ))
}

/// Reads back the record of a mark that a point can be kept on.
pub fn constraint(mark: &Value) -> Option<Constraint> {
    let vector = |name| DVec3::take(&mark.field(name)?).ok();
    let number = |name| f64::take(&mark.field(name)?).ok();
    let Value::Text(shape) = mark.field("shape")? else {
        return None;
    };
    Some(match &*shape {
        "segment" => Constraint::Segment(vector("a")?, vector("b")?),
        "line" => Constraint::Line(vector("a")?, vector("b")?),
        "circle" => Constraint::Circle {
            center: vector("center")?,
            radius: number("radius")?,
        },
        "plane" => Constraint::Plane(Plane::new(
            unit(vector("normal")?)?,
            number("d")? / length(vector("normal")?),
        )),
        "box" => {
            let rotation = turn(vector("rotation")? + DVec3::Z * number("angle")?);
            Constraint::Box(Cuboid::new(vector("center")?, vector("size")?, rotation))
        }
        _ => return None,
    })
}

fn between(call: &mut Call<'_, '_>, names: [&str; 2], shape: fn(DVec3, DVec3) -> Shape) -> Outcome {
    let ([a, b], _) = call.vectors(names)?;
    draw(call, shape(a, b), Role::Ink)
}

fn coil(call: &mut Call<'_, '_>) -> Outcome {
    const MAX_TURNS: u64 = 200;
    let ([a, b], _) = call.vectors(["a", "b"])?;
    let turns = call.count("turns")?;
    if !(1..=MAX_TURNS).contains(&turns) {
        return Err(call.must_be("turns", "from 1 to 200"));
    }
    let reach = size(call, "width")? / 2.0;
    let along = unit(b - a).unwrap_or(DVec3::X);
    let aside = unit(DVec3::Z.cross(along)).unwrap_or(DVec3::Y) * reach;
    let mut points = vec![a];
    points.extend(zigzag(a, b, aside, turns as u32));
    points.push(b);
    draw(
        call,
        Shape::Curve {
            points,
            dots: false,
        },
        Role::Ink,
    )
}

fn size(call: &mut Call<'_, '_>, name: &str) -> Outcome<f64> {
    let size = call.number(name)?;
    if size >= 0.0 {
        Ok(size)
    } else {
        Err(Degenerate::NegativeSize.into())
    }
}

/// A range that may be empty or backwards, as happens in the middle of a drag.
fn ends(call: &mut Call<'_, '_>, name: &str) -> Outcome<Interval> {
    match call.get::<Vec<f64>>(name)?[..] {
        [a, b] => Ok(Interval {
            low: a.min(b),
            high: a.max(b),
        }),
        _ => Err(call.must_be(name, "a range `[low, high]`")),
    }
}

/// A point, or a record with a `position`.
struct Waypoint(DVec3);

impl Take for Waypoint {
    fn wanted() -> String {
        DVec3::wanted()
    }

    fn take(value: &Value) -> Result<Self, Value> {
        DVec3::take(&value.field("position").unwrap_or_else(|| value.clone())).map(Self)
    }
}

fn points(call: &mut Call<'_, '_>) -> Outcome<Vec<DVec3>> {
    Ok(call
        .get::<Vec<Waypoint>>("points")?
        .into_iter()
        .map(|point| point.0)
        .collect())
}

fn curve(call: &mut Call<'_, '_>) -> Outcome {
    let dots = call.get("dots")?;
    let given: Vec<Option<Waypoint>> = call.get("points")?;
    if given.iter().all(Option::is_none) {
        // It is undefined as a whole, for the reason that its points are.
        points(call)?;
    }
    let given: Vec<Option<DVec3>> = given.into_iter().map(|it| Some(it?.0)).collect();
    let samples = Samples::new(&given);
    let framed = samples.framed();
    let shape = if framed.len() == given.len() && !samples.has_poles {
        Shape::Curve {
            points: framed,
            dots,
        }
    } else {
        let runs = samples
            .points
            .split(Option::is_none)
            .filter(|run| !run.is_empty());
        Shape::Branches {
            runs: runs
                .map(|run| run.iter().flatten().copied().collect())
                .collect(),
            framed,
            dots,
        }
    };
    draw(call, shape, Role::Ink)
}

impl Take for HalfPlane {
    fn wanted() -> String {
        "a `half_plane`".into()
    }

    fn take(value: &Value) -> Result<Self, Value> {
        let field = |name| DVec2::take(&value.field(name).ok_or_else(|| value.clone())?);
        Ok(Self {
            point: field("point")?,
            normal: field("normal")?,
        })
    }
}

fn draw_box(call: &mut Call<'_, '_>) -> Outcome {
    let ([center, size], space) = call.vectors(["center", "size"])?;
    if size.min_element() < 0.0 {
        return Err(Degenerate::NegativeSize.into());
    }
    let faces = Cuboid::new(center, size, turn(turns(call)?))
        .faces()
        .map(|face| face.vertices);
    let [_, _, _, _, front, _] = faces;
    let shape = match space {
        Space::Flat => Shape::Polygon(front.to_vec()),
        Space::Spatial => Shape::Solid(faces.to_vec()),
    };
    draw(call, shape, Role::Wall)
}

fn trail(call: &mut Call<'_, '_>) -> Outcome {
    let (body, seconds): (Object, f64) = (call.get("body")?, call.positive("seconds")?);
    if body.body.is_none() {
        return Err(call
            .fault(
                "body",
                Misuse::Rule("`trail` needs a body, but this is a world"),
            )
            .into());
    }
    if let Some(build) = &mut call.pass.build {
        let kept = build.trails.entry(body).or_default();
        *kept = seconds.max(*kept);
    }
    let Some(moment) = call.pass.state() else {
        return Ok(Value::NOTHING);
    };
    let points = moment
        .trail(body)
        .ok_or_else(|| depends_on_state("trail", call.site()))?;
    call.spend(points.len() as u64)?;
    let dots = call.get("dots")?;
    let pieces = moment.worlds[body.world].unbroken(&points);
    pieces.into_iter().try_fold(Value::NOTHING, |_, points| {
        draw(call, Shape::Curve { points, dots }, Role::Muted)
    })
}

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::call::{Call, Outcome};
use super::marks::constraint;
use super::misuse::Misuse;
use super::table::Table;
use super::take::{Place, Take};
use crate::figure::{Interval, Pin};
use crate::scene::{
    Breaks, Control, Effect, Key, Parameter, Point, Slider, Space, Unmet, depends_on_state,
};
use crate::script::{Fault, Kind, Reason, Stop, Value};

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Parameter,
            "point(x, y: none, z: none, label: none, role: none, snap: none, on: none, from: none, label_at: none)",
            "A handle to drag, starting at two or three numbers or at a vector. It moves in steps of `snap`. `on` \
             keeps it on a `segment`, `line`, `circle`, `plane` or `box`; a shape written there is not drawn. With \
             `from`, the value is an offset from that point.",
            "p = point(1, 0, label: \"$p$\", on: circle((0, 0), 1))",
        )
        .deferring("on", &[])
        .seeing_undefined()
        .runs(|call| declare(call, point));
    table
        .add(
            Kind::Parameter,
            "points(list, role: none, snap: none)",
            "A list of points in 2D, with a handle for each. In `corners = points(…)` those are called `corners_1`, \
             `corners_2` and so on. A state can set the whole list, to any length up to 64.",
            "corners = points([(0, 0), (2, 0), (1, 2)], snap: 0.5)\npolygon(corners)",
        )
        .seeing_undefined()
        .runs(|call| declare(call, points));
    table
        .add(
            Kind::Parameter,
            "slider(value, min: none, max: none, step: none, label: none, unit: none)",
            "A number. The `unit` is shown after it, and `\"deg\"` shows an angle in degrees.",
            "e = slider(0.6, min: 0, max: 1, step: 0.05, label: \"Restitution\")",
        )
        .seeing_undefined()
        .runs(|call| declare(call, slider));
    table
        .add(
            Kind::Parameter,
            "toggle(value, label: none)",
            "True or false.",
            "clamped = toggle(true, label: \"Clamp\")",
        )
        .seeing_undefined()
        .runs(|call| {
            declare(call, |call, set| {
                let default = Value::Bool(call.get("value")?);
                Ok(Declared {
                    value: set
                        .filter(|set| matches!(set, Value::Bool(_)))
                        .unwrap_or(default.clone()),
                    default,
                    control: Control::Toggle,
                })
            })
        });
    table
        .add(
            Kind::Parameter,
            "button(label: none, key: none)",
            "True while it is held, by the pointer, a finger or its `key`. That is a letter, a digit, `\"left\"`, \
             `\"right\"`, `\"up\"`, `\"down\"`, `\"space\"` or `\"enter\"`. Pressing it starts the figure.",
            "flip = button(\"Flip\", key: \"space\")",
        )
        .seeing_undefined()
        .runs(|call| declare(call, button));
    table
        .add(
            Kind::Parameter,
            "choice(options, label: none)",
            "One of a list of strings, starting at the first.",
            "method = choice([\"verlet\", \"rk4\"])",
        )
        .seeing_undefined()
        .runs(|call| declare(call, choice));
    table
        .add(
            Kind::Requirement,
            "require(condition, why: none)",
            "Stops a drag where the condition would be false or undefined, and tells the reader `why`. In a figure or \
             a question that uses `vary`, it also rules out such a version, and the numbers are drawn again.",
            "p = point(1, 1)\nrequire(p.y > 0, \"Stay above the floor.\")",
        )
        .seeing_undefined()
        .runs(|call| match call.get::<Option<bool>>("condition")? {
            Some(true) => Ok(Value::NOTHING),
            _ => {
                let unmet = Unmet { site: call.site(), why: call.maybe("why")? };
                call.emit(Effect::Unmet(unmet))
            }
        });
    table
        .add(
            Kind::Condition,
            "breaks(condition, vary: none)",
            "Gives the figure a button that searches for values that make the condition true, preferring round numbers. It \
             changes the parameters named in `vary`, or else any point or slider. A figure that runs is judged at the \
             `until` of its `playback`, or else at the present time.",
            "p = point(1, 1)\nview(x: [-5, 5], y: [-2, 2])\nbreaks(p.x < -3, vary: [\"p\"])",
        )
        .seeing_undefined()
        .runs(|call| {
            let breaks = Breaks {
                site: call.site(),
                holds: call.get::<Option<bool>>("condition")? == Some(true),
                vary: call.maybe("vary")?,
            };
            call.emit(Effect::Breaks(breaks))
        });
}

struct Declared {
    default: Value,
    value: Value,
    control: Control,
}

/// `read` is given the value that the reader has set, if there is one.
fn declare(
    call: &mut Call<'_, '_>,
    read: fn(&mut Call<'_, '_>, Option<Value>) -> Outcome<Declared>,
) -> Outcome {
    let name = call.machine.defining.clone().unwrap_or_default();
    let set = call.pass.values.get(&name).cloned();
    let Declared {
        default,
        value,
        control,
    } = read(call, set).map_err(|stop| match stop {
        Stop::Undefined(Reason::Pending) => depends_on_state(&name, call.site()),
        Stop::Undefined(_) => Fault::new(call.site(), Misuse::UndefinedParameter(name.to_string())),
        Stop::Fault(fault) => fault,
    })?;
    let label = match call.label("label") {
        Err(Stop::Undefined(_)) => None,
        label => label?,
    };
    call.emit(Effect::Parameter(Box::new(Parameter {
        name,
        label,
        default,
        value: value.clone(),
        control,
    })))?;
    Ok(value)
}

fn point(call: &mut Call<'_, '_>, set: Option<Value>) -> Outcome<Declared> {
    let Place { at: start, space } = match (call.maybe::<f64>("y")?, call.maybe::<f64>("z")?) {
        (Some(y), None) => Place {
            at: DVec3::new(call.number("x")?, y, 0.0),
            space: Space::Flat,
        },
        (Some(y), Some(z)) => Place {
            at: DVec3::new(call.number("x")?, y, z),
            space: Space::Spatial,
        },
        (None, _) => {
            call.ignore(&["z"], "write three numbers, or one vector of three");
            call.get("x")?
        }
    };
    let from = match call.vector_in("from", space) {
        Err(Stop::Undefined(_)) => None,
        from => Some(from?.unwrap_or_default()),
    };
    let on = match call.quietly("on")? {
        None => None,
        Some((Value::Undefined(Reason::Pending), _)) => {
            return Err(Stop::Undefined(Reason::Pending));
        }
        Some((Value::Undefined(_), _)) => None,
        Some((shape, _)) => Some(constraint(&shape).ok_or_else(|| {
            call.fault(
                "on",
                Misuse::Rule("`on` needs a segment, line, circle, plane or box"),
            )
        })?),
    };
    let snap = snap(call)?;
    let placed = |offset: DVec3| {
        let moved = on
            .zip(from)
            .map(|(shape, from)| offset + (shape.nearest(from + offset) - (from + offset)));
        space.value(moved.filter(|moved| moved.is_finite()).unwrap_or(offset))
    };
    let value = placed(set.and_then(|set| DVec3::take(&set).ok()).unwrap_or(start));
    let control = Control::Point(Point {
        space,
        role: call.role()?.unwrap_or_default(),
        snap,
        on,
        from,
        pin: call.pin()?,
    });
    Ok(Declared {
        default: placed(start),
        value,
        control,
    })
}

fn snap(call: &mut Call<'_, '_>) -> Outcome<Option<f64>> {
    let snap = call.maybe("snap")?;
    if snap.is_some_and(|snap: f64| snap < 0.0) {
        return Err(call
            .fault("snap", Misuse::Rule("`snap` cannot be negative"))
            .into());
    }
    Ok(snap)
}

fn points(call: &mut Call<'_, '_>, set: Option<Value>) -> Outcome<Declared> {
    let default = Value::list(call.get::<Vec<DVec2>>("list")?);
    let Some(written) = Point::list_in(&default) else {
        return Err(call.must_be("list", "no more than 64 points"));
    };
    let control = Control::Point(Point {
        space: Space::Flat,
        role: call.role()?.unwrap_or_default(),
        snap: snap(call)?,
        on: None,
        from: Some(DVec3::ZERO),
        pin: Pin::default(),
    });
    let list_name = call.machine.defining.clone().unwrap_or_default();
    let mut points = set.as_ref().and_then(Point::list_in).unwrap_or(written);
    for (number, point) in (1..).zip(&mut points) {
        let name: Arc<str> = format!("{list_name}_{number}").into();
        let default = (*point).into();
        if let Some(Value::Vec2(dragged)) = call.pass.values.get(&name) {
            *point = *dragged;
        }
        call.emit(Effect::Parameter(Box::new(Parameter {
            name,
            label: None,
            default,
            value: (*point).into(),
            control: control.clone(),
        })))?;
    }
    Ok(Declared {
        default,
        value: Value::list(points),
        control: Control::Points,
    })
}

fn slider(call: &mut Call<'_, '_>, set: Option<Value>) -> Outcome<Declared> {
    let start = call.number("value")?;
    let low = call.maybe("min")?.unwrap_or((2.0 * start).min(0.0));
    let high = call
        .maybe("max")?
        .unwrap_or((2.0 * start).max(low + 1.0).max(1.0));
    if !(high > low && (high - low).is_finite()) {
        return Err(call
            .fault("max", Misuse::Rule("`max` must be above `min`"))
            .into());
    }
    let step = if call.raw("step").is_some() {
        Some(call.positive("step")?)
    } else {
        None
    };
    if !(low..=high).contains(&start) {
        call.ignore(
            &["value"],
            "a slider starts between its `min` and its `max`",
        );
    }
    let value = set.and_then(|set| f64::take(&set).ok()).unwrap_or(start);
    let slider = Slider {
        range: Interval { low, high },
        step,
        unit: call.maybe("unit")?,
    };
    if slider.is_angle() && high >= 10.0 && high.fract() == 0.0 {
        let fault = call.fault("max", Misuse::RadiansForDegrees(high));
        return Err(fault
            .help(format!(
                "write `{high}deg`, and the same for the other numbers"
            ))
            .into());
    }
    let control = Control::Slider(slider);
    Ok(Declared {
        default: start.clamp(low, high).into(),
        value: value.clamp(low, high).into(),
        control,
    })
}

fn button(call: &mut Call<'_, '_>, set: Option<Value>) -> Outcome<Declared> {
    let key = match call.maybe::<Arc<str>>("key")?.map(|name| Key::named(&name)) {
        Some(None) => {
            let keys = r#"a letter, a digit, "left", "right", "up", "down", "space" or "enter""#;
            return Err(call.must_be("key", keys));
        }
        key => key.flatten(),
    };
    Ok(Declared {
        default: false.into(),
        value: (set == Some(true.into())).into(),
        control: Control::Button(key),
    })
}

fn choice(call: &mut Call<'_, '_>, set: Option<Value>) -> Outcome<Declared> {
    let options: Vec<Arc<str>> = call.get("options")?;
    let default = Value::Text(
        options
            .first()
            .ok_or_else(|| call.fault("options", Misuse::Rule("a choice needs an option")))?
            .clone(),
    );
    let set = set.filter(|set| matches!(set, Value::Text(word) if options.contains(word)));
    Ok(Declared {
        value: set.unwrap_or(default.clone()),
        default,
        control: Control::Choice(options),
    })
}

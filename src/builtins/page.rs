//! The calls that arrange a figure: its views, layers, states and working.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec3;

use super::call::{Call, Outcome};
use super::misuse::Misuse;
use super::table::Table;
use crate::figure::text::Markup;
use crate::figure::{Grid, Interval, Listing, Orbit, View};
use crate::scene::{BuildUp, Effect, Entry, NamedState, Playback, Preset, RunError};
use crate::script::{Fault, Kind, Object, Value, is_file_safe_name};

const VIEW_INPUTS: &str = "x: none, y: none, z: none, theta: none, r: none, title: none, grid: none, yaw: none, pitch: none, turn: none";
const MAX_LISTING_LINES: usize = 60;

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Drawing,
            "alt(text)",
            "Describes the figure for those who cannot see it.",
            "alt(\"A ball on a slope.\")",
        )
        .runs(|call| {
            let text = call.get("text")?;
            call.emit(Effect::Alt(text))
        });
    table
        .add(
            Kind::Drawing,
            &format!("view({VIEW_INPUTS})"),
            "The frame, as ranges `[low, high]`. With `x` and `y` it is flat, and `grid` is `\"square\"`, `\"axes\"`, \
             `\"polar\"` or `\"none\"`. With `z` too it is 3D, seen from `yaw` and `pitch`. With `r`, and perhaps \
             `theta`, it is unrolled: each point is drawn at its angle across and its distance up. Without a `view` \
             the frame fits the starting marks. A flat view can first `turn` the world about the origin, and any view may \
             follow a body.",
            "view(x: [-5, 5], y: [-2, 3], grid: \"axes\")",
        )
        .runs(|call| view(call, false));
    table
        .add(
            Kind::Drawing,
            &format!("panel({VIEW_INPUTS})"),
            "Starts another view beside the last. The marks that follow go in it.",
            "marker((1, 1))\npanel(r: [0, 3], title: \"Unrolled\")\nmarker((1, 1))",
        )
        .runs(|call| view(call, true));
    table
        .add(
            Kind::Drawing,
            "handle(p)",
            "Shows a `point` in this panel too.",
            "p = point(1, 1)\nview()\npanel(r: [0, 3])\nhandle(p)",
        )
        .deferring("p", &[])
        .runs(|call| {
            match call
                .thunk("p")
                .and_then(|thunk| Some((thunk.variable()?, thunk.span())))
            {
                Some((slot, site)) => call.emit(Effect::Handle(slot, site)),
                None => Err(call.fault("p", RunError::NotAPoint).into()),
            }
        });
    table
        .add(
            Kind::Drawing,
            "show(world)",
            "Shows a world's bodies in this panel too.",
            "w = motion()\npanel()\nshow(w)",
        )
        .runs(|call| {
            let Object { world, .. } = call.get("world")?;
            call.emit(Effect::Show(world))
        });
    table
        .add(
            Kind::Drawing,
            "stage(title)",
            "Starts the next layer of a build-up. Controls that follow it appear with it.",
            "stage(\"Split the velocity\")",
        )
        .runs(|call| {
            let title = call.label("title")?.unwrap_or_default();
            call.emit(Effect::Stage(title))
        });
    table
        .add(
            Kind::Drawing,
            "build_up(first: none, opens_at: none)",
            "Gives the first stage a title. In the notebook the figure opens at stage `opens_at`, counting from 1, so that \
             the later ones do not spoil a prediction. Commands still show every stage.",
            "build_up(first: \"The question\", opens_at: 1)\nstage(\"The answer\")",
        )
        .runs(|call| {
            let opens_at: Option<f64> = call.maybe("opens_at")?;
            if opens_at.is_some_and(|stage| stage < 1.0 || stage.fract() != 0.0) {
                return Err(call.fault("opens_at", Misuse::Rule("stages are numbered 1, 2, 3 and so on")).into());
            }
            let first_title = call.label("first")?;
            let opening_stage = opens_at.map(|stage| stage as usize - 1);
            call.emit(Effect::BuildUp(BuildUp { first_title, opening_stage }))
        });
    table
        .add(
            Kind::Setup,
            "state(name, time: none, events: none)",
            "Names a state for buttons, exports and snapshots. Every other named argument sets a parameter.",
            "p = point(0, 0)\nstate(\"far away\", p: (3, 1))",
        )
        .deferring("events", &[])
        .with_more_names()
        .runs(state);
    table
        .add(
            Kind::Setup,
            "playback(start: 0, until: none, pause_at_contacts: false, replay: false, stop_when: none)",
            "The time at which the figure opens, and the time at which playing stops. It also stops after the first \
             step at which `stop_when` is true, which may read simulated state. It can pause whenever \
             something strikes something. With `replay`, every change plays the run again from the start, so that what \
             is drawn of the past always fits the figure as it is now.",
            "playback(start: 1, until: 4)",
        )
        .following_state(&["stop_when"])
        .runs(playback);
    table
        .add(
            Kind::Drawing,
            "formula(latex)",
            "A line of live maths under the figure.",
            "formula(\"d = \\val{sqrt(2)}\")",
        )
        .runs(|call| {
            let latex = call
                .text("latex", Markup::DisplayMaths)?
                .unwrap_or_default();
            call.emit(Effect::Formula(latex))
        });
    table
        .add(
            Kind::Drawing,
            "code(lines, active: none)",
            "A listing under the figure, with the line at index `active` lit.",
            "code([\"if t < 0: t = 0\", \"if t > 1: t = 1\"], active: 1)",
        )
        .seeing_undefined()
        .runs(|call| {
            let lines: Vec<Arc<str>> = call.get("lines")?;
            if matches!(call.raw("active"), Some(&Value::Number(index)) if index >= lines.len() as f64) {
                call.ignore(&["active"], "there is no such line, since the first is line 0");
            }
            if lines.len() > MAX_LISTING_LINES {
                return Err(call
                    .fault("lines", Misuse::ListingTooLong(MAX_LISTING_LINES))
                    .into());
            }
            let active = call
                .maybe::<Option<f64>>("active")?
                .flatten()
                .filter(|&index| index >= 0.0);
            call.emit(Effect::Listing(Listing {
                lines,
                active: active.map(|index| index as usize),
            }))
        });
}

fn playback(call: &mut Call<'_, '_>) -> Outcome {
    let playback = Playback {
        start: call.tick("start")?.unwrap_or_default(),
        until: call.tick("until")?,
        pauses: call.get("pause_at_contacts")?,
        replays: call.get("replay")?,
        may_stop: call.maybe::<Option<bool>>("stop_when")?.is_some(),
    };
    call.emit(Effect::Playback(playback))?;
    if playback.may_stop {
        call.follow(false, |call| match call.get("stop_when")? {
            Some(true) => call.emit(Effect::Stop),
            Some(false) | None => Ok(Value::NOTHING),
        });
    }
    Ok(Value::NOTHING)
}

fn view(call: &mut Call<'_, '_>, starts_panel: bool) -> Outcome {
    let grids = [
        ("square", Grid::Square),
        ("axes", Grid::Axes),
        ("polar", Grid::Polar),
        ("none", Grid::None),
    ];
    let turn = call.maybe("turn")?;
    let grid = call.word("grid", &grids)?.unwrap_or(if turn.is_some() {
        Grid::Polar
    } else {
        Grid::Square
    });
    if turn.is_some() && matches!(grid, Grid::Square | Grid::Axes) {
        return Err(call
            .fault(
                "grid",
                Misuse::Rule("the grid of a turned view is `\"polar\"` or `\"none\"`"),
            )
            .into());
    }
    let usual = Orbit::default();
    let orbit = Orbit::new(
        call.maybe("yaw")?.unwrap_or(usual.yaw),
        call.maybe("pitch")?.unwrap_or(usual.pitch),
    );
    let ranges = [
        call.interval("x")?,
        call.interval("y")?,
        call.interval("z")?,
        call.interval("theta")?,
        call.interval("r")?,
    ];
    let view = match ranges {
        [None, None, None, None, None] => None,
        [Some(x), Some(y), None, None, None] => Some(View::Flat {
            x,
            y,
            grid,
            turn: turn.unwrap_or(0.0),
        }),
        [Some(x), Some(y), Some(z), None, None] => Some(View::Space {
            low: DVec3::new(x.low, y.low, z.low),
            high: DVec3::new(x.high, y.high, z.high),
            orbit,
            home: orbit,
        }),
        [None, None, None, theta, Some(r)] => Some(View::Unrolled {
            theta: theta.unwrap_or(Interval {
                low: 0.0,
                high: TAU,
            }),
            r,
        }),
        _ => {
            return Err(Fault::new(
                call.site(),
                Misuse::Rule("a view needs `x` and `y`; or `x`, `y` and `z`; or `r`"),
            )
            .into());
        }
    };
    if !matches!(view, Some(View::Flat { .. })) {
        call.ignore(&["grid", "turn"], "it is for a view with just `x` and `y`");
    }
    if !matches!(view, Some(View::Space { .. })) {
        call.ignore(&["yaw", "pitch"], "it is for a view with `x`, `y` and `z`");
    }
    let title = call.label("title")?;
    call.emit(Effect::View {
        view,
        title,
        starts_panel,
    })
}

fn state(call: &mut Call<'_, '_>) -> Outcome {
    let name: Arc<str> = call.get("name")?;
    if !is_file_safe_name(&name) {
        let fault = call.fault("name", Misuse::Rule("this cannot name a state"));
        return Err(fault
            .help("use up to 64 letters, digits, spaces, `_` and `-`, since it goes in a file name")
            .into());
    }
    let state = NamedState {
        name,
        site: call.site(),
        preset: preset(call)?,
    };
    call.emit(Effect::State(state))
}

pub fn preset(call: &mut Call<'_, '_>) -> Outcome<Preset> {
    Ok(Preset {
        values: call.named_values(),
        tick: call.tick("time")?,
        events: written_events(call)?,
    })
}

/// The events in the argument `events`, in order of tick. They are held back from the figure's own run.
fn written_events(call: &mut Call<'_, '_>) -> Outcome<Vec<Entry>> {
    let Some((list, effects)) = call.quietly("events")? else {
        return Ok(Vec::new());
    };
    let written = effects.into_iter().filter_map(|effect| {
        if let Effect::Event(entry) = effect {
            Some(entry)
        } else {
            None
        }
    });
    let mut events: Vec<Entry> = written.collect();
    if call.convert::<Vec<Value>>("events", &list)?.len() > events.len() {
        return Err(call
            .fault(
                "events",
                Misuse::Rule(
                    "write each event out in this list, such as `[push(b, (1, 0), at: 2)]`",
                ),
            )
            .into());
    }
    events.sort_by_key(|entry| entry.tick);
    Ok(events)
}

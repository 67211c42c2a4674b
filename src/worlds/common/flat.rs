//! What the calls of the flat worlds share: their refusals and their bounds.

use glam::DVec2;

use crate::builtins::{Call, Misuse, Outcome};
use crate::physics::flat::{Bounds, Edges, FlatError};
use crate::script::{Fault, Stop, Value};

pub fn refuse(call: &Call<'_, '_>, error: FlatError) -> Stop {
    match error {
        FlatError::Shape(degenerate) => degenerate.into(),
        FlatError::OutOfRange { name, .. } => call.fault(name, error).into(),
        FlatError::NoSuchBody | FlatError::SameEnds => Fault::new(call.site(), error).into(),
    }
}

fn corners(call: &mut Call<'_, '_>) -> Outcome<Option<[DVec2; 2]>> {
    if let Some(&Value::Vec2(size)) = call.raw("bounds") {
        return Ok(Some([size / -2.0, size / 2.0]));
    }
    let corners = call
        .maybe::<Vec<DVec2>>("bounds")?
        .map(<[DVec2; 2]>::try_from)
        .transpose();
    Ok(corners.map_err(|_| {
        call.fault(
            "bounds",
            Misuse::Rule("`bounds` needs two opposite corners, such as `[(-4, 0), (4, 6)]`"),
        )
    })?)
}

/// From the inputs `bounds` and `edges`.
pub fn bounds(call: &mut Call<'_, '_>) -> Outcome<Option<Bounds>> {
    let edges = call.word(
        "edges",
        &[
            ("bounce", Edges::Bounce),
            ("open", Edges::Open),
            ("wrap", Edges::Wrap),
        ],
    )?;
    let bounds =
        corners(call)?.map(|[low, high]| Bounds::new(low, high, edges.unwrap_or(Edges::Bounce)));
    if bounds.is_none() && edges.is_some_and(|edges| edges != Edges::Open) {
        return Err(call
            .fault(
                "edges",
                Misuse::Rule("these edges need `bounds` to say where they are"),
            )
            .into());
    }
    Ok(bounds)
}

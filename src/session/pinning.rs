//! Dragging a label, which writes `label_at:` into the call that draws it.

use std::ops::Range;

use glam::DVec3;

use super::document::{Broken, Document};
use crate::figure::round_step;
use crate::scene::{Pointer, Refusal, Script, Space, snap};
use crate::worlds::Draft;

#[derive(Debug, thiserror::Error)]
#[error("This label is placed by a formula. Change that in Source.")]
struct PlacedByFormula;

/// `call` is where the scene has that call, and the label's middle is to go under the pointer.
pub fn pin(
    document: &mut Document,
    figure: usize,
    call: Range<usize>,
    pointer: Pointer<'_>,
) -> Result<(), Refusal> {
    let scene = document
        .started(figure)
        .ok_or_else(|| Refusal::because(Broken))?;
    let mut code = document.code(figure).to_owned();
    let find = |at| in_code(at, scene.script(), &code);
    let Some(call) = find(call.start)
        .zip(find(call.end))
        .map(|(start, end)| start..end)
    else {
        return Ok(());
    };
    let mut draft = Draft::new(&code[call.clone()]);
    let space = if pointer.camera.forward().is_some() {
        Space::Spatial
    } else {
        Space::Flat
    };
    if !draft.set_named("label_at", &space.value(under(pointer))) {
        return Err(Refusal::because(PlacedByFormula));
    }
    code.replace_range(call, draft.code());
    document.retype(figure, &code);
    Ok(())
}

/// The script may have the quote marks of the Markdown in front of its lines, so a place is found from its line's end.
fn in_code(at: usize, script: &Script, code: &str) -> Option<usize> {
    let (before, after) = script
        .source
        .split_at_checked(at.checked_sub(script.offset)?)?;
    let to_line_end = after.find('\n').unwrap_or(after.len());
    let mut line_ends = code
        .match_indices('\n')
        .map(|(at, _)| at)
        .chain([code.len()]);
    let at = line_ends
        .nth(before.matches('\n').count())?
        .checked_sub(to_line_end)?;
    code.is_char_boundary(at).then_some(at)
}

/// A round point under the pointer. In 3D it is as far off as the middle of the view.
fn under(Pointer { camera, at, .. }: Pointer<'_>) -> DVec3 {
    let [low, high] = camera.bounds();
    let middle = low.midpoint(high);
    let ray = camera.ray(camera.pin(at));
    let depth = camera.forward().map_or(0.0, |forward| {
        (middle - ray.origin).dot(forward) / ray.direction.dot(forward)
    });
    // The step is one or two points on the page.
    let step = round_step(1.0 / camera.scale_at(middle));
    (ray.origin + ray.direction * depth).map(|part| snap(part, step))
}

//! A figure on paper.

use super::paper::Paper;
use crate::export::Still;
use crate::export::html::{Medium, caption};
use crate::figure::text::without_roles;
use crate::lesson::Error;

/// `tag` sets its inner ids apart from those of the other pictures, and `id` is its own attribute, if it has one.
pub(super) fn diagram(
    paper: &Paper<'_>,
    index: usize,
    still: Still,
    tag: &str,
    id: &str,
) -> Result<String, Error> {
    let name = &paper.source().figures[index].name;
    let scene = match paper.open.scene(index) {
        Ok(scene) => scene,
        Err(error) => {
            let words = format!("The figure “{name}” has an error.");
            return Ok(format!(
                "<p>{}</p>\n",
                paper.left_out(&words, error.clone())
            ));
        }
    };
    let figure = scene.figure();
    let working = !paper.handout.hides_working;
    let mut description = figure.alt.as_deref().unwrap_or(name).to_owned();
    for latex in figure.formulas.iter().filter(|_| working) {
        description += &format!(" {}.", without_roles(latex));
    }
    let svg = paper.drawn(figure, Still { working, ..still }, &description, tag)?;
    paper.progress.advance()?;
    Ok(format!(
        "<figure{id}>{svg}{}</figure>\n",
        caption(paper, scene)
    ))
}

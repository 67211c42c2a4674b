//! A figure's run from its start to now, as an animation or as one strobe picture.

use rayon::prelude::*;

use super::error::ExportError;
use super::{Progress, Still};
use crate::figure::{Figure, Mark, Shape, tween};
use crate::lesson::{Error, Lesson};
use crate::render::{FRAMES_A_SECOND, Gif, Pixels};
use crate::scene::{Edit, Scene, Tick};

/// The most pixels in all the frames of an animation: two minutes at 1280×720.
const MAX_PIXELS: f64 = 2.8e9;
const MAX_FRAMES: f64 = 15_000.0;
const MAX_STROBE_MARKS: usize = 200_000;

/// A copy of a scene that can be wound to any time up to the one that it was at.
struct Reel<'a> {
    scene: Scene,
    end: Tick,
    lesson: &'a Lesson,
}

impl<'a> Reel<'a> {
    fn new(scene: &Scene, lesson: &'a Lesson) -> Result<Self, Error> {
        match (scene.clock().runs(), scene.tick()) {
            (false, _) => Err(Error::new(ExportError::NothingMoves)),
            (true, Tick::ZERO) => Err(Error::new(ExportError::ClockAtZero)),
            (true, end) => Ok(Self {
                scene: scene.detached(),
                end,
                lesson,
            }),
        }
    }

    fn at(&mut self, seconds: f64) -> Result<Figure, Error> {
        let tick = Tick::from_seconds(seconds)
            .map_err(Error::new)?
            .min(self.end);
        self.scene
            .apply(Edit::Seek(tick))
            .map_err(|refusal| self.lesson.refusal(refusal))?;
        Ok(self.scene.figure().clone())
    }

    /// Frames do not fall on steps: at 25 a second, some are two sixtieths apart and some three. So
    /// each is drawn between the steps on either side of it.
    fn smoothly_at(&mut self, seconds: f64) -> Result<Figure, Error> {
        /// A longer step than this, in seconds, is meant to be seen.
        const LONGEST_BLENDED: f64 = 0.051;
        let beat = self.scene.clock().beat();
        let beats = seconds.min(self.end.seconds()) / beat;
        if beat > LONGEST_BLENDED
            || self.scene.worlds().is_empty()
            || (beats - beats.round()).abs() < 1e-6
        {
            return self.at(seconds);
        }
        let before = self.at(beats.floor() * beat)?;
        let after = self.at(beats.ceil() * beat)?;
        Ok(tween(&before, &after, beats.fract()))
    }
}

pub fn gif(
    scene: &Scene,
    lesson: &Lesson,
    still: Still,
    progress: &Progress,
) -> Result<Vec<u8>, Error> {
    if still.transparent {
        return Err(Error::new(ExportError::TransparentGif));
    }
    let mut reel = Reel::new(scene, lesson)?;
    let sheet = still.sheet(scene.figure())?;
    let seconds = reel.end.seconds();
    let rate = f64::from(FRAMES_A_SECOND);
    let count = (seconds * rate - 1e-9).ceil() + 1.0;
    let area = sheet.pixels.to_size().area();
    if count > MAX_FRAMES || count * area > MAX_PIXELS || area > 9e6 {
        return Err(Error::new(ExportError::GifTooLarge {
            frames: count,
            size: sheet.pixels,
        }));
    }
    let mut draw = |times: Vec<f64>| {
        let mut figures = times
            .into_iter()
            .map(|time| reel.smoothly_at(time))
            .collect::<Result<Vec<_>, _>>()?;
        figures
            .iter_mut()
            .for_each(|figure| steady_charts(figure, scene.figure()));
        Ok::<Vec<Pixels>, Error>(
            figures
                .par_iter()
                .map(|figure| sheet.rasterize(&sheet.picture(figure)))
                .collect(),
        )
    };
    let mut gif = Gif::new(
        sheet.pixels,
        &draw([0.0, 0.3, 0.6, 1.0].map(|share| share * seconds).to_vec())?,
    )
    .map_err(Error::new)?;
    progress.add_work(count as u64);
    for batch in (0..count as u32).collect::<Vec<_>>().chunks(4) {
        for frame in draw(batch.iter().map(|&frame| f64::from(frame) / rate).collect())? {
            gif.add(&frame).map_err(Error::new)?;
            progress.advance()?;
        }
    }
    gif.finish().map_err(Error::new)
}

/// A chart that grows towards its last frame takes that frame's scale, so that its axis keeps still.
fn steady_charts(figure: &mut Figure, last: &Figure) {
    for (chart, last) in figure
        .charts
        .iter_mut()
        .zip(&last.charts)
        .filter(|(chart, _)| !chart.y.log)
    {
        let [_, own] = chart.axes();
        let [_, end] = last.axes();
        let fits = |y: f64| (end.range.low..=end.range.high).contains(&y);
        let holds_all = chart
            .series
            .iter()
            .flat_map(|series| series.points.iter().flatten())
            .all(|it| fits(it.y));
        chart
            .y
            .range
            .get_or_insert(if holds_all { end.range } else { own.range });
    }
}

/// The figure as it stands, with its moving bodies drawn `count` times in all, at even steps from the start.
pub fn strobe(scene: &Scene, lesson: &Lesson, count: u32) -> Result<Figure, Error> {
    let mut reel = Reel::new(scene, lesson)?;
    let mut last = scene.figure().clone();
    let mut copies: Vec<Vec<Mark>> = vec![Vec::new(); last.panels.len()];
    for flash in 0..count.saturating_sub(1) {
        let earlier = reel.at(reel.end.seconds() * f64::from(flash) / f64::from(count - 1))?;
        for ((copies, earlier), last) in copies.iter_mut().zip(earlier.panels).zip(&last.panels) {
            // With no body on show, the lesson has drawn its own, and whatever solid thing has moved stands in.
            let has_bodies = last.marks.iter().any(|mark| mark.is_body);
            let is_body = |mark: &&Mark| {
                mark.is_body
                    || (!has_bodies
                        && matches!(
                            mark.shape,
                            Shape::Marker(_)
                                | Shape::Circle { .. }
                                | Shape::Segment(..)
                                | Shape::Capsule { .. }
                                | Shape::Polygon(_)
                        ))
            };
            let bodies = |marks: &[Mark]| marks.iter().filter(is_body).cloned().collect::<Vec<_>>();
            let moved = bodies(&earlier.marks)
                .into_iter()
                .zip(bodies(&last.marks))
                .filter(|(then, now)| then.shape != now.shape);
            copies.extend(moved.map(|(then, _)| Mark {
                label: None,
                name: None,
                ..then
            }));
        }
        let weight = |mark: &Mark| match &mark.shape {
            Shape::Discs(discs) => discs.len(),
            Shape::Polygons(polygons) => polygons.len(),
            _ => 1,
        };
        if copies.iter().flatten().map(weight).sum::<usize>() > MAX_STROBE_MARKS {
            return Err(Error::new(ExportError::StrobeTooLarge {
                max_marks: MAX_STROBE_MARKS,
            }));
        }
    }
    for (panel, copies) in last.panels.iter_mut().zip(copies) {
        let first_body = panel
            .marks
            .iter()
            .position(|mark| mark.is_body)
            .unwrap_or(0);
        panel.marks.splice(first_body..first_body, copies);
    }
    Ok(last)
}

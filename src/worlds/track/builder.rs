//! The track builder. Each change rewrites a line of the figure's code, and runs the ball again.

use std::f64::consts::FRAC_PI_2;

use glam::DQuat;

use super::controls::{ARROWS, CARD_KEYS, Command, PICTURE_KEYS, bars};
use super::lines;
use super::measures::{Measure, Measures};
use super::pointing::{self, Drag, GRID, Target};
use super::site::Site;
use super::stock::{STOCK, Stock};
use super::world::{Building, Side, TrackWorld};
use crate::figure::{Camera, Orbit};
use crate::physics::track::{Piece, TrackError};
use crate::scene::{Edit, Erased, Refusal, Scene};
use crate::script::TopCall;
use crate::worlds::common::offer::{
    Control, Cursor, Emphasis, Grip, Keepsake, Offer, Surface, When,
};
use crate::worlds::common::{Desk, Draft, Glance, Input, Tool, Touch, only_world};

/// How far a key or a button turns a piece, in degrees.
const TWIST: f64 = 5.0;
/// How far one press moves the camera: in as the logarithm of the zoom, and across as a share of the view.
const DOLLY: f64 = 0.12;
const PAN: f64 = 0.04;

const KEEPSAKE: Keepsake = Keepsake {
    name: "track",
    introduction: "Press Play to run the ball, or Build to change the track.",
    alt: "A ball on a track in 3D.",
    kept_state: None,
    is_reset: true,
};

#[derive(Debug, thiserror::Error)]
enum CannotBuild {
    #[error("Select a piece first.")]
    NoSelection,
    #[error("The figure's code works this piece out, so it cannot be changed here.")]
    Computed,
    #[error("The figure's code has a name for this piece, so it cannot be erased here.")]
    Named,
    #[error("The piece's {}.", .0.to_string().replace('`', ""))]
    Impossible(#[from] TrackError),
}

impl From<CannotBuild> for Refusal {
    fn from(reason: CannotBuild) -> Self {
        Self::because(reason)
    }
}

/// What one input comes to. It is worked out from the track as it stands, and then done.
enum Job {
    Add(Result<Piece, TrackError>),
    Replace(Result<Piece, TrackError>),
    Erase,
    Clear,
    Look { panel: usize, orbit: Orbit },
    SetPlaying(bool),
    RunAgain,
}

pub struct Builder {
    is_open: bool,
    stock: &'static Stock,
    selected: Option<usize>,
    drag: Option<Drag>,
    cursor: Option<Cursor>,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            is_open: false,
            stock: &STOCK[0],
            selected: None,
            drag: None,
            cursor: None,
        }
    }
}

/// The call that made the piece with this index.
fn call_of(piece: usize, draft: &Draft, scene: &Scene) -> Option<TopCall> {
    let (_, site) = only_world::<TrackWorld>(scene)?.piece_looks.get(piece)?;
    draft.call_at(*site, scene)
}

impl Builder {
    fn selection<'a>(&self, site: &Site<'a>) -> Option<&'a Piece> {
        site.pieces().get(self.selected?)
    }

    /// A new piece on the end of the selected one, or else of the track.
    fn next_piece(&self, site: &Site<'_>) -> Result<Piece, TrackError> {
        let open = site.world.open_ends(Side::Finish, None);
        let own = self.selection(site).map(|it| Side::Finish.of(it));
        let end = own
            .filter(|end| open.contains(end))
            .or(open.last().copied());
        let piece = self.stock.piece()?;
        match end.or_else(|| pointing::under_the_ball(site.world)) {
            Some(end) => piece.starting_at(end),
            None => Ok(piece),
        }
    }

    fn command(
        &mut self,
        command: Command,
        site: &Site<'_>,
        is_playing: bool,
    ) -> Result<Option<Job>, CannotBuild> {
        let Site {
            panel,
            low,
            high,
            orbit,
            ..
        } = *site;
        let selection = self.selection(site).ok_or(CannotBuild::NoSelection);
        let job = match command {
            Command::Open => {
                self.is_open = true;
                Job::SetPlaying(true)
            }
            Command::Leave => {
                self.is_open = false;
                self.selected = None;
                return Ok(None);
            }
            Command::Choose(stock) => {
                self.stock = stock;
                return Ok(None);
            }
            Command::SelectNext => {
                let next = self.selected.map_or(0, |index| index + 1);
                self.selected = next.checked_rem(site.pieces().len());
                return Ok(None);
            }
            Command::Add => Job::Add(self.next_piece(site)),
            Command::Erase => selection.map(|_| Job::Erase)?,
            Command::Clear => Job::Clear,
            Command::Turn(way) => {
                let piece = selection?;
                let twist = DQuat::from_rotation_z(way * TWIST.to_radians());
                Job::Replace(site.reshaped(piece, piece.form(), twist * piece.rotation()))
            }
            Command::Move(way) => {
                let piece = selection?;
                let facing = DQuat::from_rotation_y((orbit.yaw / FRAC_PI_2).round() * FRAC_PI_2);
                let center = piece.center() + facing * way * GRID;
                Job::Replace(Piece::new(piece.form(), center, piece.rotation()))
            }
            Command::Dolly(way) => Job::Look {
                panel,
                orbit: orbit.zoomed(libm::exp(DOLLY * way)),
            },
            Command::Pan(way) => {
                let pan = orbit.pan + orbit.right() * way * PAN * low.distance(high) / orbit.zoom;
                let pan = pan.clamp(low - high, high - low);
                Job::Look {
                    panel,
                    orbit: Orbit { pan, ..orbit },
                }
            }
            Command::Pause => Job::SetPlaying(!is_playing),
            Command::ResetBall => Job::RunAgain,
        };
        Ok(Some(job))
    }

    fn measure(&self, measure: Measure, value: f64, site: &Site<'_>) -> Option<Job> {
        let piece = self.selection(site)?;
        let old = Measures::of(piece);
        let new = old.with(measure, value);
        (new != old).then(|| Job::Replace(site.reshaped(piece, new.form, new.rotation())))
    }

    fn click(&mut self, touch: Touch<'_>, camera: &Camera, site: &Site<'_>) -> Option<Job> {
        let new = self.stock.piece();
        match pointing::target(site.world, camera, touch.at)? {
            Target::End(end) => Some(Job::Add(new.and_then(|it| it.starting_at(end)))),
            Target::Place(center) => Some(Job::Add(
                new.and_then(|it| Piece::new(it.form(), center, it.rotation())),
            )),
            Target::Piece(index) => {
                self.selected = Some(index);
                None
            }
        }
    }

    /// The left button must catch a piece. The right one turns the selected piece from anywhere.
    fn press(&mut self, touch: Touch<'_>, camera: &Camera, site: &Site<'_>) {
        let picked = pointing::pick(site.world, camera, touch.at);
        self.selected = picked.map(|(index, _)| index).or(self.selected);
        let piece = self
            .selection(site)
            .filter(|_| picked.is_some() || touch.is_secondary);
        self.drag = piece.map(|piece| Drag {
            piece: piece.clone(),
            caught: picked.map_or(piece.center(), |(_, point)| point),
            press: touch.at,
        });
    }

    fn dragged(&self, touch: Touch<'_>, camera: &Camera, site: &Site<'_>) -> Option<Job> {
        let drag @ Drag { piece, press, .. } = self.drag.as_ref()?;
        Some(Job::Replace(if touch.is_secondary {
            let turn = pointing::trackball(camera, piece.center(), *press, touch.at);
            site.reshaped(piece, piece.form(), turn * piece.rotation())
        } else {
            let moved = drag.moved(camera, touch.at, touch.is_shifted)?;
            pointing::snapped(moved, self.selected?, site.world, camera)
        }))
    }

    fn point(&mut self, input: Input<'_>, site: &Site<'_>) -> Option<Job> {
        let (Input::Hover(Some(touch))
        | Input::Click(touch)
        | Input::Press(touch)
        | Input::Drag(touch)) = input
        else {
            return None;
        };
        let camera = touch.cameras.get(site.panel)?;
        match input {
            Input::Click(_) if !touch.is_secondary => return self.click(touch, camera, site),
            Input::Drag(_) => return self.dragged(touch, camera, site),
            Input::Press(_) => self.press(touch, camera, site),
            _ => {
                let picked = pointing::pick(site.world, camera, touch.at);
                self.cursor = Some(picked.map_or(Cursor::Add, |_| Cursor::Grab));
            }
        }
        None
    }

    fn carry_out(&mut self, job: Job, count: usize, desk: &mut dyn Desk) -> Result<(), Refusal> {
        let Glance { scene, code, .. } = desk.glance();
        let mut draft = Draft::new(code);
        let selected_call = |draft: &Draft| {
            let call = call_of(self.selected.ok_or(CannotBuild::NoSelection)?, draft, scene);
            call.filter(lines::is_piece).ok_or(CannotBuild::Computed)
        };
        let selected = match job {
            Job::Look { panel, orbit } => return desk.apply(Edit::Orbit { panel, orbit }),
            Job::RunAgain => return desk.run_again(),
            Job::SetPlaying(is_playing) => {
                desk.set_playing(is_playing);
                return Ok(());
            }
            Job::Add(piece) => {
                let after = match count.checked_sub(1) {
                    Some(last) => call_of(last, &draft, scene),
                    None => draft.calls().into_iter().find(|it| it.callee == "track"),
                };
                let piece = piece.map_err(CannotBuild::from)?;
                lines::add(&mut draft, after.map(|it| it.span), &piece, self.stock.role);
                Some(count)
            }
            Job::Replace(piece) => {
                let call = selected_call(&draft)?;
                lines::replace(&mut draft, &call, &piece.map_err(CannotBuild::from)?);
                self.selected
            }
            Job::Erase => {
                let call = selected_call(&draft)?;
                if call.defines.is_some() {
                    return Err(CannotBuild::Named.into());
                }
                draft.remove_call(call.span);
                None
            }
            Job::Clear => {
                draft.remove_calls(|call| lines::is_piece(call) && call.defines.is_none());
                None
            }
        };
        desk.rewrite(draft)?;
        self.selected = selected;
        Ok(())
    }
}

impl Tool for Builder {
    fn offer(&self, figure: Glance<'_>) -> Option<Offer> {
        let site = Site::of(figure.scene)?;
        let mut offer = Offer {
            keepsake: Some(KEEPSAKE),
            ..Offer::default()
        };
        if !self.is_open {
            offer.bars.push(vec![
                Control::button("Build", Emphasis::Plain, Command::Open),
                Control::Caption("Add, move and turn pieces of this track"),
            ]);
            return Some(offer);
        }
        offer.surface = Some(Surface {
            name: "Track",
            grip: Grip::Pick,
            cursor: self.cursor,
            is_holding: self.drag.is_some(),
            takes_finger: false,
        });
        offer.bars = bars(
            self.stock,
            site.pieces(),
            self.selection(&site),
            figure.is_playing,
        );
        offer.preview = Some(Erased::new(Building {
            selected: self.selected,
        }));
        offer.is_alone = true;
        offer.is_making = true;
        offer.bind(When::PressedInCard, CARD_KEYS);
        offer.bind(When::Pressed, PICTURE_KEYS);
        if self.selection(&site).is_some() {
            offer.bind(When::Pressed, ARROWS);
        }
        Some(offer)
    }

    fn respond(&mut self, input: Input<'_>, desk: &mut dyn Desk) -> Result<(), Refusal> {
        let Glance {
            scene, is_playing, ..
        } = desk.glance();
        let Some(site) = Site::of(scene) else {
            return Ok(());
        };
        let job = match input {
            Input::Command(command) if let Some(&command) = command.get() => {
                self.command(command, &site, is_playing)?
            }
            Input::Measure(measure, value) if let Some(&measure) = measure.get() => {
                self.measure(measure, value, &site)
            }
            Input::Frame(_) if self.is_open && is_playing && site.has_lost_its_ball() => {
                Some(Job::RunAgain)
            }
            Input::Release => {
                self.drag = None;
                None
            }
            _ => self.point(input, &site),
        };
        let count = site.pieces().len();
        job.map_or(Ok(()), |job| self.carry_out(job, count, desk))
    }

    fn write(&self, scene: &Scene, draft: &mut Draft) -> Option<&'static str> {
        draft.keep_parameters(scene);
        None
    }
}

//! What a reader does to one figure, and what that figure remembers of it.

use std::sync::Arc;

use kurbo::Vec2;

use super::bench::Bench;
use super::breaking::Breaking;
use super::buttons::Buttons;
use super::document::Document;
use super::history::Way;
use super::pinning::pin;
use super::transport::Transport;
use crate::scene::{self, Edit, Manner, Pointer, Refusal, Scene, Tick, Values};
use crate::worlds::offer::{Keepsake, Offer};
use crate::worlds::{self, Desk, Draft, Glance, Input, Tool};

pub enum Act<'a> {
    /// New values for parameters, another stage or a turn of a camera.
    Edit(Edit),
    /// A slider has been moved.
    Slide(Values),
    /// The names of the `button` parameters that are down in this frame.
    Hold(&'a [Arc<str>]),
    /// The view could not do what was asked, such as read a typed value, and this is why.
    Refuse(Refusal),
    Drag {
        handle: &'a str,
        pointer: Pointer<'a>,
    },
    /// A handle goes to its next value in this direction on the page.
    Nudge {
        handle: &'a str,
        pointer: Pointer<'a>,
        direction: Vec2,
    },
    /// The label that this call draws goes under the pointer.
    PinLabel {
        call: std::ops::Range<usize>,
        pointer: Pointer<'a>,
    },
    /// A handle or a field has been left, so what was said about its value can go.
    LetGo,
    /// No button is down, so the next change is a new step to undo.
    LiftHand,
    Go(Way),
    Reset,
    /// To a named state, a solution or the like, with the clock stopped.
    Show(Edit),
    PlayOrPause,
    Seek(Tick),
    NextContact,
    NextSpeed,
    /// Starts a search for a case that breaks the figure, or stops it.
    Search,
    /// One trial of that search. A view sends as many as its frame has time for.
    Trial,
    /// So many seconds have gone by on the wall, with the figure in view.
    Pass(f64),
    /// For the figure's tools.
    Tool(Input<'a>),
    /// The figure's code, as it now stands in Source.
    Type(&'a str),
    BackToTheOriginal,
    /// Show the reader's latest other version.
    BringBack,
    /// Drop that version for good.
    Discard,
}

#[derive(Debug, thiserror::Error)]
#[error("No contact is coming soon.")]
struct NoContact;

pub struct Player {
    pub transport: Transport,
    pub breaking: Breaking,
    /// Why the last thing that the reader tried was not done.
    pub refusal: Option<Refusal>,
    buttons: Buttons,
    tools: Vec<Box<dyn Tool>>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            transport: Transport::default(),
            breaking: Breaking::default(),
            refusal: None,
            buttons: Buttons::default(),
            tools: worlds::tools(),
        }
    }
}

/// A figure's code as it would be saved.
pub struct Written {
    pub draft: Draft,
    pub remarks: Vec<&'static str>,
}

/// The offers of the tools that are out, each with the tool's index.
fn offers(tools: &[Box<dyn Tool>], glance: Glance<'_>) -> Vec<(usize, Offer)> {
    let numbered = tools.iter().enumerate();
    let mut offers: Vec<_> = numbered
        .filter_map(|(index, tool)| Some((index, tool.offer(glance)?)))
        .collect();
    if offers.iter().any(|(_, offer)| offer.is_alone) {
        offers.retain(|(_, offer)| offer.is_alone);
    }
    offers
}

impl Player {
    fn glance<'a>(&self, document: &'a Document, figure: usize) -> Option<Glance<'a>> {
        Some(Glance {
            scene: document.scene(figure)?,
            code: document.code(figure),
            is_playing: self.transport.is_playing(),
        })
    }

    /// All that the figure's tools offer, as one. The last to want the picture has it, and the keys.
    pub fn offer(&self, document: &Document, figure: usize) -> Offer {
        let mut whole = Offer::default();
        let Some(glance) = self.glance(document, figure) else {
            return whole;
        };
        for (_, offer) in offers(&self.tools, glance) {
            if offer.surface.is_some() {
                whole.surface = offer.surface;
                whole.keys = offer.keys;
                whole.preview = offer.preview;
                whole.speed = offer.speed;
                whole.close_up = offer.close_up;
            }
            whole.bars.extend(offer.bars);
            whole.level_buttons.extend(offer.level_buttons);
            whole.is_alone |= offer.is_alone;
            whole.is_making |= offer.is_making;
            whole.keepsake = offer.keepsake.or(whole.keepsake);
        }
        whole
    }

    /// Whether it wants frames even though the reader does nothing.
    pub fn is_moving(&self, scene: &Scene) -> bool {
        self.transport.is_playing()
            || self.breaking.is_busy()
            || scene.clock().bound_for().is_some()
    }

    /// Whether Reset would take back changes to the code too.
    pub fn resets_code(&self, document: &Document, figure: usize) -> bool {
        let is_reset = |it: Keepsake| it.is_reset;
        document.work(figure).is_changed
            && document.unsaved(figure).code.is_by_a_tool()
            && self.offer(document, figure).keepsake.is_some_and(is_reset)
    }

    /// Whether play has made something that is not yet in the figure's code.
    pub(super) fn holds_work(&self, document: &Document, figure: usize) -> bool {
        let holds = |scene| self.tools.iter().any(|tool| tool.holds_work(scene));
        document.played(figure).is_some_and(holds)
    }

    /// While the figure's code has an error, this starts from the code that its scene was made from.
    pub(super) fn written(&self, document: &Document, figure: usize) -> Written {
        let mut written = Written {
            draft: Draft::new(document.code(figure)),
            remarks: Vec::new(),
        };
        let Some(glance) = self.glance(document, figure) else {
            return written;
        };
        if document.started(figure).is_none() {
            written.draft = Draft::new(glance.scene.script().source.trim_end());
        }
        for (index, offer) in offers(&self.tools, glance) {
            if offer.keepsake.is_some() {
                let remark = self.tools[index].write(glance.scene, &mut written.draft);
                written.remarks.extend(remark);
            }
        }
        written
    }

    pub(super) fn act(
        &mut self,
        document: &mut Document,
        figure: usize,
        act: Act<'_>,
        reduces_motion: bool,
    ) {
        // What goes on by itself must not wipe a message that the reader has yet to see.
        let is_deliberate = !matches!(
            act,
            Act::LiftHand
                | Act::LetGo
                | Act::Trial
                | Act::Hold(_)
                | Act::Pass(_)
                | Act::Tool(Input::Held(_) | Input::Hover(_) | Input::Release | Input::Blur)
        );
        let changes = document.changes();
        match self.try_to_act(document, figure, act, reduces_motion) {
            Err(refusal) => self.refusal = Some(refusal),
            Ok(()) if is_deliberate || document.changes() != changes => self.refusal = None,
            Ok(()) => {}
        }
        let preview = self.offer(document, figure).preview;
        if let Some(Err(refusal)) = document.scene_mut(figure).map(|it| it.set_preview(preview)) {
            self.refusal = Some(refusal);
        }
    }

    fn try_to_act(
        &mut self,
        document: &mut Document,
        figure: usize,
        act: Act<'_>,
        reduces_motion: bool,
    ) -> Result<(), Refusal> {
        let manner = if self.transport.is_playing() {
            Manner::Gesture
        } else {
            Manner::Placed
        };
        match act {
            Act::Type(text) => document.type_code(figure, text),
            Act::BackToTheOriginal => document.back_to_the_original(figure),
            Act::BringBack => document.bring_back(figure),
            Act::Discard => document.discard(figure),
            Act::Refuse(refusal) => return Err(refusal),
            // A glide is one step, however many frames it takes.
            Act::LiftHand if self.breaking.is_busy() => {}
            Act::LiftHand => document.lift_the_hand(figure),
            Act::Go(way) => {
                self.transport.set_playing(false);
                document.go(figure, way)?;
            }
            // The rest need a figure that has run.
            _ if document.scene(figure).is_none() => {}
            Act::Drag { handle, pointer } => {
                document.change_scene(figure, |it| scene::drag(it, handle, pointer, manner))?
            }
            Act::Nudge {
                handle,
                pointer,
                direction,
            } => document.change_scene(figure, |it| {
                scene::nudge(it, handle, pointer, direction, manner)
            })?,
            Act::PinLabel { call, pointer } => pin(document, figure, call, pointer)?,
            Act::LetGo => drop(self.refusal.take_if(|it| !matches!(it, Refusal::Fault(_)))),
            Act::Edit(edit) => self.bench(document, figure).apply(edit)?,
            Act::Slide(values) => self
                .bench(document, figure)
                .apply(Edit::set(values, manner))?,
            Act::Hold(down) => {
                let mut bench = Bench {
                    document,
                    figure,
                    transport: &mut self.transport,
                };
                self.buttons.hold(down, &mut bench)?;
            }
            Act::Reset => {
                if self.resets_code(document, figure) {
                    document.take_back_what_tools_made(figure);
                }
                self.show(Edit::Reset, document, figure)?;
            }
            Act::Show(edit) => self.show(edit, document, figure)?,
            Act::PlayOrPause => {
                let mut bench = self.bench(document, figure);
                if bench.transport.rewinds(bench.scene()) {
                    bench.apply(Edit::Restart)?;
                }
                self.transport.set_playing(!self.transport.is_playing());
            }
            Act::Seek(tick) => self.seek(tick, document, figure)?,
            Act::NextContact => {
                let next = self.bench(document, figure).scene().clock().next_contact();
                self.seek(
                    next.ok_or_else(|| Refusal::because(NoContact))?,
                    document,
                    figure,
                )?;
            }
            Act::NextSpeed => self.transport.next_speed(),
            Act::Search => {
                self.transport = Transport::default();
                self.breaking.press();
            }
            Act::Trial => document
                .scene(figure)
                .map_or(Ok(()), |it| self.breaking.make_a_trial(it))?,
            Act::Pass(seconds) => self.pass(seconds, reduces_motion, document, figure)?,
            Act::Tool(input) => self.use_tools(input, document, figure)?,
        }
        Ok(())
    }

    fn bench<'a>(&'a mut self, document: &'a mut Document, figure: usize) -> Bench<'a> {
        Bench {
            document,
            figure,
            transport: &mut self.transport,
        }
    }

    fn show(&mut self, edit: Edit, document: &mut Document, figure: usize) -> Result<(), Refusal> {
        self.transport = Transport::default();
        let mut bench = self.bench(document, figure);
        bench.apply(edit)?;
        // A state that sets something in a later stage would otherwise seem to do nothing.
        let scene = bench.scene();
        let hidden = &scene.parameters()[scene.shown_parameters().len()..];
        if hidden.iter().any(|it| it.value != it.default) {
            bench.apply(Edit::Stage(None))?;
        }
        Ok(())
    }

    /// A seek to where it stands also stops a long jump.
    fn seek(&mut self, tick: Tick, document: &mut Document, figure: usize) -> Result<(), Refusal> {
        self.transport.set_playing(false);
        let mut bench = self.bench(document, figure);
        let scene = bench.scene();
        if tick != scene.tick() || scene.clock().bound_for().is_some() {
            bench.apply(Edit::Seek(tick))?;
        }
        Ok(())
    }

    fn pass(
        &mut self,
        seconds: f64,
        reduces_motion: bool,
        document: &mut Document,
        figure: usize,
    ) -> Result<(), Refusal> {
        let speed = self.offer(document, figure).speed;
        let mut bench = Bench {
            document,
            figure,
            transport: &mut self.transport,
        };
        self.breaking.glide(seconds, reduces_motion, &mut bench)?;
        if let Some(scene) = document.scene_mut(figure) {
            self.transport
                .advance(scene, seconds, speed, reduces_motion)?;
        }
        self.use_tools(Input::Frame(seconds), document, figure)
    }

    fn use_tools(
        &mut self,
        input: Input<'_>,
        document: &mut Document,
        figure: usize,
    ) -> Result<(), Refusal> {
        let mut bench = Bench {
            document,
            figure,
            transport: &mut self.transport,
        };
        let offers = offers(&self.tools, bench.glance());
        let has_the_picture = offers.iter().rfind(|(_, offer)| offer.surface.is_some());
        let is_pointer = matches!(
            input,
            Input::Hover(_) | Input::Press(_) | Input::Drag(_) | Input::Click(_)
        );
        for &(index, _) in &offers {
            if !is_pointer || has_the_picture.is_some_and(|it| it.0 == index) {
                self.tools[index].respond(input, &mut bench)?;
            }
        }
        Ok(())
    }
}

//! Sorts the effects of a frame into a figure and its controls.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::effect::{Breaks, BuildUp, Effect, Graph, Line, NamedState, Plot, Unmet};
use super::erased::Erased;
use super::error::RunError;
use super::history::PlotKeys;
use super::parameter::{Control, Parameter};
use super::script::Script;
use super::timeline::Timeline;
use super::version::Version;
use super::world::Drawing;
use crate::figure::{
    Chart, Figure, Handle, Interval, Mark, Panel, Role, Scale, Series, Shape, Style, View,
    round_step,
};
use crate::script::{Fault, Slot, Span};

const MAX_PANELS: usize = 6;
/// The most charts, formulas or listings that a figure may stack under its panels.
const MAX_STRIPS: usize = 12;
/// The colours that a chart gives out in turn.
const CHART_ROLES: [Role; 4] = [Role::Result, Role::Accent3, Role::Accent2, Role::Accent];

#[derive(Clone, Debug, Default)]
pub struct Assembly {
    pub figure: Figure,
    pub parameters: Vec<Parameter>,
    /// How many of those are declared in the stages that are shown.
    pub shown_parameters: usize,
    /// The titles of the layers after the first.
    pub stages: Vec<Arc<str>>,
    pub build_up: BuildUp,
    pub states: Vec<NamedState>,
    pub unmet: Vec<Unmet>,
    /// The arguments that make no difference, by where each stands.
    pub ignored: BTreeMap<Span, Fault>,
    pub breaks: Option<Breaks>,
    /// Each panel's index with that of a world that it shows.
    pub shown_worlds: Vec<(usize, usize)>,
    /// The colour of each named mark and handle, shown or not.
    pub roles: BTreeMap<Arc<str>, Role>,
}

#[derive(Default)]
struct Draft {
    view: Option<View>,
    title: Option<Arc<str>>,
    marks: Vec<Mark>,
    handles: Vec<Handle>,
    /// Whether the figure has framed it or drawn in it, even in a stage that is not shown.
    is_used: bool,
}

struct Assembler<'a> {
    script: &'a Script,
    timeline: &'a Timeline,
    version: &'a Version,
    preview: Option<&'a Erased>,
    assembly: Assembly,
    finished: Vec<Draft>,
    current: Draft,
    by_slot: BTreeMap<Slot, usize>,
    plot_keys: PlotKeys,
    /// Whether the last chart has a plot in it, and so has time along its x axis.
    is_against_time: bool,
}

/// A panel with no view of its own takes the one in `fitted`, or failing that is fitted now.
pub fn assemble(
    effects: Vec<Effect>,
    script: &Script,
    version: &Version,
    preview: Option<&Erased>,
    fitted: &[View],
) -> Result<Assembly, Fault> {
    let Version {
        recipe, timeline, ..
    } = version;
    let mut assembler = Assembler {
        script,
        timeline,
        version,
        preview,
        assembly: Assembly::default(),
        finished: Vec::new(),
        current: Draft::default(),
        by_slot: BTreeMap::new(),
        plot_keys: PlotKeys::default(),
        is_against_time: false,
    };
    for effect in effects {
        let is_shown = recipe
            .stage
            .is_none_or(|last| assembler.assembly.stages.len() <= last);
        assembler.add(effect, is_shown)?;
    }
    let Assembler {
        mut assembly,
        finished,
        current,
        ..
    } = assembler;
    let has_strips = assembly.figure.charts.len()
        + assembly.figure.formulas.len()
        + assembly.figure.listings.len()
        > 0;
    let is_blank =
        !current.is_used && current.handles.is_empty() && fitted.is_empty() && has_strips;
    for (index, draft) in finished
        .into_iter()
        .chain((!is_blank).then_some(current))
        .enumerate()
    {
        let mut view = draft
            .view
            .or(fitted.get(index).copied())
            .unwrap_or_else(|| fit(&draft));
        if let (View::Space { orbit, .. }, Some(turned)) = (&mut view, recipe.orbits.get(&index)) {
            *orbit = *turned;
        }
        assembly.figure.panels.push(Panel {
            view,
            title: draft.title,
            marks: draft.marks,
            handles: draft.handles,
        });
    }
    let figure = &mut assembly.figure;
    figure.fonts = script.macros.fonts.clone();
    figure.notes.sort_unstable();
    figure.notes.dedup();
    if figure.panels.len() > MAX_PANELS
        || figure
            .charts
            .len()
            .max(figure.formulas.len())
            .max(figure.listings.len())
            > MAX_STRIPS
    {
        let kind = RunError::TooManyParts {
            panels: MAX_PANELS,
            strips: MAX_STRIPS,
        };
        return Err(Fault::new(script.span, kind));
    }
    Ok(assembly)
}

fn fit(draft: &Draft) -> View {
    let points = || {
        let marks = draft.marks.iter().flat_map(|mark| mark.shape.extremes());
        marks.chain(draft.handles.iter().map(|handle| handle.at))
    };
    let has_plane = draft
        .marks
        .iter()
        .any(|mark| matches!(mark.shape, Shape::Plane { .. } | Shape::Ball { .. }));
    View::fitted(points(), has_plane || points().any(|point| point.z != 0.0))
}

fn agrees(new: &Scale, old: &Scale) -> bool {
    (new.label.is_none() || new.label == old.label) && (old.log || !new.log)
}

fn next_role(chart: &Chart) -> Role {
    CHART_ROLES[(chart.bars.len() + chart.series.len()) % CHART_ROLES.len()]
}

impl Assembler<'_> {
    fn add(&mut self, effect: Effect, is_shown: bool) -> Result<(), Fault> {
        let figure = &mut self.assembly.figure;
        match effect {
            Effect::Alt(text) => figure.alt = Some(text),
            Effect::View {
                view,
                title,
                starts_panel,
            } => {
                if starts_panel && self.current.is_used {
                    self.finished.push(std::mem::take(&mut self.current));
                }
                (self.current.view, self.current.title, self.current.is_used) = (view, title, true);
            }
            Effect::Stage(title) => self.assembly.stages.push(title),
            Effect::BuildUp(build_up) => self.assembly.build_up = build_up,
            Effect::Parameter(parameter) => {
                let index = self.assembly.parameters.len();
                self.by_slot.extend(
                    self.script
                        .scope
                        .slot(&parameter.name)
                        .map(|slot| (slot, index)),
                );
                self.assembly.parameters.push(*parameter);
                self.assembly.shown_parameters += usize::from(is_shown);
                self.handle(index, is_shown);
            }
            Effect::Handle(slot, site) => match self.by_slot.get(&slot) {
                Some(&index) if self.assembly.parameters[index].is_point() => {
                    self.handle(index, is_shown)
                }
                _ => return Err(Fault::new(site, RunError::NotAPoint)),
            },
            Effect::Mark(mark) => self.marks(vec![mark], is_shown),
            Effect::Show(world) => self.world(world, is_shown),
            Effect::Formula(latex) if is_shown => figure.formulas.push(latex),
            Effect::Listing(listing) if is_shown => figure.listings.push(listing),
            Effect::Note(why) if is_shown => figure.notes.push(why),
            Effect::Graph(graph) if is_shown => self.graph(*graph),
            Effect::Bars(chart) if is_shown => self.bars(*chart),
            Effect::Plot(plot) => {
                let graph = self.against_time(*plot);
                if is_shown {
                    self.graph(graph);
                    self.is_against_time = true;
                }
            }
            Effect::Ignored(fault) => drop(self.assembly.ignored.insert(fault.span, fault)),
            Effect::Unmet(unmet) => self.assembly.unmet.push(unmet),
            Effect::Breaks(breaks) => self.assembly.breaks = Some(breaks),
            Effect::State(state) => self.assembly.states.push(state),
            _ => {}
        }
        Ok(())
    }

    fn world(&mut self, index: usize, is_shown: bool) {
        let world = &self.timeline.moment.worlds[index];
        let mut drawing = Drawing::default();
        let ghostly = Style {
            dashed: true,
            ..Style::of(Role::Ghost)
        };
        let old_paths = self
            .version
            .ghost
            .iter()
            .filter(|(body, _)| body.world == index);
        for points in old_paths.flat_map(|(_, path)| world.unbroken(path)) {
            drawing.marks.push(Mark::plain(
                Shape::Curve {
                    points,
                    dots: false,
                },
                ghostly,
            ));
        }
        world.draw(self.preview, &mut drawing);
        self.assembly.figure.notes.extend(drawing.notes);
        self.assembly
            .shown_worlds
            .push((self.finished.len(), index));
        self.marks(drawing.marks, is_shown);
    }

    fn marks(&mut self, marks: Vec<Mark>, is_shown: bool) {
        for mark in &marks {
            if let Some(name) = &mark.name {
                // A name may cover several marks, and then any in a colour outranks the scaffolding.
                let role = self
                    .assembly
                    .roles
                    .entry(Arc::clone(name))
                    .or_insert(Role::Muted);
                let rank = |role| match role {
                    Role::Muted => 0,
                    Role::Ink | Role::Wall => 1,
                    _ => 2,
                };
                if *role == Role::Muted || rank(mark.style.role) > rank(*role) {
                    *role = mark.style.role;
                }
            }
        }
        self.current.is_used = true;
        if is_shown {
            self.current.marks.extend(marks);
        }
    }

    fn handle(&mut self, index: usize, is_shown: bool) {
        let parameter = &self.assembly.parameters[index];
        let Control::Point(point) = &parameter.control else {
            return;
        };
        let name = Arc::clone(&parameter.name);
        let role = point.role;
        let label = parameter.label.clone();
        let pin = point.pin.clone();
        self.assembly.roles.insert(Arc::clone(&name), role);
        self.current
            .handles
            .extend(parameter.position().filter(|_| is_shown).map(|at| Handle {
                name,
                at,
                role,
                label,
                pin,
            }));
    }

    fn against_time(&mut self, plot: Plot) -> Graph {
        let time = self.timeline.moment.tick.seconds();
        let now = plot.value.map(|value| DVec2::new(time, value));
        let points = self
            .timeline
            .history
            .points(self.plot_keys.next(plot.site))
            .chain([now]);
        let until = self
            .timeline
            .setup
            .playback
            .until
            .map(|tick| tick.seconds())
            .filter(|&until| until >= time.max(1e-6));
        let range = Interval {
            low: 0.0,
            high: until.unwrap_or_else(|| round_step(time.max(2.0))),
        };
        let last = self.assembly.figure.charts.last();
        let shared_label = last
            .filter(|_| self.is_against_time)
            .and_then(|it| it.x.label.clone());
        let x = Scale {
            label: plot.x_label.or(shared_label).or(Some("Time (s)".into())),
            range: Some(range),
            log: false,
        };
        Graph {
            site: plot.site,
            x,
            y: plot.y,
            line: Line {
                mark: now,
                ..plot.line
            }
            .through(points),
        }
    }

    /// Bars stand beside those of the chart before, if they have the same places and name no other axes.
    fn bars(&mut self, mut new: Chart) {
        let charts = &mut self.assembly.figure.charts;
        let places = |chart: &Chart| chart.bars.first().map(|it| (it.span, it.heights.len()));
        let joins = charts.last().is_some_and(|last| {
            let has_same_axes = agrees(&new.x, &last.x) && agrees(&new.y, &last.y);
            has_same_axes && new.names == last.names && places(&new) == places(last)
        });
        let sets = std::mem::take(&mut new.bars);
        if !joins {
            charts.push(new);
        }
        self.is_against_time = false;
        if let Some(chart) = charts.last_mut() {
            for mut bars in sets {
                if bars.roles.is_empty() {
                    bars.roles.push(next_role(chart));
                }
                chart.bars.push(bars);
            }
        }
    }

    /// A line joins the chart before it, unless it names different axes.
    fn graph(&mut self, Graph { site, x, y, line }: Graph) {
        let charts = &mut self.assembly.figure.charts;
        // An x axis with no name is not taken to be time.
        let may_join = x.label.is_some() || !self.is_against_time;
        if !charts.last().is_some_and(|last| {
            may_join && last.names.is_empty() && agrees(&x, &last.x) && agrees(&y, &last.y)
        }) {
            charts.push(Chart {
                x: x.clone(),
                y: y.clone(),
                ..Chart::default()
            });
            self.is_against_time = false;
        }
        if let Some(chart) = charts.last_mut() {
            for (own, shared) in [(x, &mut chart.x), (y, &mut chart.y)] {
                if let Some(range) = own.range
                    && *shared.range.get_or_insert(range) != range
                {
                    let fault = Fault::new(site, RunError::SharedRange)
                        .help("give it a label of its own, to start another chart");
                    self.assembly.ignored.insert(site, fault);
                }
            }
            let Line {
                points,
                mark,
                has_poles,
                role,
                dashed,
                label,
            } = line;
            let role = role.unwrap_or(next_role(chart));
            chart.series.push(Series {
                points,
                mark,
                has_poles,
                role,
                dashed,
                label,
            });
        }
    }
}

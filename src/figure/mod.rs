//! What a figure shows, and how that is laid out as a [`Picture`] of paths.
//!
//! A [`Figure`] is in world coordinates, with y up, and names roles instead of colours. A picture is in points, with
//! y down, and holds nothing but coloured outlines.

mod camera;
mod chart;
mod clip;
mod description;
mod interval;
pub mod layout;
mod picture;
mod role;
mod samples;
pub mod text;
mod theme;
mod ticks;
mod tween;
mod view;
mod zigzag;

pub use camera::{Camera, Ray};
pub use chart::{Axis, Bars, Chart, Scale, Series};
pub use description::{
    Figure, HalfPlane, Handle, Head, Listing, Mark, Panel, Pin, PolarBox, Shape, Style,
};
pub use interval::Interval;
pub use picture::{Color, Item, Picture, Run};
pub use role::Role;
pub use samples::Samples;
pub use theme::{Palette, Theme};
pub use ticks::round_step;
pub use tween::tween;
pub use view::{Grid, Orbit, View};
pub use zigzag::zigzag;

use crate::render::PixelSize;

/// The most that a handout, a deck or a quiz may hold.
pub const MAX_BYTES: usize = 200 << 20;

/// Why a figure or a lesson cannot be exported as it was asked for.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("stopped, and nothing was written")]
    Stopped,
    #[error("with those parts left out, there is nothing to draw")]
    NothingToDraw,
    #[error("only a figure with a flat view can be drawn to a true scale")]
    NoFlatView,
    #[error("at that scale the figure is over {max_centimetres:.0} cm across")]
    TooLargeAtScale { max_centimetres: f64 },
    #[error("at that size and scale there is no room for the picture")]
    NoRoom,
    #[error("that type is too small for so large a picture")]
    TypeTooSmall,
    #[error("there is no such panel; this figure has {count}")]
    NoSuchPanel { count: usize },
    #[error("the answer to question `{question}` is undefined{}", version.map_or(String::new(), |it| format!(" in version {it}")))]
    UndefinedAnswer {
        question: String,
        version: Option<u32>,
    },
    #[error("that file would be over {} MB; ask for fewer lessons or variants", MAX_BYTES >> 20)]
    TooLarge,
    #[error("nothing in this figure moves")]
    NothingMoves,
    #[error(
        "the figure's clock is at zero, so there is no motion to show; \
         play it first, or give `--time`"
    )]
    ClockAtZero,
    #[error("a GIF cannot have a transparent background, since its edges would be ragged")]
    TransparentGif,
    #[error(
        "{frames} frames of {size} are too much for a GIF; use a shorter time or a smaller size"
    )]
    GifTooLarge { frames: f64, size: PixelSize },
    #[error("a strobe is one still picture, so it cannot be a GIF")]
    StrobeAsGif,
    #[error("that strobe has more than {max_marks} marks; use fewer flashes")]
    StrobeTooLarge { max_marks: usize },
}

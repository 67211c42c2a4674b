//! Lessons: Markdown files with figures and questions in them.

mod address;
mod arithmetic;
mod beside;
mod check;
mod course;
#[cfg(test)]
mod course_tests;
mod decode;
mod document;
mod equations;
mod error;
mod exercise;
mod fetched;
mod files;
mod fonts;
mod front_matter;
mod images;
mod lecture;
mod listing;
mod load;
mod markdown;
mod marking;
mod model;
mod open;
mod place;
mod question;
mod remark;
mod resolve;
mod rewrite;
mod saved;
mod search;
mod seeds;
mod target;
#[cfg(test)]
mod tests;
mod typed;
mod units;
mod versions;
mod words;

pub use address::Address;
pub use beside::Unread;
pub use check::{Finding, check};
pub use course::built_in;
pub use document::{
    Alignment, Block, Content, Destination, Height, Image, Inline, Table, decoded, label_inlines,
    plain_text, relative_url, sentence_inlines,
};
pub use error::Error;
#[cfg(not(target_arch = "wasm32"))]
pub use exercise::{Answers, Case, Examinee, Failure, Item, Shape};
pub use exercise::{Exercise, Got, Student, Verdict};
#[cfg(target_arch = "wasm32")]
pub use fetched::{Fetch, FetchedImages};
pub use files::write_whole;
pub use fonts::{FontFiles, FontSource};
pub use images::BadImage;
pub use lecture::{Shows, Slide};
pub use listing::{Listing, Tab};
pub use marking::{Calculation, Marking, Slip};
pub use model::{Lesson, Origin, Part, id_of};
pub use open::{OpenLesson, Unshown};
pub use place::Place;
pub use question::{Question, Task};
pub use remark::Level;
pub use rewrite::{check_code, with_code};
pub use saved::{RECIPE_KEY, Saved};
pub use search::{Match, Query, search, spoken_label};
pub use target::{Extent, PassedOver, Selection};
pub use typed::{Misread, parse_number, parse_on_slider, parse_value};
pub use versions::Versions;
pub use words::Words;

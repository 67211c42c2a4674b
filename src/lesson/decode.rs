//! A lesson's bytes to text, however an editor has saved them.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::front_matter::{FrontMatter, Writing};
use super::remark::{Oddity, Remark};

/// Kinds of file that get dropped on a notebook, and could be taken for text.
const OTHER_KINDS: [&str; 16] = [
    "svg", "pdf", "html", "htm", "gif", "jpg", "jpeg", "webp", "docx", "pptx", "odt", "rtf", "zip",
    "ipynb", "json", "csv",
];
const MAX_BYTES: usize = 4 * 1024 * 1024;

/// Why some bytes are not a lesson.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("a lesson can be at most 4 MB")]
    TooLarge,
    #[error("it is a picture, not a lesson")]
    Picture,
    #[error("it is a file of the kind {0}; a lesson is Markdown, or a PNG that carom exported")]
    OtherKind(String),
    #[error("it starts as UTF-16 text, but is damaged; save it as UTF-8")]
    DamagedUtf16,
    #[error(
        "line {line} is in an encoding other than UTF-8, perhaps Windows-1252; save the file as UTF-8"
    )]
    NotUtf8 { line: usize },
    #[error("it is not text, or its encoding is UTF-32 or unmarked UTF-16; save it as UTF-8")]
    NotText,
    #[error("it was written for a newer carom; upgrade to open it")]
    TooNew,
}

/// A lesson just as it was saved, with any byte order mark, front matter and line ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub text: String,
    pub encoding: &'static Encoding,
}

impl Written {
    pub fn bytes(&self) -> Vec<u8> {
        let units = self.text.encode_utf16();
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            units.flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            units.flat_map(u16::to_be_bytes).collect()
        } else {
            self.text.clone().into_bytes()
        }
    }
}

pub fn read(path: &Path) -> Result<Written, Unreadable> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    check_kind(path, &bytes)?;
    decode(&bytes)
}

/// Refuses a file that its name, or the way that it starts, shows to be no lesson.
pub fn check_kind(path: &Path, bytes: &[u8]) -> Result<(), Unreadable> {
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let kind = match bytes {
        [b'%', b'P', b'D', b'F', b'-', ..] => "pdf",
        [b'<', b'?', b'x', b'm', b'l', ..] if extension != "svg" => "xml",
        _ if OTHER_KINDS.contains(&extension.as_str()) => &extension,
        _ => return Ok(()),
    };
    Err(Unreadable::OtherKind(kind.to_uppercase()))
}

/// By its first bytes, or if those are damaged, by its name.
pub fn is_png(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_marked = path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && start == *b"\x89PNG";
    is_marked
        || path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("png"))
}

pub fn decode(bytes: &[u8]) -> Result<Written, Unreadable> {
    if bytes.len() > MAX_BYTES {
        return Err(Unreadable::TooLarge);
    }
    if bytes.starts_with(b"\x89PNG") {
        return Err(Unreadable::Picture);
    }
    // The mark stays in the text, so that it is saved again.
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    let (text, is_damaged) = encoding.decode_without_bom_handling(bytes);
    if is_damaged && encoding != UTF_8 {
        return Err(Unreadable::DamagedUtf16);
    }
    if is_damaged {
        let sound = text
            .split(char::REPLACEMENT_CHARACTER)
            .next()
            .unwrap_or_default();
        return Err(Unreadable::NotUtf8 {
            line: 1 + sound.matches('\n').count(),
        });
    }
    let text = text.into_owned();
    if text.contains('\0') {
        return Err(Unreadable::NotText);
    }
    Ok(Written { text, encoding })
}

/// A lesson's text as it is read.
pub struct Cleaned {
    pub text: String,
    pub writing: Writing,
    pub remark: Option<Remark>,
}

/// Drops the byte order mark, makes every line end a plain one, and blanks any front matter.
///
/// Every line keeps its number, which messages and [`super::rewrite`] rely on.
pub fn clean(text: &str) -> Result<Cleaned, Unreadable> {
    if text.len() > 2 * MAX_BYTES || text.chars().count() > MAX_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let text: String = text.split_inclusive('\n').map(with_plain_opening).collect();
    let Some(front) = FrontMatter::of(&text) else {
        return Ok(Cleaned {
            text,
            writing: Writing::default(),
            remark: None,
        });
    };
    if front.is_too_new {
        return Err(Unreadable::TooNew);
    }
    let (hidden, shown) = text.split_at(front.length);
    Ok(Cleaned {
        text: "\n".repeat(hidden.lines().count()) + shown,
        writing: front.writing,
        remark: front
            .problem
            .map(|problem| Oddity::BadFrontMatter(problem).at(0..0)),
    })
}

/// Markdown takes a heading, an item or a fence for prose if the space after its sign is a no-break one.
fn with_plain_opening(line: &str) -> Cow<'_, str> {
    let is_sign = |sign: &str| {
        ["-", "*", ">", "```figure", "```question"].contains(&sign)
            || (!sign.is_empty() && sign.chars().all(|c| c == '#'))
    };
    match line.split_once('\u{a0}') {
        Some((sign, rest)) if is_sign(sign.trim_start()) => format!("{sign} {rest}").into(),
        _ => line.into(),
    }
}

//! The zip, with the lists of its parts and of the links between them.

use std::io::{Cursor, Write};

use maud::{Markup, html};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::export::error::{ExportError, MAX_BYTES};
use crate::lesson::Error;

const OFFICE_LINKS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Presentation,
    Properties,
    Theme,
    Master,
    Layout,
    NotesMaster,
    Slide,
    Notes,
    Picture,
}

impl Kind {
    /// The standard's name for it, in the names of its files and of the links to it.
    fn name(self) -> &'static str {
        match self {
            Self::Presentation => "officeDocument",
            Self::Properties => "core-properties",
            Self::Theme => "theme",
            Self::Master => "slideMaster",
            Self::Layout => "slideLayout",
            Self::NotesMaster => "notesMaster",
            Self::Slide => "slide",
            Self::Notes => "notesSlide",
            Self::Picture => "image",
        }
    }

    fn path(self, number: usize) -> String {
        match self {
            Self::Presentation => "ppt/presentation.xml".into(),
            Self::Properties => "docProps/core.xml".into(),
            Self::Theme => format!("ppt/theme/theme{number}.xml"),
            Self::Picture => format!("ppt/media/image{number}.png"),
            _ => format!("ppt/{0}s/{0}{number}.xml", self.name()),
        }
    }

    fn content_type(self) -> String {
        const OFFICE: &str = "application/vnd.openxmlformats-officedocument";
        match self {
            Self::Presentation => format!("{OFFICE}.presentationml.presentation.main+xml"),
            Self::Properties => "application/vnd.openxmlformats-package.core-properties+xml".into(),
            Self::Theme => format!("{OFFICE}.theme+xml"),
            Self::Picture => "image/png".into(),
            _ => format!("{OFFICE}.presentationml.{}+xml", self.name()),
        }
    }

    fn link_type(self) -> String {
        match self {
            Self::Properties => format!("{PACKAGE}/relationships/metadata/{}", self.name()),
            _ => format!("{OFFICE_LINKS}/{}", self.name()),
        }
    }
}

/// A part refers to its first link as `rId1`, and so on.
#[derive(Clone, Copy)]
pub struct Link {
    kind: Kind,
    number: usize,
}

impl Link {
    pub fn to(kind: Kind, number: usize) -> Self {
        Self { kind, number }
    }
}

pub struct Package {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    parts: Vec<Link>,
    bytes: usize,
}

impl Default for Package {
    fn default() -> Self {
        Self {
            zip: ZipWriter::new(Cursor::default()),
            parts: Vec::new(),
            bytes: 0,
        }
    }
}

impl Package {
    pub fn add(
        &mut self,
        kind: Kind,
        number: usize,
        xml: Markup,
        links: &[Link],
    ) -> Result<(), Error> {
        let path = kind.path(number);
        self.parts.push(Link::to(kind, number));
        self.write_xml(&path, xml)?;
        match path.rsplit_once('/') {
            Some((folder, file)) if !links.is_empty() => {
                let way_up = "../".repeat(folder.split('/').count());
                self.write_xml(
                    &format!("{folder}/_rels/{file}.rels"),
                    list_of(links, &way_up),
                )
            }
            _ => Ok(()),
        }
    }

    pub fn add_picture(&mut self, png: &[u8]) -> Result<Link, Error> {
        let number = 1 + self
            .parts
            .iter()
            .filter(|it| it.kind == Kind::Picture)
            .count();
        let link = Link::to(Kind::Picture, number);
        self.parts.push(link);
        // A PNG is packed already.
        self.write(&Kind::Picture.path(number), png, CompressionMethod::Stored)?;
        Ok(link)
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        let types = html! {
            Types xmlns={ (PACKAGE) "/content-types" } {
                Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml" {}
                Default Extension="xml" ContentType="application/xml" {}
                @for Link { kind, number } in &self.parts {
                    Override PartName={ "/" (kind.path(*number)) } ContentType=(kind.content_type()) {}
                }
            }
        };
        self.write_xml("[Content_Types].xml", types)?;
        let links = [
            Link::to(Kind::Presentation, 1),
            Link::to(Kind::Properties, 1),
        ];
        self.write_xml("_rels/.rels", list_of(&links, ""))?;
        Ok(self.zip.finish().map_err(Error::new)?.into_inner())
    }

    fn write_xml(&mut self, path: &str, xml: Markup) -> Result<(), Error> {
        let text = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n{}",
            xml.0
        );
        self.write(path, text.as_bytes(), CompressionMethod::Deflated)
    }

    fn write(&mut self, path: &str, bytes: &[u8], method: CompressionMethod) -> Result<(), Error> {
        self.bytes += bytes.len();
        if self.bytes > MAX_BYTES {
            return Err(Error::new(ExportError::TooLarge));
        }
        let options = SimpleFileOptions::DEFAULT.compression_method(method);
        self.zip.start_file(path, options).map_err(Error::new)?;
        self.zip.write_all(bytes).map_err(Error::new)
    }
}

/// `way_up` leads from the folder of the part that has these links to the top of the zip.
fn list_of(links: &[Link], way_up: &str) -> Markup {
    // Every part that has links is under `ppt`, and so is all that it links to.
    let target = |link: &Link| {
        let path = link.kind.path(link.number);
        match way_up.strip_suffix("../") {
            Some(to_ppt) => format!("{to_ppt}{}", path.trim_start_matches("ppt/")),
            None => path,
        }
    };
    html! {
        Relationships xmlns={ (PACKAGE) "/relationships" } {
            @for (id, link) in (1..).zip(links) {
                Relationship Id={ "rId" (id) } Type=(link.kind.link_type()) Target=(target(link)) {}
            }
        }
    }
}

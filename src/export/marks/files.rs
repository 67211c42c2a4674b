//! Finding and reading the files that were handed in.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::export::Made;
use crate::lesson::Error;
use crate::session::{BadHandIn, HandIn};

/// How far into a folder to look. A download from a school's system has a folder for each student.
const DEPTH: usize = 3;

#[derive(Clone, Serialize, Deserialize)]
pub enum HandIns {
    /// Files, or folders of them.
    At(Vec<PathBuf>),
    /// Those that a browser has read.
    Read(Vec<HandedFile>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HandedFile {
    pub name: String,
    pub text: String,
}

pub struct Student {
    pub file: String,
    pub work: HandIn,
    /// Whether another file has the same name in it, and other work.
    pub has_namesake: bool,
}

/// A file that is named is tried whatever it is called.
fn gather(path: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    let Ok(entries) = std::fs::read_dir(path) else {
        return files.push(path.into());
    };
    let mut inside: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    inside.retain(|it| {
        !it.file_name()
            .unwrap_or_default()
            .as_encoded_bytes()
            .starts_with(b".")
    });
    inside.sort();
    for path in inside {
        if path.is_dir() && depth > 1 {
            gather(&path, depth - 1, files);
        } else if path.is_file() {
            files.push(path);
        }
    }
}

impl HandIns {
    /// In the order of their names. Each that cannot be read is left out.
    pub(super) fn read(&self, made: &mut Made) -> Vec<Student> {
        let mut students = Vec::new();
        let mut add = |file: &Path, read: Result<HandIn, BadHandIn>| {
            // A file's name is the student's to choose, and is printed.
            let file = file.to_string_lossy().replace(char::is_control, "?");
            match read {
                Ok(work) => students.push(Student {
                    file,
                    work,
                    has_namesake: false,
                }),
                Err(problem) => made.leave_out(Error::in_file("mark", file.as_ref(), problem)),
            }
        };
        match self {
            Self::At(paths) => {
                let mut files = Vec::new();
                paths
                    .iter()
                    .for_each(|path| gather(path, DEPTH, &mut files));
                files.iter().for_each(|file| add(file, HandIn::read(file)));
            }
            Self::Read(files) => {
                for HandedFile { name, text } in files {
                    add(name.as_ref(), HandIn::from_bytes(text.as_bytes()));
                }
            }
        }
        students.sort_by_cached_key(|it| (plain_name(it), std::cmp::Reverse(it.work.number)));
        students
    }
}

/// The same for every way of typing one name.
fn plain_name(student: &Student) -> String {
    student.work.name.nfkd().collect::<String>().to_lowercase()
}

/// Of one student's files, only the latest is marked. Two that differ otherwise may be two students, and both stay.
pub fn drop_doubles(students: &mut Vec<Student>, made: &mut Made) {
    let mut kept: Vec<Student> = Vec::new();
    for mut student in students.drain(..) {
        let name = plain_name(&student);
        let first = kept
            .iter()
            .rposition(|it| plain_name(it) != name)
            .map_or(0, |at| at + 1);
        let namesakes = &mut kept[first..];
        if let Some(later) = namesakes.iter().find(|it| it.work.follows(&student.work)) {
            made.remarks.push(format!(
                "{} is doubled: {} has all the work of {} that it has, and is marked in its place.",
                student.file, later.file, later.work.name
            ));
            continue;
        }
        student.has_namesake = !namesakes.is_empty();
        namesakes.iter_mut().for_each(|it| it.has_namesake = true);
        kept.push(student);
    }
    *students = kept;
}

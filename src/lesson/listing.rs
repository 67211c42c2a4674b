//! Code that is only shown, by itself or as one of a set of tabs.

/// Languages as a fence may call them, with their proper names and what starts a comment.
const LANGUAGES: [(&[&str], &str, &str); 11] = [
    (&["rust", "rs"], "Rust", "// "),
    (&["csharp", "cs", "c#"], "C#", "// "),
    (&["gdscript", "gd"], "GDScript", "# "),
    (&["python", "py"], "Python", "# "),
    (&["javascript", "js"], "JavaScript", "// "),
    (&["typescript", "ts"], "TypeScript", "// "),
    (&["cpp", "c++"], "C++", "// "),
    (&["c"], "C", "// "),
    (&["java"], "Java", "// "),
    (&["lua"], "Lua", "-- "),
    (&["sh", "bash", "shell"], "Shell", "# "),
];

#[derive(Debug, PartialEq)]
pub struct Listing {
    /// The first word of its fence, which may be empty.
    pub language: String,
    pub code: String,
}

impl Listing {
    /// The proper name of its language, and what starts a comment in it.
    fn known(&self) -> Option<(&'static str, &'static str)> {
        let language = self.language.to_lowercase();
        let mut languages = LANGUAGES.into_iter();
        let (_, name, comment) = languages.find(|(words, ..)| words.contains(&&*language))?;
        Some((name, comment))
    }

    /// One of its lines, as the code and then the comment.
    pub fn split_comment<'a>(&self, line: &'a str) -> (&'a str, &'a str) {
        let mark = self.known().map_or("// ", |(_, comment)| comment);
        let Some((before, _)) = line.split_once(mark) else {
            return (line, "");
        };
        // A doc comment has a longer mark, such as `///` or `##`.
        line.split_at(before.trim_end_matches(&mark[..1]).len())
    }
}

#[derive(Debug, PartialEq)]
pub struct Tab {
    pub label: String,
    pub listing: Listing,
}

impl Tab {
    /// The label that these words of a fence ask for, after its language: `tab`, `tab Unity` or `tab="Unity"`.
    pub(super) fn label_in(words: &str, listing: &Listing) -> Option<String> {
        let (word, label) = words.split_once([' ', '\t', '=']).unwrap_or((words, ""));
        let label = label.trim_matches([' ', '\t', '=', '"', '\'', '“', '”', '‘', '’']);
        let language = listing.known().map_or(&*listing.language, |(name, _)| name);
        let label = if label.is_empty() { language } else { label };
        word.eq_ignore_ascii_case("tab").then(|| label.to_owned())
    }
}

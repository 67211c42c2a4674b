//! Prose, broken into lines.

/// Each line starts with `lead`, and so nothing in the words can end a comment.
pub fn wrapped(words: &str, lead: &str) -> String {
    const WIDTH: usize = 96;
    let mut lines = Vec::new();
    for paragraph in words.split("\n\n") {
        let mut line = String::new();
        for word in paragraph
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|it| !it.is_empty())
        {
            if !line.is_empty() && line.chars().count() + word.chars().count() >= WIDTH {
                lines.push(std::mem::take(&mut line));
            }
            line.extend([word, " "]);
        }
        lines.extend([line, String::new()]);
    }
    lines.pop();
    let with_lead = |line: &String| format!("{lead}{line}").trim_end().to_owned() + "\n";
    lines.iter().map(with_lead).collect()
}

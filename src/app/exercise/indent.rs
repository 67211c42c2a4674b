//! Indenting code as it is typed. Places are in bytes.

use std::ops::Range;

const INDENT: &str = "  ";

fn line_start(code: &str, at: usize) -> usize {
    code[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// For a line end that has just been typed before `cursor`. Returns where the cursor goes.
pub fn after_enter(code: &mut String, cursor: usize) -> usize {
    let Some(before) = code[..cursor].strip_suffix('\n') else {
        return cursor;
    };
    let line = &before[line_start(before, before.len())..];
    let outer = line[..line.len() - line.trim_start().len()].to_owned();
    let opens = line.trim_end().ends_with(['{', '[', '(']);
    let indent = if opens {
        outer.clone() + INDENT
    } else {
        outer.clone()
    };
    // Between `{` and `}`, the brace gets a line of its own.
    if opens && code[cursor..].starts_with(['}', ']', ')']) {
        code.insert_str(cursor, &format!("\n{outer}"));
    }
    code.insert_str(cursor, &indent);
    cursor + indent.len()
}

/// The same for a `}`, which moves out to stand under the line that opened it.
pub fn after_brace(code: &mut String, cursor: usize) -> usize {
    let start = line_start(code, cursor);
    if code[start..cursor].trim_start() != "}" {
        return cursor;
    }
    let mut depth = 0;
    let mut braces = code[..cursor].rmatch_indices(['{', '}']);
    let Some((opening, _)) = braces.find(|(_, brace)| {
        depth += if *brace == "}" { 1 } else { -1 };
        depth == 0
    }) else {
        return cursor;
    };
    let line = &code[line_start(code, opening)..=opening];
    let closing = format!("{}}}", &line[..line.len() - line.trim_start().len()]);
    code.replace_range(start..cursor, &closing);
    start + closing.len()
}

#[derive(Clone, Copy)]
pub enum Way {
    In,
    Out,
}

/// Moves every line that the selection touches. Returns where the selection is then.
pub fn shift(code: &mut String, mut selection: Range<usize>, way: Way) -> Range<usize> {
    let first = line_start(code, selection.start);
    let later = code[first..selection.end]
        .match_indices('\n')
        .map(|(at, _)| first + at + 1);
    let starts: Vec<usize> = later.filter(|&start| start < selection.end).collect();
    for start in starts.into_iter().rev().chain([first]) {
        let (removed, added) = match way {
            Way::In => (0, INDENT),
            Way::Out => {
                let spaces = code[start..].bytes().take_while(|&byte| byte == b' ');
                (spaces.take(INDENT.len()).count(), "")
            }
        };
        code.replace_range(start..start + removed, added);
        for end in [&mut selection.start, &mut selection.end] {
            if *end >= start {
                *end = (*end + added.len()).saturating_sub(removed).max(start);
            }
        }
    }
    selection
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks the cursor.
    fn typed(marked: &str, react: fn(&mut String, usize) -> usize) -> String {
        let mut code = marked.replace('|', "");
        let cursor = react(&mut code, marked.find('|').unwrap());
        code.insert(cursor, '|');
        code
    }

    #[test]
    fn a_new_line_follows_the_last_and_a_brace_goes_back() {
        assert_eq!(typed("  é = 1\n|", after_enter), "  é = 1\n  |");
        assert_eq!(typed("  if a {\n|", after_enter), "  if a {\n    |");
        assert_eq!(typed("f() = {\n|}", after_enter), "f() = {\n  |\n}");
        assert_eq!(
            typed("  if a {\n    if b { c }\n    }|", after_brace),
            "  if a {\n    if b { c }\n  }|"
        );
        assert_eq!(typed("  x }|", after_brace), "  x }|");
        assert_eq!(typed("  }|", after_brace), "  }|");
    }

    #[test]
    fn tab_moves_the_selected_lines_and_loses_none() {
        let mut code = "a\n b\nc".to_owned();
        assert_eq!(shift(&mut code, 0..5, Way::In), 2..9);
        assert_eq!(code, "  a\n   b\nc");
        assert_eq!(shift(&mut code, 1..10, Way::Out), 0..6);
        assert_eq!(code, "a\n b\nc");
    }
}

//! Markdown as people write it. Each case gives what a reader sees, in a short notation.

use std::sync::Arc;

use crate::lesson::{Block, Destination, Height, Inline, Lesson, Level, OpenLesson, Words, check};

fn lesson(text: &str) -> Arc<Lesson> {
    Arc::new(Lesson::parse("test.md", text).unwrap())
}

/// Maths is between ‹ and ›, or doubled ones if it is displayed.
fn line(open: &OpenLesson, inlines: &[Inline]) -> String {
    let piece = |(inline, words): (&Inline, Result<Words<'_>, _>)| {
        let mut text = match words {
            Ok(Words::Text(text) | Words::Value { text, .. }) => text,
            Ok(Words::Code(code)) => format!("`{code}`"),
            Ok(Words::Break) => "↵".into(),
            Ok(Words::Maths { latex, markup, .. }) => {
                let latex = latex.split_whitespace().collect::<Vec<_>>().join(" ");
                match markup {
                    crate::figure::text::Markup::DisplayMaths => format!("«{latex}»"),
                    _ => format!("‹{latex}›"),
                }
            }
            Ok(Words::Image(image)) => format!("image({}, {})", image.alt, image.file().unwrap()),
            Ok(Words::Tick(is_done)) => if is_done { "☑" } else { "☐" }.into(),
            Ok(Words::Anchor(_)) => return String::new(),
            Err(error) => panic!("{error:?}"),
        };
        let marks = [
            (inline.struck, "del"),
            (inline.height == Height::Raised, "sup"),
            (inline.height == Height::Lowered, "sub"),
        ];
        for (_, mark) in marks.into_iter().filter(|(is_on, _)| *is_on) {
            text = format!("{mark}({text})");
        }
        match inline.link.map(|link| &open.lesson.links[link].to) {
            Some(Destination::Web(address) | Destination::File(address)) => {
                format!("[{text}]({address})")
            }
            Some(_) => format!("[{text}]"),
            None => text,
        }
    };
    inlines
        .iter()
        .zip(open.line(inlines))
        .map(piece)
        .collect::<String>()
        .trim()
        .into()
}

fn blocks(open: &OpenLesson, list: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading { anchor, text, .. } => format!("#{anchor} {}", line(open, text)),
        Block::Paragraph(text) => line(open, text),
        Block::Code(listing) => format!("code({})", listing.code),
        Block::Tabs(tabs) => {
            let tab = |it: &crate::lesson::Tab| format!("{}: {}", it.label, it.listing.code);
            format!(
                "tabs({})",
                tabs.iter().map(tab).collect::<Vec<_>>().join("; ")
            )
        }
        Block::Quote(inner) => format!("quote({})", blocks(open, inner)),
        Block::List { items, .. } => format!(
            "list({})",
            items
                .iter()
                .map(|it| blocks(open, it))
                .collect::<Vec<_>>()
                .join("; ")
        ),
        Block::Table(table) => {
            let row = |cells: &Vec<Vec<Inline>>| {
                cells
                    .iter()
                    .map(|it| line(open, it))
                    .collect::<Vec<_>>()
                    .join(" ¦ ")
            };
            format!(
                "table({})",
                table.rows.iter().map(row).collect::<Vec<_>>().join("; ")
            )
        }
        Block::Rule => "rule".into(),
        Block::Alert {
            title,
            blocks: inner,
            ..
        } => format!("alert({}: {})", line(open, title), blocks(open, inner)),
        Block::Details {
            summary,
            blocks: inner,
            ..
        } => format!("details({}: {})", line(open, summary), blocks(open, inner)),
        Block::Figure(_) | Block::Question(_) | Block::Exercise(_) => "figure".into(),
    };
    list.iter().map(block).collect::<Vec<_>>().join(" ¶ ")
}

#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    let read = |text| {
        let open = OpenLesson::new(lesson(text));
        blocks(&open, &open.lesson.blocks)
    };
    let wrong = cases
        .iter()
        .filter(|(text, expected)| read(text) != *expected);
    let wrong: Vec<_> = wrong
        .map(|(text, _)| format!("{text:?} reads as {}", read(text)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn fences_that_ask_for_it_join_into_tabs() {
    let fences = |infos: &[&str]| -> String {
        let fence = |info| format!("```{info}\nx\n```\n\n");
        infos.iter().map(fence).collect()
    };
    assert_reads(&[
        (&fences(&["rs tab", "C# Tab"]), "tabs(Rust: x; C#: x)"),
        (
            &fences(&["cs tab Unity 6", "gd tab=“Godot”", "zig tab"]),
            "tabs(Unity 6: x; Godot: x; zig: x)",
        ),
        (
            &fences(&["py tab", "lua tab", "python tab"]),
            "tabs(Python: x; Lua: x) ¶ tabs(Python: x)",
        ),
        (
            &fences(&["py tab", "py", "lua table"]),
            "tabs(Python: x) ¶ code(x) ¶ code(x)",
        ),
        (
            "```py tab\nx\n```\nOr:\n```c tab\nx\n```",
            "tabs(Python: x) ¶ Or: ¶ tabs(C: x)",
        ),
    ]);
}

#[test]
fn inside_display_maths_no_line_is_markdown() {
    assert_reads(&[
        (
            "$$\nx = x_0\n+ v t\n- g t^2 / 2\n$$",
            "«x = x_0 + v t - g t^2 / 2»",
        ),
        ("$$\nA v\n=\n\\lambda v\n$$", "«A v = \\lambda v»"),
        ("$$\na = 1\n\n$$\n\nNext.", "«a = 1» ¶ Next."),
        ("$$\na\n> b\n1. c\n$$", "«a > b 1. c»"),
        (
            "- One\n  $$\n  a\n  - b\n  $$\n- Two",
            "list(One «a - b»; Two)",
        ),
        ("> $$\n> a\n> - b\n> $$", "quote(«a - b»)"),
    ]);
}

#[test]
fn maths_is_read_as_latex_jupyter_github_and_obsidian_write_it() {
    assert_reads(&[
        (
            "It is \\(v_x = \\frac{d}{t}\\), in \\(\\{a, b\\}\\).",
            "It is ‹v_x = \\frac{d}{t}›, in ‹\\{a, b\\}›.",
        ),
        ("\\[\nE = a*b + c*d \\, m_1\n\\]", "«E = a*b + c*d \\, m_1»"),
        (
            "\\begin{align*}\nx &= 1 \\\\\ny &= 2\n\\end{align*}",
            "«\\begin{align*} x &= 1 \\\\ y &= 2 \\end{align*}»",
        ),
        (
            "Here $`a^2`$ is.\n\n```math\nx = 1\n```",
            "Here ‹a^2› is. ¶ «x = 1»",
        ),
        ("CO\\(_2\\)", "CO‹_2›"),
        (
            "Take $ x = 2 $ and $y = 3 $ as given.",
            "Take ‹x = 2› and ‹y = 3› as given.",
        ),
        (
            "| a | b | c |\n|-|-|-|\n| s | $|v|$ | m |\n| n | $\\|v\\|$ | m |",
            "table(a ¦ b ¦ c; s ¦ ‹|v|› ¦ m; n ¦ ‹\\|v\\|› ¦ m)",
        ),
    ]);
}

#[test]
fn prices_escapes_and_code_stay_text() {
    assert_reads(&[
        (
            "Plot cost ($) against income ($/h).",
            "Plot cost ($) against income ($/h).",
        ),
        (
            "It is $20 per kWh (in US$), or $.50-$.75.",
            "It is $20 per kWh (in US$), or $.50-$.75.",
        ),
        (
            "Cell $A$1, on $[0, 1)$ (or $2(x)$).",
            "Cell $A$1, on ‹[0, 1)› (or ‹2(x)›).",
        ),
        (
            "| Cost ($) | Tax ($) |\n|-|-|\n|$5|6$|",
            "table(Cost ($) ¦ Tax ($); $5 ¦ 6$)",
        ),
        (
            "A ball costs $5 and a bat $10.",
            "A ball costs $5 and a bat $10.",
        ),
        (
            "Tickets are $5-$10 each, or US$3/US$4.",
            "Tickets are $5-$10 each, or US$3/US$4.",
        ),
        (
            "It costs $5, so $n$ cost $5n$ dollars.",
            "It costs $5, so ‹n› cost ‹5n› dollars.",
        ),
        ("| a | b |\n|-|-|\n| $5 | $6 |", "table(a ¦ b; $5 ¦ $6)"),
        (
            "Smith \\[1\\], f\\(x\\), 5 $ or 10 $",
            "Smith [1], f(x), 5 $ or 10 $",
        ),
        (
            "`$a$` and `\\(b\\)`\n\n```\n$$\n- c\n$$\n```",
            "`$a$` and `\\(b\\)` ¶ code($$\n- c\n$$)",
        ),
        (
            "Type `=A1*2` or `=>`. `=2+3` adds.",
            "Type `=A1*2` or `=>`. 5.00 adds.",
        ),
    ]);
}

#[test]
fn equations_are_numbered_through_the_lesson_and_a_macro_lasts() {
    let text = "See $\\eqref{p}$.\n\n$$\\begin{equation} F = ma \\end{equation}$$\n\n$$W = F d \\tag{A}$$\n\n\
        \\begin{equation} p = mv \\label{p} \\end{equation}\n\n$$\\newcommand{\\vv}[1]{\\mathbf{#1}}$$\n\nTake $\\vv{a}$.";
    let open = OpenLesson::new(lesson(text));
    let maths = |words| match words {
        Ok(Words::Maths { latex, set, .. }) => Some((latex, set.numbered.is_some())),
        Err(error) => panic!("{error:?}"),
        _ => None,
    };
    let found: Vec<_> = open
        .lesson
        .lines()
        .flat_map(|line| open.line(line))
        .filter_map(maths)
        .collect();
    for (index, number) in [(1, "{1}"), (2, "{A}"), (3, "{2}")] {
        assert!(
            found[index].1 && found[index].0.contains(&format!("\\tag{number}")),
            "{found:?}"
        );
    }
    assert!(
        found[0].0.contains("(2)") && found.last().unwrap().0.contains("\\mathbf"),
        "{found:?}"
    );
}

#[test]
fn comments_and_front_matter_are_hidden_and_nothing_else_is() {
    assert_reads(&[
        (
            "<!-- check --> It weighs 2 kg.\n\nSeen<!-- hidden --> words.",
            "It weighs 2 kg. ¶ Seen words.",
        ),
        (
            "<!-- secret\n\nanswer -->\n\n`<!-- code -->`",
            "`<!-- code -->`",
        ),
        ("---\n\ntitle: M\ntags: [a]\n\n---\n\n# T", "#t T"),
        ("+++\ntitle = \"M\"\n+++\n# T", "#t T"),
        (
            "Seen %%secret%% words.\n\n%%\nMore\n\nsecrets\n%%\n\nEnd.",
            "Seen  words. ¶ End.",
        ),
        (
            "Use %%time or %%bash in a cell.",
            "Use %%time or %%bash in a cell.",
        ),
        ("---\ntitle: [unclosed\n---\n# T", "#t T"),
        (
            "---\nRead this: now.\n\n# F\n\nA push.\n\n---\n\nRest.",
            "rule ¶ Read this: now. ¶ #f F ¶ A push. ¶ rule ¶ Rest.",
        ),
    ]);
    for front in [
        "---\ncarom: \"2\"\n---",
        "---\ncarom: 2\n---",
        "+++\ncarom = 2\n+++",
    ] {
        assert!(
            Lesson::parse("a.md", front)
                .unwrap_err()
                .to_string()
                .contains("newer")
        );
    }
}

#[test]
fn githubs_additions_and_a_few_tags_work() {
    assert_reads(&[
        ("It is ~~12~~ 14.", "It is del(12) 14."),
        ("- [x] done\n- [ ] to do", "list(☑done; ☐to do)"),
        ("> [!NOTE]\n> Mind the sign.", "alert(Note: Mind the sign.)"),
        (
            "See https://example.org now.",
            "See [https://example.org](https://example.org) now.",
        ),
        ("## Part {#p}", "#p Part"),
        (
            "H<sub>2</sub>O, m<sup>2</sup>.<br>Next <img src=\"a.png\" alt=\"dot\">",
            "Hsub(2)O, msup(2).↵Next image(dot, a.png)",
        ),
        (
            "<details>\n<summary>Answer</summary>\n$x = 2$\n</details>",
            "details(Answer: ‹x = 2›)",
        ),
        ("A <script>b()</script>", "A <script>b()</script>"),
        (
            "Press ![red](caf%C3%A9%20%281%29.png) or [![go](b.png)](https://example.org)",
            "Press image(red, café (1).png) or [image(go, b.png)](https://example.org)",
        ),
        ("Qua\u{309}", "Qu\u{1ea3}"),
        (
            "A.[^n] B.[^1]\n\n[^1]: One.\n\n[^n]: Two.",
            "A.[sup([1])] B.[sup([2])] ¶ rule ¶ list(Two. [↑ Back]) ¶ list(One. [↑ Back])",
        ),
    ]);
}

#[test]
fn a_number_is_never_shown_as_what_it_is_not() {
    assert_reads(&[
        (
            "`= 0.004`, `= 0.00002`, `= 1.6e-19`, `= 1.6e-19, sig: 2`",
            "0.004, 2 × 10⁻⁵, 0.00, 1.6 × 10⁻¹⁹",
        ),
        ("`= 1.444` + `= 1.444` = `= 2.888`", "1.44 + 1.44 ≈ 2.89"),
        (
            "With k = 2 the gap is `= 1 / 3`",
            "With k = 2 the gap is 0.33",
        ),
        ("$x = \\val{1/3}$ $n = 2$", "‹x ≈ {0.33}› ‹n = 2›"),
        (
            "$$\\sum_{i=1}^{3} x_i = \\val{1/3}$$",
            "«\\sum_{i=1}^{3} x_i ≈ {0.33}»",
        ),
    ]);
}

#[test]
fn whatever_is_not_shown_as_meant_is_named_on_its_line() {
    for (text, level, words) in [
        (
            "<!-- never closed\n\n## Lost",
            Level::Fault,
            "comment is never closed",
        ),
        ("$$\nx = \\frac{1}{2}", Level::Fault, "never closed"),
        ("So \\frac{a}{b} is it.", Level::Fault, "outside any maths"),
        ("$$\\eta = 50% \\cdot x$$", Level::Fault, "`%`"),
        ("See $\\eqref{lost}$.", Level::Fault, "lost"),
        ("球落到地上", Level::Fault, "Han"),
        ("الكرة", Level::Fault, "Arabic"),
        ("[sheet](sheet.pdf)", Level::Fault, "sheet.pdf"),
        (
            "Energy $E = mc^2 is large, and $m$ is mass.",
            Level::Fault,
            "never closed",
        ),
        ("Speed $v_0 is large.", Level::Fault, "never closed"),
        ("Let $ 2x + 1 $ be odd.", Level::Fault, "space inside"),
        ("See [[Forces]].", Level::Note, "Obsidian"),
        ("<center>A</center>", Level::Note, "shown as text"),
        ("```figure aux\nalt(\"A.\")\n```", Level::Note, "Windows"),
        (
            "```figure f\nalt(\"A.\")\nmotion()\nparticle((0, 0))\n```",
            Level::Note,
            "later state",
        ),
    ] {
        let found = check(&lesson(&format!("# T\n\n{text}\n")), None, &[]);
        let is_it = |it: &crate::lesson::Finding| {
            it.level == level
                && it.to_string().contains(words)
                && it.to_string().contains("test.md:3:")
        };
        assert!(
            found.iter().any(is_it),
            "{text}: {:#?}",
            found.iter().map(ToString::to_string).collect::<Vec<_>>()
        );
    }
    let sound = "[down](#%CE%B2) [up](#Big-Idea) [w](HTTPS://example.org)\n\n## β\n\n## Big Idea\n\n$$\\text{vận tốc, Жёсткость, ciężar}$$";
    assert_eq!(
        check(&lesson(sound), None, &[])
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

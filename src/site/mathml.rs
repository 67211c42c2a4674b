//! Maths as MathML, through math-core.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::export::html::outlined;
use crate::figure::text::latex::{commands, group};
use crate::figure::text::{MATHS_SCALE, Markup, mended, typeset_or_source};
use crate::figure::{Role, Theme};
use crate::render::escaped;

/// math-core knows only colours, so a role travels as one that starts so, with its index as the blue.
const ROLE_PREFIX: &str = "0102";

/// What math-core cannot set, or a browser cannot draw, is drawn as outlines, as it is in a figure.
pub fn mathml(latex: &str, markup: Markup) -> String {
    let html = match markup {
        Markup::DisplayMaths => display(latex),
        _ => formula(latex, MathDisplay::Inline),
    };
    html.unwrap_or_else(|| in_outlines(latex, markup))
}

/// A browser never breaks a formula. So formulas that `\qquad` sets side by side are kept apart, and can wrap.
fn display(latex: &str) -> Option<String> {
    let (latex, number) = without_number(latex);
    let pieces = side_by_side(&latex).into_iter();
    let formulas: String = pieces
        .map(|it| formula(it, MathDisplay::Block))
        .collect::<Option<_>>()?;
    let number = number.map_or(String::new(), |it| {
        format!("<span class=\"number\">{}</span>", escaped(&it))
    });
    Some(format!(
        "<span class=\"formulas\"><span>{formulas}</span>{number}</span>"
    ))
}

fn has_any(latex: &str, names: &[&str]) -> bool {
    commands(latex).any(|it| names.contains(&it.name))
}

/// math-core numbers only the rows of an environment, so a lone formula's `\tag` is taken out.
fn without_number(latex: &str) -> (String, Option<String>) {
    let has_rows = ["{equation", "{align}", "{align*}", "{gather}", "{gather*}"]
        .iter()
        .any(|it| latex.contains(it));
    let tag = commands(latex).find(|it| it.name == "tag" && !has_rows);
    match tag.and_then(|tag| Some((tag.start, group(&latex[tag.end..])?))) {
        Some((start, (number, rest))) => (
            format!("{}{rest}", &latex[..start]),
            Some(format!("({number})")),
        ),
        None => (latex.into(), None),
    }
}

fn side_by_side(latex: &str) -> Vec<&str> {
    if has_any(latex, &["begin", "left", "color", "over", "choose"]) {
        return vec![latex];
    }
    let mut pieces = Vec::new();
    let mut start = 0;
    for gap in commands(latex).filter(|it| it.name == "qquad" && it.depth == 0) {
        pieces.push(&latex[start..gap.start]);
        start = gap.end;
    }
    pieces.push(&latex[start..]);
    pieces.retain(|it| !it.trim().is_empty());
    pieces
}

/// It says how wide it is, in ems, so that the style sheet can shrink it to fit a phone.
fn formula(latex: &str, display: MathDisplay) -> Option<String> {
    thread_local! {
        static CONVERTER: LatexToMathML = LatexToMathML::new(MathCoreConfig::default()).unwrap_or_default();
    }
    let coloured = with_colors(&mended(latex)).filter(|it| names_only_in_letters(it))?;
    let converted = CONVERTER.with(|it| it.convert_with_local_state(&coloured, display));
    // Chromium has no `menclose`, with which `\cancel` is drawn.
    let mut html = converted
        .ok()
        .filter(|it| !it.mathml.contains("<menclose"))?
        .mathml;
    if latex.contains("\\role") {
        for (index, (name, _)) in Role::NAMED.iter().enumerate() {
            let stand_in = format!("color:#{ROLE_PREFIX}{index:02X}");
            html = html.replace(&stand_in, &format!("color:var(--{name})"));
        }
    }
    let markup = match display {
        MathDisplay::Block => Markup::DisplayMaths,
        MathDisplay::Inline => Markup::InlineMaths,
    };
    let ems = typeset_or_source(latex, markup).width.max(1.0) * MATHS_SCALE;
    Some(html.replacen("<math", &format!("<math style=\"--ems: {ems:.0}\""), 1))
}

/// math-core writes the name of an operator without escaping it, so it is given only those that need none.
fn names_only_in_letters(latex: &str) -> bool {
    let is_plain = |name: &str| {
        name.replace("\\,", "")
            .chars()
            .all(|c| c.is_alphanumeric() || " -".contains(c))
    };
    let mut operators = commands(latex).filter(|it| it.name.starts_with("operatorname"));
    operators.all(|it| {
        group(latex[it.end..].trim_start_matches('*')).is_some_and(|(name, _)| is_plain(name))
    })
}

/// `\role{force}{x}` and `\textcolor{red}{x}` as groups that start with `\color`.
fn with_colors(latex: &str) -> Option<String> {
    let mut result = String::new();
    let mut taken = 0;
    for command in commands(latex).filter(|it| matches!(it.name, "role" | "textcolor")) {
        let (name, rest) = group(&latex[command.end..])?;
        let inside = rest.trim_start().strip_prefix('{')?;
        let color = match (command.name, name.strip_prefix('#')) {
            ("role", _) => {
                let index = Role::NAMED.iter().position(|(it, _)| *it == name.trim())?;
                format!("[HTML]{{{ROLE_PREFIX}{index:02X}}}")
            }
            (_, Some(hex)) => format!("[HTML]{{{hex}}}"),
            (_, None) => format!("{{{name}}}"),
        };
        result += latex.get(taken..command.start)?;
        result += &format!("{{\\color{color}");
        taken = latex.len() - inside.len();
    }
    Some(result + &latex[taken..])
}

/// Its colours follow the page's theme.
fn in_outlines(latex: &str, markup: Markup) -> String {
    let mut html = outlined(latex, markup, Role::Ink, Theme::Light, None);
    for (name, role) in Role::NAMED {
        let fixed = format!("fill=\"{}\"", Theme::Light.palette().color(role).css());
        let following = match role {
            Role::Ink => "fill=\"currentColor\"".into(),
            _ => format!("style=\"fill: var(--{name})\""),
        };
        html = html.replace(&fixed, &following);
    }
    html
}

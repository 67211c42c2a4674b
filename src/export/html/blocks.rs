//! Headings, lists, tables and the other blocks. Each comes to exactly one element on the site.

use super::medium::Medium;
use super::words::Prose;
use crate::lesson::{Alignment, Block, Error, Table};

pub trait Blocks: Prose {
    fn blocks(&self, blocks: &[Block]) -> Result<String, Error> {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&self, block: &Block) -> Result<String, Error> {
        Ok(match block {
            Block::Heading {
                level,
                anchor,
                text,
            } => {
                let id = self.id(anchor);
                format!("<h{level} id=\"{id}\">{}</h{level}>\n", self.prose(text))
            }
            Block::Paragraph(text) => format!("<p>{}</p>\n", self.prose(text)),
            Block::Code(listing) => self.listing(listing),
            Block::Tabs(tabs) => self.tabs(tabs),
            Block::Quote(blocks) => {
                format!("<blockquote>\n{}</blockquote>\n", self.blocks(blocks)?)
            }
            Block::List { start, items } => {
                let item = |item: &Vec<Block>| Ok(format!("<li>{}</li>\n", self.blocks(item)?));
                let items = items.iter().map(item).collect::<Result<String, Error>>()?;
                match start {
                    Some(start) => format!("<ol start=\"{start}\">\n{items}</ol>\n"),
                    None => format!("<ul>\n{items}</ul>\n"),
                }
            }
            Block::Table(table) => self.table(table),
            Block::Rule => "<hr>\n".into(),
            Block::Alert {
                role,
                title,
                blocks,
            } => format!(
                "<aside class=\"alert\" style=\"--tone: {}\" role=\"note\">\n<p class=\"title\">{}</p>\n{}</aside>\n",
                self.color(*role),
                self.prose(title),
                self.blocks(blocks)?
            ),
            Block::Details {
                summary,
                is_open,
                blocks,
            } => {
                let is_shown = *is_open || self.unfolds();
                format!(
                    "<details{}>\n<summary>{}</summary>\n{}</details>\n",
                    if is_shown { " open" } else { "" },
                    self.prose(summary),
                    self.blocks(blocks)?
                )
            }
            Block::Figure(index) => self.figure(*index)?,
            Block::Question(index) => self.question(*index)?,
            Block::Exercise(index) => self.exercise(*index)?,
        })
    }

    /// A wide one scrolls, so the keyboard must be able to reach it.
    fn table(&self, Table { alignments, rows }: &Table) -> String {
        let mut html = "<div class=\"table\" tabindex=\"0\"><table>\n".to_owned();
        for (index, cells) in rows.iter().enumerate() {
            html += "<tr>";
            for (cell, alignment) in cells.iter().zip(alignments) {
                let (tag, scope) = match index == 0 && !cell.is_empty() {
                    true => ("th", " scope=\"col\""),
                    false => ("td", ""),
                };
                let side = match alignment {
                    Alignment::Left => "left",
                    Alignment::Center => "center",
                    Alignment::Right => "right",
                };
                let words = self.prose(cell);
                html += &format!("<{tag}{scope} style=\"text-align: {side}\">{words}</{tag}>");
            }
            html += "</tr>\n";
        }
        html + "</table></div>\n"
    }
}

impl<M: Medium> Blocks for M {}

use super::adjust::Adjustments;
use super::arguments::select;
use super::output::{Status, print};
use crate::lesson::{Address, Error, Saved};

#[derive(Debug, thiserror::Error)]
#[error("it must start with https:// or http://")]
pub struct NotASite;

#[derive(clap::Args)]
pub struct Link {
    /// One figure: a lesson with #name, an exported PNG or another link
    target: String,
    /// The address of the web build [default: none, which gives a carom: link]
    #[arg(long, value_name = "URL", env = "CAROM_SITE", value_parser = site)]
    site: Option<String>,
    /// Show the figure with nothing round it, for an iframe
    #[arg(long)]
    embed: bool,
    #[command(flatten)]
    adjustments: Adjustments,
}

pub fn site(text: &str) -> Result<String, NotASite> {
    Address::in_link(text)
        .map(|_| text.trim().into())
        .ok_or(NotASite)
}

impl Link {
    pub fn run(&self) -> Result<Status, Error> {
        let selection = select(Some(&self.target))?;
        let (lesson, figure) = selection.only_figure()?;
        let mut scene = lesson.scene(figure)?;
        self.adjustments.check_names(&[&scene])?;
        self.adjustments.apply(&mut scene, lesson)?;
        let theme = lesson
            .saved
            .as_ref()
            .and_then(Saved::theme)
            .unwrap_or_default();
        let mut address =
            Address::of_scene(&lesson.id, &Saved::new(lesson, figure, &scene, theme))?;
        address.is_embedded = self.embed;
        print(address.link(self.site.as_deref())).map(|()| Status::Fine)
    }
}

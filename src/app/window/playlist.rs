//! All that the window can show: what it was opened with, the lessons and the built-in scenes.

use anyhow::Result;

use crate::app::controls::{Direction, MenuEntry};
use crate::model::scene::{Source, built_in};

#[derive(Clone, Copy, PartialEq)]
enum Group {
    /// A scene that the window was opened with, which comes before the first lesson.
    Opened,
    /// The user's folder of lessons.
    Course,
    Lessons,
    Scenes,
}

pub struct Playlist {
    entries: Vec<(Group, Source)>,
    pub page: usize,
    /// The lesson from which PageUp and PageDown continue, after the user has opened a plain scene.
    bookmark: usize,
    pub has_been_paged: bool,
}

impl Playlist {
    /// `source` may be a folder of lessons.
    pub fn opening(source: Source) -> Result<Playlist> {
        let lessons = Vec::from_iter(built_in::LESSONS.iter().map(Source::BuiltIn));
        let page = lessons.iter().position(|lesson| *lesson == source);
        let mut entries = match source {
            Source::File(folder) if folder.is_dir() => {
                Vec::from_iter(Source::all_in(&folder)?.into_iter().map(|source| (Group::Course, source)))
            }
            _ if page.is_some() => Vec::new(),
            source => vec![(Group::Opened, source)],
        };
        entries.extend(lessons.into_iter().map(|lesson| (Group::Lessons, lesson)));
        let scenes = built_in::SCENES.iter().chain(built_in::EXAMPLES.iter());
        entries.extend(scenes.map(|scene| (Group::Scenes, Source::BuiltIn(scene))));
        Ok(Playlist { entries, page: page.unwrap_or(0), bookmark: page.unwrap_or(0), has_been_paged: false })
    }

    pub fn current(&self) -> &Source {
        &self.entries[self.page].1
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.entries.iter().map(|(_, source)| source)
    }

    /// Returns its place.
    pub fn add(&mut self, source: Source) -> usize {
        if let Some(page) = self.sources().position(|other| *other == source) {
            return page;
        }
        self.entries.push((Group::Scenes, source));
        self.entries.len() - 1
    }

    pub fn go_to(&mut self, page: usize) {
        self.has_been_paged = true;
        self.page = page.min(self.entries.len() - 1);
        if self.entries[self.page].0 != Group::Scenes {
            self.bookmark = self.page;
        }
    }

    /// Where PageUp or PageDown leads. None at either end.
    pub fn next(&self, direction: Direction) -> Option<usize> {
        if self.page != self.bookmark {
            return Some(self.bookmark);
        }
        let next = self.page.checked_add_signed(direction.sign() as isize)?;
        let from = self.entries[self.page].0;
        let to = self.entries.get(next)?.0;
        (from == to || from == Group::Opened || to == Group::Opened).then_some(next)
    }

    /// A lesson's number from 1, and how many its course has.
    pub fn lesson_number(&self, page: usize) -> Option<(usize, usize)> {
        let group = self.entries[page].0;
        let count = |entries: &[(Group, Source)]| entries.iter().filter(|(other, _)| *other == group).count();
        matches!(group, Group::Course | Group::Lessons).then(|| (count(&self.entries[..=page]), count(&self.entries)))
    }

    pub fn menu(&self) -> Vec<MenuEntry> {
        let mut menu = Vec::new();
        for (page, (group, source)) in self.entries.iter().enumerate() {
            let lesson = self.lesson_number(page).and_then(|_| source.load(&[]).ok()?.lesson);
            let stem = source.path().and_then(|path| path.file_name());
            let name = stem.map_or(source.to_string(), |stem| stem.to_string_lossy().into_owned());
            let (group, title) = match (group, source) {
                (Group::Lessons, Source::BuiltIn(built_in)) => (built_in.chapter().title, name),
                (Group::Scenes, Source::BuiltIn(built_in)) if built_in::EXAMPLES.contains(built_in) => {
                    ("Examples", format!("{name}: {}", built_in.title()))
                }
                (Group::Scenes, Source::BuiltIn(built_in)) => ("Scenes", format!("{name}: {}", built_in.title())),
                (Group::Course, _) => ("Your lessons", name),
                _ => ("Opened", name),
            };
            let title = lesson.map(|lesson| lesson.title).filter(|title| !title.is_empty()).unwrap_or(title);
            let number = self.lesson_number(page).map_or(String::new(), |(number, _)| format!("{number}  "));
            menu.push(MenuEntry { group, title: format!("{number}{}", title.replace(char::is_control, " ")) });
        }
        menu
    }
}

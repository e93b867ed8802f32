//! Saving onto a scene file that exists: only what has changed is rewritten, so its comments stay.

use anyhow::{Result, ensure};
use toml_edit::{DocumentMut, Item, TableLike};

use super::Scene;

/// `old` is a scene file's text, and `new` is what `Scene::to_toml` gave.
pub fn merged(old: &str, new: &str) -> Result<String> {
    let spelled_out = |text: &str| anyhow::Ok(Scene::parse(text, &[])?.to_toml()?.parse::<DocumentMut>()?);
    let mut file: DocumentMut = old.parse()?;
    let wanted: DocumentMut = new.parse()?;
    // Twice, since one key can change another's default: with a wind, a scene has no default waves.
    for _ in 0..2 {
        let now = spelled_out(&file.to_string())?;
        patch_table(file.as_table_mut(), now.as_table(), wanted.as_table());
    }
    let text = with_comments_of(old, &file.to_string());
    ensure!(spelled_out(&text)?.to_string() == wanted.to_string(), "the merged file would not give the same scene");
    Ok(text)
}

/// A key that is removed or rewritten takes its comments with it. This puts each one back, on a line of its own.
fn with_comments_of(old: &str, new: &str) -> String {
    let mut lines = Vec::from_iter(new.lines());
    let mut cursor = 0;
    for line in old.lines().filter(|line| !line.trim().is_empty()) {
        let comment = line.find('#').map(|start| &line[start..]);
        if let Some(lost) = comment.filter(|comment| !new.lines().any(|line| line.ends_with(comment))) {
            lines.insert(cursor, lost);
            cursor += 1;
        } else if let Some(distance) = lines[cursor..].iter().position(|other| *other == line) {
            cursor += distance + 1;
        }
    }
    lines.join("\n") + "\n"
}

/// `now` is what `file` means, with its defaults filled in.
fn patch_table(file: &mut dyn TableLike, now: &dyn TableLike, wanted: &dyn TableLike) {
    for (key, _) in now.iter().filter(|(key, _)| !wanted.contains_key(key)) {
        file.remove(key);
    }
    for (key, wanted) in wanted.iter() {
        match (file.get_mut(key), now.get(key)) {
            (_, Some(now)) if inline(now) == inline(wanted) => {}
            (Some(item), Some(now)) => patch(item, now, wanted),
            _ => drop(file.insert(key, unplaced(wanted))),
        }
    }
}

fn patch(item: &mut Item, now: &Item, wanted: &Item) {
    if let (Some(table), Some(now), Some(wanted)) =
        (item.as_table_like_mut(), now.as_table_like(), wanted.as_table_like())
    {
        return patch_table(table, now, wanted);
    }
    match (&mut *item, now, wanted) {
        (Item::ArrayOfTables(list), Item::ArrayOfTables(now), Item::ArrayOfTables(wanted)) => {
            // The table that is gone is removed, so that each of the others stays with its comments.
            let mut now = Vec::from_iter(now.iter());
            while list.len() > wanted.len() {
                let is_kept =
                    |index| wanted.get(index).is_some_and(|table| table.to_string() == now[index].to_string());
                let gone = (0..now.len()).find(|index| !is_kept(*index)).unwrap_or_default();
                list.remove(gone);
                now.remove(gone);
            }
            for (index, wanted) in wanted.iter().enumerate() {
                match list.get_mut(index) {
                    Some(table) => patch_table(table, now[index], wanted),
                    None => list.push(wanted.clone().into_inline_table().into_table()),
                }
            }
        }
        (Item::Value(value), ..) => {
            let comments = value.decor().clone();
            if let Ok(wanted) = wanted.clone().into_value() {
                *value = wanted;
                *value.decor_mut() = comments;
            }
        }
        _ => *item = unplaced(wanted),
    }
}

fn inline(item: &Item) -> Option<String> {
    Some(item.clone().into_value().ok()?.to_string().trim().to_owned())
}

/// A table remembers where in its file it stood, which means nothing in another.
fn unplaced(item: &Item) -> Item {
    let value = item.clone().into_value().map_or_else(|item| item, Item::Value);
    match item {
        Item::Table(_) => value.into_table().map_or_else(|item| item, Item::Table),
        Item::ArrayOfTables(_) => value.into_array_of_tables().map_or_else(|item| item, Item::ArrayOfTables),
        _ => value,
    }
}

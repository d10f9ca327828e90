//! `publish --out-dir`: writing a site into a folder.

use crate::cli::console::{Console, Failure};
use crate::cli::files::{PendingFile, check_is_folder, create_folder};
use crate::cli::query::Query;
use crate::cli::walk::is_site_page;
use crate::season::name_key;
use crate::text::{clean, count};
use crate::write::file_names::FileNamer;
use crate::write::publish::site::{INDEX_FILE, SiteGame, SiteIndex, site_file};
use crate::write::report::GameTitle;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The folder of a site. Files go by the `name_key` of their names.
struct SiteFolder<'a> {
    path: &'a Path,
    /// The pages of an earlier run that this one has not written again.
    old_pages: BTreeMap<String, PathBuf>,
    other_files: HashSet<String>,
}

impl<'a> SiteFolder<'a> {
    /// Fails if another file is in the place of the index.
    fn open(path: &'a Path) -> Result<Self, Failure> {
        check_is_folder(path)?;
        let (mut old_pages, mut other_files) = (BTreeMap::new(), HashSet::new());
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            let key = name_key(&entry.file_name().to_string_lossy());
            if entry.file_type().is_ok_and(|kind| kind.is_file()) && is_site_page(&entry.path()) {
                old_pages.insert(key, entry.path());
            } else {
                other_files.insert(key);
            }
        }
        if other_files.contains(INDEX_FILE) {
            return Err(Failure::with_help(
                format!(
                    "{} is no page of such a site, and would be lost",
                    path.join(INDEX_FILE).display()
                ),
                "move it away, or give `--out-dir` another folder",
            ));
        }
        Ok(Self {
            path,
            old_pages,
            other_files,
        })
    }

    /// A file that would not change is left as it is, so that only the others need to be uploaded.
    fn write(&mut self, name: &str, page: &str) -> Result<(), Failure> {
        let (path, text) = (self.path.join(name), site_file(page, name));
        match self.old_pages.remove(&name_key(name)) {
            Some(old) if old == path && fs::read(&old).is_ok_and(|old| old == text.as_bytes()) => {
                Ok(())
            }
            Some(old) if old == path => {
                PendingFile::with_contents(&path, text.as_bytes())?.replace()
            }
            old => {
                old.as_deref()
                    .map_or_else(|| create_folder(self.path), remove)?;
                PendingFile::with_contents(&path, text.as_bytes())?.create()
            }
        }
    }
}

fn remove(page: &Path) -> Result<(), Failure> {
    fs::remove_file(page).map_err(|error| Failure::cannot_write(page.display(), &error))
}

pub(super) fn publish(
    query: &Query<'_>,
    path: &Path,
    title: Option<&str>,
    console: &mut Console,
) -> Result<(), Failure> {
    let mut folder = SiteFolder::open(path)?;
    // An earlier site stays as it is unless every input can be opened.
    query.run.check_inputs(console)?;
    let mut index = SiteIndex::new();
    let mut namer = FileNamer::default();
    let mut games = 0;
    let add = |title: GameTitle<'_>, game: SiteGame, console: &mut Console| {
        let name = match &game.page {
            Ok(Some(page)) => {
                let is_usable = |name: &str| !folder.other_files.contains(&name_key(name));
                let name = namer.name(&game.stems, "html", is_usable);
                folder.write(&name, page)?;
                Some(name)
            }
            Ok(None) => {
                console.note(&format!("{title} cannot be set up, so it has no page"));
                None
            }
            Err(error) => {
                console.report(error, title, None);
                None
            }
        };
        index.add(game, name.as_deref());
        games += 1;
        Ok(())
    };
    let with_advice = false;
    let notes = query.for_each_selected(console, with_advice, SiteGame::new, add)?;
    notes.report(query, console);
    if console.has_failed() {
        console.note(&format!(
            "{INDEX_FILE} was not written, since its tables would lack games"
        ));
        return Err(Failure::Reported);
    } else if games == 0 {
        return Err(Failure::new(
            "there is no game to publish, so nothing was written",
        ));
    }
    query.note_names(&index.standings, console);
    folder.write(INDEX_FILE, &index.html(title))?;
    folder
        .old_pages
        .values()
        .try_for_each(|page| remove(page))?;
    if !folder.old_pages.is_empty() {
        let pages = count(folder.old_pages.len(), "page");
        console.note(&format!("removed {pages} that the site no longer has"));
    }
    let first_page = clean(&path.join(INDEX_FILE).to_string_lossy());
    console.print(format!(
        "wrote {first_page} with {}\n",
        count(games, "game")
    ))
}

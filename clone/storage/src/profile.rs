//! Stores a player's profile and their sign-in ticket as files.

use std::io::ErrorKind;
use std::path::PathBuf;

use soccar_io::{files, paths};

/// The file of a sign-in ticket. Only its owner can read it.
pub struct LoginFile(pub PathBuf);

impl soccar_host::TextStore for LoginFile {
    fn read(&self) -> Result<Option<String>, String> {
        ProfileFile(self.0.clone()).read()
    }

    fn write(&mut self, text: &str) -> Result<(), String> {
        let attempt = || -> std::io::Result<()> {
            let path = std::path::absolute(&self.0)?;
            let folder = path.parent().unwrap_or(&path);
            let partial = std::fs::create_dir_all(folder)
                .and_then(|()| tempfile::NamedTempFile::new_in(folder))?;
            std::fs::write(&partial, text)?;
            partial.persist(&path).map(drop).map_err(|failure| failure.error)
        };
        attempt().map_err(|error| format!("{}: {error}", paths::display(&self.0)))
    }

    fn set_aside(&mut self, label: &str) -> Result<String, String> {
        ProfileFile(self.0.clone()).set_aside(label)
    }
}

pub struct ProfileFile(pub PathBuf);

impl soccar_host::TextStore for ProfileFile {
    fn read(&self) -> Result<Option<String>, String> {
        match files::read_up_to(&self.0, files::MAX_TEXT_BYTES) {
            Ok(bytes) => Ok(Some(
                files::decode_text(&bytes)
                    .unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into()),
            )),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(format!("{}: {error}", paths::display(&self.0))),
        }
    }

    fn write(&mut self, text: &str) -> Result<(), String> {
        // Follow a symbolic link, so that a profile which is kept in a synced folder stays there.
        let path = self.0.canonicalize().unwrap_or(self.0.clone());
        let permissions = path.metadata().ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(std::fs::Permissions::readonly) {
            return Err(format!("{} is read-only", paths::display(&path)));
        }
        files::write(&path, text).map_err(|error| error.to_string())?;
        permissions.map_or(Ok(()), |own| {
            std::fs::set_permissions(&path, own).map_err(|error| error.to_string())
        })
    }

    fn set_aside(&mut self, label: &str) -> Result<String, String> {
        let stem = self.0.file_stem().unwrap_or_default().to_string_lossy();
        let mut names =
            (1..).map(|number| self.0.with_file_name(format!("{stem}-{label}-{number}.toml")));
        let free =
            names.find(|path| path.symlink_metadata().is_err()).expect("the numbers do not end");
        std::fs::copy(&self.0, &free)
            .map(|_| paths::display(&free))
            .map_err(|error| error.to_string())
    }
}

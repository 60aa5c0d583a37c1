//! `pitwall play` and `pitwall record`: open the game in a window, and give it the player's files.

use std::path::{Path, PathBuf};

use pitwall_checks::checker;
use pitwall_session::language;
use serde_json::json;
use soccar::{Joining, Playback, Viewing};
use soccar_host::{Live, LoginKeeper, ProfileKeeper, Settings, Start};
use soccar_io::document::Document;
use soccar_io::{Error, Result, files, paths, text};
use soccar_storage::profile::{LoginFile, ProfileFile};
use soccar_storage::{content, replays};

use super::Outcome;
use crate::cli::{CommonOptions, Rlbot};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player's profile [default: soccar/profile.toml in your configuration folder]
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Start in play under these typed settings, and neither read nor keep a profile
    #[arg(long, value_name = "FILE", conflicts_with = "profile")]
    settings: Option<PathBuf>,
    /// A folder for the Replays menu to list, beside the game's own and soccar/replays
    #[arg(long, value_name = "DIR")]
    replays: Vec<PathBuf>,
    /// The machine that runs `pitwall host`, as NAME or NAME:PORT.
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// The machine that runs `pitwall serve`, as NAME, NAME:PORT or a URL [default: the last that you signed in to, or this one]
    #[arg(long, value_name = "ADDRESS")]
    backend: Option<String>,
    /// Joins the private match of this name at once.
    #[arg(long, value_name = "MATCH", conflicts_with = "rlbot")]
    join: Option<String>,
    /// That match's.
    #[arg(long, requires = "join")]
    password: Option<String>,
    #[command(flatten)]
    rlbot: Rlbot,
}

/// A person is waiting too, so a slow bot's answer counts a tick later.
const BOT_TIMEOUT: std::time::Duration = std::time::Duration::from_millis(2);

/// With `record`, all that is played is saved there.
pub fn run(
    arguments: Arguments,
    viewing: Option<Viewing>,
    record: Option<PathBuf>,
    common: &CommonOptions,
    output: &Output,
) -> Result<Outcome> {
    let folder = dirs::config_dir().unwrap_or_default().join("soccar");
    let is_session = |viewing: &Viewing| paths::has_extension(Path::new(&viewing.file), "toml");
    let session = viewing
        .as_ref()
        .filter(|viewing| is_session(viewing))
        .map(|viewing| start_of(Path::new(&viewing.file)))
        .transpose()?;
    let viewing = viewing.filter(|viewing| !is_session(viewing));
    let file = viewing
        .as_ref()
        .map(|viewing| Path::new(&viewing.file))
        .filter(|path| *path != Path::new(soccar::Viewing::SAMPLE));
    let playback = file.map(replays::open).transpose()?;
    if let Some(missing) = arguments.replays.iter().find(|folder| !folder.is_dir()) {
        return Err(Error::in_file(missing, "there is no such folder"));
    }
    let games = dirs::document_dir().unwrap_or_default().join("My Games/Rocket League/TAGame");
    let usual = [folder.join("replays"), games.join("Demos"), games.join("DemosEpic")];
    let beside = file.and_then(Path::parent).map(PathBuf::from);
    let listed = replays::listed(
        &arguments.replays.into_iter().chain(usual).chain(beside).collect::<Vec<_>>(),
    );
    let (profile_keeper, mut start, path) = match arguments.settings {
        Some(path) => (None, read_settings(&path)?, path),
        None => {
            let first = if arguments.profile.is_none() {
                read_settings(&folder.join("settings.toml")).ok()
            } else {
                None
            };
            let path = arguments.profile.unwrap_or(folder.join("profile.toml"));
            let (keeper, start) = ProfileKeeper::open(
                Box::new(ProfileFile(path.clone())),
                &first.unwrap_or_default(),
            );
            output.say(
                start
                    .notice
                    .clone()
                    .unwrap_or(format!("your profile is {}", paths::display(&path))),
            );
            (Some(keeper), start, path)
        }
    };
    let assets = content::load(&common.content())?.assets;
    let server = arguments.rlbot.listen(BOT_TIMEOUT, output)?;
    start.can_quit = true;
    if let Some(given) = session {
        start = start.playing(&start.setup().with_match_of(&given));
    }
    if server.is_some() {
        start = start.against_an_outside_bot();
    }
    let with_replays = assets.clone().with_replay_names(listed);
    let mut live =
        Live::new(&with_replays, &start).map_err(|error| Error::in_file(&path, error))?;
    if let Some(viewing) = viewing {
        let file = PathBuf::from(&viewing.file);
        live.open_replay(viewing, playback).map_err(|error| Error::in_file(&file, error))?;
        if let Some(notice) = &start.notice {
            live.notify(notice);
        }
    }
    live.line =
        Some(Box::new(soccar_transport::Dialler::new(&arguments.host, super::tls::trust())));
    let mut login = profile_keeper
        .as_ref()
        .map(|_| LoginKeeper::open(Box::new(LoginFile(path.with_extension("login")))));
    let last = login.as_ref().and_then(LoginKeeper::backend).map(String::from);
    let address = arguments.backend.as_deref().or(last.as_deref()).unwrap_or("127.0.0.1");
    let courier_to = |address| soccar_transport::Courier::new(address, super::tls::trust());
    let courier =
        courier_to(address).map_err(|cause| Error::Input(format!("--backend: {cause}")))?;
    if let Some(login) = &mut login
        && let Some(Ok(last)) = last.as_deref().map(courier_to)
        && last.server() == courier.server()
    {
        login.respell(address);
    }
    live.set_backend(address, Box::new(courier), login);
    if let Some(name) = arguments.join {
        let mut joining = Joining::to(name);
        joining.password = arguments.password.unwrap_or_default();
        joining.guest = Some(1000 + (std::process::id() % 9000) as u16);
        live.join(joining).map_err(|error| Error::Input(error.to_string()))?;
    }
    live.keeper = profile_keeper;
    live.outside = server.map(|server| Box::new(server) as _);
    if let Some(path) = &record {
        // Test the folder now, since a failure after the game would lose the recording.
        let probe = path.with_file_name(format!(".partial-{}", std::process::id()));
        files::write(&probe, "")
            .map_err(|_| Error::in_file(path, "its folder cannot be written to"))?;
        let _ = std::fs::remove_file(probe);
    }
    let mut keeper =
        PlayerFiles { record, output, host: arguments.host, saved: Vec::new(), failure: None };
    soccar_desktop::play(live, &assets, &mut keeper).map_err(|lack| Error::Machine {
        lack,
        fix: "run it in a desktop session that has a Vulkan, Metal or Direct3D 12 driver, or play in a browser with `pitwall serve`".into(),
    })?;
    keeper.failure.map_or(Ok(()), Err)?;
    output.answer(json!({ "recordings": keeper.saved }), || {});
    Ok(Outcome::Clean)
}

fn start_of(session: &Path) -> Result<soccar::Setup> {
    Ok(checker::parse_scripts(Document::read(session)?)?
        .swap_remove(0)
        .session
        .start
        .get_ref()
        .setup())
}

fn read_settings(path: &Path) -> Result<Start> {
    let settings: Settings = language::parse_forgivingly(&Document::read(path)?)?;
    settings
        .validate()
        .map(|()| settings.whole_start())
        .map_err(|cause| Error::in_file(path, cause))
}

struct PlayerFiles<'a> {
    record: Option<PathBuf>,
    output: &'a Output,
    /// The host that is dialled when a match names none.
    host: String,
    saved: Vec<String>,
    failure: Option<Error>,
}

impl PlayerFiles<'_> {
    /// Writes `session` to a new file. If the name is taken, it gets a number.
    fn write(&mut self, wanted: &Path, session: &str) -> Result<String> {
        let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = (2..).map(|number| wanted.with_file_name(format!("{stem}-{number}.toml")));
        let path = [wanted.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(|path| !path.exists())
            .expect("the numbers do not end");
        files::write(&path, session).inspect_err(|error| self.failure = Some(error.clone()))?;
        self.output.say(format!("wrote {}", paths::display(&path)));
        self.saved.push(paths::display(&path));
        Ok(paths::display(&path))
    }
}

impl soccar_desktop::Keeper for PlayerFiles<'_> {
    fn save(&mut self, session: &str) -> String {
        let path = self.record.clone().unwrap_or_else(|| "recording.toml".into());
        self.write(&path, session)
            .map_or_else(|error| error.to_string(), |path| format!("SAVED {path}"))
    }

    fn open_replay(&mut self, path: &Path) -> std::result::Result<(Viewing, Playback), String> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // A toast has no room for the folder.
        let playback = replays::open(path)
            .map_err(|error| error.to_string().replacen(&paths::display(path), &name, 1))?;
        Ok((Viewing::of(replays::name_of(path)), playback))
    }

    fn link(&mut self, viewing: &Viewing) -> String {
        let file = text::quoted(&viewing.file);
        let camera = text::name_of(viewing.camera);
        let player = viewing.player.unwrap_or(1);
        let mut command = format!(
            "pitwall play {file} --at {:.2} --camera {camera} --player {player}",
            viewing.at
        );
        command.extend(viewing.ball_cam.map(|is_on| format!(" --ball-cam {is_on}")));
        command.extend(
            viewing
                .view
                .map(|view| format!(" --view={}", view.map(|each| each.to_string()).join(","))),
        );
        self.output.say(&command);
        command
    }

    fn invite(&mut self, joining: &Joining) -> String {
        let host = if joining.host.trim().is_empty() { &self.host } else { &joining.host };
        let given = [("host", host), ("join", &joining.name), ("password", &joining.password)]
            .into_iter()
            .filter(|(_, value)| !value.is_empty());
        let command = given.fold("pitwall play".into(), |command, (flag, value)| {
            format!("{command} --{flag}={}", text::quoted(value))
        });
        self.output.say(&command);
        command
    }

    fn save_moment(&mut self, session: &str) -> String {
        self.write("moment.toml".as_ref(), session)
            .map_or_else(|error| error.to_string(), |path| format!("SAVED {path}"))
    }

    fn export_profile(&mut self, profile: &str) -> String {
        let folder = std::env::current_dir().unwrap_or_default();
        self.write("soccar-profile.toml".as_ref(), profile).map_or_else(
            |error| error.to_string(),
            |path| format!("SAVED {path} in {}", folder.display()),
        )
    }

    fn read_profile(&mut self, path: &Path) -> std::result::Result<String, String> {
        files::read_text(path).map_err(|error| error.to_string())
    }

    fn ended(&mut self, session: &str) {
        if self.record.is_some() {
            self.save(session);
        }
    }

    fn warn(&mut self, warning: &str) {
        self.output.say(warning);
    }
}

//! A real private Cargo registry on loopback.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use fs_err as fs;
use tempfile::TempDir;

use super::faults::Proxy;
use super::{Ran, Scratch};

const LOG: &str = "log.txt";
const NOBODY: u32 = 65534;

/// Gitea, from `PATH`. It stops when this is dropped.
pub(crate) struct Gitea {
    /// What every request passes through.
    pub(crate) proxy: Proxy,
    token: String,
    server: Child,
    home: TempDir,
}

impl Gitea {
    /// The name by which [`Gitea::configure`] makes it known to Cargo.
    pub(crate) const NAME: &str = "team";

    pub(crate) fn start() -> Self {
        let home = TempDir::with_prefix("gitea-").unwrap();
        let socket = home.path().join("socket");
        let proxy = Proxy::to(socket.clone());
        let settings = home.path().join("app.ini");
        fs::write(&settings, settings_for(&socket, &proxy.url())).unwrap();

        // Gitea will not run as root, and no other user may reach into root's home for it.
        let as_root = fs::metadata(home.path()).unwrap().uid() == 0;
        let mut program = installed();
        if as_root {
            let copy = home.path().join("gitea");
            Ran::of(Command::new("cp").arg(&program).arg(&copy)).passed();
            program = copy;
            for path in [home.path(), &settings] {
                chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
            }
        }
        let gitea = |args: &str| {
            let mut command = Command::new(&program);
            command.arg("--config").arg(&settings).arg("--work-path").arg(home.path());
            command.args(args.split(' ')).current_dir(home.path()).env("HOME", home.path());
            if as_root {
                command.uid(NOBODY).gid(NOBODY).env("USER", "nobody");
            }
            command
        };
        let run = |args: &str| Ran::of(&mut gitea(args)).passed().stdout;
        run("migrate");
        run("admin user create --username team --email team@example.com --random-password \
             --must-change-password=false");
        let token =
            run("admin user generate-access-token --username team --scopes write:package --raw");
        let token = token.split_whitespace().last().unwrap().to_owned();

        let file = std::fs::File::create(home.path().join(LOG)).unwrap();
        let server = gitea("web").stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();
        let mut gitea = Self { proxy, token, server, home };
        while UnixStream::connect(&socket).is_err() {
            assert!(gitea.server.try_wait().unwrap().is_none(), "Gitea has stopped");
            std::thread::sleep(Duration::from_millis(50));
        }
        gitea
    }

    /// Makes it known to Cargo in a scratch workspace, by a file above the repository.
    pub(crate) fn configure(&self, scratch: &Scratch) {
        let (name, url, token) = (Self::NAME, self.proxy.url(), &self.token);
        let settings = format!(
            "[registries.{name}]\nindex = \"sparse+{url}api/packages/team/cargo/\"\n\
             credential-provider = \"cargo:token\"\ntoken = \"Bearer {token}\"\n"
        );
        scratch.write("../.cargo/config.toml", settings);
    }

    /// The index's entries for a package, whose name has at least four characters.
    pub(crate) fn index(&self, package: &str) -> Vec<serde_json::Value> {
        let path =
            format!("/api/packages/team/cargo/{}/{}/{package}", &package[..2], &package[2..4]);
        let body = self.proxy.get(&path, &self.token).unwrap_or_default();
        body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The versions of a package that it holds, in order.
    pub(crate) fn versions(&self, package: &str) -> Vec<String> {
        let version = |entry: &serde_json::Value| entry["vers"].as_str().unwrap().parse().unwrap();
        let mut versions: Vec<semver::Version> = self.index(package).iter().map(version).collect();
        versions.sort();
        versions.iter().map(ToString::to_string).collect()
    }
}

impl Drop for Gitea {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
        // The test harness shows this only for a test that fails.
        println!("{}", fs::read_to_string(self.home.path().join(LOG)).unwrap_or_default());
    }
}

fn installed() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    let found = std::env::split_paths(&path).map(|dir| dir.join("gitea")).find(|p| p.is_file());
    found.expect("`gitea` is not on PATH; conda-forge has it")
}

fn settings_for(socket: &Path, url: &str) -> String {
    let socket = socket.display();
    format!(
        "[server]\nPROTOCOL = http+unix\nHTTP_ADDR = {socket}\nROOT_URL = {url}\n\
         OFFLINE_MODE = true\nDISABLE_SSH = true\n\
         [database]\nDB_TYPE = sqlite3\nSQLITE_JOURNAL_MODE = MEMORY\n\
         [security]\nINSTALL_LOCK = true\n\
         [service]\nREQUIRE_SIGNIN_VIEW = true\n\
         [cron.update_checker]\nENABLED = false\n\
         [log]\nLEVEL = Warn\n"
    )
}

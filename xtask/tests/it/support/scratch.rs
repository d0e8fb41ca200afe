//! A git repository in a temporary folder.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::{Rc, Weak};

use fs_err as fs;
use tempfile::TempDir;

use super::Ran;

/// The root of this repository.
pub(crate) fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub(crate) struct Scratch {
    pub(crate) root: PathBuf,
    _folder: TempDir,
    turn: Option<Rc<File>>,
}

impl Scratch {
    /// An empty repository on `main`, for tests that compile nothing.
    pub(crate) fn empty() -> Self {
        Self::in_turn(None)
    }

    /// An empty repository in which Cargo may compile, into a target directory that all share.
    pub(crate) fn compiling() -> Self {
        Self::in_turn(Some(turn()))
    }

    fn in_turn(turn: Option<Rc<File>>) -> Self {
        let folder = TempDir::with_prefix("agent-skills-").unwrap();
        let root = folder.path().canonicalize().unwrap().join("workspace");
        Self { root, _folder: folder, turn }.started()
    }

    /// An empty repository in this one's place. What lies beside it stays.
    pub(crate) fn emptied(self) -> Self {
        fs::remove_dir_all(&self.root).unwrap();
        self.started()
    }

    fn started(self) -> Self {
        fs::create_dir(&self.root).unwrap();
        self.git(&["init", "--initial-branch=main"]);
        self.git(&["config", "user.name", "Tests"]);
        self.git(&["config", "user.email", "tests@example.com"]);
        self
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.root.join(file)
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// Writes a file, and the folders above it.
    pub(crate) fn write(&self, file: &str, text: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub(crate) fn append(&self, file: &str, text: &str) {
        self.write(file, self.read(file) + text);
    }

    /// Replaces the first `old` in a file, which must have one.
    #[track_caller]
    pub(crate) fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} has no {old:?}:\n{text}");
        self.write(file, text.replacen(old, new, 1));
    }

    /// A program to run at the root, untouched by the user's git settings or by a CI around us.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root);
        command.env("GIT_CONFIG_GLOBAL", self.path(".git/none")).env("GIT_CONFIG_NOSYSTEM", "1");
        command.env("CARGO_TERM_COLOR", "never").env("CARGO_PROFILE_DEV_DEBUG", "false");
        command.env("CARGO_PROFILE_XTASK_OPT_LEVEL", "0");
        for (name, _) in std::env::vars_os() {
            let text = name.to_string_lossy();
            let ours = ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_TARGET_DIR", "GITHUB_"];
            if text == "CI" || ours.iter().any(|prefix| text.starts_with(prefix)) {
                command.env_remove(&name);
            }
        }
        if self.turn.is_some() {
            command.env("CARGO_TARGET_DIR", shared().join("target"));
        }
        command
    }

    /// The xtask under test, ready for arguments and variables. [`Ran::of`] runs it.
    pub(crate) fn xtask_command(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_xtask"))
    }

    pub(crate) fn xtask(&self, args: &[&str]) -> Ran {
        Ran::of(self.xtask_command().args(args))
    }

    pub(crate) fn cargo(&self, args: &[&str]) -> Ran {
        Ran::of(self.command(env!("CARGO")).args(args))
    }

    /// The trimmed output of a git command, which must succeed.
    #[track_caller]
    pub(crate) fn git(&self, args: &[&str]) -> String {
        Ran::of(self.command("git").args(args)).passed().stdout.trim().to_owned()
    }

    /// Commits everything, and gives the commit's id.
    #[track_caller]
    pub(crate) fn commit(&self, message: &str) -> String {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message", message]);
        self.git(&["rev-parse", "HEAD"])
    }
}

fn shared() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch")
}

/// Waits for this test's turn at the shared target directory.
///
/// Cargo tells members apart by their path within the workspace, and changes by file times. Two
/// scratch workspaces that overlapped in time would be handed each other's builds.
fn turn() -> Rc<File> {
    thread_local!(static HELD: RefCell<Weak<File>> = const { RefCell::new(Weak::new()) });
    HELD.with_borrow_mut(|held| {
        held.upgrade().unwrap_or_else(|| {
            fs::create_dir_all(shared()).unwrap();
            let lock = Rc::new(File::create(shared().join("turn")).unwrap());
            lock.lock().unwrap();
            *held = Rc::downgrade(&lock);
            lock
        })
    })
}

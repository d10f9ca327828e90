//! Runs the binary, at the project's root or in a scratch folder.

use serde_json::Value;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use sternhalma::{Outcome, Reader};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_sternhalma");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Whether `STERNHALMA_THOROUGH` is set, as `.ci/run` sets it.
pub fn is_thorough() -> bool {
    std::env::var_os("STERNHALMA_THOROUGH").is_some()
}

/// Chooses a number of seeds or a size of input, by [`is_thorough`].
pub fn quick_or_thorough<T>(quick: T, thorough: T) -> T {
    if is_thorough() { thorough } else { quick }
}

/// The files at or under a path of the project, each as such a path.
pub fn files(under: &str) -> Vec<String> {
    let walk = walkdir::WalkDir::new(root().join(under)).sort_by_file_name();
    let files = walk
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    files
        .map(|entry| {
            entry
                .path()
                .strip_prefix(root())
                .unwrap()
                .to_str()
                .unwrap()
                .replace('\\', "/")
        })
        .collect()
}

pub fn text_of(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

/// What a run printed, and its exit status. It displays as a transcript.
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(mut command: Command, input: &[u8]) -> Self {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may rightly stop before it has read everything.
            scope.spawn(move || drop(stdin.write_all(input)));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self}");
        self.out
    }

    #[track_caller]
    pub fn fails(self, status: i32, words: &str) -> Self {
        assert!(
            self.status == status && self.err.contains(words),
            "expected {status} and `{words}`:\n{self}"
        );
        self
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.out)?;
        if !self.err.is_empty() {
            write!(f, "-- standard error\n{}", self.err)?;
        }
        writeln!(f, "-- exit status {}", self.status)
    }
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(shlex::split(line).unwrap())
        .current_dir(folder)
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR")
        .env_remove("CLICOLOR_FORCE")
        .env_remove("COLUMNS");
    command
}

/// Runs a command line that writes no file, at the project's root.
pub fn run(line: &str) -> Run {
    pipe(line, "")
}

pub fn pipe(line: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(command(root(), line), input.as_ref())
}

/// What `check --format json` says of each game of a text.
pub fn verdicts(input: impl AsRef<[u8]>) -> Vec<Value> {
    let run = pipe("check --format json", input);
    assert!(run.status == 0 || run.status == 1, "{run}");
    run.objects()
}

#[track_caller]
pub fn verdict(input: impl AsRef<[u8]>) -> Value {
    let mut all = verdicts(input);
    assert_eq!(all.len(), 1, "{all:?}");
    all.remove(0)
}

pub fn codes(verdict: &Value) -> Vec<&str> {
    verdict["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| found["code"].as_str().unwrap())
        .collect()
}

/// The parts of a verdict that are about the play, and not about how it was written.
pub fn play(verdict: &Value) -> Vec<Value> {
    ["valid", "turns", "over", "next", "places", "position"]
        .map(|field| verdict[field].clone())
        .into()
}

/// What the library makes of a game. Reading one so costs a tenth of running the binary.
#[derive(Debug)]
pub struct Replayed {
    pub turns: u64,
    pub codes: Vec<&'static str>,
    /// What [`play`] holds: validity, turns, who is to move, places and position.
    pub state: String,
}

impl Replayed {
    fn of(outcome: &Outcome) -> Self {
        let game = outcome.game().map(|game| {
            let pieces: Vec<_> = game.pieces().collect();
            (game.is_over(), game.to_move(), game.places(), pieces)
        });
        let diagnostics = outcome.diagnostics().iter();
        Self {
            turns: outcome.turns() as u64,
            codes: diagnostics.map(|found| found.code()).collect(),
            state: format!("{} {} {game:?}", outcome.is_valid(), outcome.turns()),
        }
    }
}

/// Replays the one game of a text. A thorough run also holds the binary to the same result.
#[track_caller]
pub fn replayed(input: impl AsRef<[u8]>) -> Replayed {
    let text = String::from_utf8_lossy(input.as_ref());
    let records: Vec<_> = Reader::new(input.as_ref()).map(Result::unwrap).collect();
    assert_eq!(records.len(), 1, "{text}");
    let replayed = Replayed::of(&records[0].replay());
    if is_thorough() {
        let checked = verdict(&input);
        assert_eq!(checked["turns"], replayed.turns, "{text}");
        assert_eq!(codes(&checked), replayed.codes, "{text}");
    }
    replayed
}

/// The verdict on the one game of each text, from a single run of the binary.
#[track_caller]
pub fn verdict_of_each(inputs: &[impl AsRef<[u8]>]) -> Vec<Value> {
    let desk = Desk::new();
    let names: Vec<String> = (0..inputs.len()).map(|index| index.to_string()).collect();
    for (name, input) in names.iter().zip(inputs) {
        desk.write(name, input);
    }
    let verdicts = desk
        .run(&format!("check --format json {}", names.join(" ")))
        .objects();
    let files = verdicts
        .iter()
        .map(|verdict| verdict["file"].as_str().unwrap());
    assert_eq!(files.collect::<Vec<_>>(), names);
    verdicts
}

/// What `explain` prints for each code that it lists, in that order.
pub static EXPLANATIONS: LazyLock<Vec<Explanation>> = LazyLock::new(|| {
    let explain = |line: &str| {
        let (code, severity) = line.split_once(' ').unwrap();
        Explanation {
            code: code.to_owned(),
            severity: severity.trim().to_owned(),
            text: run(&format!("explain {code}")).ok(),
        }
    };
    run("explain").ok().lines().map(explain).collect()
});

pub struct Explanation {
    pub code: String,
    pub severity: String,
    pub text: String,
}

/// Each line behind one more `>`.
pub fn quote(text: &str) -> String {
    text.lines().map(|line| format!("> {line}\n")).collect()
}

/// A scratch folder.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, contents);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        command(self.0.path(), line)
    }

    pub fn run(&self, line: &str) -> Run {
        self.pipe(line, "")
    }

    pub fn pipe(&self, line: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(line), input.as_ref())
    }

    /// Runs a shell script in which `sternhalma` is the binary under test.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let folder = Path::new(BINARY).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(self.0.path());
        shell.env(
            "PATH",
            format!("{folder}:{}", std::env::var("PATH").unwrap()),
        );
        Run::of(shell, b"")
    }
}

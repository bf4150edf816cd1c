//! What a seed and an index stand for.

use pulumi_coder_tests::Cli;
use sha2::{Digest, Sha256};

/// The way by which builds arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    CommandLine,
    Terraform,
    Daemon,
    WarmCommandLine,
    WarmTerraform,
}

impl Route {
    pub const ALL: [Self; 5] =
        [Self::CommandLine, Self::Terraform, Self::Daemon, Self::WarmCommandLine, Self::WarmTerraform];

    pub fn name(self) -> &'static str {
        match self {
            Self::CommandLine => "Command line",
            Self::Terraform => "`terraform`",
            Self::Daemon => "Daemon",
            Self::WarmCommandLine => "Command line, by the socket",
            Self::WarmTerraform => "`terraform`, by the socket",
        }
    }
}

/// What is killed, or that the disk fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Engine,
    Program,
    Provider,
    Ourselves,
    Disk,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Engine, Self::Program, Self::Provider, Self::Ourselves, Self::Disk];

    pub fn name(self) -> &'static str {
        match self {
            Self::Engine => "Engine",
            Self::Program => "Program",
            Self::Provider => "Provider",
            Self::Ourselves => "Our process",
            Self::Disk => "Full disk",
        }
    }
}

/// A build of the campaign's workspace. All but the first begin with a running one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    FirstStart,
    /// With another image, which updates, replaces, adds and drops resources.
    Restart,
    Stop,
    Delete,
}

impl Build {
    pub const ALL: [Self; 4] = [Self::FirstStart, Self::Restart, Self::Stop, Self::Delete];

    pub fn name(self) -> &'static str {
        match self {
            Self::FirstStart => "First start",
            Self::Restart => "Restart",
            Self::Stop => "Stop",
            Self::Delete => "Delete",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Python,
    TypeScript,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Python, Self::TypeScript];

    /// The template's folder, and its program's file.
    pub fn files(self) -> (&'static str, &'static str) {
        if self == Self::Python { ("python", "__main__.py") } else { ("typescript", "index.ts") }
    }
}

/// Random choices that follow from a text alone, so that adding one changes no other.
#[derive(Clone, Debug)]
pub struct Dice(String);

impl Dice {
    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&self, question: &str) -> f64 {
        let hash = Sha256::digest(format!("{} {question}", self.0));
        f64::from(u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])) / 2_f64.powi(32)
    }

    pub fn below(&self, question: &str, count: usize) -> usize {
        (self.fraction(question) * count as f64) as usize
    }
}

/// One attempt at one fault.
#[derive(Clone, Debug)]
pub struct Fault {
    pub route: Route,
    pub cli: Cli,
    pub kind: Kind,
    pub build: Build,
    pub language: Language,
    /// Whether a start comes between the fault and the delete.
    pub starts_again: bool,
    pub dice: Dice,
}

impl Fault {
    /// Faults whose indexes are this far apart have the same route and CLI.
    pub const RIGS: usize = 2 * Route::ALL.len();

    /// Any 25 indexes in a row hold each route with each kind, and any 50 do so on each CLI. Only the moment and the
    /// choice among victims change with the `attempt`.
    pub fn draw(seed: u64, index: usize, attempt: usize) -> Self {
        let dice = Dice(format!("{seed} {index}"));
        let kind = Kind::ALL[index / Route::ALL.len() % Kind::ALL.len()];
        // A delete runs no program.
        let build = Build::ALL[dice.below("build", Build::ALL.len() - usize::from(kind == Kind::Program))];
        Self {
            route: Route::ALL[index % Route::ALL.len()],
            cli: [Cli::Current, Cli::Oldest][index % 2],
            language: if dice.below("language", 6) == 0 { Language::TypeScript } else { Language::Python },
            starts_again: build != Build::Delete && dice.below("starts again", 3) == 0,
            dice: Dice(format!("{seed} {index} {attempt}")),
            kind,
            build,
        }
    }
}

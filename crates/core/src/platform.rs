//! The errors of the call path itself.

use crate::ErrorCode;

/// Errors that the runtime and the effects raise. Any call may end in one, so no skill declares
/// them, and a skill may pass one on with `?`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ErrorCode)]
#[non_exhaustive]
pub enum PlatformError {
    /// The input does not match the skill's contract.
    #[code(kind = Validation, hint = "Correct the listed fields and call again.")]
    InvalidInput,
    /// The input is larger than the host accepts.
    #[code(kind = Validation, hint = "Send less, or raise `limits.max_input_bytes`.")]
    InputTooLarge,
    /// The input is nested more deeply than the host accepts.
    #[code(kind = Validation, hint = "Flatten the input, or raise `limits.max_input_depth`.")]
    InputTooDeep,
    /// No skill has this name.
    #[code(kind = Validation, hint = "List the skills and use one of their names.")]
    UnknownSkill,
    /// The skill is here, at a version that the caller did not ask for.
    #[code(kind = Validation, hint = "Ask for the version that is here, or install the other.")]
    VersionMismatch,
    /// The host does not let this caller use the skill.
    #[code(kind = PermissionDenied, hint = "Do without it, or ask the operator to allow it.")]
    NotAllowed,
    /// The skill did not finish within its timeout.
    #[code(kind = Timeout, hint = "Try again later, or with a smaller input.")]
    DeadlineExceeded,
    /// The skill panicked.
    #[code(kind = Internal, hint = "Report this to the skill's owner.")]
    Panic,
    /// The skill's output does not match its contract.
    #[code(kind = Internal, hint = "Report this to the skill's owner.")]
    OutputOffContract,
    /// The skill failed with a code that its contract does not have.
    #[code(kind = Internal, hint = "The skill's owner must name its enum in `#[skill(errors = …)]`.")]
    UndeclaredError,
    /// The skill used a capability or called a skill that its manifest does not declare.
    #[code(kind = Internal, hint = "The skill's owner must declare it in [package.metadata.skill].")]
    UndeclaredCapability,
    /// Skills called each other more deeply than the host allows.
    #[code(kind = Internal, hint = "Shorten the chain of calls, or raise `limits.max_call_depth`.")]
    CallTooDeep,
    /// A setting that the skill needs has no value.
    #[code(kind = Internal, hint = "The operator must add the setting to agent-skills.toml.")]
    NeedsSetup,
    /// The URL cannot be fetched as written.
    #[code(kind = Validation, hint = "Give a whole URL that starts with http:// or https://.")]
    InvalidUrl,
    /// The address is not public, and the operator has not allowed its host.
    #[code(kind = PermissionDenied, hint = "Use a public address, or have the operator allow the host under [http].")]
    HostNotAllowed,
    /// The server could not be reached, or did not answer in time.
    #[code(kind = Unavailable, hint = "Check the address, and try again later.")]
    HttpUnreachable,
    /// The server's answer is larger than the host accepts.
    #[code(kind = BusinessRule, hint = "Fetch something smaller, or have the operator raise the cap under [http].")]
    ResponseTooLarge,
    /// The server kept redirecting.
    #[code(kind = Unavailable, hint = "Use the address that the redirects should end at.")]
    TooManyRedirects,
    /// A skill that this one calls failed. The error has that failure's kind.
    #[code(kind = Internal, hint = "See `details.cause`.")]
    CalleeFailed,
    /// A contract test asked for an effect that its case does not hold.
    #[code(kind = Internal, hint = "Add it to the case's `effects`, or run `cargo xtask test NAME --record`.")]
    EffectNotRecorded,
}

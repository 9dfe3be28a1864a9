"""The words for each ruling of the permission check."""

from cclint.claude.permissions.rulings import Cause, Ruling, Verdict
from cclint.phrases import quoted

_REASONS = {
    Cause.NO_RULE: "No allow rule matches {}.",
    Cause.READ_ONLY: "{} is read-only, and needs no rule.",
    Cause.WORKING_FOLDER: "{} lies in a working folder, where reading needs no rule.",
    Cause.OWN_FOLDER: "{} lies where Claude keeps its memory, and needs no rule.",
    Cause.NEVER_ASKS: "{} needs no approval.",
    Cause.ACCEPTED_EDIT: "This mode accepts changes in the working folders, such as {}.",
    Cause.BYPASSED: "This mode skips the prompt for {}.",
    Cause.SANDBOXED: "{} runs in the sandbox, which takes the place of a prompt wherever it can start.",
    Cause.PROTECTED_PATH: "{} is a protected path, which no allow rule opens.",
    Cause.CRITICAL_PATH: "It removes {}, a critical path, which no allow rule covers.",
    Cause.LINK_OUT: "A link leads {} out of the working folders.",
    Cause.BACKGROUND: "With `&`, {} would go on in the background, which no allow rule covers.",
    Cause.PLANNING: "Plan mode does not change {} before the plan is approved.",
    Cause.NEEDS_THE_USER: "{} always waits for the user.",
    Cause.OUTSIDE: "{} lies outside the working folders, and no rule for that path allows it.",
    Cause.REDIRECTION: "The redirection writes to {}, and no `Edit` rule allows that.",
    Cause.UNCHECKABLE: "Claude Code cannot check a line with {} in it, so no rule with a wildcard allows it.",
    Cause.UNCHECKABLE_PATH: "Claude Code cannot tell which files {} stands for.",
    Cause.RUNS_OTHER_COMMANDS: "{} can run other commands or change files, so only an exact rule allows it.",
    Cause.CD_WITH_GIT: "The line has both a `cd` and {}. git can run another folder's hooks, so no rule covers that.",
    Cause.CD_WITH_PATH: "After a `cd`, Claude Code does not work out which file {} is.",
    Cause.SEVERAL_CDS: "{} changes folder more than once, which no rule covers.",
    Cause.COPY_WITH_OPTIONS: "With an option, Claude Code cannot tell where {} writes, so no rule covers it.",
    Cause.NOT_OFFERED: "Nothing that was read here provides {}.",
    Cause.NOT_FOR_THE_MODEL: "The skill {} is kept from the model.",
    Cause.AUTO_CHECK: "No rule settles {}, so it rests on auto mode's own check, which runs or blocks it unasked.",
    Cause.MAYBE_SANDBOXED: "The sandbox may let {} run unasked. Set `autoAllowBashIfSandboxed` to settle that.",
    Cause.MAYBE_PREAPPROVED: "No rule matches {}. Claude Code asks, unless it counts as a documentation site.",
    Cause.MAYBE_READ_ONLY: "Plan mode asks about {} in spite of any allow rule, unless its server calls it read-only.",
    Cause.NOT_MODELLED: "No rule settles {}, and cclint does not know whether Claude Code asks about it.",
}


def reason(ruling: Ruling) -> str:
    if ruling.entry is None:
        return _REASONS[ruling.cause].format(quoted(ruling.subject))
    entry = ruling.entry
    rule = f"The {entry.effect} rule {quoted(entry.text)}"
    if entry.rule.content is None:
        return f"{rule} {'takes the tool away' if entry.effect is Verdict.DENY else 'covers every call of the tool'}."
    return f"{rule} matches {quoted(ruling.subject)}."

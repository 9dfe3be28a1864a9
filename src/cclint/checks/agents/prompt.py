"""The body of an agent, which is sent as it is written."""

import re
from collections.abc import Iterator

from cclint.checks.frontmatter.documents import loaded_agents
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.checks.skills.examples import is_example, is_in_code
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.body import inline_commands, line_before, matches_in_body, mentions
from cclint.files import paths
from cclint.finding import Finding

_ARGUMENTS = re.compile(r"\$ARGUMENTS\b")


@file_rule("agent-prompt-not-expanded", ERROR, loaded_agents)
def agent_prompt_not_expanded(agent: Agent, context: Context) -> Iterator[Finding]:
    commands = (one.span for one in inline_commands(agent) if not is_example(one) and not is_in_code(one.span))
    if command := next(commands, None):
        message = "Inline commands run only in skills and commands. The agent gets this as text."
        yield Finding(PROVEN, command, message, "Tell the agent to run it.")
    placeholders = (agent.source.span(*match.span()) for match in matches_in_body(agent, _ARGUMENTS))
    if placeholder := next((span for span in placeholders if not is_in_code(span)), None):
        message = "`$ARGUMENTS` is not replaced in an agent, which gets its task in a message of its own."
        yield Finding(PROVEN, placeholder, message, 'Write "the task that you are given".', impact=REDUCED)
    for path in mentions(agent):
        # In a sentence, it reads as advice to open the file.
        stands_alone = re.fullmatch(r"\s*(?:[-*] |[^@]*: )?@", line_before(path))
        if (
            stands_alone
            and context.workspace.files.is_file(paths.join(agent.folder, path.text))
            and not is_in_code(path)
        ):
            message = f"`@` attaches nothing in an agent, so it starts without `{path.text}`."
            yield Finding(SUSPECTED, path, message, "Tell the agent to read the file, or name a skill in `skills`.")
            return

"""The notes that Claude keeps for itself about a project."""

from __future__ import annotations

import re
from functools import cached_property

from cclint.claude.facts import releases
from cclint.claude.memory.files import MemoryFile, MemoryKind
from cclint.claude.memory.text import sent_spans, sent_text
from cclint.claude.settings.files import Settings
from cclint.claude.workspace import Scope, Workspace
from cclint.files import git, paths
from cclint.memo import remembered
from cclint.source import Source, Span, utf16_length
from cclint.syntax.markdown import covers, links

INDEX_NAME = "MEMORY.md"
INDEX_LINES = 200
_MAX_SLUG = 200
_DATE_KEY = r"(?i)(?:last[_-]?)?(?:modified|updated|reviewed|verified|accessed|used|created|date)(?:[_-]?(?:at|on))?$"
_BARE_MENTION = r"\[\[([^\[\]|#\n]{1,200})[^\[\]\n]{0,200}\]\]|(?<![\w.-])[\w.-]{1,200}\.md\b"


def project_slug(folder: str) -> str:
    """The name of that folder's own folder under `~/.claude/projects`."""
    slug = re.sub(r"[^A-Za-z0-9]", lambda match: "-" * utf16_length(match[0]), folder)
    if len(slug) <= _MAX_SLUG:
        return slug
    hashed = 0
    for unit in memoryview(folder.encode("utf-16-le", "surrogatepass")).cast("H"):
        hashed = (31 * hashed + unit + 2**31) % 2**32 - 2**31
    digits, hashed = "", abs(hashed)
    while hashed or not digits:
        hashed, digit = divmod(hashed, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return f"{slug[:_MAX_SLUG]}-{digits}"


class AutoMemory:
    def __init__(self, workspace: Workspace, folder: str) -> None:
        self.workspace = workspace
        self.folder = folder
        self.index = workspace.files.read(paths.child(folder, INDEX_NAME))

    @cached_property
    def topics(self) -> list[Source]:
        """The memories themselves, which load only when Claude reads them."""
        files = self.workspace.files
        visible = (path for path in files.walk(self.folder) if "/." not in path[len(self.folder) :])
        sources = (files.read(path) for path in visible if path.endswith(".md") and paths.name(path) != INDEX_NAME)
        return [source for source in sources if source and source is not self.index]

    @cached_property
    def text(self) -> str:
        """The index as the model gets it: cut to size, or generated where there is none."""
        return self.cut(sent_text(self.workspace, self.index) if self.index else self._generated_index())

    @cached_property
    def as_memory_file(self) -> MemoryFile | None:
        if (index := self.index) is None:
            return None
        frontmatter = self.workspace.frontmatter(index)
        return MemoryFile(index.path, index, frontmatter, self.text, MemoryKind.INSTRUCTIONS, Scope.USER, self.folder)

    def cut(self, whole: str) -> str:
        """What Claude Code keeps of an index."""
        lines = "\n".join(whole.split("\n")[:INDEX_LINES])
        most = releases.MEMORY_INDEX_CHARACTERS.at(self.workspace.release)
        if most is None or utf16_length(lines) <= most:
            return lines
        fitting = lines.encode("utf-16-le", "surrogatepass")[: 2 * most + 2].decode("utf-16-le", "ignore")
        return fitting.rpartition("\n")[0] or fitting[:-1]

    @cached_property
    def cut_off(self) -> Span | None:
        """The part of the index that the model never gets."""
        if self.index is None or len(self.text) == len(sent_text(self.workspace, self.index)):
            return None
        spans = sent_spans(self.workspace, self.index)
        whole = "".join(span.text for span in spans)
        first_lost = len(whole) - len(whole[len(whole) - len(whole.lstrip()) + len(self.text) :].lstrip())
        for span in spans:
            if first_lost < span.end - span.start:
                return self.index.span(span.start + first_lost, len(self.index.text.rstrip()))
            first_lost -= span.end - span.start
        return None

    def index_entry(self, topic: Source) -> str:
        """The line that a generated index has for `topic`."""
        description = self.workspace.frontmatter(topic).root.string_at("description")
        link = f"- [{paths.stem(topic.path)}]({self.link_to(topic)})"
        return f"{link} — {' '.join(description.split())}" if description else link

    def link_to(self, topic: Source) -> str:
        return paths.relative(topic.path, self.workspace.files.real(self.folder)).replace(" ", "%20")

    @remembered
    def mentions(self, source: Source) -> dict[Source, list[Span]]:
        """Where `source` names each memory: in a link, as `[[name]]`, or by its file name."""
        found: dict[Source, list[Span]] = {}
        files, linked = self.workspace.files, links(source)
        for link in linked:
            target = files.real(self.workspace.resolve(paths.parent(source.path), link.path))
            if topic := self._by_name.get(target):
                found.setdefault(topic, []).append(link.span)
        spans = [link.span for link in linked]
        for word in re.finditer(_BARE_MENTION, source.text):
            if (topic := self._by_name.get(word[1] or word[0])) and not covers(spans, word.start()):
                found.setdefault(topic, []).append(source.span(*word.span()))
        return found

    def reached_from(self, *sources: Source) -> set[Source]:
        """Those files, the memories that they name, and so on."""
        reached, pending = set(sources), list(sources)
        while pending:
            pending += (new := self.mentions(pending.pop()).keys() - reached)
            reached |= new
        return reached

    def index_lines(self, topic: Source) -> list[Span]:
        """The lines of the index that name `topic`."""
        places = self.mentions(self.index).get(topic, []) if self.index else []
        return sorted({place.source.line(place.position.line) for place in places}, key=lambda line: line.start)

    def text_sent_for(self, topic: Source) -> str:
        """All that a memory adds to each request: its lines in the part of the index that loads."""
        lines = [line.text for line in self.index_lines(topic)] if self.index else [self.index_entry(topic)]
        return "\n".join(line for line in lines if line.strip() in self.text)

    def last_written(self, topic: Source) -> float:
        """The latest of its file time, its last commit and the dates in its frontmatter."""
        entry = self.workspace.files.entry(topic.path)
        dates = (node for node in self.workspace.frontmatter(topic).root.walk() if re.match(_DATE_KEY, node.name))
        stated = (moment for node in dates if (moment := _moment(node.span.text)) <= self.workspace.now + 86_400)
        return max(entry.modified if entry else 0, self._commit_times.get(topic.path, 0), *stated)

    @cached_property
    def _commit_times(self) -> dict[str, float]:
        return git.commit_times(self.workspace.files.real(self.folder))

    @cached_property
    def _by_name(self) -> dict[str, Source]:
        named = {self.workspace.frontmatter(topic).root.string_at("name") or "": topic for topic in self.topics}
        for name_of in (paths.stem, paths.name, str):
            named.update((name_of(topic.path), topic) for topic in self.topics)
        return named

    def _generated_index(self) -> str:
        generated = releases.MEMORY_INDEX_GENERATED.at(self.workspace.release)
        return "\n".join(map(self.index_entry, self.topics)) if generated else ""


def auto_memory(workspace: Workspace, settings: Settings) -> AutoMemory | None:
    """None where it is turned off, or has never been written."""
    enabled = settings.value("autoMemoryEnabled")
    disabled = settings.is_on("CLAUDE_CODE_DISABLE_AUTO_MEMORY")
    if disabled or (enabled and enabled.value is False) or not releases.AUTO_MEMORY.at(workspace.release):
        return None
    chosen = settings.string("autoMemoryDirectory") or ""
    if is_usable_directory(chosen) and releases.AUTO_MEMORY_DIRECTORY.at(workspace.release):
        folder = workspace.resolve(workspace.root, chosen.replace("~\\", "~/"))
    else:
        folder = paths.child(workspace.home.config, f"projects/{project_slug(workspace.main_checkout)}/memory")
    readable = workspace.files.is_folder(folder) and workspace.files.may_read(folder)
    return AutoMemory(workspace, folder) if readable else None


def is_usable_directory(written: str) -> bool:
    """Whether Claude Code takes this for `autoMemoryDirectory`, on some platform."""
    return re.match(r"(?:~|[A-Za-z]:)?[/\\].", written) is not None


def _moment(written: str) -> float:
    from datetime import UTC, datetime

    try:
        moment = datetime.fromisoformat(written.strip("'\""))
    except ValueError:
        return 0
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

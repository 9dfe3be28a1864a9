"""The fix of `description-too-long`: sentences that do not say when to use the skill move to its body."""

import re
from itertools import accumulate, pairwise

from cclint.claude.skills.files import Skill
from cclint.files.changes import edited
from cclint.finding import Edit, Fix
from cclint.source import Source, Span, utf16_length
from cclint.syntax.data import Node
from cclint.syntax.frontmatter import parse_frontmatter
from cclint.syntax.sentences import sentences

# A sentence with any of these may say when to use the skill, or when not to. Too many is better than too few.
_SAYS_WHEN = re.compile(
    # a condition or an order: "Use before a release", "Not for logs"
    r"\b(?:use|used|useful|using this|when\w*|if|unless|whether|before|after|during|while|once|until|only|not|never|no"
    r"|except|skip|avoid|always|must|should|even|especially|any|anything|anytime|(?:run|load|call) (?:it|this|me)"
    # what sets it off: "Triggers on a user's request"
    r"|trigger\w*|invo[kc]\w*|activat\w*|proactive\w*|appl(?:y|ies)|fires?|consult|ask\w*|says?|mention\w*|want\w*"
    r"|needs?|users?|you|(?<!pull )requests?|keywords?|phrases?|examples?|cases?|scenarios?|scope|require[sd]?"
    # what it suits: "Ideal for audits"
    r"|ideal|best|perfect|good|great|suit\w*|relevant|intended|designed|meant|essential|mandatory|critical|important"
    # another skill: "See the other one instead"
    r"|see|instead|rather|prefer|preferred (?:for|over|to)|distinct|unlike|differs?|complements?|companion"
    r"|counterpart|sibling|belongs?|defers?|orthogonal|replaces|supersedes|alternative)\b"
    r"|n['\N{RIGHT SINGLE QUOTATION MARK}]t\b"
    # an opening that gives an order, or goes on with a trigger
    r"|^\W*(?:for|or|also|run|load|call|reach|this includes|includes|including|e\.g)\b"
    # a phrase or a slash command that a person types
    r"""|["“«?]|(?<!\w)['\N{LEFT SINGLE QUOTATION MARK}/]\w""",
    re.IGNORECASE,
)
# Only these leave no doubt that the model is still told when to use the skill.
_SURELY_SAYS_WHEN = re.compile(r"(?i)\b(?:used?|when\w*|trigger\w*|invoke\w*|activat\w*|before|not for)\b")
# An opening that may not say what the skill does: "Use before you commit."
_OPENS_WITH_WHEN = re.compile(r"(?i)(?:use|run|invoke|trigger)(?: this| it)?(?: skill)? (?:before|after|if|once)\b")
_TOPICS = r",[^,]*(?:,| and | or )"  # a list of three or more
_BETWEEN_ITEMS = r"[,;|+→]|->| / "
_FAR_OVER = 1.6  # times the limit
_OPENING_CHARACTERS = 600  # of the body: about what a reader sees below the moved text
# What the model should know before it picks the skill.
_SIDE_EFFECT = re.compile(r"(?i)\b(?:commits|pushes|deploys|deletes|publishes|sends|merges|overwrites)\b")
_NAME_IN_A_SENTENCE = re.compile(r"(?<=[\w,]) \(?([a-z]?[A-Z]\w+)")  # `Dapper` or `xUnit`, which people ask with
_ENGLISH_TEXT = re.compile(r"\b(?:the|and|with|when)\b")
_ENGLISH_SENTENCE = re.compile(r"\b(?:the|and|with|that|this|from|or|it|its|to|for|of|into|by|are)\b", re.IGNORECASE)
_OTHER_LETTER = re.compile(r"[^\W\x00-\x7f]|\ufffd")
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\(?\d+[.)]) ")
_LEANS_ON_THE_LAST = re.compile(r"\W*(?:then|these|those|they|both|each|that|so|but|and|otherwise|however)\b", re.I)
# In the body, these would be replaced, run or attached, or would change its Markdown.
_LIVE_IN_BODY = re.compile(r"\$[\w{]|!`|(?<!\S)@\S|```|^#|^<|\\n")


def shorten(skill: Skill, limit: int, move_all: bool) -> Fix | None:
    """None unless the first sentence, all that say when to use the skill or not, and `when_to_use` fit in `limit`."""
    field = skill.fields.get("description")
    text = field.string if field else None
    if field is None or not text or not _ENGLISH_TEXT.search(text):
        return None
    parts = _parts(text)
    room = limit - (utf16_length(skill.listed_text) - utf16_length(skill.description))
    moved = _to_move(parts, room, move_all)
    if not moved or _loses_the_subject(skill, parts, moved, limit):
        return None
    # Each part goes with the white space before it, so the value keeps its quotes, its style and its line breaks.
    ends = [
        end - (len(part) - len(part.rstrip())) for part, end in zip(parts, accumulate(map(len, parts)), strict=True)
    ]
    cuts = [Edit(_between(field, ends[place - 1], ends[place]), "") for place in moved]
    if not _leaves(skill, cuts, _without(parts, moved), room):
        return None
    body = " ".join(skill.frontmatter.body.text.split())
    new = "".join(parts[place] for place in moved if " ".join(parts[place].split()) not in body).strip()
    if _is_said_in(_opening(skill), new):
        return None  # the body would say it twice, and choosing between two wordings is the author's job
    return Fix("Move details from the description to the body", [*cuts, _added_to_body(skill, new)] if new else cuts)


def _parts(text: str) -> list[str]:
    """The sentences. A list stays with the line that opens it, and a sentence with the one that it leans on."""
    parts: list[str] = []
    for last, sentence in pairwise(["", *sentences(text)]):
        is_in_list = _LIST_ITEM.match(sentence) or (_LIST_ITEM.match(last) and not last.endswith("\n"))
        if parts and (is_in_list or last.rstrip().endswith(":") or _LEANS_ON_THE_LAST.match(sentence)):
            parts[-1] += sentence
        else:
            parts.append(sentence)
    return parts


def _to_move(parts: list[str], room: int, move_all: bool) -> list[int]:
    """The places of as few as must go, taken from the end, or of all that can. None go if that is not enough."""
    moved: list[int] = []
    length = utf16_length("".join(parts).strip())
    for place in range(len(parts) - 1, 0, -1):
        if (move_all or length > room) and _is_detail(parts[place]):
            moved.append(place)
            before, part = parts[place - 1], parts[place]
            length -= len(before) - len(before.rstrip()) + utf16_length(part.rstrip())
    return moved[::-1] if length <= room else []


def _loses_the_subject(skill: Skill, parts: list[str], moved: list[int], limit: int) -> bool:
    """Whether the model could no longer tell what the skill is for."""
    kept = " ".join(_without(parts, moved)) + skill.listed_text[len(skill.description) :]
    names = {name for place in moved for name in _NAME_IN_A_SENTENCE.findall(parts[place])}
    if sum(name.lower() not in kept.lower() for name in names) > 1:
        return True
    says_only_when = _OPENS_WITH_WHEN.match(parts[0]) and all(
        _SAYS_WHEN.search(part) for place, part in enumerate(parts) if place not in moved
    )
    # "Covers injection, secrets and logs" has words that a request may use. Only a large saving is worth them.
    loses_topics = len(skill.listed_text) <= _FAR_OVER * limit and any(
        re.search(_TOPICS, parts[place]) for place in moved
    )
    if says_only_when or loses_topics:
        return True
    if skill.fields.get("when_to_use") or _SURELY_SAYS_WHEN.search(kept):
        return False
    # The model then goes by what the skill does. That must not give way to an aside, lose a list, or become a title.
    is_only_the_end = moved == list(range(moved[0], len(parts)))
    lists_what_it_does = any(len(re.findall(_BETWEEN_ITEMS, parts[place])) > 3 for place in moved)
    return not is_only_the_end or lists_what_it_does or len("".join(parts[: moved[0]])) < limit // 4


def _opening(skill: Skill) -> str:
    """The first prose of the body. A summary above a list of steps repeats nothing, so lists are left out."""
    lines = skill.frontmatter.body.text[:_OPENING_CHARACTERS].splitlines()
    return " ".join(line for line in lines if not _LIST_ITEM.match(line))


def _is_said_in(text: str, sentence: str) -> bool:
    """Whether `text` has many of its longer words, whatever their endings."""
    words, others = ({word[:5] for word in re.findall(r"[a-z]{4,}", one.lower())} for one in (sentence, text))
    return 3 * len(words & others) > len(words)


def _is_detail(part: str) -> bool:
    """In another language than English, cclint cannot tell."""
    is_english = _ENGLISH_SENTENCE.search(part) and not _OTHER_LETTER.search(part)
    must_stay = any(sign.search(part) for sign in (_SAYS_WHEN, _SIDE_EFFECT, _LIVE_IN_BODY))
    return bool(is_english) and not must_stay and not _is_list_of_phrases(part)


def _is_list_of_phrases(part: str) -> bool:
    """Such as "deploy, ship it, push to production": words to match a request, and no sentence."""
    items = re.split(r"[,;|]", part)
    return len(items) > 2 and (part[0].islower() or not re.search(r"\b(?:and|or)\b|&", part))


def _between(field: Node, start: int, end: int) -> Span:
    """From after one character of the value to after another."""
    return field.source.span(field.locate(start - 1, start).end, field.locate(end - 1, end).end)


def _without(parts: list[str], moved: list[int]) -> list[str]:
    gone = set(moved)
    return [word for place, part in enumerate(parts) if place not in gone for word in part.split()]


def _leaves(skill: Skill, cuts: list[Edit], words: list[str], room: int) -> bool:
    """Whether the file then has just these words as its description, and its other fields as they were."""
    after = parse_frontmatter(Source(skill.source.path, edited(skill.source, cuts))).root
    description = (after.string_at("description") or "").strip()
    old, new = (
        {key: one.plain() for key, one in root.fields.items() if key != "description"} for root in (skill.fields, after)
    )
    return description.split() == words and utf16_length(description) <= room and old == new


def _added_to_body(skill: Skill, text: str) -> Edit:
    """Below the title, if there is one."""
    body = skill.frontmatter.body
    opening = re.match(r"[^\r\n]*(?:\s*\n# [^\r\n]*)?", body.text)
    assert opening  # every part is optional
    has_text_right_below = re.match(r"\r?\n[^\r\n]", body.text[opening.end() :])
    at = body.start + opening.end()
    return Edit(skill.source.span(at, at), f"\n\n{text}\n" if has_text_right_below else f"\n\n{text}")

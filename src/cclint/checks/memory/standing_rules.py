"""Tells a standing rule, which says what to do or not to do, from reference material, which only describes.

Taking a description for a rule leaves a file a little larger. The opposite takes an order out of the context. So every
doubt counts for the rule.
"""

import re

from cclint.syntax.markdown import Element

# Anywhere in a line: "IDs must be UUIDs", "| lib/ | ❌ no edits |".
_COMMANDING = re.compile(
    r"(?i)\b(?:must(?:n.t)?|never|always|shall|should(?:n.t)?|ought|do not|don.t|cannot|can.t|may (?:not|only)|avoid"
    r"|prefer(?:red)?|ensure|make sure|be sure|(?:needs?|ha(?:s|ve)) to|(?:is|are) (?:required|to be)|requires?"
    r"|mandatory|forbidden|prohibited|banned|(?:not|only) (?:allowed|permitted|edit|use)|off.limits|instead|deprecated"
    r"|important|caution|careful|beware|remember|please|you|your|we (?:use|do|keep|write)"
    r"|belongs? (?:in|under)|by hand|(?:before|after) (?:each|every|any|committing|pushing|merging|editing|changing)"
    r"|go(?:es)? (?:in|through|under)|source of truth|in sync)\b"
    r"|(?-i:\b(?:NOT?|ONLY|DO|CRITICAL|WARNING|REQUIRED|GOOD|BAD|WRONG|CORRECT)\b)"
    r"|\b(?:good|bad|wrong|correct|critical|warning|rule)\**:|[❌⛔🚫⚠🚨✗]"
)
# In a reference, these state a fact: "`id` is required", "Requires a token", "NOT NULL".
_PROPERTY = re.compile(r"NOT NULL|NOT EXISTS|NO ACTION|(?i:(?<=`) is required|(?:(?<=` )|(?<=\| )|(?<=\. ))requires\b)")
# A statement about all of a kind is a rule for the next one: "All amounts are cents", "Handlers live in `api/`".
_GENERAL = re.compile(
    r"(?im)(?:^|[.:] )[\W\d]{0,12}(?:all|every\w*|each|any|before|after|when|if)\b|\b(?:only|lives? in)\b"
)
# Where an order can begin: a line, a sentence, a clause, a table's cell or a comment. Then its first two words,
# unless they are a name such as "Note 5:".
_CLAUSE = re.compile(
    r"(?m)(?:^\|?|(?P<item>`: |[|#—\u2013]|//| --? )|[.!?:;,][*_]* |[(←→]|/\*|<!--| then | so )"
    r"[ \t>*_+-]*+(?:\d+[.)] |\[[ x]\] )?[ *_]*+"
    r"(?:[^\x00-\x7f]{1,3} )?(?=(?P<first>[A-Za-z][a-z-]*)[*_]* (?!\d+(?:[.:]| is))(?P<second>[^\s|]+))"
)
_VERBS = frozenset(
    "add adhere aim annotate append apply ask assume await be begin bump call catch change check choose clean commit "  # noqa: SIM905
    "confirm consider consult convert copy create declare define delegate delete deploy describe disable do document "
    "edit enable escape explain extend extract favor favour fix follow format generate give go group handle implement "
    "include indent install invoke keep leave let limit look maintain make mark match merge mock modify move name no "
    "note only open pass pin place prefix preserve push put raise read rebase rebuild refer regenerate register "
    "reject rely remove rename replace reply respect respond restart return reuse review run sanitize save send set "
    "skip sort specify split squash start stay stick stop store tell think throw touch treat try update use validate "
    "verify wait wrap write".split()
)
# After a word that may be a verb of any kind: "Quote every path".
_OBJECT_OPENERS = frozenset("a an the all any each every it them this these those".split())  # noqa: SIM905
# In a reference, these say what an item does: "| `POST /users` | Create a user |".
_ITEM_VERBS = frozenset(
    "cancel convert copy create define delete extract fetch find fix format generate get group handle list mark merge "  # noqa: SIM905
    "open parse remove rename replace retrieve return save search send set show sort start stop store update".split()
)
_CONDITION = re.compile(r"[^|\n]{0,300}\b(?:before|after|when|whenever|if|first|here|only|too|manually)\b")
_ENGLISH_WORDS = frozenset(
    "about across after against all an and are as at be been before between both but by can each every for from has "  # noqa: SIM905
    "have here how if inside into is it its not of on once one onto or our out over per plus same since than that the "
    "their then there these they this those through to under until up uses using via was were what when where "
    "whether which while who will with within without".split()
)
_NOT_VERBS = _ENGLISH_WORDS | {"a", "in", "now", "also", "today"}
# Headings over what Claude is meant to follow, to run or to know for every task, however it is worded.
_RULE_HEADING = re.compile(
    r"(?i)\b(?:rules?|conventions?|guid(?:e|elines?|ance)|standards?|styles?|styling|polic(?:y|ies)|principles?"
    r"|practices?|patterns?|instructions?|directives?|protocols?|workflows?|process|procedures?|checklists?|steps?"
    r"|constraints?|invariants?|requirements?|boundaries|guardrails?|gates?|security|safety|secrets?|critical|essential"
    r"|gotchas?|pitfalls?|traps?|mistakes|lessons|naming|format(?:ting)?|templates?|commits?|branch\w*|git"
    r"|commands?|quick ?start|test(?:s|ing)?|verif\w+|reviews?|when|how to|before|after|adding|creating|writing|roles?"
    r"|pull requests?|persona|tone|preferences?|delegation|selection|triggers?|done|philosophy|stack)\b"
    r"|^\W*(?:project |repo\w* )?(?:overview|purpose|summary)|^\W*(?:about|what (?:this|it) is)\b"
)
# Headings over a list of things. Only here can a sentence be taken for a mere description.
_INVENTORY_HEADING = re.compile(
    r"(?i)\b(?:reference|structure|layout|tree|map|director(?:y|ies)|folders?|files|modules?|packages|components"
    r"|apis?|endpoints?|routes|schemas?|tables|entities|variables|options|flags|codes|glossary|terms|history|changelog"
    r"|changes|releases|roadmap|appendix|catalog(?:ue)?|inventory|features)\b"
)
_DESIGN_HEADING = re.compile(
    r"(?i)\b(?:architecture|services|models?|technolog\w+|dependencies|configuration|background|flow|diagram)\b"
)
# These head something to look up even inside a chapter of rules: "API conventions", then "Error codes".
_LOOKUP_HEADING = re.compile(r"(?i)\b(?:reference|codes|endpoints|glossary|history|changelog|appendix)\b")


def is_rule_heading(title: str) -> bool:
    return bool(_RULE_HEADING.search(title)) or gives_an_order(title)


def is_reference_heading(title: str) -> bool:
    return is_inventory_heading(title) or bool(_DESIGN_HEADING.search(title))


def is_inventory_heading(title: str) -> bool:
    return bool(_INVENTORY_HEADING.search(title))


def generalises(prose: str) -> bool:
    return bool(_GENERAL.search(prose))


def is_lookup_heading(title: str) -> bool:
    return bool(_LOOKUP_HEADING.search(title))


def gives_an_order(text: str, *, in_reference: bool = False) -> bool:
    """Whether any of `text` may tell its reader what to do."""
    text = re.sub(r"(?<=\[)([^\[\]\n]{0,200})\]\([^()\s]{0,500}\)", r" \1", text).replace("[ ", " ")  # a link's label
    if in_reference:
        text = _PROPERTY.sub("", text)
    if _COMMANDING.search(text):
        return True
    imperatives = (one for one in _CLAUSE.finditer(text) if _is_imperative(one["first"].lower(), one["second"]))
    return any(not (in_reference and _describes_an_item(clause)) for clause in imperatives)


def _describes_an_item(clause: re.Match[str]) -> bool:
    follows_item = clause["item"] and clause.string[clause.start() - 1 : clause.start()].strip("\n")
    return (
        bool(follows_item)
        and clause["first"].lower() in _ITEM_VERBS
        and not _CONDITION.match(clause.string, clause.end())
    )


def _is_imperative(first: str, second: str) -> bool:
    if first in _VERBS:
        return second not in ("is", "are", "was", "of", "=")  # "Format of a record" begins with a noun
    is_inflected = first.endswith(("s", "ed", "ing", "ly")) and not first.endswith("ss")
    return second in _OBJECT_OPENERS and first not in _NOT_VERBS and not is_inflected


def may_be_english(text: str, *, is_prose: bool = True) -> bool:
    """Whether it has no other alphabet, and most sentences of prose have a common English word."""
    prose = re.sub(r"`[^`\n]*`", "", text)
    letters = re.findall(r"[^\W\d_]", prose)
    # A table or a tree may hold a name in another alphabet.
    if sum(not letter.isascii() for letter in letters) * (200 if is_prose else 50) > len(letters):
        return False
    sentences = [line for line in prose.splitlines() if re.search(r"(?: [a-z]{2,20}){4}", line)]
    english = sum(not _ENGLISH_WORDS.isdisjoint(line.lower().split()) for line in sentences)
    return not is_prose or 2 * english >= len(sentences)


def is_table_or_code(element: Element) -> bool:
    return element.kind in ("table", "fence", "code_block")


def is_drawing(element: Element) -> bool:
    """A diagram or a tree of folders, as opposed to code that may be an example to follow or a command to run."""
    return element.token.info.strip() == "mermaid" or bool(re.search(r"[│├└┌▼↓]|[|+`]-- ", element.span.text))

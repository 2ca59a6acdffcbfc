"""What people wrote in a forum's thread, without the forum's own words or this app's."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from highestdie.core.searching import folded
from highestdie.formats.threads import (
    BY,
    LONGEST_NAME,
    MOST_LABELS,
    OUR_OWN_POST,
    PROFILE,
    QUOTING,
    Names,
    holds_a_roll,
    is_a_label,
    lines_with_authors,
)

_CHROME = re.compile(
    r"(?:re|threads|joined|location|contact|reputation|likes|pronouns|registered):.*"
    r"|(?:registrado|ubicacion|contactar|registriert|wohnort|kontaktdaten):.*"
    r"|mensaje|citar|responder|beitrag|zitieren|antworten"
    r"|(?:msg )?#\d+\b.*|at \d+:\d+.*|\w{3} \d+ \w{3} \d{4}.*|[\d-]+, \d+:\d+.*"
    r"|\w{3} \w{3} \d+, \d{4} \d+:\d+(?: [ap]m)?|\u2191"
    r"|post|quote|reply|like|report|edit|share|-+|last edited .*|\(edited\)"
)
_POST_ENDS = re.compile(
    r"top|arriba|nach oben|(?:(?:website|pm|find|reply|quote|report) ?){2,}|_{5,}|post reply"
)
_LINK = re.compile(r"https?://\S{1,60} ?\.\.\. ?\w*|(?<!\S)\S*#/c/\S*")
_WAS_A_LINK = "\0"
_POINTS_AT_A_LINK = re.compile(
    r"\b(?:here|link|roll|rolls|rolled|dice|answer|sheet|character|kid|hero|update|updated"
    r"|aqui|enlace|tirada|dados|respuesta|ficha|personaje"
    r"|hier|wurf|wurfel|antwort|bogen|figur)\b"
)
_ROLLERS_SENTENCE = re.compile(r" rolled -?\d+ using | Roll: ?\[")
_QUOTES_A_DATE = re.compile(rf"{QUOTING.pattern}.*\d:\d\d")
_OUR_BLOCK, _MOST_WORDS_OF_A_CAPTION = 8, 4


@dataclass
class Post:
    author: str
    """As the forum names them, if they are none of the party."""
    character: str = ""
    lines: list[str] = field(default_factory=list)
    has_roll: bool = False
    rolled_as: str = ""
    """The character whose roll it holds, unless that may be a quotation."""
    dice: list[str] = field(default_factory=list)
    """Its lines from other rollers."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def _begin(posts: list[Post], post: Post) -> None:
    """A profile and a byline are two headings of one post, with only its subject between."""
    if posts and len(posts[-1].lines) <= 1 and posts[-1].character == post.character:
        posts[-1].lines = [each for each in posts[-1].lines if not is_a_label(each)]
    posts.append(post)


def _after_a_profile(posts: list[Post]) -> None:
    """Above someone's post count stand their name, and perhaps their rank."""
    lines, labels = posts[-1].lines, list[str]()
    while lines and is_a_label(lines[-1]) and len(labels) < MOST_LABELS:
        labels.append(lines.pop())
    if labels and (lines or len(labels) > 1 or not posts[-1].character):
        posts.append(Post(labels[-1]))


def _split(text: str, names: Names) -> list[Post]:
    posts = [Post("")]
    for given, author in lines_with_authors(text, names):
        line = given.strip("#| \t") if given.startswith(("# ", "|")) else given.strip("| \t")
        plain = folded(line)
        if author is not None:
            name = re.sub(rf"^{BY}| ?[»\u2014\u2013].*", "", line, flags=re.IGNORECASE)
            _begin(posts, Post(name[:LONGEST_NAME], author[0] if len(author) == 1 else ""))
        elif PROFILE.fullmatch(plain):
            _after_a_profile(posts)
        elif _POST_ENDS.fullmatch(plain):
            posts.append(Post(""))
        elif line and not _CHROME.fullmatch(plain):
            posts[-1].lines.append(line)
    return [each for each in posts if each.author]


def _without_our_rolls(post: Post, names: Names) -> None:
    """Such a block runs from its character's name down to its link."""
    leads = {f"{folded(name)}:": key for key, known in names.items() for name in known if name}
    is_quoting = any(QUOTING.match(folded(each)) for each in post.lines)
    while rolls := [n for n, each in enumerate(post.lines) if OUR_OWN_POST.search(folded(each))]:
        at, lines, post.has_roll = rolls[0], post.lines, True
        above = range(at - 1, max(-1, at - _OUR_BLOCK), -1)
        below = range(at, min(len(lines), at + _OUR_BLOCK))
        starts = (
            (n, key)
            for n in above
            for lead, key in leads.items()
            if re.sub(r"\*|\[/?b\]", "", folded(lines[n])).startswith(lead)
        )
        first, whose = next(starts, (at, ""))
        post.rolled_as = post.rolled_as if is_quoting else whose
        last = next((n for n in below if _LINK.search(lines[n])), at + 1)
        del lines[first : last + 1]


def _is_only_dice_or_a_link(sentence: str) -> bool:
    words = re.findall(r"\b[^\W\d]{2,}\b", sentence)
    is_brief = len(words) <= _MOST_WORDS_OF_A_CAPTION
    if _WAS_A_LINK in sentence:
        return len(words) < 2 or (is_brief and bool(_POINTS_AT_A_LINK.search(folded(sentence))))
    return holds_a_roll(sentence) and (is_brief or bool(_ROLLERS_SENTENCE.search(sentence)))


def _prose_in(line: str) -> str:
    """A sentence that has more to say than its dice stays whole."""
    if QUOTING.fullmatch(folded(line).strip(" \u2191")) or _QUOTES_A_DATE.match(folded(line)):
        return ""
    parts = re.split(r"(?<=[.!?…”\"])(?=\s)", _LINK.sub(_WAS_A_LINK, line))
    kept = (each for each in parts if not _is_only_dice_or_a_link(each))
    return re.sub(f":? ?{_WAS_A_LINK}", "", "".join(kept)).strip()


def posts_in(text: str, names: Names, known: Iterable[str] = ()) -> list[Post]:
    """In order. Bare text doesn't show where a quotation ends, so there lines met before go."""
    posts, met = _split(text, names), {line for each in known for line in each.splitlines()}
    for post in posts:
        is_quoting = any(QUOTING.match(folded(each)) for each in post.lines)
        _without_our_rolls(post, names)
        post.dice = [*filter(holds_a_roll, post.lines)]
        prose = filter(None, map(_prose_in, post.lines))
        own = [each for each in prose if not (is_quoting and each in met)]
        met.update(own)
        post.lines = [] if len(own) == 1 == len(own[0].split()) and is_a_label(own[0]) else own
    # A forum's name for someone need not be on their sheet. Their own rolls show who they play.
    played = defaultdict[str, set[str]](set)
    for post in (each for each in posts if each.rolled_as):
        played[post.author].add(post.rolled_as)
    for post in posts:
        if not post.character and len(played[post.author]) == 1:
            post.character = min(played[post.author])
    return posts

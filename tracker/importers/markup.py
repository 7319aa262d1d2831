"""HTML, BBCode, wiki markup and Markdown's links, turned into the text that they show.

BBCode and wiki markup become HTML first, so that one writer lays out every table: a row to a
line, with tabs between the cells.
"""

import re
from html.parser import HTMLParser
from typing import TYPE_CHECKING

from tracker.errors import Refused
from tracker.patterns import regex

if TYPE_CHECKING:
    from mwparserfromhell.nodes import Node, Template
    from mwparserfromhell.wikicode import Wikicode

LONGEST_MARKUP = 2_000_000
"""For BBCode and wiki markup, whose parsers cannot be stopped halfway."""

_PARAGRAPHS = {"p", "table", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_LINES = {"br", "div", "tr", "li", "dt", "ul", "ol", "dl", "pre", "caption", "section"}
_CELLS = {"td", "th", "dd"}
_UNSEEN = {"script", "style", "title", "nav", "ref", "s", "del", "strike", "sup", "svg"}
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "font", "center", "html", "nowiki"}
_TAGS = "|".join(sorted(_PARAGRAPHS | _LINES | _CELLS | _UNSEEN | _INLINE))
_HTML = regex(rf"</?(?:{_TAGS})(?:\s[^<>]{{0,500}})?/?>|&(?:#x?\w+|[a-z]{{2,7}});", re.I)
_AS_HTML = {
    **{tag: tag for tag in ("b", "i", "u", "s", "sup", "table", "tr", "td", "th", "hr", "br")},
    **dict.fromkeys(("url", "color", "size", "font", "sub", "highlight", "ooc", "goto"), "span"),
    **dict.fromkeys(("quote", "spoiler", "sblock", "code", "list", "*", "center", "left"), "div"),
    **dict.fromkeys(("right", "indent", "fieldset", "h1", "h2", "h3", "h4", "ul", "li"), "div"),
    **dict.fromkeys(("img", "attach", "strike"), "s"),
}
_BBCODE = regex(rf"\[/(?:{'|'.join(map(re.escape, _AS_HTML))})\]", re.I)
_WIKI = regex(r"\[\[[^][\n]{1,200}\]\]|\{\{\s*\w|'''\w|\n\{\||(?<![^\n])==+ ?\w.{0,99}==")
_MARKDOWN = regex(
    r"!\[\[[^]\n]{0,200}\]\]|~~[^~\n]{1,200}~~"
    r"|(?:!\[[^]\n]{0,200}|\[([^][\n]{1,200}))\]\((?:https?:|[/#.]|[\w-]+\.[a-z])"
    r"(?:[^()\n]|\([^()\n]{0,99}\)){0,500}\)"
)
_MOJIBAKE = regex("â€|âˆ|Ã[\x80-\xbf—]|Â[\xa0-\xbf]")
_PARAMETERS = {"at": "attack", "full at": "full attack", "flat": "flat-footed", "align": "al"}
_FEWEST_PARAMETERS = 5
_WIKI_PAIRS = (("{{", "}}"), ("{|", "|}"), ("[", "]"))
_MOST_OPEN = 50


def shown(text: str) -> str:
    """Text that has no markup comes back as it is."""
    if _MOJIBAKE.search(text):  # A page that was once served in the wrong encoding.
        from ftfy import fix_encoding

        text = "\n".join(map(fix_encoding, text.split("\n")))
    text = _MARKDOWN.sub(lambda link: link[1] or "", text)
    page = "</html>" in text[-2000:].lower()
    for sign, to_html in (_BBCODE, _from_bbcode), (_WIKI, _from_wiki):
        if not page and sign.search(text):
            if len(text) > LONGEST_MARKUP:
                raise Refused(
                    f"BBCode or wiki markup has at most {LONGEST_MARKUP:,} characters. "
                    "Import it in parts."
                )
            text = to_html(text)
    if not _HTML.search(text):
        return text
    writer = _Writer()
    writer.feed(
        text.replace("<![", "<!")
    )  # The parser raises on a marked section it does not know.
    writer.close()
    return "".join(writer.parts)


class _Writer(HTMLParser):
    """Line ends in the text are kept, since posts mix tags with plain lines."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._gap = ""
        """What the tags since the last words put before the next."""
        self._unseen = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNSEEN and not self._unseen:
            self._unseen = tag
        elif tag in _CELLS:
            self._gap = self._gap or "\t"
        else:
            self._break(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        self._break(tag)

    def _break(self, tag: str) -> None:
        if tag in _PARAGRAPHS or tag in _LINES:
            self._unseen = "" if self._unseen in ("s", "sup") else self._unseen  # Left open.
            if self._gap != "\t":
                self._gap = "\n\n" if tag in _PARAGRAPHS else max(self._gap, "\n")
            elif tag in ("tr", "table"):
                self._gap = "\n"

    def handle_data(self, data: str) -> None:
        if self._unseen and not (self._unseen == "sup" and data in ("st", "nd", "rd", "th")):
            return
        if self._gap and (data := data.lstrip()):
            while self.parts and not self.parts[-1].strip():
                self.parts.pop()
            self.parts[-1:] = [*(last.rstrip() for last in self.parts[-1:]), self._gap]
            self._gap = ""
        self.parts.append(data)


def _from_bbcode(text: str) -> str:
    import bbcode  # type: ignore[import-untyped]

    parser = bbcode.Parser(install_defaults=False)
    for tag in _AS_HTML:
        parser.add_simple_formatter(tag, "")
    forms = {parser.TOKEN_TAG_START: "<{}>", parser.TOKEN_TAG_END: "</{}>"}
    return "".join(
        forms[kind].format(_AS_HTML[tag]) if kind in forms else words
        for kind, tag, _, words in parser.tokenize(text)
    )


def _from_wiki(text: str) -> str:
    import mwparserfromhell

    # The parser searches the rest of the text for the end of each thing that is left open.
    if any(text.count(start) - text.count(end) > _MOST_OPEN for start, end in _WIKI_PAIRS):
        raise Refused("The wiki markup is damaged: many of its brackets are never closed.")
    code = mwparserfromhell.parse(text.replace("<", "\x01"), skip_style_tags=True)
    return re.sub("'{2,}", "", _wiki_html(code)).replace("\x01", "<")


def _wiki_html(code: "Wikicode | None") -> str:
    return "".join(map(_node_html, code.nodes)) if code else ""


def _node_html(node: "Node") -> str:
    from mwparserfromhell import nodes

    match node:
        case nodes.Wikilink():
            space, _, title = str(node.title).rpartition(":")
            unseen = space.lower() in ("category", "file", "image")
            return "" if unseen else _wiki_html(node.text) or title
        case nodes.ExternalLink() if node.brackets:
            return _wiki_html(node.title)
        case nodes.Heading():
            return f"<h2>{_wiki_html(node.title)}</h2>"
        case nodes.Tag():
            return f"<{node.tag}>{_wiki_html(node.contents)}</{node.tag}>"
        case nodes.Template():
            return _template_html(node)
    return str(node)


def _template_html(template: "Template") -> str:
    """An infobox gives a line for each field. Another template shows its last argument."""
    fields = {
        each.name.strip().lower().replace("_", " "): _wiki_html(each.value).strip()
        for each in template.params
    }
    if len(fields) < _FEWEST_PARAMETERS:
        return next((text for key, text in reversed(fields.items()) if key.isdigit()), "")
    head = [fields.pop("name", "")] + [f"CR {fields.pop('cr')}" for _ in fields.keys() & {"cr"}]
    lines = (f"{_PARAMETERS.get(key, key)}: {text}" for key, text in fields.items() if text)
    return f"<p>{'<br>'.join((*head, *lines))}</p>"

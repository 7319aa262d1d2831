"""Applies templates by name."""

import re

from msgspec.structs import replace

from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.model.sheet import Sheet
from tracker.srd.improving import inherited, lycanthropy, undead  # noqa: F401
from tracker.srd.improving.kit import TEMPLATES


def template_names() -> list[str]:
    return sorted(TEMPLATES)


def templated(sheet: Sheet, text: str) -> Sheet:
    """With each template of `celestial, half-gold-dragon` or `werewolf (animal)`, in order."""
    for name, bracket in re.findall(r"([^,;(]*\w)\s*(?:\(([^()]*)\)?)?", text.casefold()):
        name = "-".join(name.split())
        if name not in TEMPLATES:
            raise Refused(f"“{name}” is not a template. Use {listed(template_names(), 'or')}.")
        if name in sheet.templates:
            raise Refused(f"{sheet.name} already has the {name} template.")
        words = tuple(filter(None, map(str.strip, bracket.split(","))))
        forms = {form: TEMPLATES[name](body, words) for form, body in sheet.forms.items()}
        sheet = TEMPLATES[name](sheet, words)
        sheet = replace(sheet, forms=forms or sheet.forms)
        sheet = replace(sheet, templates=(*sheet.templates, name))
    return sheet

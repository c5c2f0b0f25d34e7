"""An army builder's roster as a tree, from BattleScribe's XML or New Recruit's JSON."""

from typing import Any
from xml.parsers.expat import errors

import msgspec

from phaseline.errors import InputError

DEEPEST = 100
MOST_ELEMENTS = 1_000_000

_LISTS = {
    "force": "forces", "selection": "selections", "profile": "profiles", "characteristic": "characteristics",
    "category": "categories", "rule": "rules", "cost": "costs",
}  # fmt: skip
_ATTRIBUTES = {
    "name": "name", "customName": "custom_name", "type": "type", "typeName": "type_name",
    "profileTypeName": "type_name", "number": "number", "value": "value",
}  # fmt: skip


class Node(msgspec.Struct, frozen=True, rename="camel"):
    """The roster itself, or any force, selection, profile, characteristic, category, rule or cost in it."""

    name: str = ""
    custom_name: str | None = None
    type: str = ""
    type_name: str = ""
    number: str | float | None = None
    value: str | float | None = None
    text: str | float | None = msgspec.field(default=None, name="$text")
    description: str | None = None
    forces: tuple["Node", ...] = ()
    selections: tuple["Node", ...] = ()
    profiles: tuple["Node", ...] = ()
    characteristics: tuple["Node", ...] = ()
    categories: tuple["Node", ...] = ()
    rules: tuple["Node", ...] = ()
    costs: tuple["Node", ...] = ()

    @property
    def content(self) -> str:
        """What a characteristic or a rule says. Old rosters keep it in an attribute."""
        return next((str(text).strip() for text in (self.text, self.value, self.description) if text is not None), "")


class _Export(msgspec.Struct):
    roster: Node


def read_xml(text: str, source: str) -> Node:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser, ParseError

    builder = _Builder(source)
    parser = DefusedXMLParser(target=builder, forbid_dtd=True)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException:
        raise InputError(f"{source}: it has a DOCTYPE or entities, which a roster never needs.") from None
    except ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(text.lstrip()))
        cause = errors.messages[error.code]
        if cause in (errors.XML_ERROR_NO_ELEMENTS, errors.XML_ERROR_UNCLOSED_TOKEN):
            raise InputError(f"{source}, line {line}: the roster is cut off. Save or download it again.") from None
        raise InputError(f"{source}, line {line}: the roster's XML is damaged ({cause}).") from None
    return builder.close()


def read_json(text: str, source: str) -> Node:
    if text.count("{") > MOST_ELEMENTS:
        raise _too_many(source)
    try:
        roster = msgspec.json.decode(text, type=_Export).roster
    except msgspec.ValidationError as error:
        raise InputError(f"{source}: this JSON is not a New Recruit roster ({error}).") from None
    except ValueError as error:
        raise InputError(f"{source}: the roster is damaged or cut off ({error}).") from None
    except RecursionError:
        raise _too_deep(source) from None
    level = [roster]
    for _ in range(DEEPEST // 2):  # XML spends two elements on each level.
        level = [child for node in level for child in (*node.forces, *node.selections)]
    if level:
        raise _too_deep(source)
    return roster


class _Builder:
    """Keeps only what is needed as the XML is parsed, and stops at a limit."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._tags: list[str] = []
        self._open: list[dict[str, Any]] = []
        self._text: list[str] = []
        self._count = 0
        self._roster = Node()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2]
        if not self._tags and tag != "roster":
            what = "a catalogue, which lists no army" if tag in ("catalogue", "gameSystem") else f"<{tag[:40]}> XML"
            raise InputError(f"{self._source}: this is {what}. Choose a roster (.ros or .rosz) or a CSV file.")
        self._count += 1
        if self._count > MOST_ELEMENTS:
            raise _too_many(self._source)
        if len(self._tags) >= DEEPEST:
            raise _too_deep(self._source)
        if tag in _LISTS or not self._tags:
            self._open.append({_ATTRIBUTES[key]: value for key, value in attributes.items() if key in _ATTRIBUTES})
        self._tags.append(tag)
        self._text = []

    def data(self, text: str) -> None:
        if self._tags[-1] in ("characteristic", "description"):
            self._text.append(text)

    def end(self, _: str) -> None:
        tag = self._tags.pop()
        if self._text:
            self._open[-1]["text"] = "".join(self._text)
            self._text = []
        if tag in _LISTS or not self._tags:
            fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in self._open.pop().items()}
            if self._tags:
                self._open[-1].setdefault(_LISTS[tag], []).append(Node(**fields))
            else:
                self._roster = Node(**fields)

    def close(self) -> Node:
        return self._roster


def _too_deep(source: str) -> InputError:
    return InputError(f"{source}: the roster is nested deeper than the limit of {DEEPEST} levels.")


def _too_many(source: str) -> InputError:
    return InputError(f"{source}: the roster has more than the limit of {MOST_ELEMENTS:,} elements.")

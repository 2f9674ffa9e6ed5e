"""Reads the manual's Markdown. docs/contributing.md describes the marks before a block."""

import re
from typing import NamedTuple

from support import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- test: ([^\n]*) -->\n)?```(\S*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
MARK = re.compile(r"(file|given|output$|not run)(?:, since)? ?(.*)")


class Block(NamedTuple):
    line: int
    language: str
    text: str
    # Empty without a mark.
    mark: str
    argument: str


def blocks_of(page):
    text = page.read_text()
    for found in BLOCK.finditer(text):
        mark, argument = MARK.fullmatch(found[1]).groups() if found[1] else ("", "")
        yield Block(text.count("\n", 0, found.start(3)), found[2], found[3], mark, argument)


def prose_of(page):
    return BLOCK.sub("", page.read_text())

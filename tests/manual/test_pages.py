"""The manual stays small, and all that points into it or out of it arrives."""

import re
import subprocess
import unittest
from collections import Counter

from pages import PAGES, blocks_of, prose_of
from support import REPOSITORY

MOST_PAGES = 12
# The blocks that test_commands.py cannot run. Before adding one, try the marks `file` and `given`.
NOT_RUN = {"README.md": 1, "contributing.md": 2, "install.md": 2, "usage.md": 1}


def anchors_of(page):
    """As GitHub makes them from the headings."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def links_of(page):
    """Each local link's file and anchor."""
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
        if not link.startswith("https://"):
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


class Pages(unittest.TestCase):
    def test_the_readme_leads_to_each_of_a_few_pages(self):
        readme, *pages = PAGES
        self.assertLessEqual(len(pages), MOST_PAGES)
        self.assertEqual(set(pages) - {path for path, _ in links_of(readme)}, set())

    def test_links_and_anchors(self):
        for page in [*PAGES, REPOSITORY / "CHANGELOG.md"]:
            for path, anchor in links_of(page):
                with self.subTest(page=page.name, link=f"{path.name}#{anchor}"):
                    self.assertTrue(path.is_file())
                    if anchor:
                        self.assertIn(anchor, list(anchors_of(path)))

    def test_pages_that_the_code_names_exist(self):
        folders = ["cmake", "include", "mappings", "python", "scripts", "src", "tests"]
        named = subprocess.check_output(
            ["grep", "-rIoE", r"\bdocs/[a-z-]+\.md", *folders], cwd=REPOSITORY, text=True
        ).splitlines()
        self.assertEqual([line for line in named if not (REPOSITORY / line.split(":")[1]).is_file()], [])

    def test_blocks_that_are_not_run_are_few_and_well_formed(self):
        found = [(page.name, block) for page in PAGES for block in blocks_of(page) if block.mark == "not run"]
        self.assertEqual(Counter(name for name, _ in found), NOT_RUN)
        for name, block in found:
            with self.subTest(page=name, line=block.line):
                self.assertTrue(block.argument, "It needs a reason.")
                self.assertEqual(subprocess.run(["bash", "-n"], input=block.text, text=True).returncode, 0)

    def test_no_block_or_mark_escapes_the_test(self):
        for page in PAGES:
            with self.subTest(page=page.name):
                self.assertNotRegex(prose_of(page), r"```|<!-- test")
                self.assertFalse({block.language for block in blocks_of(page)} & {"bash", "shell", "console"})


if __name__ == "__main__":
    unittest.main()

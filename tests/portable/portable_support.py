"""A project in a git work tree, which the tests port in place."""

from support import ProgramTest


class PortableTest(ProgramTest):
    def port(self, files=None, *options):
        """Applies the patch, checks that a rerun has nothing to add, and returns the messages."""
        self.write(files or {})
        self.git("init", "--quiet")
        result = self.chipify(".", "--portable", "--diff", *options)
        self.git("apply", input=result.stdout)
        self.assertEqual(self.chipify(".", "--portable", "--diff", *options).stdout.decode(), "")
        return result.stderr

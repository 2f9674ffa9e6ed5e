"""Builds and runs HIP programs on the model of an AMD GPU. `chipify_model_test` sets CPUHIPCC."""

import os
import subprocess
from pathlib import Path

ARCHITECTURES = ("gfx90a", "gfx1100")


class Failure(AssertionError):
    """A command ended badly. The model ends a program with status 70, and says why on stderr."""

    def __init__(self, result):
        self.status = result.returncode
        self.stdout = result.stdout
        self.stderr = result.stderr.decode(errors="replace")
        command = " ".join(map(str, result.args))
        super().__init__(f"{command}\nexited with {self.status}:\n{self.stderr[-4000:]}")


def _output(command, **options):
    result = subprocess.run(command, capture_output=True, timeout=600, **options)
    if result.returncode != 0:
        raise Failure(result)
    return result.stdout


def build(sources, arch, output, flags=()):
    """Builds the program `output` from a list of HIP sources, and returns its path."""
    _output([os.environ["CPUHIPCC"], f"--offload-arch={arch}", *flags, *sources, "-o", output])
    return Path(output)


def run(binary, stdin=b"", arguments=(), steps=None):
    """Returns the bytes that a program prints. A block counts as hung after `steps` meetings."""
    limit = {"CPUHIP_STEPS": str(steps)} if steps else {}
    return _output([Path(binary).resolve(), *arguments], input=stdin, env={**os.environ, **limit})

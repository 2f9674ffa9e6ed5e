"""PyTorch's hipify() call, on the chipify program. See docs/migrating.md."""

from ._hipify import CurrentState, HipifyResult, hipify, patch_torch
from ._program import HipifyError

__all__ = ["CurrentState", "HipifyError", "HipifyResult", "hipify", "patch_torch"]

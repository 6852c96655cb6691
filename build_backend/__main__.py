"""`python -m build_backend` builds the runtime again, with bytecode for the sources as they are now."""

import sys

from build_backend.runtime import try_to_build_runtime

sys.exit(0 if try_to_build_runtime() else 1)

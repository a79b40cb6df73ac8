"""`python -m engine` is the `microcycle` command."""

import sys

from engine.cli.app import main

sys.exit(main())

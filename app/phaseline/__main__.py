import sys

from phaseline.cli import main

sys.exit(main())

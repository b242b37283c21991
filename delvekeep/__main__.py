import sys

from delvekeep.cli import main

sys.exit(main())

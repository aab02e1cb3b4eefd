import sys

from rulelang.frontends.cli import main

sys.exit(main())

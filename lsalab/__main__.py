from lsalab.cli import main

raise SystemExit(main())

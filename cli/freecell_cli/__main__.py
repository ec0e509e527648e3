"""Starting the command, as `freecell` or as `python -m freecell_cli`."""

import gc
import os
import sys


def main() -> None:
    # pydantic would read every installed package's entry points, for plugins that we do not use.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Imports leave many objects and no garbage. Sweeping them, as they are made and again at exit,
    # would take a fifth of a short command's time.
    gc.disable()
    try:
        from freecell_cli.main import run

        gc.freeze()
        gc.set_threshold(50_000)  # the command's own imports are still to come
        gc.enable()
        run()
    except KeyboardInterrupt:  # during the imports; later, typer sees to it
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()

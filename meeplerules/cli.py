"""The console script."""

import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    gc.set_threshold(20_000)  # by default, collections take a seventh of a command's start
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "meeplerules.settings")
    try:
        import_module(settings_module)
        execute_from_command_line(["meeplerules", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)

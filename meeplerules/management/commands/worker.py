"""`worker`: runs background jobs."""

from argparse import ArgumentParser
from typing import Any

from meeplerules.workers import QUEUES, work
from runtime.commands import SiteCommand


class Command(SiteCommand):
    help = "Runs background jobs, from one queue or from both."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=QUEUES, help="Take jobs from this queue only.")

    def handle(self, *, queue: str | None, **options: Any) -> None:
        queues = [queue] if queue else QUEUES
        self.stdout.write(f"Waiting for jobs: {', '.join(queues)}.")
        work(queues)

"""Jobs, shown on the simplest kind of job that the site has."""

import pytest
from django.db import OperationalError
from django.utils import timezone
from django_tasks_db.models import DBTaskResult, get_date_max

from rules_qa.models import SearchSetup
from runtime.jobs import MAX_ATTEMPTS, MESSAGES_KEPT, STALE_AFTER, Job, JobFailed, requeue_stale_jobs
from runtime.signals import housekeeping

pytestmark = pytest.mark.django_db


@pytest.fixture
def runs(monkeypatch):
    made = []
    monkeypatch.setattr(SearchSetup, "run", lambda job: made.append(job.pk))
    return made


def failing_with(monkeypatch, error):
    def run(job):
        raise error

    monkeypatch.setattr(SearchSetup, "run", run)
    return SearchSetup.objects.create()


def stored():
    return SearchSetup.objects.get()


def test_a_job_starts_only_once_its_transaction_commits(runs, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        SearchSetup.objects.create().enqueue()
        assert runs == []
    assert (runs, stored().status, stored().percent) == ([1], "done", 100)


def test_a_job_announced_twice_runs_once(runs):
    first, second = SearchSetup.objects.create(), stored()
    first.run_now()
    second.run_now()
    assert runs == [1]


@pytest.mark.parametrize(("error", "code"), [(JobFailed("locked"), "locked"), (KeyError("x"), Job.UNEXPECTED)])
def test_a_failure_is_kept_on_the_row(monkeypatch, error, code):
    failing_with(monkeypatch, error).run_now()
    assert (stored().status, stored().error_code) == ("failed", code)


def test_a_job_that_loses_the_database_is_left_to_be_taken_up_again(monkeypatch):
    with pytest.raises(OperationalError):
        failing_with(monkeypatch, OperationalError("the server closed the connection")).run_now()
    assert stored().status == "running"


@pytest.mark.parametrize(
    ("silence", "attempts", "status"),
    [(STALE_AFTER / 2, 1, "running"), (STALE_AFTER * 2, 1, "done"), (STALE_AFTER * 2, MAX_ATTEMPTS, "failed")],
)
def test_a_dead_workers_job_is_taken_up_again_but_not_for_ever(runs, silence, attempts, status):
    SearchSetup.objects.create(status="running", attempts=attempts, heartbeat=timezone.now() - silence)
    requeue_stale_jobs()
    assert stored().status == status


def test_housekeeping_forgets_only_the_messages_that_workers_took_long_ago():
    now = timezone.now()
    for started in (now - 2 * MESSAGES_KEPT, now, None):
        DBTaskResult.objects.create(args_kwargs={}, run_after=get_date_max(), started_at=started)
    housekeeping.send(sender=None)
    assert set(DBTaskResult.objects.values_list("started_at", flat=True)) == {now, None}

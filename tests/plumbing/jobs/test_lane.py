import threading

from plumbing.jobs import lane


def test_a_service_that_hangs_holds_up_only_its_own_work_which_is_not_queued_twice(settings):
    settings.CELERY_TASK_ALWAYS_EAGER = False
    answers, pushed, finished, done = threading.Event(), threading.Event(), threading.Event(), []
    lane.run_for("mail", 1, answers.wait)
    for _ in range(3):
        lane.run_for("mail", 2, lambda: done.append("mail"))
    lane.run_for("mail", 3, finished.set)
    lane.run_for("push", 2, pushed.set)
    try:
        assert pushed.wait(30)
        assert not done
    finally:
        answers.set()
    assert finished.wait(30)
    assert done == ["mail"]

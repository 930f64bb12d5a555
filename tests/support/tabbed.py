"""Working in one tab of a page, without a browser."""

from tests.support.apps import checked


def stay_on(app, page, tab):
    """AppTest forgets the open tab between runs, as a browser does not."""

    def run(*arguments, **keywords):
        app.session_state[f"{page}-tab"] = app.session_state.inputs.kept[f"{page}_tab"] = tab
        return type(app)._run(app, *arguments, **keywords)

    app._run = run
    return finished(checked(app.run()))


def finished(app):
    """The page once its jobs, and any that those lead to, have ended."""
    seen = []
    while "jobs" in app.session_state:
        jobs = [job for _, job in app.session_state.jobs.values() if job not in seen]
        if not jobs:
            break
        assert all(job.wait(120) for job in jobs)
        seen += jobs
        checked(app.run())
    return app

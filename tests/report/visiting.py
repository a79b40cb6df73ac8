"""Airflow's UI, as a person uses it."""


def log_in(tab, url, user, password):
    tab.set_default_timeout(120_000)
    tab.goto(url)
    tab.locator("input[name=username]").fill(user)
    tab.locator("input[name=password]").fill(password)
    tab.keyboard.press("Enter")

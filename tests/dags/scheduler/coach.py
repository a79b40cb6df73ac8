"""Airflow's UI and the Training page in one of Chromium's tabs."""

from urllib.parse import urlencode

DESK, PHONE = 1280, 360

SPLIT_WORDS = r"""main => {
  const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  const found = [], range = document.createRange();
  for (let node; (node = texts.nextNode()); )
    for (const word of node.data.matchAll(/\d+–\d+ W|[A-Za-z]+/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (range.getClientRects().length > 1) found.push(word[0]);
    }
  return found;
}"""


class Tab:
    """`page` is the Training page: the whole tab, or Airflow's frame in it."""

    def __init__(self, browser, world, width):
        self.world, self.width, self.url = world, width, world.up.url
        self.window = self.page = browser.new_page(viewport={"width": width, "height": 800})
        self.window.set_default_timeout(120_000)

    def logged_in(self, user):
        cookie = {"name": "_token", "value": self.world.up.log_in(user), "url": self.url}
        self.window.context.add_cookies([cookie])
        return self

    def at_each_width(self):
        """For Airflow's own screens, which take seconds to load."""
        for width in (DESK, PHONE):
            self.window.set_viewport_size({"width": width, "height": 800})
            yield width

    def open(self, athlete=None, **query):
        query |= {"athlete": athlete} if athlete else {}
        self.window.goto(f"{self.url}/microcycle/?{urlencode(query)}")
        self.page = self.window
        return self

    def go_to_screen(self, path):
        """Within Airflow's UI, without loading it again."""
        move = "to => { history.pushState({}, '', to); dispatchEvent(new Event('popstate')) }"
        self.window.evaluate(move, path)

    def open_from_the_sidebar(self):
        self.window.get_by_role("link", name="Training", exact=True).click()
        self.page = self.window.frame_locator("iframe")
        self.page.locator(".roster").wait_for()
        return self

    def texts(self, selector):
        return [" ".join(one.split()) for one in self.page.locator(selector).all_inner_texts()]

    def flags(self, athlete):
        """On the roster."""
        return self.open().texts(f".athlete:has(h3:text-is('{athlete}')) .flags li")

    def inbox(self, heading):
        return self.texts(f".inbox details:has(summary b:text-is('{heading}')) li")

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).first.click()

    def outcome(self):
        """What the page says of the run that it started, once it has stopped reloading."""
        at_rest = "html:not(:has(meta[http-equiv=refresh])) [role=status]"
        return self.page.locator(at_rest).inner_text()

    def answer(self, option):
        self.press(option)
        self.page.get_by_role("button", name=option).wait_for(state="detached")

    def is_whole(self):
        """Nothing scrolls sideways, and no word or target is split over lines."""
        split = self.page.locator("main").evaluate(SPLIT_WORDS)
        assert not split, split
        return self.page.locator("html").evaluate("page => page.scrollWidth <= innerWidth")

"""What a user does in the app."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tokviz.screens.pages import PAGES

HOSTILE = [
    *(
        "##",
        "low</w>",
        "<unk>",
        "<s>",
        "__init__",
        "1~2",
        "3~4",
        "->",
        "$a$",
        ":smile:",
        "[a](b)",
        "007",
        "=1+1",
    ),
    *("</script><img", "src=x", "onerror=alert(1)>"),
]
# A kind of selector for Playwright, which keeps an element unless it is inside a stale one.
FRESH = """(() => {
  const isStale = (it) => it && (it.closest("[data-stale=true]") || isStale(it.getRootNode().host));
  return { queryAll: (element) => (isStale(element) ? [] : [element]) };
})()"""


class Tab:
    """A page that does not see Streamlit's stale elements.

    While the app runs again, the old copy of an element stays until the end, beside the new one. A test that met both
    would fail, and one that clicked the old one would lose its click. So every locator waits for the new copy.
    """

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        found = getattr(self.page, name)
        if name != "locator" and not name.startswith("get_by_"):
            return found
        return lambda *arguments, **options: found(*arguments, **options).locator("fresh=")


@contextmanager
def watched(page, address):
    """It must raise no error and ask nothing of another host."""
    faults, own = [], ("data:", "blob:", f"http://{urlsplit(address).netloc}")
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "dialog": lambda dialog: faults.append(dialog),
        "request": lambda request: request.url.startswith(own) or faults.append(request),
    }
    page.set_default_timeout(60_000)
    for event, listener in listeners.items():
        page.on(event, listener)
    yield Tab(page)
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []


@contextmanager
def tab(browser, address):
    with browser.new_page() as page, watched(page, address) as fresh:
        page.goto(address)
        yield fresh


def forget(page, address):
    """Leave the app, and drop all that the browser keeps of the visit."""
    page.goto(f"{address}/_stcore/health")
    page.evaluate("sessionStorage.clear(), localStorage.clear()")
    page.context.clear_cookies()


def drawn(page):
    """Wait for a page that is known to be on its way, as after opening an address."""
    settled(page, milliseconds=200)


def move_to(page, path):
    """Open another address as Back would, which spares loading Streamlit again."""
    page.evaluate(
        """path => new Promise(resolve => {
          const app = document.querySelector("[data-test-script-state]");
          new MutationObserver(resolve).observe(app, {attributeFilter: ["data-test-script-state"]});
          history.pushState(null, "", path);
          dispatchEvent(new PopStateEvent("popstate"));
        })""",
        path,
    )
    drawn(page)


def settled(page, milliseconds=500):
    """Wait until the app has drawn a whole page, and has had nothing to do for longer than any control waits."""
    page.evaluate(
        """milliseconds => new Promise((resolve, reject) => {
          let quiet = 0;
          const timer = setInterval(() => {
            const isDone = document.querySelector("[data-test-script-state=notRunning] .tv-heading, .tv-problem")
              && !document.querySelector("[data-stale=true], [data-testid=stSkeleton], .st-key-training");
            if ((quiet = isDone ? quiet + 50 : 0) >= milliseconds) resolve(clearInterval(timer));
          }, 50);
          setTimeout(() => reject("The page did not settle."), 90000);
        })""",
        milliseconds,
    )


def go(page, title):
    [section] = [each.section for each in PAGES.values() if each.title == title]
    page.get_by_test_id("stTopNavSection").filter(has_text=section).locator("visible=true").click()
    page.get_by_role("menuitem", name=title).click()
    expect(page.locator(".tv-heading h1")).to_have_text(title)


def open_textbook(page):
    page.get_by_role("button", name="Textbooks").click()
    page.get_by_role("menuitem", name="Sennrich").click()
    ready(page, "Plain BPE", 10)


def player(page):
    return page.locator("[data-tokviz-player]")


def at_step(page, step):
    expect(player(page)).to_have_attribute("data-step", str(step))


def ready(page, heading, merges):
    """Wait until the player shows the run that the heading names."""
    expect(page.locator(".tv-heading")).to_contain_text(heading)
    expect(page.locator(".tv-position")).to_contain_text(f"of {merges:,}")
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()


def upload(page, name, content):
    page.locator(".st-key-source").get_by_text("Upload").click()
    settled(page)  # an upload is lost if its uploader is replaced on the way
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def select(page, key, option):
    page.locator(f".st-key-{key} input").click()
    page.get_by_role("option", name=option).click()


def enter(box, text):
    box.fill(str(text))
    box.press("Enter")


def sentence_box(page):
    return page.get_by_role("textbox", name="Your sentence")

"""What a user does in the app."""

from playwright.sync_api import expect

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

"""What a player does on the page, and sees of it."""


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def enter(scope, label, text):
    field = scope.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def group(scope, name):
    return scope.get_by_role("group", name=name, exact=True)


def overflowing(page):
    """Whatever makes the page, or a panel that is not a list, scroll."""
    return page.evaluate(
        """() => document.fonts.ready.then(() =>
          [document.documentElement, ...document.querySelectorAll("main > .panel:not([tabindex])")]
            .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
            .map((box) => box.className || box.tagName))"""
    )

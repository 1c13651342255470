"""Steps that a moderator takes in a browser."""

from tests.web.stand_in_forum import FIGHT

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text, times] of files) dataTransfer.items.add(new File([text.repeat(times)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def paste(page, pbp, text=FIGHT):
    page.goto(pbp.address)
    page.get_by_label("Paste the thread").fill(text)
    press(page, "Audit the thread")
    page.wait_for_url("**/fight?*")

from playwright.sync_api import expect


def test_from_the_page_the_log_can_be_saved_and_leads_back(page, pbp):
    page.goto(f"{pbp.address}archive/log?key=demo")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save this log").click()
    saved = download.value.path().read_text(encoding="utf-8")
    assert download.value.suggested_filename.endswith(".html")
    assert ("Step through" in saved, "Back to the fight" in saved) == (True, False)
    page.get_by_role("link", name="Back to the fight").click()
    expect(page.get_by_role("link", name="Combat log")).to_be_visible()

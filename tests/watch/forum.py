"""A ProBoards thread of one page, served by the stand-in."""

import html

PATH = "/thread/7/quarry"


class Forum:
    def __init__(self, server):
        self.server = server
        self.posts = {}

    def post(self, id, author, text):
        self.posts[id] = author, text
        self._publish()

    def delete(self, id):
        del self.posts[id]
        self._publish()

    def _publish(self):
        rows = "".join(
            f'<tr id="post-{id}" class="item post"><td><div class="mini-profile">'
            f'<a class="user-link user-3" title="@{author}" href="/user/3">{author}</a></div>'
            f'<span class="date"><abbr class="o-timestamp time" data-timestamp="{1_740_000_000 + id}000"></abbr></span>'
            f'<div class="message">{"<br>".join(map(html.escape, text.splitlines()))}</div></td></tr>'
            for id, (author, text) in self.posts.items()
        )
        facts = """['forum_url',"caern.example"],['thread_id',7],['thread_subject',"The Quarry"]"""
        facts += f",['lm_total',{len(self.posts)}],['lm_limit',15],['lm_page',1]"
        page = (
            f"<html><head><script>proboards.data([{facts}]);</script></head><body><table>{rows}</table></body></html>"
        )
        self.server.pages[PATH] = 200, page.encode()

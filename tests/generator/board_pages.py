"""Posts as ProBoards serves them: the default desktop layout, with its menus, profiles and inline data."""

import json
import re
from html import escape

THREAD = 318
PATH = f"/thread/{THREAD}/trouble-weir"
MENU = ("Select Post", "Deselect Post", "Link to Post", "Member", "Give Gift", "Back to Top")
NAVIGATION = ("Home", "Help", "Search", "Members", "Calendar", "Rules", "Characters", "The Sept", "The Bawn")


def board_date(time):
    month = "Sept" if time.month == 9 else f"{time:%b}"
    return f"{month} {time.day}, {time.year} {time.hour}:{time:%M:%S} GMT"


def board_pages(title, dated_posts, size):
    users = {}
    rows = [
        _row(title, 7_000 + 3 * place, users.setdefault(post.author, len(users) + 2), post, time)
        for place, (post, time) in enumerate(dated_posts)
    ]
    chunks = [rows[first : first + size] for first in range(0, len(rows), size)]
    facts = {"thread_id": THREAD, "thread_subject": title, "forum_url": "weirside.example", "board_id": 6}
    facts |= {"route": {"name": "thread", "params": {"thread_id": THREAD}}, "lm_total": len(rows), "lm_limit": size}
    return [_page(title, facts | {"lm_page": page}, chunk, len(chunks)) for page, chunk in enumerate(chunks, 1)]


def _page(title, facts, rows, last):
    data = ",".join(f"['{key}',{json.dumps(value)}]" for key, value in facts.items())
    links = "".join(f'<li><a href="/page/{place}">{name}</a></li>' for place, name in enumerate(NAVIGATION))
    pagination = _pagination(facts["lm_page"], last)
    return f"""<!DOCTYPE HTML>
<html lang="en"><head><meta charset="UTF-8"><title>{title} | Weirside</title>
<link rel="stylesheet" href="/forum/css/forum_1144.css"><meta property="og:url" content="https://weirside.example{PATH}">
<script src="/forum/js/proboards.combined_1144.js"></script><script>proboards.data([{data}]);</script></head>
<body><div id="wrapper"><header><div id="banner"><h2><a id="logo" href="/">Weirside</a></h2></div>
<div id="navigation-menu"><ul role="navigation">{links}</ul><p id="welcome">Welcome Guest.</p></div></header>
<div id="content" role="main"><div class="container posts">
<div class="title-bar"><ul class="controls"><li><a class="button reply-button">Reply</a></li></ul><h1>{title}</h1></div>
<div class="control-bar ui-helper-clearfix">{pagination}</div>
<div class="content cap-bottom"><table class="list"><tbody class="lm-content-Qx7">
{"".join(rows)}</tbody></table></div></div></div>
<footer><ul>{links}</ul></footer></div></body></html>"""


def _pagination(page, last):
    def item(style, number, text):
        if not 1 <= number <= last:
            return f'<li class="{style} state-disabled"><a>{text}</a></li>'
        return f'<li class="{style}"><a href="{PATH}?page={number}">{text}</a></li>'

    near = range(max(1, page - 3), min(last, page + 3) + 1)
    numbers = "".join(item("state-selected" * (number == page), number, number) for number in near)
    ends = item("prev", page - 1, "&laquo; Prev"), item("next", page + 1, "Next &raquo;")
    return f'<ul class="ui-pagination lm-pagination-Qx7">{numbers.join(ends)}</ul>'


def _row(title, key, user, post, time):
    name, date = escape(post.author), board_date(time)
    when = f'<abbr class="o-timestamp time" data-timestamp="{time.timestamp():.0f}000" title="{date}">{date}</abbr>'
    menu = "".join(
        f'<li class="{key}-{place}"><a><span class="icon"></span>{text}</a></li>' for place, text in enumerate(MENU)
    )
    return f"""<tr id="post-{key}" class="item post js-post"><td class="unblocked"><table role="grid">
 <tr><td class="left-panel" rowspan="2"><div class="mini-profile">
  <a href="/user/{user}" class="o-user-link js-user-link user-link user-{user} group-0" data-id="{user}"
   title="@{name.lower()}">{name}</a><br>Senior Member<br><img src="/images/stars/4.png" alt="****">
  <div class="avatar"><div class="avatar-wrapper"><img src="/a/{user}.png" alt="{name} Avatar">
  </div></div><span class="personal-text">By the river</span><div class="info">Posts: {user * 131}</div></div></td>
 <td class="content"><article><div class="content-head ui-helper-clearfix"><div class="info">
  <a class="js-thread__link thread-link thread-{THREAD} board-6" href="{PATH}">{title}</a>
  <span class="date">{when}</span>{'<span class="post-method">via mobile</span>' * (user % 2)}</div>
  <div class="controls"><a class="button quote-button" href="/post/{key}/quote/{THREAD}">Quote</a>
  <ul class="options_menu post-{key} user-{user} hide">{menu}</ul><div id="post-{key}-options" class="button"></div>
  </div></div><h3 class="title aria-hidden">Post by {name} on {when}</h3>
  <div class="message">{"<br /><br />".join(map(_block, post.blocks))}</div></article></td></tr>
 <tr><td class="foot"><div class="signature"><i>Rage 9, patience 0.</i> <a href="/user/{user}">My characters</a></div>
 </td></tr></table></td></tr>
"""


def _block(block):
    text = escape(block.text).replace("\n", "<br />")
    if block.kind == "markup":
        return re.sub(r"\[(/?)(b|i|u|code|table|tbody|tr|td|ul|li|font|div|hr)\b[^]]*]", r"<\1\2>", text)
    if block.kind == "quote":
        return f'<div class="quote no_header"><div class="quote_body">{text}<div class="quote_clear"></div></div></div>'
    if block.kind == "spoiler":
        header = '<div class="spoiler_header">SPOILER: Click to show</div>'
        return f'<div class="spoiler">{header}<div class="spoiler_body" style="display: none">{text}</div></div>'
    return f'<font color="#c9b98f">{text}</font>' if block.kind == "story" else text.replace("  ", " &nbsp;")

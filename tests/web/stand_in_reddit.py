"""One Reddit post in each layout, with its comment box. The markup follows public descriptions of the real pages."""

PATH = "/r/caern/comments/marsh/salt_marsh/"
SLIP = "Oda claws Ivo: Dex 4 + Brawl 3 = 7/2 = 5 successes"
_HEAD = '<!DOCTYPE html><html><head><meta charset="utf-8"><link rel="icon" href="data:,"></head><body>'

OLD = f"""{_HEAD}
<div class="thing link" data-fullname="t3_marsh" data-author="tide" data-comments-count="1" data-permalink="{PATH}">
<p class="title"><a class="title">Salt Marsh</a></p>
<form class="usertext"><div class="md"><p>Fog.</p></div><textarea hidden>Fog.</textarea></form></div>
<div class="commentarea">
<form class="usertext cloneable" method="post" action="/api/comment">
<div class="usertext-edit"><textarea name="text" aria-label="Comment"></textarea></div><button>save</button></form>
<div class="sitetable"><div class="thing comment" data-fullname="t1_a" data-author="oda"><div class="entry">
<form class="usertext"><div class="md"><p>{SLIP}</p></div><textarea aria-label="Edit">An edit</textarea></form>
</div><div class="child"></div></div></div></div></body></html>"""

_EDITORS = {
    "rich text": '<div slot="rte" contenteditable="true" role="textbox" aria-label="Comment"></div>',
    "Markdown": """<template shadowrootmode="open"><shreddit-markdown-composer><template shadowrootmode="open">
<textarea aria-label="Comment"></textarea></template></shreddit-markdown-composer></template>""",
}


def todays(editor):
    """Its editor is drawn only once the box above it is clicked."""
    return f"""{_HEAD}
<shreddit-post id="t3_marsh" author="tide" post-title="Salt Marsh" comment-count="1" permalink="{PATH}">
<div slot="text-body"><p>Fog.</p></div></shreddit-post>
<comment-composer-host>
<faceplate-textarea-input onclick="this.hidden = true; setTimeout(() => (this.nextElementSibling.hidden = false), 100)">
<template shadowrootmode="open"><textarea placeholder="Join the conversation"></textarea></template>
</faceplate-textarea-input>
<form hidden method="post" action="/svc/create-comment"><shreddit-composer>{_EDITORS[editor]}</shreddit-composer>
<button>Comment</button></form></comment-composer-host>
<shreddit-comment thingid="t1_a" author="oda"><div slot="comment"><p>{SLIP}</p></div></shreddit-comment>
</body></html>"""
